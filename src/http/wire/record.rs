//! `record.json`: a whole match, written so that it can be imported with nothing lost.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Include, Match, MatchEvent};
use crate::app::matches::RecordPart;
use crate::domain::View;
use crate::domain::import::RECORD_FORMAT;
use crate::matchplay::Event;

/// How a record's JSON ends, since `events` comes last.
const ENDING: &[u8] = b"]}";

/// A whole match.
#[derive(Serialize, ToSchema)]
pub(crate) struct MatchRecord {
    /// 1.
    format: u32,
    #[serde(rename = "match")]
    summary: Match,
    events: Vec<MatchEvent>,
}

impl MatchRecord {
    pub fn new(view: View, history: &[Event]) -> MatchRecord {
        let view = view.into_portable();
        let events = MatchEvent::all(view.match_.state.variant(), history);
        MatchRecord { format: RECORD_FORMAT, summary: Match::new(&view, Include::default()), events }
    }

    /// Appends a part. A record's parts together are exactly its JSON.
    pub fn write_part(json: &mut Vec<u8>, part: RecordPart) {
        let mut needs_comma = part.opening.is_none();
        if let Some(view) = part.opening {
            write(json, &MatchRecord::new(view, &[]));
            json.truncate(json.len() - ENDING.len());
        }
        for event in &part.events {
            json.extend(needs_comma.then_some(b','));
            write(json, &MatchEvent::new(part.variant, event));
            needs_comma = true;
        }
        if part.is_last {
            json.extend_from_slice(ENDING);
        }
    }
}

fn write(json: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(json, value).expect("wire types have no map keys to refuse");
}
