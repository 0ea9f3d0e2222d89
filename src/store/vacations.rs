//! The stretches of vacation that players have taken or booked, and when they changed them.

use uuid::Uuid;

use super::rows::from_columns;
use super::{Connection, Result};
use crate::domain::vacation::{Stretch, VacationUse, WINDOW};
use crate::matchplay::Time;

from_columns!(Stretch { starts_at, ends_at });

/// The stretches that end after `since`, and the times of the changes after it.
pub(crate) async fn after(connection: &mut Connection, player: Uuid, since: Time) -> Result<(Vec<Stretch>, Vec<Time>)> {
    let sql = "SELECT starts_at, ends_at FROM vacations WHERE player_id = $1 AND ends_at > $2 ORDER BY starts_at";
    let stretches = sqlx::query_as(sql).bind(player).bind(since).fetch_all(&mut *connection).await?;
    let sql = "SELECT at FROM vacation_changes WHERE player_id = $1 AND at > $2 ORDER BY at";
    Ok((stretches, sqlx::query_scalar(sql).bind(player).bind(since).fetch_all(connection).await?))
}

pub(crate) async fn used(connection: &mut Connection, player: Uuid, now: Time) -> Result<VacationUse> {
    let since = now - WINDOW;
    let (stretches, changes) = after(connection, player, since).await?;
    let taken = stretches.iter().map(|stretch| stretch.ends_at - stretch.starts_at.max(since)).sum();
    Ok(VacationUse { taken, changes: changes.len() as u32 })
}

pub(crate) async fn end_at(connection: &mut Connection, player: Uuid, now: Time) -> Result<()> {
    let sql = "UPDATE vacations SET ends_at = $2 WHERE player_id = $1 AND ends_at > $2";
    sqlx::query(sql).bind(player).bind(now).execute(connection).await?;
    Ok(())
}

/// Records that from `now` the player is away until `until`, or back.
pub(crate) async fn change(connection: &mut Connection, player: Uuid, now: Time, until: Option<Time>) -> Result<()> {
    let sql = "UPDATE players SET vacation_until = $2 WHERE id = $1";
    sqlx::query(sql).bind(player).bind(until).execute(&mut *connection).await?;
    let sql = "INSERT INTO vacation_changes (player_id, at) VALUES ($1, $2)";
    sqlx::query(sql).bind(player).bind(now).execute(&mut *connection).await?;
    if let Some(until) = until {
        let sql = "INSERT INTO vacations (player_id, starts_at, ends_at) VALUES ($1, $2, $3)";
        sqlx::query(sql).bind(player).bind(now).bind(until).execute(connection).await?;
    }
    Ok(())
}
