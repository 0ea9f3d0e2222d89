//! The JSON of a `record.json`, as far as it is read. Whatever its events imply is ignored.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::domain::json::{ClockSettings, MatchEvent, Start};
use crate::domain::words::Word;
use crate::matchplay::{DiceSource, Time};
use crate::rules::{Layout, Variant};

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
    pub jacoby: Option<bool>,
    pub beavers: Option<bool>,
    pub max_cube: Option<u32>,
    pub layout: Option<Word<Layout>>,
    pub clock: Option<ClockSettings>,
    pub dice_source: Word<DiceSource>,
    pub start: Option<Start>,
    pub white: SeatName,
    pub black: SeatName,
    pub fairness: Option<Fairness>,
    pub warnings: Option<Vec<Warning>>,
    pub created_at: Option<Time>,
    pub undated: Option<bool>,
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
