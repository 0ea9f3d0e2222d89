//! The traditional Icelandic rules: checkers slide past their own, and a flanked last checker is safe.

use crate::rules::chase::{self, CORNERS, ROLES, ahead, last_checker};
use crate::rules::dice::DiceLeft;
use crate::rules::facts::{Cube, Facts, Goal, Opening, Setup};
use crate::rules::mover::{ANY_NUMBER, Mover, Rules};
use crate::rules::{BoardError, Dice, Layout, Numbering, Refusal, Step};

pub(in crate::rules) const FACTS: Facts = Facts {
    title: "Chasing the Girls, traditional",
    caption: "Að elta stelpur (traditional)",
    roles: Some(ROLES),
    goal: Goal::CaptureAll,
    checkers: 6,
    setup: Setup::Homes { usual: Layout::Diagonal },
    black_numbering: Numbering::AsBoard,
    opening: Opening::LowerRollsAfresh,
    doubles_roll_again: true,
    has_stacks: false,
    checkers_to_close: None,
    has_bar: false,
    corners: &CORNERS,
    highest_level: 1,
    cube: Cube::Never,
    has_position_ids: false,
    has_match_files: false,
};

pub(in crate::rules) struct Traditional;

impl Rules for Traditional {
    #[inline]
    fn head_allowance(_: &Mover, _: Dice) -> u8 {
        ANY_NUMBER
    }

    #[inline]
    fn dice(mover: &Mover, dice: Dice) -> DiceLeft {
        chase::dice(mover, dice, 2)
    }

    #[inline]
    fn origins(mover: &Mover, _: u8) -> u32 {
        mover.occupied
    }

    #[inline]
    fn destination(mover: &Mover, from: u8, die: u8) -> u8 {
        let to = chase::destination(mover, from, die);
        let is_empty = |point: &u8| mover.board.points[usize::from(point - 1)] == 0;
        if mover.occupies(to) { (1..24).map(|distance| ahead(to, distance)).find(is_empty).unwrap_or(to) } else { to }
    }

    fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal> {
        let to = Self::destination(mover, from, die);
        let between_two = mover.occupies(ahead(to, 1)) && mover.occupies(ahead(to, 23));
        if between_two && last_checker(&mover.board, !mover.side) == Some(to) {
            return Err(Refusal::Flanked);
        }
        Ok(mover.land(from, to, die))
    }

    #[inline]
    fn order_is_free(_: &Mover, _: DiceLeft) -> bool {
        false
    }

    fn check_formation(_: &Mover) -> Result<(), BoardError> {
        Ok(())
    }
}
