//! Webhooks waiting to be delivered. Each is written in the transaction of what it reports.

use chrono::TimeDelta;
use uuid::Uuid;

use super::{Connection, Result};
use crate::matchplay::Time;

#[derive(Clone, Debug, sqlx::FromRow)]
pub(crate) struct Notice {
    pub id: Uuid,
    /// Nil for `player.deleted`.
    pub match_id: Uuid,
    pub kind: String,
    pub at: Time,
    pub player_id: Uuid,
    pub opponent_id: Option<Uuid>,
    pub version: Option<i32>,
    pub phase: Option<String>,
    pub deadline: Option<Time>,
    pub deleted_external_id: Option<String>,
    pub attempts: i32,
}

pub(crate) async fn add(connection: &mut Connection, notice: &Notice) -> Result<()> {
    let sql = "INSERT INTO outbox (match_id, id, kind, at, due_at, player_id, opponent_id, version, phase, deadline,
            deleted_external_id)
        VALUES ($1, $2, $3, $4, $4, $5, $6, $7, $8, $9, $10)";
    sqlx::query(sql)
        .bind(notice.match_id)
        .bind(notice.id)
        .bind(&notice.kind)
        .bind(notice.at)
        .bind(notice.player_id)
        .bind(notice.opponent_id)
        .bind(notice.version)
        .bind(&notice.phase)
        .bind(notice.deadline)
        .bind(&notice.deleted_external_id)
        .execute(connection)
        .await?;
    Ok(())
}

/// Notices that are due. They are not locked; [`claim`] settles who delivers each.
pub(crate) async fn due(connection: &mut Connection, limit: usize) -> Result<Vec<Notice>> {
    let sql = "SELECT * FROM outbox WHERE due_at <= now() ORDER BY due_at LIMIT $1";
    Ok(sqlx::query_as(sql).bind(limit as i64).fetch_all(connection).await?)
}

/// Counts an attempt and keeps others off until `until`. False if another server was quicker.
pub(crate) async fn claim(connection: &mut Connection, notice: &Notice, until: Time) -> Result<bool> {
    let sql = "UPDATE outbox SET attempts = $3 + 1, due_at = $4 WHERE match_id = $1 AND id = $2 AND attempts = $3";
    let query = sqlx::query(sql).bind(notice.match_id).bind(notice.id).bind(notice.attempts).bind(until);
    Ok(query.execute(connection).await?.rows_affected() == 1)
}

pub(crate) async fn retry_in(connection: &mut Connection, notice: &Notice, wait: TimeDelta) -> Result<()> {
    let due_at = super::installation::now(connection).await? + wait;
    let sql = "UPDATE outbox SET due_at = $3 WHERE match_id = $1 AND id = $2";
    sqlx::query(sql).bind(notice.match_id).bind(notice.id).bind(due_at).execute(connection).await?;
    Ok(())
}

pub(crate) async fn remove(connection: &mut Connection, notice: &Notice) -> Result<()> {
    let sql = "DELETE FROM outbox WHERE match_id = $1 AND id = $2";
    sqlx::query(sql).bind(notice.match_id).bind(notice.id).execute(connection).await?;
    Ok(())
}
