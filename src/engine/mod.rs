//! Computer opponents and hints, for every variant.
//!
//! Everything here is a function of the public state and a seed: a bot cannot see the dice secret,
//! and the same question always gets the same answer. What is `pub` beyond [`choose`], [`hint`] and
//! [`warm_up`] is for the trainer and the benchmarks.

mod chances;
mod cube;
pub mod endgame;
mod evaluate;
pub mod inputs;
mod level;
pub mod match_equity;
pub mod network;
mod search;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

pub use chances::Chances;
pub use evaluate::{Evaluator, after, known_chances};
pub use level::Level;
pub use search::rolls;

use self::cube::Outlook;
use crate::matchplay::{Action, Command, DiceSource, Phase, State};
use crate::rules::{Dice, Leg, Play, Position, Variant};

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

/// A legal command for the side that `state` is waiting for, if it waits for one. It is never a resignation.
///
/// With manual dice the throw comes from `seed`, so each call needs a new one.
pub fn choose(level: Level, state: &State, seed: u64) -> Option<Command> {
    let (game, position) = (state.game?, state.position()?);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let outlook = |level| Outlook::new(level, state, &game, &position);
    let may_double = || state.actions(game.turn, state.updated_at).contains(&Action::Double);
    Some(match game.phase {
        Phase::Roll if may_double() && outlook(level).should_double() => Command::Double,
        Phase::Opening | Phase::Roll => {
            Command::Roll((state.settings.dice_source == DiceSource::Manual).then(|| throw(&mut rng)))
        }
        Phase::Move => {
            Command::Move(level.play(&position, game.dice?, &mut rng)?.steps().iter().map(Leg::from).collect())
        }
        Phase::Double if outlook(level).should_take() => Command::Take,
        Phase::Double => Command::Drop,
        // No level lets a gammon be resigned for less.
        Phase::Resignation(offer) if outlook(Level::Strong).should_accept_resignation(offer) => {
            Command::AcceptResignation
        }
        Phase::Resignation(_) => Command::DeclineResignation,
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

/// Decodes the networks and computes the usual match equity tables, which otherwise wait for their first use.
pub fn warm_up() {
    for &variant in Variant::ALL {
        evaluate::network(variant);
        if variant.allows_cube() {
            match_equity::Table::of(variant, true);
        }
    }
}

/// Two fair dice.
pub fn throw(rng: &mut impl Rng) -> Dice {
    Dice::new(rng.random_range(1..=6), rng.random_range(1..=6)).expect("both are faces of a die")
}
