//! What an app holds, and what it is told.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Match, Moment};
use crate::domain::Denial;
use crate::domain::sync::{Held, MOST_HELD};

/// What the app holds. With nothing, it is sent every open and running match, and those that are over but have news.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SyncRequest {
    #[schema(max_items = 1000)]
    matches: Option<Vec<HeldMatch>>,
    /// The `server_time` of the last sync.
    #[schema(value_type = Option<DateTime<Utc>>)]
    since: Option<Moment>,
}

/// A match that the app holds.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct HeldMatch {
    id: Uuid,
    version: u32,
}

impl SyncRequest {
    pub fn read(self) -> Result<Held, Denial> {
        let matches = self.matches.unwrap_or_default();
        if matches.len() > MOST_HELD {
            return Err(Denial::invalid("matches", "may list at most 1,000; leave out those that are over"));
        }
        Ok(Held {
            versions: matches.into_iter().map(|held| (held.id, held.version)).collect(),
            since: self.since.map(|moment| moment.0),
        })
    }
}

/// All that is news to the app.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct SyncResult {
    /// Each listed match that has changed, with its `events` since, or has an open rematch offer; each open or
    /// running one that is not listed; each with unread messages; and each that, after `since`, ended, was voided, or
    /// had a player renamed or deleted. Those that wait for the caller come first, earliest deadline first.
    pub matches: Vec<Match>,
    /// The listed matches that the caller can no longer see.
    pub gone: Vec<Uuid>,
    /// Send it as `since` next time.
    pub server_time: DateTime<Utc>,
    /// Only if more than 500 matches have ended: sync again at once, with this as `since`.
    pub next_since: Option<DateTime<Utc>>,
}
