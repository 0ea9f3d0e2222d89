//! The stretches of vacation that players have taken or booked.

use chrono::TimeDelta;
use uuid::Uuid;

use super::{Connection, Result};
use crate::matchplay::Time;

/// How much of the player's vacations lies after `since`.
pub(crate) async fn taken_since(connection: &mut Connection, player: Uuid, since: Time) -> Result<TimeDelta> {
    let sql = "SELECT greatest(starts_at, $2), ends_at FROM vacations WHERE player_id = $1 AND ends_at > $2";
    let stretches: Vec<(Time, Time)> = sqlx::query_as(sql).bind(player).bind(since).fetch_all(connection).await?;
    Ok(stretches.into_iter().map(|(start, end)| end - start).sum())
}

pub(crate) async fn end_at(connection: &mut Connection, player: Uuid, now: Time) -> Result<()> {
    let sql = "UPDATE vacations SET ends_at = $2 WHERE player_id = $1 AND ends_at > $2";
    sqlx::query(sql).bind(player).bind(now).execute(connection).await?;
    Ok(())
}

pub(crate) async fn insert(connection: &mut Connection, player: Uuid, from: Time, until: Time) -> Result<()> {
    sqlx::query("INSERT INTO vacations VALUES ($1, $2, $3)")
        .bind(player)
        .bind(from)
        .bind(until)
        .execute(connection)
        .await?;
    Ok(())
}
