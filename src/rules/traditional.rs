//! The traditional Icelandic rules: checkers slide past their own, and a flanked last checker is safe.

use super::icelandic::{self, ahead, last_checker};
use super::mover::Mover;
use super::{Refusal, Step};

pub(super) fn destination(mover: &Mover, from: u8, die: u8) -> u8 {
    let mut to = icelandic::destination(mover, from, die);
    if mover.occupies(to) {
        while mover.board.points[usize::from(to - 1)] != 0 {
            to = ahead(to, 1);
        }
    }
    to
}

pub(super) fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal> {
    let to = destination(mover, from, die);
    let between_two = mover.occupies(ahead(to, 1)) && mover.occupies(ahead(to, 23));
    if between_two && last_checker(&mover.board, !mover.side) == Some(to) {
        return Err(Refusal::Flanked);
    }
    Ok(mover.land(from, to, die))
}
