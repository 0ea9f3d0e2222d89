//! What happens in a match. Events record outcomes, and name sides, never people.

use chrono::TimeDelta;

use super::{Automation, Settings, Time};
use crate::rules::{Board, BySide, Dice, Play, Side};

/// One entry in a match's history.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// Its place in the history, from 1 with no gap.
    pub seq: u32,
    /// When it happened.
    pub at: Time,
    /// The game it belongs to, if it is part of one.
    pub game: Option<u32>,
    /// Whether it was done for a side, rather than by it.
    pub automatic: bool,
    /// What happened.
    pub kind: EventKind,
}

/// What happened. `side` is always the side that acted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' documentation covers their fields")]
pub enum EventKind {
    /// The match was offered. An imported one has no commitment.
    Created { side: Side, settings: Box<Settings>, automation: Automation, commitment: Option<[u8; 32]> },
    /// The free seat was taken.
    Joined { side: Side, automation: Automation },
    /// The match was called off.
    Cancelled { side: Option<Side>, reason: CancelReason },
    /// A side added its text to the dice formula.
    EntropyAdded { side: Side, value: String },
    /// A side changed its [`Automation`]. `bearoff` is there only if it is among what changed.
    AutomationChanged { side: Side, roll: bool, forced: bool, bearoff: Option<bool> },
    /// A side added to its opponent's reserve.
    TimeGiven { side: Side, seconds: u32 },
    /// Time during which no server ran was given back.
    TimeRefunded { time: TimeDelta },
    /// A side's clock stopped for a vacation.
    ClockPaused { side: Side, until: Time },
    /// A side came back early from a vacation.
    ClockResumed { side: Side },
    /// A game began; with `turn`, it has no opening throw.
    GameStarted { board: Board, turn: Option<Side>, score: BySide<u32>, crawford: bool },
    /// Each side threw one die, White's first. A tie has no `starter`, and manual dice no `draw`.
    OpeningRolled { dice: Dice, draw: Option<u32>, starter: Option<Side> },
    /// A side threw the dice.
    Rolled { side: Side, dice: Dice, draw: Option<u32> },
    /// A side played its roll.
    Moved { side: Side, dice: Dice, play: Play },
    /// A side had no play.
    Passed { side: Side, dice: Dice },
    /// A side offered the cube at `cube_value`. One in answer to another is an imported beaver.
    Doubled { side: Side, cube_value: u32 },
    /// A side accepted the cube at `cube_value`.
    Took { side: Side, cube_value: u32 },
    /// A side gave up the game at `cube_value`, the value before the double.
    Dropped { side: Side, cube_value: u32 },
    /// A side offered to lose the game at `level`.
    ResignationOffered { side: Side, level: u8 },
    /// The opponent accepted.
    ResignationAccepted { side: Side, level: u8 },
    /// The opponent declined.
    ResignationDeclined { side: Side, level: u8 },
    /// A game was scored.
    GameEnded(GameResult),
    /// The match is over. An imported record that stops early has no result.
    MatchEnded(Option<MatchResult>),
    /// The creator kept the offer open.
    Renewed { side: Side },
    /// The server's operator struck out a match that was over.
    Voided,
    /// An imported file put the cube here with no offer, in setting up a position or by an automatic double.
    CubeSet { cube_value: u32, cube_owner: Option<Side> },
}

impl EventKind {
    pub(super) fn match_won(winner: Side, reason: MatchEnd) -> EventKind {
        EventKind::MatchEnded(Some(MatchResult { winner, reason }))
    }

    /// Whether the event is part of a game, rather than of the match around it.
    pub(super) fn is_in_game(&self) -> bool {
        use EventKind::*;
        !self.is_aside() && !matches!(self, Created { .. } | Joined { .. } | Cancelled { .. } | MatchEnded(_))
    }

    /// Whether the event leaves the game and the status as they were.
    pub(super) fn is_aside(&self) -> bool {
        use EventKind::*;
        matches!(
            self,
            EntropyAdded { .. }
                | AutomationChanged { .. }
                | TimeGiven { .. }
                | TimeRefunded { .. }
                | ClockPaused { .. }
                | ClockResumed { .. }
                | Renewed { .. }
                | Voided
        )
    }
}

/// Why a match was called off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CancelReason {
    /// Its creator took the offer back.
    Withdrawn,
    /// The invited player said no.
    Declined,
    /// Nobody joined in time.
    Expired,
    /// A player gave up on a clockless match that had long been idle.
    Abandoned,
    /// A player gave up on an opponent who never played.
    NoShow,
    /// The server's operator or a tournament's organiser stopped it.
    Overruled,
}

/// How a game was scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameResult {
    /// Who won it.
    pub winner: Side,
    /// 1, 2 for a gammon or mars, or 3 for a backgammon.
    pub level: u8,
    /// The level times the cube.
    pub points: u32,
    /// The match's score after it.
    pub score: BySide<u32>,
    /// How it ended.
    pub reason: GameEnd,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameEnd {
    /// The last checker was borne off or captured.
    PlayedOut,
    /// A double was dropped.
    Dropped,
    /// A resignation was accepted.
    Resigned,
}

/// Who won a match, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchResult {
    /// Who won it.
    pub winner: Side,
    /// How it ended.
    pub reason: MatchEnd,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatchEnd {
    /// The winner reached the match's length.
    Score,
    /// The loser gave up the match.
    Forfeit,
    /// The loser ran out of time.
    Timeout,
}
