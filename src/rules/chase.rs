//! What the Icelandic games share: the dice, the way round the board and the last checker's corners.

use super::board::descending;
use super::dice::DiceLeft;
use super::mover::Mover;
use super::{Board, BySide, Dice, Side};

pub(super) const ROLES: BySide<&str> = BySide::new("attacker", "runner");

/// The points on which a last checker lives.
pub(super) const CORNERS: [u8; 8] = [1, 6, 7, 12, 13, 18, 19, 24];

/// The point `distance` further round the board.
#[inline]
pub(super) fn ahead(point: u8, distance: u8) -> u8 {
    (point + 47 - distance) % 24 + 1
}

/// The point of `side`'s last checker, if it is down to one.
#[inline]
pub(super) fn last_checker(board: &Board, side: Side) -> Option<u8> {
    if board.off[side] == 5 { descending(board.held(side, 1)).next() } else { None }
}

/// A last checker gets `last_checker_steps` from 1-1 and 6-6, and none from other doubles.
#[inline]
pub(super) fn dice(mover: &Mover, dice: Dice, last_checker_steps: u8) -> DiceLeft {
    let is_last = mover.occupied.is_power_of_two();
    match (dice.high(), dice.low()) {
        (6, 1) => DiceLeft::both(dice),
        (die @ 1, 1) | (die @ 6, 6) if is_last => DiceLeft::repeat(die, last_checker_steps),
        (6, 6) => DiceLeft::repeat(6, 4),
        (die, _) if dice.is_double() && !is_last => DiceLeft::repeat(die, 2),
        (die @ 6, _) | (_, die @ 1) => DiceLeft::repeat(die, 1),
        _ => DiceLeft::NONE,
    }
}

#[inline]
pub(super) fn destination(mover: &Mover, from: u8, die: u8) -> u8 {
    if !mover.occupied.is_power_of_two() {
        return ahead(from, die);
    }
    let next_corner = |point| CORNERS.into_iter().rev().find(|&corner| corner < point).unwrap_or(24);
    if die == 1 { next_corner(from) } else { next_corner(next_corner(from)) }
}
