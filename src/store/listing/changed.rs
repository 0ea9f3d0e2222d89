//! The places that matches had in a list by `updated` before they changed, found from their events.
//!
//! The work is limited, as a cursor can be of any age. A match beyond the limits keeps its new place, which
//! is after the list's `as_of`, and so is left for the next search.

use sqlx::Row;
use uuid::Uuid;

use super::source::{Found, Source, Span};
use crate::domain::search::Key;
use crate::matchplay::Time;
use crate::store::{Connection, Result, events, matches};

/// Of the live matches, and again of those that have ended.
const MOST_MATCHES: usize = 200;
const MOST_EVENTS: usize = 4_000;

pub(super) struct Changed {
    as_of: Time,
    live: Vec<Uuid>,
    ended: Vec<Uuid>,
}

impl Changed {
    pub fn since(as_of: Time) -> Changed {
        Changed { as_of, live: Vec::new(), ended: Vec::new() }
    }

    pub async fn find_live(&mut self, connection: &mut Connection, source: &Source) -> Result<()> {
        self.add_live(&source.read(connection, Span::later_than(self.as_of), MOST_MATCHES).await?);
        Ok(())
    }

    pub fn add_live(&mut self, rows: &[Found]) {
        keep_changed(&mut self.live, rows, self.as_of);
    }

    pub async fn find_ended(&mut self, connection: &mut Connection, source: &Source) -> Result<()> {
        let rows = source.read(connection, Span::later_than(self.as_of), MOST_MATCHES).await?;
        keep_changed(&mut self.ended, &rows, self.as_of);
        Ok(())
    }

    pub async fn former_keys(&self, connection: &mut Connection) -> Result<Vec<Key>> {
        let mut keys = self.former_keys_of_live(connection).await?;
        keys.extend(self.former_keys_of_ended(connection).await?);
        Ok(keys)
    }

    /// Looks back from each match's latest event, through its share of [`MOST_EVENTS`].
    async fn former_keys_of_live(&self, connection: &mut Connection) -> Result<Vec<Key>> {
        if self.live.is_empty() {
            return Ok(Vec::new());
        }
        let sql = "SELECT e.at, m.id FROM matches m, LATERAL (
                SELECT at FROM events WHERE match_id = m.id AND seq >= m.version - $3 AND at <= $2
                ORDER BY seq DESC LIMIT 1
            ) e WHERE m.id = ANY($1)";
        let share = (MOST_EVENTS / self.live.len()) as i32;
        let rows = sqlx::query(sql).bind(&self.live).bind(self.as_of).bind(share).fetch_all(connection).await?;
        rows.iter().map(|row| Ok((row.try_get("at")?, row.try_get("id")?))).collect()
    }

    /// An ended match's events may be stored as one, so its history is read whole. The shortest go first.
    async fn former_keys_of_ended(&self, connection: &mut Connection) -> Result<Vec<Key>> {
        if self.ended.is_empty() {
            return Ok(Vec::new());
        }
        // A damaged match must not take the list with it. Reading that match reports the damage.
        let fetched = matches::load_many(connection, &self.ended).await?;
        let mut ended: Vec<_> = fetched.iter().filter_map(|fetched| fetched.as_stored().ok()).collect();
        ended.sort_by_key(|match_| match_.state.version);
        let mut total = 0;
        let affordable: Vec<_> = ended
            .iter()
            .take_while(|match_| {
                total += match_.state.version as usize;
                total <= MOST_EVENTS
            })
            .collect();
        let histories = events::of_each(connection, &affordable).await?;
        let keys = affordable.iter().zip(&histories).filter_map(|(match_, history)| {
            let last_seen = history.as_ref().ok()?.iter().rfind(|event| event.at <= self.as_of)?;
            Some((last_seen.at, match_.id))
        });
        Ok(keys.collect())
    }
}

/// Adds the matches that existed at `as_of` and have changed since, while there is room.
fn keep_changed(kept: &mut Vec<Uuid>, rows: &[Found], as_of: Time) {
    let changed = rows.iter().filter(|row| row.created_at <= as_of && row.time > as_of);
    kept.extend(changed.map(|row| row.id).take(MOST_MATCHES - kept.len()));
}
