//! The chance of winning a match from any score, and what a game in progress is worth towards it.
//!
//! A cube is valued between two models, as Rick Janowski proposed: a dead one that is never turned,
//! and a live one that is turned at exactly the opponent's take point. The table is the live model
//! applied to a game's first position, from the end of the match backwards.

use std::sync::LazyLock;

use super::{Chances, Evaluator};
use crate::rules::{Position, Side, Variant};

/// The most points that a side can need.
const LONGEST: u32 = 99;
/// How much of a live cube's worth a real one has, since chances jump past the take point.
const CUBE_EFFICIENCY: f64 = 0.68;
/// How far the first exchange moves the chance of winning, which gives a free drop its worth.
const OPENING_SWING: f32 = 0.025;

/// A match equity table.
pub struct Table {
    use_cube: bool,
    /// By points needed, own then the opponent's. Where either is 1, the game is the Crawford game.
    fresh: Vec<[f64; LONGEST as usize + 1]>,
    /// The trailer's chances after the Crawford game, by the points it needs.
    post_crawford: [f64; LONGEST as usize + 1],
}

impl Table {
    /// The variant's table, computed on first use.
    pub fn of(variant: Variant, use_cube: bool) -> &'static Table {
        macro_rules! tables {
            ($variant:expr) => {{
                static WITHOUT_CUBE: LazyLock<Table> = LazyLock::new(|| Table::compute($variant, false));
                static WITH_CUBE: LazyLock<Table> = LazyLock::new(|| Table::compute($variant, true));
                if use_cube { &WITH_CUBE } else { &WITHOUT_CUBE }
            }};
        }
        match variant {
            Variant::Icelandic => tables!(Variant::Icelandic),
            Variant::IcelandicTraditional => tables!(Variant::IcelandicTraditional),
            Variant::Backgammon => tables!(Variant::Backgammon),
            Variant::LongNardy => tables!(Variant::LongNardy),
        }
    }

    /// The chance of a side that needs `away` points against one that needs `opponent_away`, each up to 99.
    pub fn before_game(&self, away: u32, opponent_away: u32, post_crawford: bool) -> f64 {
        match (away, opponent_away) {
            (0, _) => 1.0,
            (_, 0) => 0.0,
            (_, 1) if post_crawford => self.post_crawford[away as usize],
            (1, _) if post_crawford => 1.0 - self.post_crawford[opponent_away as usize],
            _ => self.fresh[away as usize][opponent_away as usize],
        }
    }

    fn compute(variant: Variant, use_cube: bool) -> Table {
        let start = Position { variant, board: variant.start_board(None), turn: Side::White };
        let starter = Evaluator::new(variant).chances(&start, Side::White);
        let even = Chances::default().plus(0.5, starter).plus(0.5, starter.reversed());
        let swung =
            |swing: f32| Chances(std::array::from_fn(|n| even.0[n] * (1.0 + if n < 3 { swing } else { -swing })));
        let row = [0.5; LONGEST as usize + 1];
        let mut table = Table { use_cube, fresh: vec![row; row.len()], post_crawford: row };
        for away in 2..=LONGEST {
            let stakes = Stakes::new(&table, [away, 1], false);
            let outcomes = [2.0 * OPENING_SWING, -2.0 * OPENING_SWING].map(|swing| stakes.on_roll(swung(swing)));
            table.post_crawford[away as usize] = outcomes[0].midpoint(outcomes[1]);
        }
        for away in 2..=LONGEST {
            for opponent_away in 1..away {
                let trailer = Stakes::new(&table, [away, opponent_away], opponent_away == 1).live(even);
                table.fresh[away as usize][opponent_away as usize] = trailer;
                table.fresh[opponent_away as usize][away as usize] = 1.0 - trailer;
            }
        }
        table
    }
}

/// What a game is played for, as one side sees it. Its methods give that side's chance in the match.
#[derive(Clone, Copy)]
pub(super) struct Stakes<'a> {
    table: &'a Table,
    /// The points needed: own, then the opponent's.
    away: [u32; 2],
    cube: u32,
    /// Who has the use of the cube, the score aside.
    access: [bool; 2],
}

impl<'a> Stakes<'a> {
    /// The stakes as a game begins.
    pub fn new(table: &'a Table, away: [u32; 2], crawford: bool) -> Self {
        let away = away.map(|points| points.clamp(1, LONGEST));
        Stakes { table, away, cube: 1, access: [table.use_cube && !crawford; 2] }
    }

    /// The stakes once the cube stands at `cube`, with this side or with the opponent.
    pub fn with_cube(self, cube: u32, owned: bool) -> Self {
        Stakes { cube, access: [owned, !owned], ..self }
    }

    /// The stakes once the opponent has taken this side's double.
    pub fn doubled(self) -> Self {
        self.with_cube(2 * self.cube, false)
    }

    /// The same stakes as the opponent sees them.
    pub fn reversed(self) -> Self {
        Stakes { away: [self.away[1], self.away[0]], access: [self.access[1], self.access[0]], ..self }
    }

    pub fn may_double(self) -> bool {
        self.access[0] && self.cube < self.away[0]
    }

    /// After winning the game by `level`.
    pub fn won(self, level: u8) -> f64 {
        let away = self.away[0].saturating_sub(u32::from(level) * self.cube);
        self.table.before_game(away, self.away[1], self.away.contains(&1))
    }

    /// After losing the game by `level`.
    pub fn lost(self, level: u8) -> f64 {
        let opponent_away = self.away[1].saturating_sub(u32::from(level) * self.cube);
        self.table.before_game(self.away[0], opponent_away, self.away.contains(&1))
    }

    /// With this side about to roll, or to double if that is better.
    pub fn on_roll(self, chances: Chances) -> f64 {
        let undoubled = self.undoubled(chances);
        if self.may_double() { undoubled.max(self.doubled().undoubled(chances).min(self.won(1))) } else { undoubled }
    }

    /// With the cube staying where it is for now.
    fn undoubled(self, chances: Chances) -> f64 {
        let dead = Stakes { access: [false; 2], ..self }.live(chances);
        CUBE_EFFICIENCY * self.live(chances) + (1.0 - CUBE_EFFICIENCY) * dead
    }

    /// If chances moved smoothly, so that every double came exactly at the take point.
    fn live(self, chances: Chances) -> f64 {
        let (low, high) = (self.take_point(chances), self.cash_point(chances));
        match f64::from(chances.win()) {
            win if win < low.0 => along((0.0, self.mean_loss(chances)), low, win),
            win if win > high.0 => along(high, (1.0, self.mean_win(chances)), win),
            win => along(low, high, win),
        }
    }

    /// The chance in the game at which this side can end it with a live cube, and the chance in the match then.
    fn cash_point(self, chances: Chances) -> (f64, f64) {
        if !self.may_double() {
            return (1.0, self.mean_win(chances));
        }
        let (taken, cashed) = (self.doubled(), self.won(1));
        let (win_at_redouble, after_redouble) = taken.take_point(chances);
        (along((after_redouble, win_at_redouble), (taken.mean_win(chances), 1.0), cashed), cashed)
    }

    /// The opponent's [`cash_point`](Self::cash_point), as this side sees it.
    fn take_point(self, chances: Chances) -> (f64, f64) {
        let (game, whole_match) = self.reversed().cash_point(chances.reversed());
        (1.0 - game, 1.0 - whole_match)
    }

    /// After a win, with gammons in the proportion that `chances` has them.
    fn mean_win(self, chances: Chances) -> f64 {
        let [single, gammon, backgammon, ..] = chances.0.map(f64::from);
        let extra = gammon * (self.won(2) - self.won(1)) + backgammon * (self.won(3) - self.won(1));
        self.won(1) + extra / (single + gammon + backgammon).max(f64::MIN_POSITIVE)
    }

    fn mean_loss(self, chances: Chances) -> f64 {
        1.0 - self.reversed().mean_win(chances.reversed())
    }
}

/// The height at `x` of the line from one point to another, level beyond its ends.
fn along(from: (f64, f64), to: (f64, f64), x: f64) -> f64 {
    let progress = if to.0 > from.0 { ((x - from.0) / (to.0 - from.0)).clamp(0.0, 1.0) } else { 1.0 };
    from.1 + progress * (to.1 - from.1)
}
