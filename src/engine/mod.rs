//! Computer opponents, evaluations and the analysis of matches, for every variant.
//!
//! Everything here is a function of the public state and a seed: a bot cannot see the dice secret,
//! and the same question always gets the same answer. The networks, their inputs, the tables and
//! the [`Evaluator`] are `pub` only for the trainer, the solver and the benchmarks.

pub mod analysis;
mod bearoff;
mod bot;
mod chances;
pub mod chase;
pub mod endgame;
mod evaluation;
pub mod inputs;
mod level;
pub mod match_equity;
pub mod network;
pub mod points;
mod prospect;
pub mod rollout;
mod rolls;
mod search;
mod short_bearoff;
mod sight;
mod situation;
mod stakes;
mod weights;

pub use bot::choose;
pub use chances::{Chances, Odds};
pub use evaluation::{CubeEvaluation, Evaluation, evaluate_played, evaluate_plays, evaluate_position};
pub use level::Level;
pub use rolls::{rolls, throw};
pub use search::EvaluatedPlay;
pub use sight::{Evaluator, after, known_chances};
pub use situation::Situation;
pub use weights::Networks;

use crate::rules::Variant;

/// Decodes the networks and computes the usual match equity tables, which otherwise wait for their first use.
pub fn warm_up() {
    for &variant in Variant::ALL {
        weights::Weights::of(variant);
        if variant.allows_cube() {
            match_equity::Table::of(variant, true);
        }
    }
}
