//! An event is stored as `[game, automatic, {"tag": [fields]}]`; its place and time are columns.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

use super::FORMAT;
use super::values::{Packed, Storable, storable};
use crate::matchplay::{Automation, CancelReason, Event, EventKind, GameEnd, GameResult, MatchResult, Settings, Time};
use crate::rules::{Board, BySide, Dice, Play, Side};
use crate::store::{Error, Result};

type Body = (Option<u32>, Packed<bool>, Form);

pub(in crate::store) fn write_event(event: &Event) -> String {
    let body: Body = (event.game, Packed(event.automatic), Form::from(event.kind.clone()));
    serde_json::to_string(&body).expect("the shape has no map keys to refuse")
}

pub(in crate::store) fn read_event(seq: u32, at: Time, format: i16, body: &str) -> Result<Event> {
    if format != FORMAT {
        return Err(Error::Unreadable(format!("event {seq} has format {format}, which this version does not know")));
    }
    let (game, Packed(automatic), form): Body =
        serde_json::from_str(body).map_err(|cause| Error::Unreadable(format!("event {seq}: {cause}")))?;
    Ok(Event { seq, at, game, automatic, kind: form.into() })
}

/// Declares the stored form of each kind of event: its tag, and its fields in their stored order.
macro_rules! forms {
    ($($tag:literal => $kind:ident { $($field:ident: $type:ty),+ },)+) => {
        #[derive(Serialize, Deserialize)]
        enum Form {
            $(#[serde(rename = $tag)] $kind($(Packed<$type>),+),)+
            #[serde(rename = "game_ended")]
            GameEnded(Packed<GameResult>),
            #[serde(rename = "match_ended")]
            MatchEnded(Packed<Option<MatchResult>>),
        }

        impl From<EventKind> for Form {
            fn from(kind: EventKind) -> Form {
                match kind {
                    $(EventKind::$kind { $($field),+ } => Form::$kind($(Packed($field)),+),)+
                    EventKind::GameEnded(result) => Form::GameEnded(Packed(result)),
                    EventKind::MatchEnded(result) => Form::MatchEnded(Packed(result)),
                }
            }
        }

        impl From<Form> for EventKind {
            fn from(form: Form) -> EventKind {
                match form {
                    $(Form::$kind($(Packed($field)),+) => EventKind::$kind { $($field),+ },)+
                    Form::GameEnded(Packed(result)) => EventKind::GameEnded(result),
                    Form::MatchEnded(Packed(result)) => EventKind::MatchEnded(result),
                }
            }
        }
    };
}

// The three tags that make up nearly every history are one letter long.
forms! {
    "r" => Rolled { side: Side, dice: Dice, draw: Option<u32> },
    "m" => Moved { side: Side, dice: Dice, play: Play },
    "p" => Passed { side: Side, dice: Dice },
    "created" => Created { side: Side, settings: Box<Settings>, automation: Automation, commitment: Option<[u8; 32]> },
    "joined" => Joined { side: Side, automation: Automation },
    "cancelled" => Cancelled { side: Option<Side>, reason: CancelReason },
    "entropy" => EntropyAdded { side: Side, value: String },
    "automation" => AutomationChanged { side: Side, automation: Automation },
    "time_given" => TimeGiven { side: Side, seconds: u32 },
    "time_refunded" => TimeRefunded { time: TimeDelta },
    "paused" => ClockPaused { side: Side, until: Time },
    "resumed" => ClockResumed { side: Side },
    "game_started" => GameStarted { board: Board, turn: Option<Side>, score: BySide<u32>, crawford: bool },
    "opening" => OpeningRolled { dice: Dice, draw: Option<u32>, starter: Option<Side> },
    "doubled" => Doubled { side: Side, cube_value: u32 },
    "took" => Took { side: Side, cube_value: u32 },
    "dropped" => Dropped { side: Side, cube_value: u32 },
    "resigned" => ResignationOffered { side: Side, level: u8 },
    "accepted" => ResignationAccepted { side: Side, level: u8 },
    "declined" => ResignationDeclined { side: Side, level: u8 },
}

storable!(u8 as u8, |number| *number, |number| Some(number));
storable!(String as String, |text| text.clone(), |text| Some(text));
storable!(Box<Settings> as Packed<Settings>, |settings| Packed(**settings), |settings| Some(Box::new(settings.0)));
storable!(
    GameResult as (Packed<Side>, u8, u32, Packed<BySide<u32>>, Packed<GameEnd>),
    |it| (Packed(it.winner), it.level, it.points, Packed(it.score), Packed(it.reason)),
    |(Packed(winner), level, points, Packed(score), Packed(reason))| {
        Some(GameResult { winner, level, points, score, reason })
    }
);
