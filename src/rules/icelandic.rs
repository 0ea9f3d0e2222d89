//! Chasing the Girls: round and round, one checker to a point, captures for good.

use super::board::descending;
use super::dice::DiceLeft;
use super::mover::Mover;
use super::{Board, Dice, Displacement, Refusal, Side, Step};

/// The points on which a last checker lives.
pub(crate) const CORNERS: [u8; 8] = [1, 6, 7, 12, 13, 18, 19, 24];

/// The point `distance` further round the board.
pub(super) fn ahead(point: u8, distance: u8) -> u8 {
    (point + 47 - distance) % 24 + 1
}

/// The point of `side`'s last checker, if it is down to one.
pub(super) fn last_checker(board: &Board, side: Side) -> Option<u8> {
    if board.off[side] == 5 { descending(board.held(side, 1)).next() } else { None }
}

/// A last checker gets `last_checker_steps` from 1-1 and 6-6, and none from other doubles.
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

pub(super) fn destination(mover: &Mover, from: u8, die: u8) -> u8 {
    if !mover.occupied.is_power_of_two() {
        return ahead(from, die);
    }
    let next_corner = |point| CORNERS.into_iter().rev().find(|&corner| corner < point).unwrap_or(24);
    if die == 1 { next_corner(from) } else { next_corner(next_corner(from)) }
}

pub(super) fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal> {
    let to = destination(mover, from, die);
    if mover.occupies(to) {
        return Err(Refusal::OwnChecker);
    }
    let mut step = mover.land(from, to, die);
    if step.hit {
        step.displaced = send_last_to_corner(&mut mover.board, !mover.side);
    }
    Ok(step)
}

fn send_last_to_corner(board: &mut Board, side: Side) -> Option<Displacement> {
    let from = last_checker(board, side).filter(|point| !CORNERS.contains(point))?;
    let to = (1..=12)
        .flat_map(|distance| [ahead(from, distance), ahead(from, 24 - distance)])
        .find(|point| CORNERS.contains(point) && board.count(!side, *point) == 0)?;
    board.shift(side, from, to);
    Some(Displacement { from, to })
}
