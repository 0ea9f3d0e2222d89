//! The write of a move: one statement that saves snapshots, appends events and adds jobs, for many matches at once.

use std::sync::LazyLock;

use sqlx::Row;
use sqlx::postgres::PgBindIterExt;
use uuid::Uuid;

use super::row::updated_about;
use crate::domain::Commit;
use crate::store::citus::Layout;
use crate::store::codec::{write_event, write_live_snapshot};
use crate::store::events::NewEvents;
use crate::store::jobs::{NewJobs, ON_DUPLICATE_JOB};
use crate::store::{Connection, Result, transaction};

/// A statement in two forms, since most moves add no job and even an empty insert takes time to start.
struct Statement {
    plain: String,
    with_jobs: String,
}

impl Statement {
    /// `id` names the row to update. A match whose version has moved on is not updated, and gets no events or jobs.
    fn updating(id: &str) -> Statement {
        let append = format!(
            "WITH moved_on AS (
                UPDATE matches m SET version = new.version, state = new.state, updated_at = new.updated_at,
                    updated_about = new.updated_about, check_at = least(m.check_at, new.check_at)
                FROM unnest($1::uuid[], $2::integer[], $3::integer[], $4::bytea[], $5::timestamptz[], $6::timestamptz[],
                    $7::timestamptz[]) AS new (id, seen_version, version, state, updated_at, updated_about, check_at)
                WHERE m.id = {id} AND m.version = new.seen_version
                RETURNING m.id
            ), appended AS (
                INSERT INTO events (match_id, seq, at, body, key_hash, request_hash, span)
                SELECT * FROM unnest($8::uuid[], $9::integer[], $10::timestamptz[], $11::bytea[], $12::bigint[],
                    $13::integer[], $14::smallint[]) AS new (match_id)
                WHERE match_id = ANY(ARRAY(SELECT id FROM moved_on))
            )"
        );
        let add_jobs = format!(
            "INSERT INTO jobs (subject_id, kind, key, owner_id, payload, due_at)
            SELECT subject_id, kind, key, owner_id, payload, now() + delay
            FROM unnest($15::uuid[], $16::text[], $17::uuid[], $18::uuid[], $19::text[], $20::interval[])
                AS new (subject_id, kind, key, owner_id, payload, delay)
            WHERE subject_id = ANY(ARRAY(SELECT id FROM moved_on)) {ON_DUPLICATE_JOB}"
        );
        Statement {
            plain: format!("{append} SELECT id FROM moved_on"),
            with_jobs: format!("{append}, queued AS ({add_jobs}) SELECT id FROM moved_on"),
        }
    }
}

/// It waits for no row, so one locked match cannot stall the group, and two servers' groups cannot deadlock.
static SKIPPING: LazyLock<Statement> =
    LazyLock::new(|| Statement::updating("(SELECT id FROM matches WHERE id = new.id FOR NO KEY UPDATE SKIP LOCKED)"));

static WAITING: LazyLock<Statement> = LazyLock::new(|| Statement::updating("new.id"));

/// [`SKIPPING`] for one event of one match. PostgreSQL starts it sooner, as it has no arrays to unpack.
const ONE_EVENT: &str = "WITH moved_on AS (
        UPDATE matches SET version = $3, state = $4, updated_at = $5, updated_about = $6, check_at = least(check_at, $7)
        WHERE id = (SELECT id FROM matches WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED) AND version = $2 RETURNING id
    )
    INSERT INTO events (match_id, seq, at, body, key_hash, request_hash) SELECT id, $3, $5, $8, $9, $10 FROM moved_on";

/// It skips locked rows too. The function is in `citus/functions.sql`.
static SHARDED: LazyLock<Statement> = LazyLock::new(|| {
    let call = "SELECT id FROM append_group($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14";
    Statement { plain: format!("{call}) id"), with_jobs: format!("{call}, $15, $16, $17, $18, $19, $20) id") }
});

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
        (Layout::Whole, _) => append(connection, &SKIPPING, commits).await,
        (Layout::Sharded, _) => append(connection, &SHARDED, commits).await,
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
        append(connection, &SHARDED, &[commit]).await
    };
    let saved = match layout {
        Layout::Whole => append(connection, &WAITING, &[commit]).await?,
        Layout::Sharded => transaction(connection, lock_and_append).await?,
    };
    Ok(!saved.is_empty())
}

async fn append(connection: &mut Connection, statement: &'static Statement, commits: &[&Commit]) -> Result<Vec<Uuid>> {
    let has_jobs = commits.iter().any(|commit| !commit.jobs.is_empty());
    let matches = || commits.iter().map(|commit| &commit.match_);
    let query = sqlx::query(if has_jobs { statement.with_jobs.as_str() } else { statement.plain.as_str() })
        .bind(matches().map(|match_| match_.id).bind_iter())
        .bind(commits.iter().map(|commit| commit.seen_version().cast_signed()).bind_iter())
        .bind(matches().map(|match_| match_.state.version.cast_signed()).bind_iter())
        .bind(matches().map(write_live_snapshot).bind_iter())
        .bind(matches().map(|match_| match_.state.updated_at).bind_iter())
        .bind(matches().map(updated_about).bind_iter())
        .bind(commits.iter().map(|commit| commit.next_timer).bind_iter());
    let mut query = NewEvents::of(commits.iter().copied()).bind_to(query);
    if has_jobs {
        query = NewJobs::of(commits.iter().flat_map(|commit| &commit.jobs)).bind_to(query);
    }
    Ok(query.try_map(|row| row.try_get(0)).fetch_all(connection).await?)
}
