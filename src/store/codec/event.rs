//! An event is stored as its game's number and automatic flag in one number, then its kind,
//! then that kind's fields. Its `seq` and time are columns.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

use super::storable::{Form, Storable, storable, storable_fields};
use super::{decode, encode};
use crate::matchplay::{Automation, CancelReason, Event, EventKind, GameEnd, GameResult, MatchResult, Settings, Time};
use crate::rules::{Board, BySide, Dice, Play, Side};
use crate::store::Result;

pub(in crate::store) fn write_event(event: &Event) -> Vec<u8> {
    encode(&(event.game.unwrap_or(0) * 2 + u32::from(event.automatic), event.kind.pack()))
}

pub(in crate::store) fn read_event(seq: u32, at: Time, bytes: &[u8]) -> Result<Event> {
    let unpack = |(header, kind): (u32, KindForm)| {
        let game = Some(header / 2).filter(|&game| game > 0);
        Some(Event { seq, at, game, automatic: header % 2 == 1, kind: EventKind::unpack(kind)? })
    };
    decode(bytes, || format!("event {seq}"), unpack)
}

/// Declares the stored form of each kind of event from its fields, in their stored order.
macro_rules! kinds {
    ($($kind:ident { $($field:ident: $type:ty),+ },)+) => {
        #[derive(Serialize, Deserialize)]
        pub(super) enum KindForm {
            GameEnded(Form<GameResult>),
            MatchEnded(Form<Option<MatchResult>>),
            $($kind($(Form<$type>),+),)+
        }

        impl Storable for EventKind {
            type Form = KindForm;

            fn pack(&self) -> KindForm {
                match self {
                    EventKind::GameEnded(result) => KindForm::GameEnded(result.pack()),
                    EventKind::MatchEnded(result) => KindForm::MatchEnded(result.pack()),
                    $(EventKind::$kind { $($field),+ } => KindForm::$kind($($field.pack()),+),)+
                }
            }

            fn unpack(form: KindForm) -> Option<EventKind> {
                Some(match form {
                    KindForm::GameEnded(result) => EventKind::GameEnded(Storable::unpack(result)?),
                    KindForm::MatchEnded(result) => EventKind::MatchEnded(Storable::unpack(result)?),
                    $(KindForm::$kind($($field),+) => EventKind::$kind { $($field: Storable::unpack($field)?),+ },)+
                })
            }
        }
    };
}

// A kind is stored as its place in this list, counted from 2, so a new kind goes at the end.
kinds! {
    Rolled { side: Side, dice: Dice, draw: Option<u32> },
    Moved { side: Side, dice: Dice, play: Play },
    Passed { side: Side, dice: Dice },
    Created { side: Side, settings: Box<Settings>, automation: Automation, commitment: Option<[u8; 32]> },
    Joined { side: Side, automation: Automation },
    Cancelled { side: Option<Side>, reason: CancelReason },
    EntropyAdded { side: Side, value: String },
    AutomationChanged { side: Side, automation: Automation },
    TimeGiven { side: Side, seconds: u32 },
    TimeRefunded { time: TimeDelta },
    ClockPaused { side: Side, until: Time },
    ClockResumed { side: Side },
    GameStarted { board: Board, turn: Option<Side>, score: BySide<u32>, crawford: bool },
    OpeningRolled { dice: Dice, draw: Option<u32>, starter: Option<Side> },
    Doubled { side: Side, cube_value: u32 },
    Took { side: Side, cube_value: u32 },
    Dropped { side: Side, cube_value: u32 },
    ResignationOffered { side: Side, level: u8 },
    ResignationAccepted { side: Side, level: u8 },
    ResignationDeclined { side: Side, level: u8 },
}

storable!(Box<Settings> as Form<Settings>, |settings| Settings::pack(settings), |form| Settings::unpack(form).map(Box::new));
storable_fields!(GameResult { winner: Side, level: u8, points: u32, score: BySide<u32>, reason: GameEnd });
