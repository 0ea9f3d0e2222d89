//! Long nardy: a race with the head rule, and no wall of six ahead of the whole enemy.

use super::dice::DiceLeft;
use super::mover::Mover;
use super::{Dice, Refusal, Step, race};

pub(super) const HEAD: u8 = 24;

/// Renumbers a set of points from one side's own numbers to the other's.
pub(super) fn swap_halves(set: u32) -> u32 {
    const LOW_HALF: u32 = 0xfff << 1;
    (set & LOW_HALF) << 12 | (set >> 12) & LOW_HALF
}

pub(super) fn head_allowance(mover: &Mover, dice: Dice) -> u8 {
    let all_on_head = mover.board.count(mover.side, mover.renumber(HEAD)) == 15;
    if all_on_head && dice.is_double() && matches!(dice.high(), 3 | 4 | 6) { 2 } else { 1 }
}

#[inline]
pub(super) fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal> {
    if from == HEAD {
        mover.head_allowance = mover.head_allowance.checked_sub(1).ok_or(Refusal::HeadRule)?;
    }
    let step = race::step(mover, from, die)?;
    if walls_in_enemy(mover, mover.occupied) { Err(Refusal::SixInARow) } else { Ok(step) }
}

/// Whether holding `points` would put six in a row ahead of all 15 enemy checkers.
#[inline]
pub(super) fn walls_in_enemy(mover: &Mover, points: u32) -> bool {
    let enemy = swap_halves(mover.closed);
    let ahead_of_enemy = (enemy & enemy.wrapping_neg()).wrapping_sub(1);
    let ones = swap_halves(points) & ahead_of_enemy;
    let threes = ones & ones >> 1 & ones >> 2;
    mover.board.off[!mover.side] == 0 && threes & threes >> 3 != 0
}

/// Whether any steps of this roll, in any order, might make a forbidden wall.
pub(super) fn could_make_six(mover: &Mover, left: DiceLeft) -> bool {
    let advance = |points: u32| left.choices().fold(points, |all, (die, _)| all | points >> die & !mover.closed);
    walls_in_enemy(mover, left.faces().fold(mover.occupied, |points, _| advance(points)))
}
