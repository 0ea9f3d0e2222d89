//! One game played out, with the luck taken out of its result.
//!
//! Every roll of a turn is played, so it is known how much better than the mean the one thrown is. That luck
//! averages 0 however the network errs, and so taking it away removes noise and nothing else.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::engine::prospect::Prospect;
use crate::engine::stakes::Stakes;
use crate::engine::{Chances, CubeEvaluation, Evaluator};
use crate::rules::{Position, Side};

/// A game that goes on for longer is valued at sight.
const MOST_ROLLS: usize = 400;

/// Where the games of one choice begin.
pub(super) struct Line {
    pub position: Position,
    pub stakes: Stakes,
    /// Whether the side to roll has already made its cube decision.
    pub must_roll: bool,
}

/// How a game went for one side, or what its rolls gained for that side.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub equity: f32,
    pub chances: Chances,
}

impl Outcome {
    fn plus(self, share: f32, other: Outcome) -> Outcome {
        Outcome { equity: self.equity + share * other.equity, chances: self.chances.plus(share, other.chances) }
    }
}

impl Line {
    /// Plays at sight, and looks one roll ahead for the cube. The dice depend on `trial` alone.
    pub fn play(&self, evaluator: &mut Evaluator, side: Side, trial: u32) -> Outcome {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(trial.into());
        let (mut position, mut stakes, mut must_roll) = (self.position, self.stakes.clone(), self.must_roll);
        let (mut luck, mut rolls) = (Outcome::default(), 0);
        evaluator.forget();
        let end = loop {
            let (turn, cube) = (position.turn, stakes.cube);
            let prospect = evaluator.prospect(&position, &stakes, usize::from(rolls < MOST_ROLLS));
            let worth = |prospect: &Prospect, must_roll| Outcome {
                equity: if must_roll {
                    prospect.held(side, &stakes, cube)
                } else {
                    prospect.equity(side, &stakes, cube)
                },
                chances: prospect.chances(side),
            };
            if prospect.rolls().is_empty() {
                break worth(&prospect, must_roll);
            }
            let action = (!must_roll && stakes.may_double(turn, cube)).then(|| CubeEvaluation::new(&prospect, &stakes));
            match action.filter(CubeEvaluation::should_double) {
                Some(action) if !action.should_take() => {
                    let equity = if turn == side { action.double_drop } else { -action.double_drop };
                    break Outcome { equity, chances: prospect.chances(side) };
                }
                Some(action) => {
                    stakes.cube =
                        if action.should_beaver() { cube.beavered_against(turn) } else { cube.doubled_by(turn) };
                    must_roll = true;
                }
                None => {
                    let next = thrown(prospect.rolls(), dice.random());
                    luck = luck.plus(1.0, worth(next, false)).plus(-1.0, worth(&prospect, true));
                    (position, must_roll, rolls) = (next.position, false, rolls + 1);
                }
            }
        };
        end.plus(-1.0, luck)
    }
}

/// The roll whose share of the range from 0 to 1 holds `draw`.
fn thrown(rolls: &[(f32, Prospect)], mut draw: f32) -> &Prospect {
    let (last, others) = rolls.split_last().expect("there are rolls");
    let holds_draw = |(share, _): &&(f32, Prospect)| {
        draw -= share;
        draw < 0.0
    };
    &others.iter().find(holds_draw).unwrap_or(last).1
}
