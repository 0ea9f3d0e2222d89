//! Stretches of time in which a command to one match could not be saved.

use sqlx::FromRow;
use uuid::Uuid;

use super::{Connection, Result};
use crate::matchplay::Time;

#[derive(Clone, Copy, FromRow)]
pub(crate) struct Holdup {
    pub match_id: Uuid,
    pub started_at: Time,
    /// `None` while it lasts.
    pub ended_at: Option<Time>,
}

/// One that was thought to have ended goes on.
pub(crate) async fn begin(connection: &mut Connection, begun: &[(Uuid, Time)]) -> Result<()> {
    let (ids, times): (Vec<Uuid>, Vec<Time>) = begun.iter().copied().unzip();
    let sql = "INSERT INTO holdups (match_id, started_at) SELECT * FROM unnest($1::uuid[], $2::timestamptz[])
        ON CONFLICT (match_id, started_at) DO UPDATE SET ended_at = NULL";
    sqlx::query(sql).bind(ids).bind(times).execute(connection).await?;
    Ok(())
}

pub(crate) async fn all(connection: &mut Connection) -> Result<Vec<Holdup>> {
    Ok(sqlx::query_as("SELECT match_id, started_at, ended_at FROM holdups").fetch_all(connection).await?)
}

/// Ends a match's at `now`, unless its row is locked.
pub(crate) async fn end_if_free(connection: &mut Connection, id: Uuid, now: Time) -> Result<()> {
    let try_row = sqlx::query("SELECT FROM matches WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED").bind(id);
    if try_row.fetch_optional(&mut *connection).await?.is_some() {
        let sql = "UPDATE holdups SET ended_at = $2 WHERE match_id = $1 AND ended_at IS NULL";
        sqlx::query(sql).bind(id).bind(now).execute(connection).await?;
    }
    Ok(())
}

/// Removes those whose time has been given back, or whose match is over.
pub(crate) async fn remove_settled(connection: &mut Connection, ids: &[Uuid]) -> Result<()> {
    let sql = "SELECT id, updated_at, ended_at IS NOT NULL FROM matches WHERE id = ANY($1)";
    let rows: Vec<(Uuid, Time, bool)> = sqlx::query_as(sql).bind(ids).fetch_all(&mut *connection).await?;
    let (ids, times, are_over): (Vec<Uuid>, Vec<Time>, Vec<bool>) = rows.into_iter().collect();
    let sql =
        "DELETE FROM holdups USING unnest($1::uuid[], $2::timestamptz[], $3::boolean[]) AS m (id, updated_at, is_over)
        WHERE match_id = m.id AND (m.is_over OR ended_at <= m.updated_at)";
    sqlx::query(sql).bind(ids).bind(times).bind(are_over).execute(connection).await?;
    Ok(())
}

/// Whether one of the match's had not ended by `time`.
pub(super) async fn lasts_beyond(connection: &mut Connection, id: Uuid, time: Time) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM holdups WHERE match_id = $1 AND (ended_at IS NULL OR ended_at > $2))";
    Ok(sqlx::query_scalar(sql).bind(id).bind(time).fetch_one(connection).await?)
}
