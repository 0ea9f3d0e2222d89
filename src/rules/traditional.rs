//! The traditional Icelandic rules: checkers slide past their own, and a flanked last checker is safe.

use super::icelandic::{self, ahead, last_checker};
use super::mover::Mover;
use super::{Refusal, Step};

pub(super) fn destination(mover: &Mover, from: u8, die: u8) -> u8 {
    let to = icelandic::destination(mover, from, die);
    let is_empty = |point: &u8| mover.board.points[usize::from(point - 1)] == 0;
    if mover.occupies(to) { (1..24).map(|distance| ahead(to, distance)).find(is_empty).unwrap_or(to) } else { to }
}

pub(super) fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal> {
    let to = destination(mover, from, die);
    let between_two = mover.occupies(ahead(to, 1)) && mover.occupies(ahead(to, 23));
    if between_two && last_checker(&mover.board, !mover.side) == Some(to) {
        return Err(Refusal::Flanked);
    }
    Ok(mover.land(from, to, die))
}
