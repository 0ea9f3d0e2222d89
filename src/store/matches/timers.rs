//! `check_at`, the index of timers.

use uuid::Uuid;

use crate::store::{Connection, Result};

/// Matches that may have a timer due, the longest overdue first. They are not locked; a commit settles who acts.
pub(crate) async fn due(connection: &mut Connection, limit: usize) -> Result<Vec<Uuid>> {
    let sql = "SELECT id FROM matches WHERE check_at <= now() ORDER BY check_at LIMIT $1";
    Ok(sqlx::query_scalar(sql).bind(limit as i64).fetch_all(connection).await?)
}

/// Puts off a match whose timer cannot be handled, so that it does not hold up the others.
pub(crate) async fn defer_check(connection: &mut Connection, id: Uuid) -> Result<()> {
    let sql = "UPDATE matches SET check_at = now() + interval '1 minute' WHERE id = $1";
    sqlx::query(sql).bind(id).execute(connection).await?;
    Ok(())
}
