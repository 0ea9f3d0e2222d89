//! Long nardy: a race with the head rule, and no wall of six ahead of the whole enemy.

use crate::rules::dice::DiceLeft;
use crate::rules::facts::{Cube, Facts, Goal, Opening, Setup};
use crate::rules::mover::{HEAD, Mover, Rules};
use crate::rules::{BoardError, Dice, Numbering, Refusal, Step, race};

pub(in crate::rules) const FACTS: Facts = Facts {
    title: "Long nardy",
    caption: "Long nardy",
    roles: None,
    goal: Goal::BearOffAll,
    checkers: 15,
    setup: Setup::Stacks(&[(HEAD, 15)]),
    black_numbering: Numbering::HalfTurned,
    opening: Opening::HigherPlaysBoth,
    doubles_roll_again: false,
    has_stacks: true,
    checkers_to_close: Some(1),
    has_bar: false,
    corners: &[],
    highest_level: 2,
    cube: Cube::IfAsked,
    has_position_ids: false,
    has_match_files: false,
};

pub(in crate::rules) struct LongNardy;

impl Rules for LongNardy {
    #[inline]
    fn head_allowance(mover: &Mover, dice: Dice) -> u8 {
        let all_on_head = mover.board.count(mover.side, mover.renumber(HEAD)) == FACTS.checkers;
        if all_on_head && dice.is_double() && matches!(dice.high(), 3 | 4 | 6) { 2 } else { 1 }
    }

    #[inline]
    fn dice(_: &Mover, dice: Dice) -> DiceLeft {
        race::dice(dice)
    }

    #[inline]
    fn origins(mover: &Mover, die: u8) -> u32 {
        race::origins(mover.occupied, mover.closed, die)
    }

    fn destination(_: &Mover, from: u8, die: u8) -> u8 {
        from.saturating_sub(die)
    }

    #[inline]
    fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal> {
        if from == HEAD {
            mover.head_allowance = mover.head_allowance.checked_sub(1).ok_or(Refusal::HeadRule)?;
        }
        let step = race::step(mover, from, die)?;
        if walls_in_enemy(mover, mover.occupied) { Err(Refusal::SixInARow) } else { Ok(step) }
    }

    #[inline]
    fn order_is_free(mover: &Mover, left: DiceLeft) -> bool {
        !could_make_six(mover, left)
    }

    fn check_formation(mover: &Mover) -> Result<(), BoardError> {
        if walls_in_enemy(mover, mover.occupied) { Err(BoardError::SixInARow(mover.side)) } else { Ok(()) }
    }
}

/// Whether holding `points` would put six in a row ahead of all 15 enemy checkers.
#[inline]
fn walls_in_enemy(mover: &Mover, points: u32) -> bool {
    let as_enemy_counts = |points| Numbering::HalfTurned.set(points);
    let enemy = as_enemy_counts(mover.closed);
    let ahead_of_enemy = (enemy & enemy.wrapping_neg()).wrapping_sub(1);
    let ones = as_enemy_counts(points) & ahead_of_enemy;
    let threes = ones & ones >> 1 & ones >> 2;
    mover.board.off[!mover.side] == 0 && threes & threes >> 3 != 0
}

/// Whether any steps of this roll, in any order, might make a forbidden wall.
fn could_make_six(mover: &Mover, left: DiceLeft) -> bool {
    let advance = |points: u32| left.choices().fold(points, |all, (die, _)| all | points >> die & !mover.closed);
    walls_in_enemy(mover, left.faces().fold(mover.occupied, |points, _| advance(points)))
}
