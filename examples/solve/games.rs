//! Games between two players who are nearly perfect, for positions of the kind that games reach.

use kotra::engine::{after, known_chances, throw};
use kotra::rules::{Dice, Layout, Position, Side};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::positions::scattered;
use crate::sets::CHECKERS;
use crate::solution::Solution;

/// The share of plays that are made at random.
const SLIPS: f64 = 0.15;

/// A roll, and the position after each of its plays, or after passing.
pub struct Turn {
    pub position: Position,
    pub dice: Dice,
    pub choices: Vec<Position>,
}

/// The turns of one game up to the endgame tables. It starts from either layout, or from scattered checkers.
pub fn play(solution: &Solution, rng: &mut impl Rng) -> Vec<Turn> {
    let variant = solution.game.variant();
    let mut position = match [Some(Layout::Facing), Some(Layout::Diagonal), None][rng.random_range(0..3)] {
        None => scattered(variant, [CHECKERS; 2], rng),
        layout => Position::new(variant, variant.start_board(layout), Side::BOTH[rng.random_range(0..2)])
            .expect("a game can begin on its start board"),
    };
    let mut turns = Vec::new();
    while known_chances(&position, Side::White).is_none() {
        let dice = throw(rng);
        let mut choices: Vec<_> =
            position.plays(dice).iter().map(|play| after(&position, dice, play.board())).collect();
        if choices.is_empty() {
            choices.push(after(&position, dice, position.board()));
        }
        let worth = choices.iter().map(|next| (solution.chance(next, position.turn()), next));
        let best = worth.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, next)| next);
        let next = *if rng.random_bool(SLIPS) { choices.choose(rng) } else { best }.expect("there is a choice");
        turns.push(Turn { position, dice, choices });
        position = next;
    }
    turns
}
