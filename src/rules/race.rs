//! What backgammon and long nardy share: the dice, closed points and bearing off.

use super::dice::DiceLeft;
use super::mover::Mover;
use super::{BAR, Dice, OFF, Refusal, Step};

const HOME: u32 = 0b111_1110;

#[inline]
pub(super) fn dice(dice: Dice) -> DiceLeft {
    if dice.is_double() { DiceLeft::repeat(dice.high(), 4) } else { DiceLeft::both(dice) }
}

/// The points from which [`step`] allows `die`, checkers on the bar going first.
#[inline(always)]
pub(super) fn origins(occupied: u32, closed: u32, die: u8) -> u32 {
    let movable = if occupied >> BAR == 1 { 1 << BAR } else { occupied };
    let staying_on = movable & !(closed << die) & !((2 << die) - 1);
    if occupied & !HOME != 0 {
        return staying_on;
    }
    let rearmost = occupied.checked_ilog2().unwrap_or(0);
    staying_on | occupied & 1 << rearmost.min(die.into())
}

#[inline(always)]
pub(super) fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal> {
    let to = from.saturating_sub(die);
    if to == OFF {
        if mover.occupied & !HOME != 0 {
            return Err(Refusal::NotAllHome);
        }
        if die > from && mover.occupied >> from > 1 {
            return Err(Refusal::NotRearmost);
        }
    } else if mover.closed >> to & 1 == 1 {
        return Err(Refusal::Blocked);
    }
    Ok(mover.land(from, to, die))
}
