//! Chasing the Girls: round and round, one checker to a point, captures for good.

use crate::rules::chase::{self, CORNERS, ROLES, ahead, last_checker};
use crate::rules::dice::DiceLeft;
use crate::rules::facts::{Cube, Facts, Goal, Opening, Setup};
use crate::rules::mover::{ANY_NUMBER, Mover, Rules};
use crate::rules::{Board, BoardError, Dice, Displacement, Layout, Numbering, Refusal, Side, Step};

pub(in crate::rules) const FACTS: Facts = Facts {
    title: "Chasing the Girls",
    caption: "Að elta stelpur",
    roles: Some(ROLES),
    goal: Goal::CaptureAll,
    checkers: 6,
    setup: Setup::Homes { usual: Layout::Facing },
    black_numbering: Numbering::AsBoard,
    opening: Opening::HigherPlaysBoth,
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

pub(in crate::rules) struct Icelandic;

impl Rules for Icelandic {
    #[inline]
    fn head_allowance(_: &Mover, _: Dice) -> u8 {
        ANY_NUMBER
    }

    #[inline]
    fn dice(mover: &Mover, dice: Dice) -> DiceLeft {
        chase::dice(mover, dice, 1)
    }

    #[inline]
    fn origins(mover: &Mover, _: u8) -> u32 {
        mover.occupied
    }

    #[inline]
    fn destination(mover: &Mover, from: u8, die: u8) -> u8 {
        chase::destination(mover, from, die)
    }

    fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal> {
        let to = Self::destination(mover, from, die);
        if mover.occupies(to) {
            return Err(Refusal::OwnChecker);
        }
        let mut step = mover.land(from, to, die);
        if step.hit {
            step.displaced = send_last_to_corner(&mut mover.board, !mover.side);
        }
        Ok(step)
    }

    #[inline]
    fn order_is_free(_: &Mover, _: DiceLeft) -> bool {
        false
    }

    fn check_formation(mover: &Mover) -> Result<(), BoardError> {
        let off_corner = last_checker(&mover.board, mover.side).is_some_and(|point| !CORNERS.contains(&point));
        if off_corner { Err(BoardError::LastCheckerOffCorner(mover.side)) } else { Ok(()) }
    }
}

fn send_last_to_corner(board: &mut Board, side: Side) -> Option<Displacement> {
    let from = last_checker(board, side).filter(|point| !CORNERS.contains(point))?;
    let to = (1..=12)
        .flat_map(|distance| [ahead(from, distance), ahead(from, 24 - distance)])
        .find(|point| CORNERS.contains(point) && board.count(!side, *point) == 0)?;
    board.shift(side, from, to);
    Some(Displacement { from, to })
}
