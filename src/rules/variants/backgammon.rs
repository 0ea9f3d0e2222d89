//! Backgammon: a race with a bar.

use crate::rules::dice::DiceLeft;
use crate::rules::facts::{Cube, Facts, Goal, Opening, Setup};
use crate::rules::mover::{ANY_NUMBER, Mover, Rules};
use crate::rules::{BAR, BoardError, Dice, Numbering, Refusal, Step, race};

pub(in crate::rules) const FACTS: Facts = Facts {
    title: "Backgammon",
    caption: "Backgammon",
    roles: None,
    goal: Goal::BearOffAll,
    checkers: 15,
    setup: Setup::StacksOrNackgammon {
        standard: &[(24, 2), (13, 5), (8, 3), (6, 5)],
        nackgammon: &[(24, 2), (23, 2), (13, 4), (8, 3), (6, 4)],
    },
    black_numbering: Numbering::Mirrored,
    opening: Opening::HigherPlaysBoth,
    doubles_roll_again: false,
    has_stacks: true,
    checkers_to_close: Some(2),
    has_bar: true,
    corners: &[],
    highest_level: 3,
    cube: Cube::UnlessRefused,
    has_position_ids: true,
    has_match_files: true,
};

pub(in crate::rules) struct Backgammon;

impl Rules for Backgammon {
    #[inline]
    fn head_allowance(_: &Mover, _: Dice) -> u8 {
        ANY_NUMBER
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

    #[inline(always)]
    fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal> {
        if from != BAR && mover.occupies(BAR) {
            return Err(Refusal::MustEnter);
        }
        race::step(mover, from, die)
    }

    #[inline]
    fn order_is_free(_: &Mover, _: DiceLeft) -> bool {
        true
    }

    fn check_formation(_: &Mover) -> Result<(), BoardError> {
        Ok(())
    }
}
