//! Judges positions at sight: by the rules if the game is over, else by a table or by a network.

use arrayvec::ArrayVec;
use pulp::{Arch, Simd, WithSimd};

use super::chances::{POINTS, Payoffs};
use super::chase::{self, ChaseNetworks};
use super::inputs::Inputs;
use super::network::{Activations, Network};
use super::points::occupied;
use super::short_bearoff::ShortBearoff;
use super::stakes::Stakes;
use super::weights::Weights;
use super::{Chances, Networks, bearoff, endgame};
use crate::rules::{Board, BySide, Dice, Play, Position, Side, Variant};

/// The most plays that a scout passes on.
const SCOUTED: usize = 4;
/// A scout passes on no play that it thinks this much worse than its best.
const SCOUTING_MARGIN: f32 = 0.07;

/// The position once `dice` have left `board`. The game may be over in it.
pub fn after(position: &Position, dice: Dice, board: &Board) -> Position {
    Position { variant: position.variant, board: *board, turn: position.variant.next_turn(position.turn, dice) }
}

/// Judges the positions of one variant.
pub struct Evaluator<'a> {
    main: Estimator<'a>,
    scout: Option<Estimator<'a>>,
    plays: Vec<Play>,
    /// How many positions have been judged: a measure of work that does not depend on the machine.
    pub(super) judged: usize,
    /// Where the question is about a short bear-off, it takes the place of a search.
    pub(super) solver: Option<ShortBearoff>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator with the committed weights.
    pub fn new(variant: Variant) -> Self {
        match Weights::of(variant) {
            Weights::Race(networks) => Evaluator::with_networks(networks),
            Weights::Chase(networks) => {
                let main = Estimator { arch: Arch::new(), work: Work::Chase(networks, chase::Activations::default()) };
                Evaluator { main, scout: None, plays: Vec::new(), judged: 0, solver: None }
            }
        }
    }

    /// An evaluator for `position` and whatever follows it, played for `stakes`.
    pub(super) fn starting_from(position: &Position, stakes: &Stakes) -> Self {
        Evaluator { solver: ShortBearoff::new(position, stakes), ..Evaluator::new(position.variant) }
    }

    /// An evaluator of a race game, with other weights.
    pub fn with_networks(networks: Networks<'a>) -> Self {
        let (main, scout) = (Estimator::of_race(networks.main), networks.scout.map(Estimator::of_race));
        Evaluator { main, scout, plays: Vec::new(), judged: 0, solver: None }
    }

    /// Makes the next answers the same, to the last bit, whatever was asked before.
    pub(super) fn forget(&mut self) {
        for estimator in std::iter::once(&mut self.main).chain(&mut self.scout) {
            if let Work::Race(activations) = &mut estimator.work {
                Side::BOTH.into_iter().for_each(|side| activations[side].forget());
            }
        }
    }

    /// The chances of `side`, before the next roll.
    pub fn chances(&mut self, position: &Position, side: Side) -> Chances {
        self.judged += 1;
        self.main.chances(position, side)
    }

    /// The position after the play, or pass, with the most cubeless equity at sight, and the mover's chances in it.
    pub fn best_at_sight(&mut self, position: &Position, dice: Dice) -> (Position, Chances) {
        self.best_by(position, dice, &POINTS, |_, chances| chances.equity())
    }

    /// [`best_at_sight`](Self::best_at_sight) by another measure, `worth`, to which `payoffs` are a rough guide.
    pub(super) fn best_by(
        &mut self,
        position: &Position,
        dice: Dice,
        payoffs: &Payoffs,
        worth: impl Fn(&Position, Chances) -> f32,
    ) -> (Position, Chances) {
        position.plays_into(dice, &mut self.plays);
        self.judged += self.plays.len().max(1);
        if let (Some(scout), 3..) = (&mut self.scout, self.plays.len()) {
            scout.keep_likely(&mut self.plays, position, dice, payoffs);
        }
        let mut judge = |board| {
            let next = after(position, dice, board);
            (next, self.main.chances(&next, position.turn))
        };
        let [first, others @ ..] = self.plays.as_slice() else { return judge(&position.board) };
        let mut best = judge(&first.board);
        let mut highest = None;
        for play in others {
            let (next, chances) = judge(&play.board);
            let value = worth(&next, chances);
            if value > *highest.get_or_insert_with(|| worth(&best.0, best.1)) {
                (best, highest) = ((next, chances), Some(value));
            }
        }
        best
    }
}

/// Judges by a network where no table does.
struct Estimator<'a> {
    arch: Arch,
    work: Work<'a>,
}

enum Work<'a> {
    /// One for each side to roll, so that each sees a run of similar positions.
    Race(Box<BySide<Activations<'a>>>),
    Chase(&'a ChaseNetworks, chase::Activations),
}

impl<'a> Estimator<'a> {
    fn of_race(network: &'a Network) -> Self {
        Estimator { arch: Arch::new(), work: Work::Race(Box::new(BySide::from_fn(|_| Activations::new(network)))) }
    }

    fn chances(&mut self, position: &Position, side: Side) -> Chances {
        known_chances(position, side).unwrap_or_else(|| {
            let chances = self.arch.dispatch(Estimate { position, work: &mut self.work });
            if side == position.turn { chances } else { chances.reversed() }
        })
    }

    /// Leaves only the few of `plays` that look best.
    fn keep_likely(&mut self, plays: &mut Vec<Play>, position: &Position, dice: Dice, payoffs: &Payoffs) {
        let mut leaders = ArrayVec::<(f32, usize), { SCOUTED + 1 }>::new();
        for (index, play) in plays.iter().enumerate() {
            let worth = self.chances(&after(position, dice, &play.board), position.turn).worth(payoffs);
            if leaders.get(SCOUTED - 1).is_none_or(|last| worth > last.0) {
                leaders.insert(leaders.iter().filter(|leader| leader.0 >= worth).count(), (worth, index));
                leaders.truncate(SCOUTED);
            }
        }
        let close = leaders.iter().take_while(|leader| leader.0 >= leaders[0].0 - SCOUTING_MARGIN);
        let likely: ArrayVec<Play, SCOUTED> = close.map(|&(_, index)| plays[index].clone()).collect();
        plays.clear();
        plays.extend(likely);
    }
}

/// The exact chances of `side`, if the game is over or in a table.
pub fn known_chances(position: &Position, side: Side) -> Option<Chances> {
    let (holder, chances) = match position.variant.outcome(&position.board) {
        Some((winner, level)) => (winner, Chances::won(level)),
        None => {
            let from_table = bearoff::win_probability(position).or_else(|| endgame::win_probability(position));
            (position.turn, Chances::plain(from_table?))
        }
    };
    Some(if holder == side { chances } else { chances.reversed() })
}

/// A network's estimate, as a job that is compiled once for each instruction set.
struct Estimate<'a, 'n> {
    position: &'a Position,
    work: &'a mut Work<'n>,
}

impl WithSimd for Estimate<'_, '_> {
    type Output = Chances;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Chances {
        match self.work {
            Work::Race(activations) => activations[self.position.turn].update(simd, &Inputs::of(self.position)),
            Work::Chase(networks, activations) => {
                let points = occupied(self.position);
                activations.update(simd, networks.of(points), points)
            }
        }
    }
}
