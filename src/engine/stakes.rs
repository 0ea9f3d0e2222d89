//! What a game is played for, and so what its chances are worth: the objective of every search.
//!
//! A cube is valued between two models, as Rick Janowski proposed: a dead one that is never turned,
//! and a live one that is turned at exactly the opponent's take point. The live one's share is 68%, or 60% once both
//! sides are bearing off, and none on a last roll. Under the Jacoby rule, gammons are worth nothing until it is turned.
//! Values are normalised: 1 is winning the cube's present value, and -1 is losing it.

use super::Chances;
use super::chances::{POINTS, Payoffs};
use crate::matchplay::MoneyRules;
use crate::rules::{BySide, Side};

/// How many values of the cube are reckoned with. Redoubles beyond them change nothing that can be seen.
const RUNGS: usize = 7;
/// The cube as it stands, and each higher value in either side's hands.
pub(super) const CUBES: usize = 2 * RUNGS - 1;

/// Where the cube stands, or may come to stand.
#[derive(Clone, Copy)]
pub(super) struct Cube {
    /// How often it has been turned since the question was asked.
    rung: usize,
    owner: Option<Side>,
}

impl Cube {
    /// The cube once a double by `side` has been taken.
    pub fn doubled_by(self, side: Side) -> Cube {
        Cube { rung: self.rung + 1, owner: Some(!side) }
    }

    /// The cube once a double by `side` has been beavered.
    pub fn beavered_against(self, side: Side) -> Cube {
        Cube { rung: self.rung + 2, owner: Some(!side) }
    }

    /// Its place in [`Stakes::cubes`].
    pub fn index(self) -> usize {
        (2 * self.rung).saturating_sub(usize::from(self.owner == Some(Side::White)))
    }
}

/// The game at one value of the cube.
#[derive(Clone, Copy)]
struct Rung {
    payoffs: BySide<Payoffs>,
    /// Whether the score and the rules let a side double, if it has the use of the cube.
    can_double: BySide<bool>,
}

/// What each end of a game is worth, at each value that the cube may reach.
#[derive(Clone)]
pub(super) struct Stakes {
    rungs: [Rung; RUNGS],
    rules: MoneyRules,
    /// The cube as it stands.
    pub cube: Cube,
}

/// A chance of winning the game, and what it is worth.
type Point = (f32, f32);

impl Stakes {
    /// `worth` says, in any unit, what it is to `side` to win so many times the cube's present value, or to lose
    /// them. `can_double` says whether a side can double a cube at so many times that value.
    pub fn new(
        side: Side,
        owner: Option<Side>,
        worth: impl Fn(i32) -> f64,
        can_double: impl Fn(Side, u32) -> bool,
    ) -> Stakes {
        let (won, lost) = (worth(1), worth(-1));
        let normalised = |times| (2.0 * (worth(times) - lost) / (won - lost) - 1.0) as f32;
        let rung = |rung: usize| {
            let own = [1, 2, 3, -1, -2, -3].map(|level| normalised(level << rung));
            let opponents = [-own[3], -own[4], -own[5], -own[0], -own[1], -own[2]];
            Rung {
                payoffs: BySide::from_fn(|whose| if whose == side { own } else { opponents }),
                can_double: BySide::from_fn(|doubler| rung + 1 < RUNGS && can_double(doubler, 1 << rung)),
            }
        };
        Stakes { rungs: std::array::from_fn(rung), rules: MoneyRules::default(), cube: Cube { rung: 0, owner } }
    }

    /// Points at their face value, as far as `rules` leave it.
    pub fn money(rules: MoneyRules, owner: Option<Side>, can_double: impl Fn(u32) -> bool) -> Stakes {
        let mut stakes = Stakes::new(Side::White, owner, f64::from, |_, times| can_double(times));
        stakes.rules = MoneyRules { jacoby: rules.jacoby && owner.is_none() && can_double(1), ..rules };
        if stakes.rules.jacoby {
            stakes.rungs[0].payoffs = BySide::from_fn(|_| POINTS.map(f32::signum));
        }
        stakes
    }

    /// Points at their face value, and no cube.
    pub fn cubeless() -> Stakes {
        Stakes::money(MoneyRules::default(), None, |_| false)
    }

    pub fn with_cube(&self, cube: Cube) -> Stakes {
        Stakes { cube, ..self.clone() }
    }

    /// Everywhere that the cube may come to stand.
    pub fn cubes(&self) -> [Cube; CUBES] {
        std::array::from_fn(|index| match index {
            0 => self.cube,
            _ => Cube { rung: index.div_ceil(2), owner: Some(if index % 2 == 1 { Side::White } else { Side::Black }) },
        })
    }

    /// Rough payoffs for choosing plays. Under the Jacoby rule, gammons are played for before they count.
    pub fn guide(&self, side: Side) -> &Payoffs {
        if self.rules.jacoby && self.cube.rung == 0 { &POINTS } else { self.payoffs(side, self.cube) }
    }

    pub fn payoffs(&self, side: Side, cube: Cube) -> &Payoffs {
        &self.rungs[cube.rung].payoffs[side]
    }

    pub fn may_double(&self, side: Side, cube: Cube) -> bool {
        self.rungs[cube.rung].can_double[side] && cube.owner != Some(!side)
    }

    /// Whether a double by `side` could be beavered.
    pub fn may_be_beavered(&self, side: Side, cube: Cube) -> bool {
        self.rules.beavers && self.may_double(!side, cube.doubled_by(side))
    }

    /// What it is worth to `side` to be on roll and double when it should, given what each cube is worth once `held`.
    pub fn with_doubling(&self, side: Side, cube: Cube, held: impl Fn(Cube) -> f32) -> f32 {
        let (kept, cashed) = (held(cube), self.cashed(side, cube));
        if !self.may_double(side, cube) || kept >= cashed {
            return kept;
        }
        let taken = held(cube.doubled_by(side));
        let is_beavered = kept < taken && taken < 0.0 && self.may_be_beavered(side, cube);
        kept.max(if is_beavered { taken.min(held(cube.beavered_against(side))) } else { taken.min(cashed) })
    }

    pub fn is_dead(&self, cube: Cube) -> bool {
        !self.may_double(Side::White, cube) && !self.may_double(Side::Black, cube)
    }

    /// What `side` gets when its double is dropped.
    pub fn cashed(&self, side: Side, cube: Cube) -> f32 {
        self.payoffs(side, cube)[0]
    }

    /// What `side`'s `chances` are worth while the cube stays where it is for now.
    /// `efficiency` is how much of a live cube's worth the real one has.
    pub fn held(&self, side: Side, cube: Cube, chances: Chances, efficiency: f32) -> f32 {
        let dead = chances.worth(self.payoffs(side, cube));
        if self.is_dead(cube) { dead } else { dead + efficiency * (self.live(side, cube, chances) - dead) }
    }

    /// If chances moved smoothly, so that every double came exactly at the take point.
    fn live(&self, side: Side, cube: Cube, chances: Chances) -> f32 {
        let model = LiveCube::new(self, side, chances);
        let (low, high) = (model.take_point(side, cube), model.cash_point(side, cube));
        match chances.win() {
            win if win < low.0 => along((0.0, -model.mean_win(!side, cube)), low, win),
            win if win > high.0 => along(high, (1.0, model.mean_win(side, cube)), win),
            win => along(low, high, win),
        }
    }
}

/// The live model, for one game's mix of gammons.
struct LiveCube<'a> {
    stakes: &'a Stakes,
    /// The shares of each side's wins that are gammons and backgammons.
    extras: BySide<[f32; 2]>,
}

impl<'a> LiveCube<'a> {
    fn new(stakes: &'a Stakes, side: Side, chances: Chances) -> Self {
        let extras = BySide::from_fn(|winner| {
            let [single, gammon, backgammon, ..] = if winner == side { chances } else { chances.reversed() }.0;
            let wins = (single + gammon + backgammon).max(f32::MIN_POSITIVE);
            [gammon / wins, backgammon / wins]
        });
        LiveCube { stakes, extras }
    }

    /// Where `side` can end the game with the cube.
    fn cash_point(&self, side: Side, cube: Cube) -> Point {
        if !self.stakes.may_double(side, cube) {
            return (1.0, self.mean_win(side, cube));
        }
        let (taken, cashed) = (cube.doubled_by(side), self.stakes.cashed(side, cube));
        let (win_at_redouble, after_redouble) = self.take_point(side, taken);
        (along((after_redouble, win_at_redouble), (self.mean_win(side, taken), 1.0), cashed), cashed)
    }

    /// The opponent's [`cash_point`](Self::cash_point), as `side` sees it.
    fn take_point(&self, side: Side, cube: Cube) -> Point {
        let (win, worth) = self.cash_point(!side, cube);
        (1.0 - win, -worth)
    }

    fn mean_win(&self, side: Side, cube: Cube) -> f32 {
        let ([single, gammon, backgammon, ..], extras) = (*self.stakes.payoffs(side, cube), self.extras[side]);
        single + extras[0] * (gammon - single) + extras[1] * (backgammon - single)
    }
}

/// The height at `x` of the line from one point to another, level beyond its ends.
fn along(from: Point, to: Point, x: f32) -> f32 {
    let progress = if to.0 > from.0 { ((x - from.0) / (to.0 - from.0)).clamp(0.0, 1.0) } else { 1.0 };
    from.1 + progress * (to.1 - from.1)
}
