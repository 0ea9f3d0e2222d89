//! Events as flat objects, so that an app can ignore a type that it does not know.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::{Board, Step};
use crate::domain::words::{Named, Word};
use crate::formats::notation;
use crate::matchplay::{Event, EventKind};
use crate::rules::{Dice, Side, Variant};

/// One entry in a match's history. Which fields it has depends on its `type`.
#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize, ToSchema)]
pub(crate) struct MatchEvent {
    /// 1, 2, 3 and so on, with no gap.
    pub seq: u32,
    /// `created`, `joined`, `cancelled`, `entropy_added`, `automation_changed`, `time_given`, `clock_paused`,
    /// `clock_resumed`, `game_started`, `opening_rolled`, `rolled`, `moved`, `passed`, `doubled`, `took`, `dropped`,
    /// `resignation_offered`, `resignation_accepted`, `resignation_declined`, `game_ended`, `match_ended`,
    /// `renewed`, `voided` or, in an import, `cube_set`; more may come.
    #[serde(rename = "type")]
    pub kind: String,
    pub at: DateTime<Utc>,
    /// The number of the game that it is part of.
    #[serde(default, deserialize_with = "super::ignored")]
    pub game: Option<u32>,
    /// The side that acted. For `opening_rolled`, the side that starts; a tie has none.
    #[schema(value_type = Option<String>)]
    pub side: Option<Word<Side>>,
    /// True if it was done for the side, rather than by it.
    pub automatic: Option<bool>,
    /// For `opening_rolled`, White's die comes first.
    pub dice: Option<Vec<u8>>,
    /// The number of the throw in the dice formula. Manual dice have none.
    pub draw: Option<u32>,
    pub steps: Option<Vec<Step>>,
    #[serde(default, deserialize_with = "super::ignored")]
    pub notation: Option<String>,
    /// The board after `moved`, or at `game_started`.
    pub board: Option<Board>,
    /// For `game_started` with no opening throw, the side to roll.
    #[schema(value_type = Option<String>)]
    pub turn: Option<Word<Side>>,
    pub crawford: Option<bool>,
    /// The value offered or taken; for `dropped`, the value lost; for `cube_set`, the new value.
    pub cube_value: Option<u32>,
    /// For `cube_set`, unless the cube is centred.
    #[schema(value_type = Option<String>)]
    pub cube_owner: Option<Word<Side>>,
    /// 1, 2 for a gammon or mars, or 3 for a backgammon.
    pub level: Option<u8>,
    #[schema(value_type = Option<String>)]
    pub winner: Option<Word<Side>>,
    pub points_won: Option<u32>,
    pub white_score: Option<u32>,
    pub black_score: Option<u32>,
    /// For `cancelled`: `withdrawn`, `declined`, `expired`, `abandoned`, `no_show` or `overruled`. For `game_ended`: `played_out`,
    /// `dropped` or `resigned`. For `match_ended`: `score`, `forfeit` or `timeout`. More may come.
    pub reason: Option<String>,
    /// The text of `entropy_added`.
    pub value: Option<String>,
    pub auto_roll: Option<bool>,
    pub auto_forced: Option<bool>,
    /// For `automation_changed`, if this is among what changed.
    pub auto_bearoff: Option<bool>,
    /// For `time_given` by a side: what it added to its opponent's reserve.
    pub seconds: Option<u32>,
    /// For an automatic `time_given`: the time, lost while no server ran, that the side awaited got back.
    pub refund_ms: Option<i64>,
    /// For `clock_paused`: when the vacation ends.
    pub until: Option<DateTime<Utc>>,
}

impl MatchEvent {
    pub fn all(variant: Variant, events: &[Event]) -> Vec<MatchEvent> {
        events.iter().map(|event| MatchEvent::new(variant, event)).collect()
    }

    pub fn new(variant: Variant, event: &Event) -> MatchEvent {
        let automatic = event.automatic.then_some(true);
        MatchEvent { seq: event.seq, at: event.at, game: event.game, automatic, ..describe(variant, &event.kind) }
    }
}

fn describe(variant: Variant, kind: &EventKind) -> MatchEvent {
    use EventKind::*;
    let of = |kind: &str| MatchEvent { kind: kind.to_owned(), ..MatchEvent::default() };
    let by = |kind, side| MatchEvent { side: Some(Word(side)), ..of(kind) };
    let automated =
        |kind, side, roll, forced| MatchEvent { auto_roll: Some(roll), auto_forced: Some(forced), ..by(kind, side) };
    let thrown = |kind, side, dice: Dice| MatchEvent { dice: Some(dice.faces().to_vec()), ..by(kind, side) };
    let cubed = |kind, side, value| MatchEvent { cube_value: Some(value), ..by(kind, side) };
    let levelled = |kind, side, level| MatchEvent { level: Some(level), ..by(kind, side) };
    match *kind {
        Created { side, automation, .. } => automated("created", side, automation.roll, automation.forced),
        Joined { side, automation } => automated("joined", side, automation.roll, automation.forced),
        AutomationChanged { side, roll, forced, bearoff } => {
            MatchEvent { auto_bearoff: bearoff, ..automated("automation_changed", side, roll, forced) }
        }
        Voided => of("voided"),
        Renewed { side } => by("renewed", side),
        Cancelled { side, reason } => {
            MatchEvent { side: side.map(Word), reason: Some(reason.name().into()), ..of("cancelled") }
        }
        EntropyAdded { side, ref value } => MatchEvent { value: Some(value.clone()), ..by("entropy_added", side) },
        TimeGiven { side, seconds } => MatchEvent { seconds: Some(seconds), ..by("time_given", side) },
        TimeRefunded { time } => MatchEvent { refund_ms: Some(time.num_milliseconds()), ..of("time_given") },
        ClockPaused { side, until } => MatchEvent { until: Some(until), ..by("clock_paused", side) },
        ClockResumed { side } => by("clock_resumed", side),
        GameStarted { ref board, turn, score, crawford } => MatchEvent {
            board: Some(board.into()),
            turn: turn.map(Word),
            white_score: Some(score.white),
            black_score: Some(score.black),
            crawford: Some(crawford),
            ..of("game_started")
        },
        OpeningRolled { dice, draw, starter } => {
            MatchEvent { side: starter.map(Word), dice: Some(dice.faces().to_vec()), draw, ..of("opening_rolled") }
        }
        Rolled { side, dice, draw } => MatchEvent { draw, ..thrown("rolled", side, dice) },
        Moved { side, dice, ref play } => MatchEvent {
            steps: Some(play.steps().iter().map(|step| Step::new(variant, step)).collect()),
            notation: Some(notation::write(variant, side, play.steps())),
            board: Some(play.board().into()),
            ..thrown("moved", side, dice)
        },
        Passed { side, dice } => thrown("passed", side, dice),
        Doubled { side, cube_value } => cubed("doubled", side, cube_value),
        Took { side, cube_value } => cubed("took", side, cube_value),
        Dropped { side, cube_value } => cubed("dropped", side, cube_value),
        CubeSet { cube_value, cube_owner } => {
            MatchEvent { cube_value: Some(cube_value), cube_owner: cube_owner.map(Word), ..of("cube_set") }
        }
        ResignationOffered { side, level } => levelled("resignation_offered", side, level),
        ResignationAccepted { side, level } => levelled("resignation_accepted", side, level),
        ResignationDeclined { side, level } => levelled("resignation_declined", side, level),
        GameEnded(result) => MatchEvent {
            winner: Some(Word(result.winner)),
            points_won: Some(result.points),
            level: Some(result.level),
            white_score: Some(result.score.white),
            black_score: Some(result.score.black),
            reason: Some(result.reason.name().into()),
            ..of("game_ended")
        },
        MatchEnded(result) => MatchEvent {
            winner: result.map(|result| Word(result.winner)),
            reason: result.map(|result| result.reason.name().into()),
            ..of("match_ended")
        },
    }
}
