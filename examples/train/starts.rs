//! Where training games begin. Good play from the usual start seldom reaches back games, which people play often.

use kotra::engine::{Evaluator, known_chances, throw};
use kotra::rules::{BAR, Board, Position, Side, Variant};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

#[derive(Clone, Copy)]
enum Kind {
    Usual,
    Scattered,
    /// The aftermath of an exchange of hits.
    Exchange,
    /// Two or three anchors, and perhaps more checkers behind.
    BackGame,
    /// One side is hit late, perhaps with checkers off, and the other tries to keep it from coming round.
    Containment,
}

/// The percentage of games that begin in each way.
const IN_BACKGAMMON: &[(Kind, u32)] =
    &[(Kind::Usual, 44), (Kind::Scattered, 4), (Kind::Exchange, 7), (Kind::BackGame, 33), (Kind::Containment, 12)];
const IN_NARDY: &[(Kind, u32)] = &[(Kind::Usual, 75), (Kind::Scattered, 25)];

/// A start board, with either side to roll.
pub fn usual(variant: Variant, rng: &mut impl Rng) -> Position {
    let turn = if rng.random() { Side::White } else { Side::Black };
    Position::new(variant, variant.start_board(None), turn).expect("a game can begin on its start board")
}

/// The usual start, or a position of a kind that it seldom leads to.
pub fn varied(variant: Variant, evaluator: &mut Evaluator, rng: &mut impl Rng) -> Position {
    let start = usual(variant, rng);
    let kinds = if variant == Variant::Backgammon { IN_BACKGAMMON } else { IN_NARDY };
    let mut after_up_to = |rolls, rng: &mut _| Setup::after_up_to(rolls, start, evaluator, rng);
    let setup = match kinds.choose_weighted(rng, |kind| kind.1).expect("the shares are positive").0 {
        Kind::Usual => return start,
        Kind::Scattered => after_up_to(14, rng).scattered(6, 1..=24, rng),
        Kind::Exchange => after_up_to(14, rng).scattered(4, 20..=BAR, rng),
        Kind::BackGame => after_up_to(24, rng).back_game(rng),
        Kind::Containment => Setup::containment(rng),
    };
    let changed = Position::new(variant, setup.board, start.turn()).ok();
    changed.filter(|position| known_chances(position, Side::White).is_none()).unwrap_or(start)
}

/// A board being set up. Points are each side's own numbers.
struct Setup {
    variant: Variant,
    board: Board,
}

impl Setup {
    fn after_up_to(rolls: usize, start: Position, evaluator: &mut Evaluator, rng: &mut impl Rng) -> Setup {
        let position =
            (0..rng.random_range(0..rolls)).fold(start, |now, _| evaluator.best_at_sight(&now, throw(rng)).0);
        Setup { variant: start.variant(), board: *position.board() }
    }

    fn scattered(mut self, most: usize, over: std::ops::RangeInclusive<u8>, rng: &mut impl Rng) -> Setup {
        for side in Side::BOTH {
            for _ in 0..rng.random_range(0..most) {
                self.relocate(side, 24, rng.random_range(over.clone()), rng);
            }
        }
        self
    }

    fn back_game(mut self, rng: &mut impl Rng) -> Setup {
        let open: Vec<u8> = (20..=24).filter(|&point| self.count(Side::Black, 25 - point) == 0).collect();
        let anchors = *[1, 2, 2, 2, 2, 2, 2, 3].choose(rng).expect("there are choices");
        // The deep anchors are the usual ones.
        let chosen = open.sample_weighted(rng, anchors, |&point| point.min(22) - 19).expect("the weights are positive");
        for &anchor in chosen {
            for _ in self.count(Side::White, anchor)..2 {
                self.relocate(Side::White, 19, anchor, rng);
            }
        }
        let most_stragglers = if rng.random_bool(0.2) { 8 } else { 3 };
        for _ in 0..rng.random_range(0..=most_stragglers) {
            let to = if rng.random() { BAR } else { rng.random_range(14..=24) };
            self.relocate(Side::White, 13, to, rng);
        }
        self
    }

    fn containment(rng: &mut impl Rng) -> Setup {
        let mut setup = Setup { variant: Variant::Backgammon, board: Board::default() };
        let (hit, off) =
            (*[1, 1, 1, 2, 2, 3].choose(rng).expect("there are choices"), rng.random_range(-6..=12).max(0));
        (setup.board.bar.black, setup.board.off.black) = (hit, off as u8);
        let highest = rng.random_range(2..=if off > 0 { 5 } else { 6 });
        for _ in hit + setup.board.off.black..15 {
            setup.put(Side::Black, rng.random_range(1..=highest));
        }
        // Most primes stand in and by the home, but one can be rolled there from anywhere.
        let front = if rng.random_bool(0.75) { rng.random_range(1..=5) } else { rng.random_range(6..=13) };
        let mut left = 15;
        for point in (front..front + rng.random_range(3..=6)).filter(|_| rng.random_bool(0.85)) {
            (0..2).for_each(|_| setup.put(Side::White, point));
            left -= 2;
        }
        let (nearest, furthest) = (if rng.random_bool(0.3) { 1 } else { front }, rng.random_range(front + 5..=24));
        while left > 0 {
            let point = rng.random_range(nearest..=furthest);
            if setup.is_open(Side::White, point) {
                setup.put(Side::White, point);
                left -= 1;
            }
        }
        setup
    }

    fn count(&self, side: Side, point: u8) -> u8 {
        self.board.count(side, self.variant.own_number(side, point))
    }

    fn is_open(&self, side: Side, point: u8) -> bool {
        point == BAR || self.board.count(!side, self.variant.own_number(side, point)) == 0
    }

    fn put(&mut self, side: Side, point: u8) {
        self.add(side, point, 1);
    }

    fn add(&mut self, side: Side, point: u8, checkers: i8) {
        let sign = if side == Side::White { 1 } else { -1 };
        match self.variant.own_number(side, point) {
            BAR => self.board.bar[side] = self.board.bar[side].strict_add_signed(checkers),
            point => self.board.points[usize::from(point) - 1] += sign * checkers,
        }
    }

    /// Moves any one of `side`'s checkers from the points up to `furthest` to `to`, unless the enemy is there.
    fn relocate(&mut self, side: Side, furthest: u8, to: u8, rng: &mut impl Rng) {
        let points: Vec<u8> = (1..=furthest).collect();
        let from = points.choose_weighted(rng, |&point| u32::from(self.count(side, point)));
        if let (Ok(&from), true) = (from, self.is_open(side, to)) {
            self.add(side, from, -1);
            self.put(side, to);
        }
    }
}
