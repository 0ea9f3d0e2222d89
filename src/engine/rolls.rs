//! The dice: every roll with its probability, or one at random.

use rand::{Rng, RngExt};

use crate::rules::{Dice, Variant};

/// Two fair dice.
pub fn throw(rng: &mut impl Rng) -> Dice {
    Dice::new(rng.random_range(1..=6), rng.random_range(1..=6)).expect("both are faces of a die")
}

/// The rolls that differ in `variant`, each with its probability.
pub fn rolls(variant: Variant) -> impl Iterator<Item = (Dice, f32)> {
    let ways_to_throw = match variant {
        Variant::Backgammon | Variant::LongNardy => ways_in_a_race,
        Variant::Icelandic | Variant::IcelandicTraditional => ways_in_a_chase,
    };
    Dice::all().filter_map(move |dice| Some((dice, ways_to_throw(dice)? / 36.0)))
}

fn ways_in_a_race(dice: Dice) -> Option<f32> {
    Some(if dice.is_double() { 1.0 } else { 2.0 })
}

/// A 2, 3, 4 or 5 counts only in a double, so one roll stands for many, and the others for none.
fn ways_in_a_chase(dice: Dice) -> Option<f32> {
    match dice.faces() {
        _ if dice.is_double() => Some(1.0),
        [6, 1] => Some(2.0),
        [6, 2] | [2, 1] => Some(8.0),
        [3, 2] => Some(12.0),
        _ => None,
    }
}
