//! Steps in two bytes each, and the board that they lead to.
//!
//! This is part of the format, so it must never ask the rules, which may be corrected.

use crate::rules::{Board, Side, Step};

const OFF: u8 = 0;
const BAR: u8 = 25;

/// Where a checker that is hit goes: to the bar in backgammon, and off in the games of capture.
pub const FATES: [u8; 2] = [BAR, OFF];

/// The digits of a packed step, lowest first: from, to, die, and 0 or one more than its place in [`FATES`].
const RADICES: [u16; 4] = [26, 26, 7, 3];

pub type PackedStep = [u8; 2];

/// `fate` is a place in [`FATES`]. A step that does not fit unpacks as another, which the writer notices.
pub fn pack(step: &Step, fate: usize) -> PackedStep {
    let hit = if step.hit { fate as u8 + 1 } else { 0 };
    let digits = [step.from, step.to, step.die, hit].into_iter().zip(RADICES);
    digits.rev().fold(0, |number, (digit, radix)| number * radix + u16::from(digit) % radix).to_be_bytes()
}

/// Unpacks a step and makes it. `None` if the board does not allow it.
pub fn make(packed: PackedStep, side: Side, board: &mut Board) -> Option<Step> {
    let mut number = u16::from_be_bytes(packed);
    let [from, to, die, hit] = RADICES.map(|radix| {
        let digit = number % radix;
        number /= radix;
        digit as u8
    });
    if number != 0 || die == 0 {
        return None;
    }
    if hit > 0 {
        shift(board, !side, to, FATES[usize::from(hit - 1)])?;
    }
    shift(board, side, from, to)?;
    Some(Step { from, to, die, hit: hit > 0, displaced: None })
}

fn shift(board: &mut Board, side: Side, from: u8, to: u8) -> Option<()> {
    add(board, side, from, -1)?;
    add(board, side, to, 1)
}

/// `None` if the side would have fewer than none there, or share a point.
fn add(board: &mut Board, side: Side, point: u8, checkers: i8) -> Option<()> {
    match point {
        OFF => board.off[side] = board.off[side].checked_add_signed(checkers)?,
        BAR => board.bar[side] = board.bar[side].checked_add_signed(checkers)?,
        _ => {
            let sign = if side == Side::White { 1 } else { -1 };
            let count = &mut board.points[usize::from(point - 1)];
            let own = u8::try_from(count.checked_mul(sign)?).ok()?;
            *count = i8::try_from(own.checked_add_signed(checkers)?).ok()? * sign;
        }
    }
    Some(())
}
