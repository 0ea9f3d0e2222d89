//! A match as it stands: the fold of its events. It holds no secret, so anyone may be shown it.

use chrono::TimeDelta;

use super::clock::later;
use super::settings::LONGEST_OPEN_SECONDS;
use super::{Automation, Clock, MatchResult, Settings, Time};
use crate::rules::{Board, BySide, Dice, Position, Side, Variant};

/// A match as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct State {
    /// What was agreed.
    pub settings: Settings,
    /// The side that offered the match.
    pub creator: Side,
    /// The SHA-256 of the dice secret. An imported match may have none.
    pub commitment: Option<[u8; 32]>,
    /// Where the match is in its life.
    pub status: Status,
    /// Who won, once somebody has.
    pub result: Option<MatchResult>,
    /// Whether it has been struck out, so that its result counts for nothing.
    pub voided: bool,
    /// Points won so far.
    pub score: BySide<u32>,
    /// Each side's choices.
    pub seats: BySide<Seat>,
    /// The current or last game.
    pub game: Option<Game>,
    /// The clock, if there is one.
    pub clock: Option<Clock>,
    /// The `seq` of the last event.
    pub version: u32,
    /// The time of the first event.
    pub created_at: Time,
    /// The time of the last event but a voiding, so that of a match which is over it stays when it ended.
    pub updated_at: Time,
    /// The `seq` and time of the last event that changed the game or the status.
    pub(crate) last_play: (u32, Time),
    pub(crate) next_draw: u32,
    /// When the offer was last renewed, while the match is open.
    pub(crate) renewed_at: Option<Time>,
}

/// Where a match is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Waiting for a second player.
    Open,
    /// Being played.
    Playing,
    /// Over.
    Finished,
    /// Called off.
    Cancelled,
}

/// One side's choices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// What is done for it.
    pub automation: Automation,
    /// Its text in the dice formula.
    pub entropy: Option<String>,
    /// Changes of automation and gifts of time since the last play.
    pub(crate) adjustments: u8,
    /// Whether a clock is running, and the side has sent no play or cube decision in the match.
    pub(crate) is_yet_to_play: bool,
}

/// One game of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// Counted from 1.
    pub number: u32,
    /// Whether this is the Crawford game.
    pub crawford: bool,
    /// Where the checkers stand.
    pub board: Board,
    /// Whose turn it is. White throws for both in a manual opening.
    pub turn: Side,
    /// What the game is waiting for.
    pub phase: Phase,
    /// The roll that has yet to be played.
    pub dice: Option<Dice>,
    /// The cube's value.
    pub cube_value: u32,
    /// The cube's owner; `None` while it is centred.
    pub cube_owner: Option<Side>,
    /// The highest resignation declined this turn, or 0.
    pub(crate) declined_level: u8,
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The opening throw.
    Opening,
    /// A roll or a double.
    Roll,
    /// A play.
    Move,
    /// The answer to a double.
    Double,
    /// The answer to an offer to resign at this level.
    Resignation(u8),
    /// Nothing.
    Over,
}

impl State {
    /// The game played.
    pub fn variant(&self) -> Variant {
        self.settings.terms.variant
    }

    /// The side that must act, while the match is being played.
    pub fn waiting_for(&self) -> Option<Side> {
        let game = self.game.as_ref().filter(|_| self.status == Status::Playing)?;
        match game.phase {
            Phase::Opening | Phase::Roll | Phase::Move => Some(game.turn),
            Phase::Double | Phase::Resignation(_) => Some(!game.turn),
            Phase::Over => None,
        }
    }

    /// The board and the side whose turn it is, while the match is being played.
    pub fn position(&self) -> Option<Position> {
        let game = self.game.as_ref().filter(|_| self.status == Status::Playing)?;
        Some(Position { variant: self.variant(), board: game.board, turn: game.turn })
    }

    /// The result, unless the match has been voided.
    pub fn standing_result(&self) -> Option<MatchResult> {
        self.result.filter(|_| !self.voided)
    }

    /// When the side awaited loses on time.
    pub fn deadline(&self) -> Option<Time> {
        let clock = self.clock.as_ref()?;
        later(clock.delay_ends_at?, clock.reserve[self.waiting_for()?])
    }

    /// When an open match lapses.
    pub fn expires_at(&self) -> Option<Time> {
        let open_for = TimeDelta::seconds(self.settings.expires_in_seconds.unwrap_or(LONGEST_OPEN_SECONDS).into());
        later(self.renewed_at.unwrap_or(self.created_at), open_for).filter(|_| self.status == Status::Open)
    }

    /// When the match ends by itself if nobody acts: its deadline, or an open one's expiry.
    pub(crate) fn lapses_at(&self) -> Option<Time> {
        self.deadline().or(self.expires_at())
    }

    /// Whether the match is finished or cancelled.
    pub fn is_over(&self) -> bool {
        matches!(self.status, Status::Finished | Status::Cancelled)
    }
}
