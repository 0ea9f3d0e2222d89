//! How much better a roll is than the mean roll.
//!
//! Every roll is valued in the same way, so luck averages 0 however the network errs.

use super::Decision;
use crate::engine::{Evaluator, rolls};

/// The equity that a decision's roll gained for the side that rolled it. It costs far less than a whole verdict.
pub fn luck(decision: &Decision) -> Option<f32> {
    let (dice, position, stakes) = (decision.dice?, &decision.situation.position, &decision.situation.stakes());
    let mut evaluator = Evaluator::new(position.variant);
    let mut worth = |dice| evaluator.after_roll(position, dice, stakes, 0).equity(position.turn, stakes, stakes.cube);
    // An opening throw is never a double. Winning it is left out, or luck would average more than 0.
    let possible: Vec<_> =
        rolls(position.variant).filter(|(dice, _)| !(decision.opening && dice.is_double())).collect();
    let total: f32 = possible.iter().map(|(_, share)| share).sum();
    let mean = possible.iter().map(|&(dice, share)| share * worth(dice)).sum::<f32>() / total;
    Some(worth(dice) - mean)
}
