//! Computer opponents and hints, for every variant.
//!
//! Everything here is a function of the public state and a seed: a bot cannot see the dice secret,
//! and the same question always gets the same answer. What is `pub` beyond [`choose`], [`hint`] and
//! [`warm_up`] is for the trainer and the benchmarks.

mod chances;
pub mod endgame;
mod evaluate;
pub mod inputs;
pub mod network;
mod search;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

pub use chances::Chances;
pub use evaluate::{Evaluator, after, known_chances};
pub use search::rolls;

use crate::matchplay::{Command, DiceSource, Phase, State};
use crate::rules::{Dice, Leg, Play, Position, Variant};

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Has a beginner's habits.
    Easy,
    /// Judges at sight, and a little unevenly.
    Medium,
    /// Looks ahead, and makes the play that [`hint`] puts first.
    Strong,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: [Level; 3] = [Level::Easy, Level::Medium, Level::Strong];
}

/// A play, with the mover's prospects after it.
#[derive(Clone, Debug, PartialEq)]
pub struct RankedPlay {
    /// The play.
    pub play: Play,
    /// The chance of winning the game.
    pub win_probability: f32,
    /// The points expected if no one doubles, gammons included.
    pub cubeless_equity: f32,
}

/// A legal command for the side that `state` is waiting for, if it waits for one.
pub fn choose(_level: Level, state: &State, seed: u64) -> Option<Command> {
    let (game, position) = (state.game?, state.position()?);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    Some(match game.phase {
        Phase::Opening | Phase::Roll => {
            Command::Roll((state.settings.dice_source == DiceSource::Manual).then(|| throw(&mut rng)))
        }
        Phase::Move => Command::Move(hint(&position, game.dice?).first()?.play.steps().iter().map(Leg::from).collect()),
        Phase::Double => Command::Take,
        Phase::Resignation(_) => Command::AcceptResignation,
        Phase::Over => return None,
    })
}

/// Every legal play of `dice`, highest equity first.
pub fn hint(position: &Position, dice: Dice) -> Vec<RankedPlay> {
    let ranked = Evaluator::new(position.variant).rank(position, dice).into_iter();
    ranked
        .map(|search::Candidate { play, chances, .. }| RankedPlay {
            play,
            win_probability: chances.win(),
            cubeless_equity: chances.equity(),
        })
        .collect()
}

/// Builds the tables that would otherwise be built on first use.
pub fn warm_up() {
    for &variant in Variant::ALL {
        evaluate::network(variant);
    }
}

/// Two fair dice.
pub fn throw(rng: &mut impl Rng) -> Dice {
    Dice::new(rng.random_range(1..=6), rng.random_range(1..=6)).expect("both are faces of a die")
}
