//! The part of a solution that the engine carries.

use kotra::engine::endgame::{entry, point_sets};

use crate::positions::position;
use crate::solution::Solution;

/// The engine's table, as its file. An entry that the rules allow no position for is left at 0.
pub fn table(solution: &Solution) -> Vec<u8> {
    let mut chances = Vec::new();
    for mine in point_sets() {
        for theirs in point_sets().filter(|theirs| theirs & mine == 0) {
            if let Some(entry) = position(solution.game.variant(), [mine, theirs]).as_ref().and_then(entry) {
                chances.resize(chances.len().max(entry + 1), 0);
                chances[entry] = solution.stored([mine, theirs]);
            }
        }
    }
    chances.into_iter().flat_map(u16::to_le_bytes).collect()
}
