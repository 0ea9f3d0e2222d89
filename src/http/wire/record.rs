//! `record.json`: a whole match, written so that it can be imported with nothing lost.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Include, Match, MatchEvent};
use crate::domain::Record;
use crate::domain::import::RECORD_FORMAT;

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
    pub fn new((view, history): &Record) -> MatchRecord {
        // A record is made to be passed on, so it is the same for every viewer and holds no invite code.
        let mut view = view.clone();
        view.viewer = None;
        let events = MatchEvent::all(view.match_.state.settings.variant, history);
        MatchRecord { format: RECORD_FORMAT, summary: Match::new(&view, Include::default()), events }
    }
}
