//! The JSON of a `record.json`, as far as it is read. Whatever its events imply is ignored.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::domain::given::{GivenBoard, GivenCheckers, GivenStart};
use crate::domain::words::Word;
use crate::matchplay::{DiceSource, Time};
use crate::rules::{BySide, Layout, Side, Variant};

#[derive(Deserialize)]
pub(super) struct RecordFile {
    pub format: u32,
    #[serde(rename = "match")]
    pub summary: Summary,
    pub events: Vec<MatchEvent>,
}

#[derive(Deserialize)]
pub(super) struct Summary {
    pub variant: Word<Variant>,
    pub length: u16,
    pub use_cube: bool,
    pub layout: Option<Word<Layout>>,
    pub clock: Option<ClockSettings>,
    pub dice_source: Word<DiceSource>,
    pub start: Option<Start>,
    pub white: SeatName,
    pub black: SeatName,
    pub fairness: Option<Fairness>,
    pub warnings: Option<Vec<Warning>>,
    pub created_at: Option<Time>,
    pub event_name: Option<String>,
    pub event_round: Option<String>,
    pub site: Option<String>,
}

/// A record's events, which take no memory in this form.
#[derive(Deserialize)]
pub(super) struct EventCount {
    events: Vec<IgnoredAny>,
}

impl EventCount {
    /// JSON that is too damaged to be counted has at most as many events as it has objects.
    pub fn of(json: &str) -> usize {
        let counted = EventCount::deserialize(&mut serde_json::Deserializer::from_str(json));
        counted.map_or_else(|_| json.matches('{').count(), |record| record.events.len())
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClockSettings {
    pub delay_seconds: u32,
    pub reserve_seconds: u32,
    pub vacations: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
    board: Option<Board>,
    xgid: Option<String>,
    gnubg_position_id: Option<String>,
    turn: Option<Word<Side>>,
    white_score: Option<u32>,
    black_score: Option<u32>,
    crawford: Option<bool>,
    cube_value: Option<u32>,
    cube_owner: Option<Word<Side>>,
}

impl Start {
    pub fn given(&self) -> GivenStart<'_> {
        let board = GivenBoard {
            checkers: self.board.as_ref().map(Board::given),
            xgid: self.xgid.as_deref(),
            gnubg_id: self.gnubg_position_id.as_deref(),
            turn: self.turn.map(|word| word.0),
        };
        GivenStart {
            board,
            score: BySide::new(self.white_score, self.black_score),
            crawford: self.crawford,
            cube_value: self.cube_value,
            cube_owner: self.cube_owner.map(|word| word.0),
        }
    }
}

#[derive(Deserialize)]
pub(super) struct SeatName {
    pub name: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Fairness {
    pub commitment: String,
    pub secret: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Warning {
    pub line: i32,
    pub detail: String,
}

#[derive(Deserialize)]
pub(super) struct MatchEvent {
    pub seq: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub at: Time,
    pub side: Option<Word<Side>>,
    pub automatic: Option<bool>,
    pub dice: Option<Vec<u8>>,
    pub draw: Option<u32>,
    pub steps: Option<Vec<Step>>,
    pub board: Option<Board>,
    pub turn: Option<Word<Side>>,
    pub crawford: Option<bool>,
    pub cube_value: Option<u32>,
    pub level: Option<u8>,
    pub winner: Option<Word<Side>>,
    pub points_won: Option<u32>,
    pub white_score: Option<u32>,
    pub black_score: Option<u32>,
    pub reason: Option<String>,
    pub value: Option<String>,
    pub auto_roll: Option<bool>,
    pub auto_forced: Option<bool>,
    pub auto_bearoff: Option<bool>,
    pub seconds: Option<u32>,
    pub refund_ms: Option<i64>,
    pub until: Option<Time>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Step {
    pub from: u8,
    pub to: u8,
    pub die: u8,
    pub hit: bool,
    pub displaced_from: Option<u8>,
    pub displaced_to: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Board {
    points: Vec<i8>,
    #[serde(default)]
    white_bar: u8,
    #[serde(default)]
    black_bar: u8,
    #[serde(default)]
    white_off: u8,
    #[serde(default)]
    black_off: u8,
}

impl Board {
    pub fn given(&self) -> GivenCheckers<'_> {
        GivenCheckers {
            points: &self.points,
            bar: BySide::new(self.white_bar, self.black_bar),
            off: BySide::new(self.white_off, self.black_off),
        }
    }
}
