//! Inputs for the Icelandic games, where the distances between checkers matter more than their points.

use super::points::{advance, members, occupied};
use super::scale::{INPUTS, ONE};
use crate::rules::Position;

// Where each group of inputs starts within a side's half.
const POINTS: usize = 0;
const CHECKERS: usize = POINTS + 24;
const NEAREST_PREY: usize = CHECKERS + 6;
const OWN_GAPS: usize = NEAREST_PREY + 24;
const ROUND_LAST_CHECKER: usize = OWN_GAPS + 12;
const PER_SIDE: usize = ROUND_LAST_CHECKER + 3 * 24;
// And after both halves.
const ENEMY_GAPS: usize = 2 * PER_SIDE;
const LEAD: usize = ENEMY_GAPS + 24;

#[inline(always)]
pub(super) fn encode(position: &Position, values: &mut [u8; INPUTS]) {
    let [mine, theirs] = occupied(position);
    encode_side(mine, theirs, &mut values[..PER_SIDE]);
    encode_side(theirs, mine, &mut values[PER_SIDE..ENEMY_GAPS]);
    for distance in 1..24 {
        values[ENEMY_GAPS + distance as usize] = pairs(mine, theirs, distance);
    }
    values[LEAD + (6 + mine.count_ones() - theirs.count_ones()) as usize] = ONE;
}

#[inline(always)]
fn encode_side(own: u32, enemy: u32, values: &mut [u8]) {
    for (index, point) in members(own).enumerate() {
        values[POINTS + point as usize] = ONE / 2;
        values[CHECKERS + index] = ONE;
        values[NEAREST_PREY + (advance(enemy, point) | 1).ilog2() as usize] += ONE / 2;
    }
    for distance in 1..=12 {
        values[OWN_GAPS + distance as usize - 1] = pairs(own, own, distance);
    }
    if own.is_power_of_two() {
        // A last checker moves by corners, so it matters which kind it is on, if any.
        let point = own.trailing_zeros();
        let kind = match point % 6 {
            0 => 0,
            5 => 1,
            _ => 2,
        };
        for hunter in members(advance(enemy, point)) {
            values[ROUND_LAST_CHECKER + 24 * kind + hunter as usize] = ONE;
        }
    }
}

/// How many of `behind` have one of `ahead` exactly `distance` in front, at a half each.
#[inline(always)]
fn pairs(behind: u32, ahead: u32, distance: u32) -> u8 {
    (advance(behind, distance) & ahead).count_ones() as u8 * (ONE / 2)
}
