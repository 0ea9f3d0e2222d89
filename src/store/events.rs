//! Histories. They are read only here, where live and folded events look alike.

use std::collections::HashMap;

use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, FromRow, Postgres};
use uuid::Uuid;

use super::codec::{read_event, read_fold, write_event};
use super::{Connection, Error, Result};
use crate::domain::{Commit, Match};
use crate::matchplay::{Event, State, Time};

/// The rows that hold the events after `$2`, up to `$3`. One statement has one snapshot, so a fold that commits
/// meanwhile neither hides nor repeats any. Citus keeps a union on one connection only if it is a subquery.
fn select_runs(of_matches: &'static str) -> AssertSqlSafe<String> {
    AssertSqlSafe(format!(
        "SELECT * FROM (
            SELECT match_id, seq AS first_seq, seq AS last_seq, at, body FROM events
            WHERE seq > $2 AND seq <= $3 AND {of_matches}
            UNION ALL
            SELECT match_id, first_seq, last_seq, NULL, body FROM folds
            WHERE last_seq > $2 AND first_seq <= $3 AND {of_matches}
        ) runs"
    ))
}

/// One live event, with its time, or a fold.
#[derive(FromRow)]
struct Run {
    match_id: Uuid,
    first_seq: i32,
    last_seq: i32,
    at: Option<Time>,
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

/// The history of each match, up to the version it was loaded at.
pub(crate) async fn of_each(connection: &mut Connection, matches: &[&Match]) -> Result<Vec<Result<Vec<Event>>>> {
    let ids: Vec<Uuid> = matches.iter().map(|match_| match_.id).collect();
    let longest = matches.iter().map(|match_| match_.state.version).max().unwrap_or(0);
    let query = sqlx::query_as::<_, Run>(select_runs("match_id = ANY($1)")).bind(ids);
    let mut runs = HashMap::<Uuid, Vec<Run>>::new();
    for run in query.bind(0).bind(longest.cast_signed()).fetch_all(connection).await? {
        runs.entry(run.match_id).or_default().push(run);
    }
    let history = |match_: &&Match| {
        let version = match_.state.version;
        require_up_to(version, 0, read_runs(runs.remove(&match_.id).unwrap_or_default(), 0, version)?)
    };
    Ok(matches.iter().map(history).collect())
}

/// The state that a stored history leads to.
pub(crate) fn replay(history: &[Event]) -> Result<State> {
    State::replay(history).ok_or_else(no_beginning)
}

async fn up_to(connection: &mut Connection, id: Uuid, after: u32, last: u32) -> Result<Vec<Event>> {
    let query = sqlx::query_as(select_runs("match_id = $1")).bind(id);
    read_runs(query.bind(after.cast_signed()).bind(last.cast_signed()).fetch_all(connection).await?, after, last)
}

/// The events that the runs hold from `after` to `last`, which must follow each other with no gap or repeat.
fn read_runs(mut runs: Vec<Run>, after: u32, last: u32) -> Result<Vec<Event>> {
    runs.sort_unstable_by_key(|run| run.first_seq);
    let mut events = Vec::with_capacity(runs.len());
    for run in runs.iter().filter(|run| run.first_seq.cast_unsigned() <= last) {
        let (first_seq, last_seq) = (run.first_seq.cast_unsigned(), run.last_seq.cast_unsigned());
        let (expected, first_wanted) = (after + events.len() as u32 + 1, first_seq.max(after + 1));
        if first_wanted < expected {
            return Err(Error::Unreadable(format!("event {first_wanted} is stored twice")));
        } else if first_wanted > expected {
            return Err(missing(expected));
        }
        match run.at {
            Some(at) => events.push(read_event(first_seq, at, &run.body)?),
            None => {
                let folded = read_fold(first_seq..=last_seq, &run.body)?.events.into_iter();
                events.extend(folded.filter(|event| after < event.seq && event.seq <= last));
            }
        }
    }
    Ok(events)
}

fn require_up_to(last: u32, after: u32, events: Vec<Event>) -> Result<Vec<Event>> {
    let reached = after + events.len() as u32;
    if reached == last { Ok(events) } else { Err(missing(reached + 1)) }
}

pub(super) fn missing(seq: u32) -> Error {
    Error::Unreadable(format!("event {seq} is missing"))
}

pub(super) fn no_beginning() -> Error {
    Error::Unreadable("the history does not begin with `created`".to_owned())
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
