//! What is agreed before a match begins.

use super::{Rejection, Terms};
use crate::rules::{Board, BySide, Position, Side, Variant};

pub(super) const LONGEST_OPEN_SECONDS: u32 = 14 * 24 * 3600;

/// How a match is set up. Start from [`Settings::new`] and change what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The game, its length and its pace.
    pub terms: Terms,
    /// Who throws the dice.
    pub dice_source: DiceSource,
    /// Where the first game begins, if not as usual.
    pub start: Option<Start>,
    /// How long the offer stays open unless it is renewed: from 10 seconds to the usual 14 days.
    pub expires_in_seconds: Option<u32>,
    /// The value past which the cube cannot be turned. Only an imported match can have one.
    pub max_cube: Option<u32>,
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
    /// The cube, unless it is centred at 1.
    pub cube: Option<Cube>,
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
    /// The limit that other programs give when there is none.
    pub(crate) const UNLIMITED: u32 = 1024;

    /// Whether the highest value that a file or an id gives is a real limit.
    pub(crate) fn is_a_limit(highest: u32) -> bool {
        highest.is_power_of_two() && (2..Cube::UNLIMITED).contains(&highest)
    }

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
    /// Play any roll that bears off a checker with every die, once the sides cannot meet.
    pub bearoff: bool,
}

impl From<Terms> for Settings {
    fn from(terms: Terms) -> Settings {
        Settings { terms, dice_source: DiceSource::Server, start: None, expires_in_seconds: None, max_cube: None }
    }
}

impl Settings {
    /// A one-point match with server dice, no clock, and the variant's usual layout and cube.
    pub fn new(variant: Variant) -> Settings {
        Terms::new(variant).into()
    }

    pub(crate) fn check(&self) -> Result<(), Rejection> {
        self.terms.check()?;
        if self.expires_in_seconds.is_some_and(|seconds| !(10..=LONGEST_OPEN_SECONDS).contains(&seconds)) {
            return Err(Rejection::invalid("expires_in_seconds", format!("must be from 10 to {LONGEST_OPEN_SECONDS}")));
        }
        if self.max_cube.is_some() {
            return Err(Rejection::invalid("max_cube", "only an imported match can have one"));
        }
        self.start.map_or(Ok(()), |start| start.check(&self.terms))
    }
}

impl Start {
    fn check(&self, terms: &Terms) -> Result<(), Rejection> {
        if let Some(cause) = self.cube.and_then(|cube| cube.fault(terms.use_cube && !self.crawford)) {
            return Err(Rejection::invalid("start.cube_value", cause));
        }
        Position::new(terms.variant, self.board, self.turn)
            .map_err(|cause| Rejection::invalid("start.board", cause))?;
        for (side, field) in [(Side::White, "start.white_score"), (Side::Black, "start.black_score")] {
            if terms.length.is_reached_by(self.score[side]) {
                return Err(Rejection::invalid(field, "must be less than the match's length"));
            }
        }
        if self.crawford && !terms.length.one_side_is_one_short(self.score) {
            return Err(Rejection::invalid("start.crawford", "needs exactly one side to be one point short"));
        }
        Ok(())
    }
}
