//! The servers' shared record of when commands could last be saved, and of the gaps in it.

use chrono::TimeDelta;
use sqlx::Connection as _;

use super::rows::from_columns;
use super::{Connection, Result};
use crate::domain::plan::Outage;
use crate::matchplay::Time;

/// More than a page, and random so that it cannot be compressed into a gap of one.
const TRIAL_BYTES: usize = 64 * 1024;

from_columns!(Outage { started_at, ended_at });

/// Waits until no lock would hold a command up.
pub(crate) async fn check_tables(connection: &mut Connection) -> Result<()> {
    sqlx::query("SELECT 1 FROM players, tokens LIMIT 0").execute(&mut *connection).await?;
    let mut transaction = connection.begin().await?;
    let sql = "LOCK matches, events, seats, jobs, ratings, rating_changes IN ROW EXCLUSIVE MODE";
    sqlx::raw_sql(sql).execute(&mut *transaction).await?;
    Ok(transaction.commit().await?)
}

/// Notes that commands can be saved, and an outage if they could not for longer than `gap`. It gives the
/// time, or `None` and notes nothing while writes are in doubt.
pub(crate) async fn beat(connection: &mut Connection, gap: TimeDelta) -> Result<Option<Time>> {
    // One statement, so that a server cut off midway holds no lock against the others' beats.
    let sql = "WITH beat AS (
            UPDATE installation SET alive_at = date_trunc('milliseconds', clock_timestamp())
            FROM (SELECT alive_at AS previous FROM installation FOR UPDATE) before
            WHERE NOT writes_in_doubt RETURNING previous, alive_at
        ), outage AS (
            INSERT INTO outages (started_at, ended_at) SELECT previous, alive_at FROM beat WHERE alive_at - previous > $1
            ON CONFLICT DO NOTHING
        )
        SELECT alive_at FROM beat";
    Ok(sqlx::query_scalar(sql).bind(gap).fetch_optional(connection).await?)
}

pub(crate) async fn set_writes_in_doubt(connection: &mut Connection, in_doubt: bool) -> Result<()> {
    sqlx::query("UPDATE installation SET writes_in_doubt = $1").bind(in_doubt).execute(connection).await?;
    Ok(())
}

/// Writes an event that needs new room on the disk, and takes it back. A beat alone can succeed on a full
/// disk, since it fits in its old page.
pub(crate) async fn try_writing(connection: &mut Connection) -> Result<()> {
    let mut body = vec![0_u8; TRIAL_BYTES];
    rand::fill(&mut body[..]);
    let mut transaction = connection.begin().await?;
    let sql = "INSERT INTO events (match_id, seq, at, body) VALUES ($1, 0, now(), $2)";
    let written = sqlx::query(sql).bind(uuid::Uuid::new_v4()).bind(body).execute(&mut *transaction).await;
    transaction.rollback().await?;
    Ok(written.map(drop)?)
}

/// Oldest first.
pub(crate) async fn outages_after(connection: &mut Connection, known: Option<Time>) -> Result<Vec<Outage>> {
    let sql = "SELECT started_at, ended_at FROM outages WHERE started_at > $1 ORDER BY started_at";
    Ok(sqlx::query_as(sql).bind(known.unwrap_or_default()).fetch_all(connection).await?)
}

/// Takes back what was recorded beyond `now`, as when the clock has jumped ahead and come back.
pub(crate) async fn cut_outages_at(connection: &mut Connection, now: Time) -> Result<()> {
    for sql in ["DELETE FROM outages WHERE started_at >= $1", "UPDATE outages SET ended_at = $1 WHERE ended_at > $1"] {
        sqlx::query(sql).bind(now).execute(&mut *connection).await?;
    }
    Ok(())
}
