//! Histories, and what the requests with idempotency keys did to them.

use std::collections::HashMap;

use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::Query;
use sqlx::{FromRow, Postgres};
use uuid::Uuid;

use super::codec::{read_event, write_event};
use super::rows::count;
use super::{Connection, Error, Result};
use crate::domain::{Commit, Match, Receipt, RequestKey};
use crate::matchplay::{Event, State, Time};

#[derive(FromRow)]
struct EventRow {
    seq: i32,
    at: Time,
    body: Vec<u8>,
}

/// The events after `after`, up to and including `last`. It is an error if one is missing.
pub(crate) async fn between(connection: &mut Connection, id: Uuid, after: u32, last: u32) -> Result<Vec<Event>> {
    if after >= last {
        return Ok(Vec::new());
    }
    require_up_to(last, after, up_to(connection, id, after, last).await?)
}

/// A match's whole history, whatever its snapshot says.
pub(crate) async fn all(connection: &mut Connection, id: Uuid) -> Result<Vec<Event>> {
    up_to(connection, id, 0, i32::MAX.cast_unsigned()).await
}

/// The state that a match had at `version`.
pub(crate) async fn state_at(connection: &mut Connection, id: Uuid, version: u32) -> Result<State> {
    replay(&between(connection, id, 0, version).await?)
}

/// The state that a stored history leads to.
pub(crate) fn replay(history: &[Event]) -> Result<State> {
    State::replay(history).ok_or_else(|| Error::Unreadable("the history does not begin with `created`".to_owned()))
}

/// The history of each match, up to the version it was loaded at.
pub(crate) async fn of_each(connection: &mut Connection, matches: &[&Match]) -> Result<Vec<Result<Vec<Event>>>> {
    #[derive(FromRow)]
    struct MatchEventRow {
        match_id: Uuid,
        #[sqlx(flatten)]
        event: EventRow,
    }
    let sql = "SELECT match_id, seq, at, body FROM events WHERE match_id = ANY($1) ORDER BY match_id, seq";
    let ids: Vec<Uuid> = matches.iter().map(|match_| match_.id).collect();
    let mut rows = HashMap::<Uuid, Vec<EventRow>>::new();
    for MatchEventRow { match_id, event } in sqlx::query_as(sql).bind(ids).fetch_all(connection).await? {
        rows.entry(match_id).or_default().push(event);
    }
    let history = |match_: &&Match| {
        let mut rows = rows.remove(&match_.id).unwrap_or_default();
        rows.truncate(match_.state.version as usize);
        require_up_to(match_.state.version, 0, read_run(rows, 0)?)
    };
    Ok(matches.iter().map(history).collect())
}

async fn up_to(connection: &mut Connection, id: Uuid, after: u32, last: u32) -> Result<Vec<Event>> {
    let sql = "SELECT seq, at, body FROM events WHERE match_id = $1 AND seq > $2 AND seq <= $3 ORDER BY seq";
    let query = sqlx::query_as(sql).bind(id).bind(after.cast_signed()).bind(last.cast_signed());
    read_run(query.fetch_all(connection).await?, after)
}

fn read_run(rows: Vec<EventRow>, after: u32) -> Result<Vec<Event>> {
    let read = |(expected, row): (u32, EventRow)| {
        if row.seq.cast_unsigned() == expected {
            read_event(expected, row.at, &row.body)
        } else {
            Err(missing(expected))
        }
    };
    (after + 1..).zip(rows).map(read).collect()
}

fn require_up_to(last: u32, after: u32, events: Vec<Event>) -> Result<Vec<Event>> {
    let reached = after + events.len() as u32;
    if reached == last { Ok(events) } else { Err(missing(reached + 1)) }
}

fn missing(seq: u32) -> Error {
    Error::Unreadable(format!("event {seq} is missing"))
}

/// The new rows of `events` of some commits, as an array for each column.
#[derive(Default)]
pub(super) struct NewEvents {
    match_ids: Vec<Uuid>,
    seqs: Vec<i32>,
    times: Vec<Time>,
    bodies: Vec<Vec<u8>>,
    key_hashes: Vec<Option<i64>>,
    request_hashes: Vec<Option<i32>>,
    spans: Vec<Option<i16>>,
}

impl NewEvents {
    /// A command's last event carries its key, and how many events it added if more than one.
    pub fn of<'a>(commits: impl IntoIterator<Item = &'a Commit>) -> NewEvents {
        let mut rows = NewEvents::default();
        for commit in commits {
            let span = Some(commit.events.len() as i16).filter(|&span| span > 1);
            for event in &commit.events {
                let key = commit.key.filter(|_| event.seq == commit.match_.state.version);
                rows.match_ids.push(commit.match_.id);
                rows.seqs.push(event.seq.cast_signed());
                rows.times.push(event.at);
                rows.bodies.push(write_event(event));
                rows.key_hashes.push(key.map(|key| key.key_hash));
                rows.request_hashes.push(key.map(|key| key.request_hash));
                rows.spans.push(key.and(span));
            }
        }
        rows
    }

    /// Binds `match_id`, `seq`, `at`, `body`, `key_hash`, `request_hash` and `span`.
    pub fn bind_to(self, query: Query<'_, Postgres, PgArguments>) -> Query<'_, Postgres, PgArguments> {
        let query = query.bind(self.match_ids).bind(self.seqs).bind(self.times).bind(self.bodies);
        query.bind(self.key_hashes).bind(self.request_hashes).bind(self.spans)
    }
}

/// Adds a commit's events, in the transaction that has checked its version.
pub(super) async fn insert(connection: &mut Connection, commit: &Commit) -> Result<()> {
    let sql = "INSERT INTO events (match_id, seq, at, body, key_hash, request_hash, span)
        SELECT * FROM unnest($1::uuid[], $2::integer[], $3::timestamptz[], $4::bytea[], $5::bigint[], $6::integer[],
            $7::smallint[])";
    NewEvents::of([commit]).bind_to(sqlx::query(sql)).execute(connection).await?;
    Ok(())
}

impl FromRow<'_, PgRow> for Receipt {
    fn from_row(row: &PgRow) -> sqlx::Result<Receipt> {
        Ok(Receipt {
            request_hash: sqlx::Row::try_get(row, "request_hash")?,
            after: count(row, "receipt_after")?,
            version: count(row, "receipt_version")?,
        })
    }
}

/// The receipt of a request that added no event.
pub(super) async fn receipt_without_events(
    connection: &mut Connection,
    id: Uuid,
    key: RequestKey,
) -> Result<Option<Receipt>> {
    let sql = "SELECT request_hash, version AS receipt_after, version AS receipt_version FROM empty_commands
        WHERE match_id = $1 AND key_hash = $2";
    Ok(sqlx::query_as(sql).bind(id).bind(key.key_hash).fetch_optional(connection).await?)
}

pub(super) async fn insert_key_without_events(
    connection: &mut Connection,
    match_: &Match,
    key: RequestKey,
) -> Result<()> {
    let sql = "INSERT INTO empty_commands (match_id, key_hash, request_hash, version) VALUES ($1, $2, $3, $4)";
    let query = sqlx::query(sql).bind(match_.id).bind(key.key_hash).bind(key.request_hash);
    query.bind(match_.state.version.cast_signed()).execute(connection).await?;
    Ok(())
}
