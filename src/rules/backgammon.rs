//! Backgammon: a race with a bar.

use super::mover::Mover;
use super::{BAR, Refusal, Step, race};

#[inline(always)]
pub(super) fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal> {
    if from != BAR && mover.occupies(BAR) {
        return Err(Refusal::MustEnter);
    }
    race::step(mover, from, die)
}
