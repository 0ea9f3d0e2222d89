//! How much better a roll is than the mean roll.
//!
//! Every roll is valued in the same way, so luck averages 0 however the network errs.

use super::Decision;
use crate::engine::{Evaluator, rolls};
use crate::rules::{Dice, Position, Side};

/// The equity that a decision's roll gained for the side that rolled it. It costs far less than a whole verdict.
pub fn luck(decision: &Decision) -> Option<f32> {
    let (dice, position, stakes) = (decision.dice?, &decision.situation.position, &decision.situation.stakes());
    let mut evaluator = Evaluator::new(position.variant);
    let mut worth = |turn: Side, dice| {
        let prospect = evaluator.after_roll(&Position { turn, ..*position }, dice, stakes, 0);
        prospect.equity(position.turn, stakes, stakes.cube)
    };
    let mean: f32 = if decision.opening {
        // Either side might have won the throw, with any of the 15 rolls that are not doubles.
        let throws = Dice::all().filter(|dice| !dice.is_double());
        throws.map(|dice| worth(Side::White, dice) + worth(Side::Black, dice)).sum::<f32>() / 30.0
    } else {
        rolls(position.variant).map(|(dice, share)| share * worth(position.turn, dice)).sum()
    };
    Some(worth(position.turn, dice) - mean)
}
