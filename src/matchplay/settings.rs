//! What is agreed before a match begins.

use super::{ClockSettings, Rejection};
use crate::rules::{Board, BySide, Layout, Position, Side, Variant};

pub(super) const LONGEST_OPEN_SECONDS: u32 = 14 * 24 * 3600;

/// The terms of a match. Start from [`Settings::new`] and change what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The game played.
    pub variant: Variant,
    /// Points to win, 1-99. An imported money session has 0.
    pub length: u32,
    /// Whether there is a doubling cube.
    pub use_cube: bool,
    /// Where Black starts, in the Icelandic games.
    pub layout: Option<Layout>,
    /// The time allowed, if it is limited.
    pub clock: Option<ClockSettings>,
    /// Who throws the dice.
    pub dice_source: DiceSource,
    /// Where the first game begins, if not as usual.
    pub start: Option<Start>,
    /// With `start`: the first game's cube, if it is not at 1.
    pub start_cube: Option<Cube>,
    /// How long the offer stays open unless it is renewed: from 10 seconds to the usual 14 days.
    pub expires_in_seconds: Option<u32>,
}

/// Who throws the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiceSource {
    /// They are drawn from the match's [`Secret`](super::Secret).
    Server,
    /// The players say what they threw.
    Manual,
}

/// A first game that begins with no opening throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    /// Where the checkers stand.
    pub board: Board,
    /// The side to roll or double.
    pub turn: Side,
    /// The score so far.
    pub score: BySide<u32>,
    /// Whether this is the Crawford game.
    pub crawford: bool,
}

/// A doubling cube that has been turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    /// A power of two, from 2 to 32,768.
    pub value: u32,
    /// `None` while it is centred.
    pub owner: Option<Side>,
}

impl Cube {
    /// Why a game cannot be played with this cube, if it cannot. The highest is the most that a match ID can say.
    pub(crate) fn fault(self, game_has_cube: bool) -> Option<&'static str> {
        match self.value {
            _ if !game_has_cube => Some("must be 1, with no owner, where there is no cube or in the Crawford game"),
            1 => Some("must be 2 or more if the cube has an owner"),
            value if !value.is_power_of_two() || value > 1 << 15 => Some("must be a power of two, up to 32768"),
            _ => None,
        }
    }
}

/// What is done for a side without asking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Automation {
    /// Roll whenever the side could not double.
    pub roll: bool,
    /// Play whenever the side has exactly one play.
    pub forced: bool,
}

impl Settings {
    /// A one-point match with server dice, no clock, and the variant's usual layout and cube.
    pub fn new(variant: Variant) -> Settings {
        Settings {
            variant,
            length: 1,
            use_cube: variant.usually_has_cube(),
            layout: variant.default_layout(),
            clock: None,
            dice_source: DiceSource::Server,
            start: None,
            start_cube: None,
            expires_in_seconds: None,
        }
    }

    /// Whether exactly one side is one point short, as it is in a Crawford game.
    pub(crate) fn one_side_is_one_short(&self, score: BySide<u32>) -> bool {
        let one_short = |side| self.length.checked_sub(1) == Some(score[side]);
        one_short(Side::White) != one_short(Side::Black)
    }

    pub(crate) fn check(&self) -> Result<(), Rejection> {
        if !(1..=99).contains(&self.length) {
            return Err(Rejection::invalid("length", "must be from 1 to 99"));
        }
        if self.use_cube && !self.variant.allows_cube() {
            return Err(Rejection::invalid("use_cube", "the Icelandic games have no cube"));
        }
        if self.layout.is_some_and(|layout| !self.variant.layouts().contains(&layout)) {
            return Err(Rejection::invalid("layout", "only the Icelandic games have layouts"));
        }
        if self.expires_in_seconds.is_some_and(|seconds| !(10..=LONGEST_OPEN_SECONDS).contains(&seconds)) {
            return Err(Rejection::invalid("expires_in_seconds", format!("must be from 10 to {LONGEST_OPEN_SECONDS}")));
        }
        self.clock.map_or(Ok(()), |clock| clock.check())?;
        let has_cube = self.use_cube && self.start.is_some_and(|start| !start.crawford);
        if let Some(cause) = self.start_cube.and_then(|cube| cube.fault(has_cube)) {
            return Err(Rejection::invalid("start.cube_value", cause));
        }
        self.start.map_or(Ok(()), |start| self.check_start(&start))
    }

    fn check_start(&self, start: &Start) -> Result<(), Rejection> {
        Position::new(self.variant, start.board, start.turn)
            .map_err(|cause| Rejection::invalid("start.board", cause))?;
        for (side, field) in [(Side::White, "start.white_score"), (Side::Black, "start.black_score")] {
            if start.score[side] >= self.length {
                return Err(Rejection::invalid(field, "must be less than the match's length"));
            }
        }
        if start.crawford && !self.one_side_is_one_short(start.score) {
            return Err(Rejection::invalid("start.crawford", "needs exactly one side to be one point short"));
        }
        Ok(())
    }
}
