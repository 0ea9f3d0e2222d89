//! Reads histories, and what the requests with idempotency keys did to them.

use std::collections::HashMap;

use uuid::Uuid;

use super::codec::read_event;
use super::{Connection, Error, Match, Receipt, RequestKey, Result};
use crate::matchplay::{Event, Time};

type EventRow = (i32, Time, Vec<u8>);

/// The events after `after`, up to and including `last`.
pub(crate) async fn between(connection: &mut Connection, id: Uuid, after: u32, last: u32) -> Result<Vec<Event>> {
    if after >= last {
        return Ok(Vec::new());
    }
    let sql = "SELECT seq, at, body FROM events
        WHERE match_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq";
    let query = sqlx::query_as(sql).bind(id).bind(after.cast_signed()).bind(last.cast_signed());
    read_run(query.fetch_all(connection).await?, after)
}

/// A match's whole history, whatever its snapshot says.
pub(crate) async fn all(connection: &mut Connection, id: Uuid) -> Result<Vec<Event>> {
    between(connection, id, 0, i32::MAX.cast_unsigned()).await
}

/// The history of each match, up to the version it was loaded at.
pub(crate) async fn of_each(connection: &mut Connection, games: &[&Match]) -> Result<Vec<Vec<Event>>> {
    let sql = "SELECT match_id, seq, at, body FROM events WHERE match_id = ANY($1) ORDER BY match_id, seq";
    let ids: Vec<Uuid> = games.iter().map(|game| game.id).collect();
    let mut rows = HashMap::<Uuid, Vec<EventRow>>::new();
    for (id, seq, at, body) in sqlx::query_as(sql).bind(ids).fetch_all(connection).await? {
        rows.entry(id).or_default().push((seq, at, body));
    }
    let history = |game: &&Match| {
        let mut rows = rows.remove(&game.id).unwrap_or_default();
        rows.truncate(game.state.version as usize);
        read_run(rows, 0)
    };
    games.iter().map(history).collect()
}

fn read_run(rows: Vec<EventRow>, after: u32) -> Result<Vec<Event>> {
    let read = |(expected, (seq, at, body)): (u32, EventRow)| {
        if seq.cast_unsigned() == expected {
            read_event(expected, at, &body)
        } else {
            Err(Error::Unreadable(format!("event {expected} is missing")))
        }
    };
    (after + 1..).zip(rows).map(read).collect()
}

/// What the request with this key did to the match, if it has been seen.
pub(super) async fn receipt(connection: &mut Connection, id: Uuid, key: RequestKey) -> Result<Option<Receipt>> {
    let sql = "SELECT request_hash, seq - coalesce(span, 1), seq FROM events WHERE match_id = $1 AND key_hash = $2
        UNION ALL SELECT request_hash, version, version FROM empty_commands WHERE match_id = $1 AND key_hash = $2";
    let row: Option<(i32, i32, i32)> =
        sqlx::query_as(sql).bind(id).bind(key.key_hash).fetch_optional(connection).await?;
    Ok(row.map(|(request_hash, after, version)| Receipt {
        request_hash,
        after: after.cast_unsigned(),
        version: version.cast_unsigned(),
    }))
}

/// False if the key was recorded meanwhile.
pub(crate) async fn record_empty_command(connection: &mut Connection, game: &Match, key: RequestKey) -> Result<bool> {
    let sql = "UPDATE matches SET has_empty_commands = true WHERE id = $1";
    sqlx::query(sql).bind(game.id).execute(&mut *connection).await?;
    let sql = "INSERT INTO empty_commands VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
    let query = sqlx::query(sql).bind(game.id).bind(key.key_hash).bind(key.request_hash);
    Ok(query.bind(game.state.version.cast_signed()).execute(connection).await?.rows_affected() == 1)
}
