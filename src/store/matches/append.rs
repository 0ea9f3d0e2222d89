//! The write of a move: one statement that saves snapshots, appends events and adds jobs, for many matches at once.

use sqlx::Row;
use uuid::Uuid;

use super::row::updated_about;
use crate::domain::Commit;
use crate::store::citus::Layout;
use crate::store::codec::{write_event, write_live_snapshot};
use crate::store::events::NewEvents;
use crate::store::jobs::{NewJobs, on_duplicate_job};
use crate::store::{Connection, Result, transaction};

/// A match whose version has moved on is not updated, and so gets no events and no jobs.
macro_rules! append {
    (row: $row:literal $(, also: $also:expr)?) => {
        concat!(
            "WITH moved_on AS (
                UPDATE matches m SET version = new.version, state = new.state, updated_at = new.updated_at,
                    updated_about = new.updated_about, check_at = least(m.check_at, new.check_at)
                FROM unnest($1::uuid[], $2::integer[], $3::integer[], $4::bytea[], $5::timestamptz[], $6::timestamptz[],
                    $7::timestamptz[]) AS new (id, seen_version, version, state, updated_at, updated_about, check_at)
                WHERE m.id = ", $row, " AND m.version = new.seen_version
                RETURNING m.id
            ), appended AS (
                INSERT INTO events (match_id, seq, at, body, key_hash, request_hash, span)
                SELECT * FROM unnest($8::uuid[], $9::integer[], $10::timestamptz[], $11::bytea[], $12::bigint[],
                    $13::integer[], $14::smallint[]) AS new (match_id)
                WHERE match_id = ANY(ARRAY(SELECT id FROM moved_on))
            )",
            $($also,)?
            " SELECT id FROM moved_on"
        )
    };
}

macro_rules! add_jobs {
    () => {
        concat!(
            ", queued AS (
                INSERT INTO jobs (subject_id, kind, key, owner_id, payload, due_at)
                SELECT subject_id, kind, key, owner_id, payload, now() + delay
                FROM unnest($15::uuid[], $16::text[], $17::uuid[], $18::uuid[], $19::text[], $20::interval[])
                    AS new (subject_id, kind, key, owner_id, payload, delay)
                WHERE subject_id = ANY(ARRAY(SELECT id FROM moved_on))",
            on_duplicate_job!(),
            ")"
        )
    };
}

/// A statement in two forms, since most moves add no job and even an empty insert takes time to start.
struct Statement {
    plain: &'static str,
    with_jobs: &'static str,
}

macro_rules! statement {
    ($row:literal) => {
        Statement { plain: append!(row: $row), with_jobs: append!(row: $row, also: add_jobs!()) }
    };
}

/// It waits for no row, so one locked match cannot stall the group, and two servers' groups cannot deadlock.
const SKIPPING: Statement = statement!("(SELECT id FROM matches WHERE id = new.id FOR NO KEY UPDATE SKIP LOCKED)");
const WAITING: Statement = statement!("new.id");
/// [`SKIPPING`] for one event of one match. PostgreSQL starts it sooner, as it has no arrays to unpack.
const ONE_EVENT: &str = "WITH moved_on AS (
        UPDATE matches SET version = $3, state = $4, updated_at = $5, updated_about = $6, check_at = least(check_at, $7)
        WHERE id = (SELECT id FROM matches WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED) AND version = $2 RETURNING id
    )
    INSERT INTO events (match_id, seq, at, body, key_hash, request_hash) SELECT id, $3, $5, $8, $9, $10 FROM moved_on";
/// It skips locked rows too. The function is in `citus/functions.sql`.
const SHARDED: Statement = Statement {
    plain: "SELECT id FROM append_group($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) id",
    with_jobs: "SELECT id FROM append_group($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14,
        $15, $16, $17, $18, $19, $20) id",
};

/// Saves appends to different matches, and gives the ids of those saved. The rest had moved on, or were locked.
pub(crate) async fn append_group(
    connection: &mut Connection,
    layout: Layout,
    commits: &[&Commit],
) -> Result<Vec<Uuid>> {
    match (layout, commits) {
        (Layout::Whole, [lone]) if lone.events.len() == 1 && lone.jobs.is_empty() => {
            append_one_event(connection, lone).await
        }
        (Layout::Whole, _) => append(connection, SKIPPING, commits).await,
        (Layout::Sharded, _) => append(connection, SHARDED, commits).await,
    }
}

async fn append_one_event(connection: &mut Connection, commit: &Commit) -> Result<Vec<Uuid>> {
    let (match_, state) = (&commit.match_, &commit.match_.state);
    let query = sqlx::query(ONE_EVENT)
        .bind(match_.id)
        .bind(commit.seen_version().cast_signed())
        .bind(state.version.cast_signed())
        .bind(write_live_snapshot(match_))
        .bind(state.updated_at)
        .bind(updated_about(match_))
        .bind(commit.next_timer)
        .bind(write_event(&commit.events[0]))
        .bind(commit.key.map(|key| key.key_hash))
        .bind(commit.key.map(|key| key.request_hash));
    let is_saved = query.execute(connection).await?.rows_affected() == 1;
    Ok(Vec::from_iter(is_saved.then_some(match_.id)))
}

/// Saves one append, waiting for its row if that is locked. False if the match has moved on.
pub(crate) async fn append_waiting(connection: &mut Connection, layout: Layout, commit: &Commit) -> Result<bool> {
    let lock_and_append = async |connection: &mut Connection| {
        let lock = sqlx::query("SELECT id FROM matches WHERE id = $1 FOR NO KEY UPDATE").bind(commit.match_.id);
        lock.execute(&mut *connection).await?;
        append(connection, SHARDED, &[commit]).await
    };
    let saved = match layout {
        Layout::Whole => append(connection, WAITING, &[commit]).await?,
        Layout::Sharded => transaction(connection, lock_and_append).await?,
    };
    Ok(!saved.is_empty())
}

async fn append(connection: &mut Connection, statement: Statement, commits: &[&Commit]) -> Result<Vec<Uuid>> {
    fn column<T>(commits: &[&Commit], value: impl Fn(&Commit) -> T) -> Vec<T> {
        commits.iter().map(|commit| value(commit)).collect()
    }
    let has_jobs = commits.iter().any(|commit| !commit.jobs.is_empty());
    let query = sqlx::query(if has_jobs { statement.with_jobs } else { statement.plain })
        .bind(column(commits, |commit| commit.match_.id))
        .bind(column(commits, |commit| commit.seen_version().cast_signed()))
        .bind(column(commits, |commit| commit.match_.state.version.cast_signed()))
        .bind(column(commits, |commit| write_live_snapshot(&commit.match_)))
        .bind(column(commits, |commit| commit.match_.state.updated_at))
        .bind(column(commits, |commit| updated_about(&commit.match_)))
        .bind(column(commits, |commit| commit.next_timer));
    let mut query = NewEvents::of(commits.iter().copied()).bind_to(query);
    if has_jobs {
        query = NewJobs::of(commits.iter().flat_map(|commit| &commit.jobs)).bind_to(query);
    }
    query.fetch_all(connection).await?.iter().map(|row| Ok(row.try_get("id")?)).collect()
}
