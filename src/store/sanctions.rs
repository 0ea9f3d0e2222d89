//! Suspensions and mutes. Each ends by itself, since it is only ever compared with the database's time.

use std::collections::HashMap;

use uuid::Uuid;

use super::{Connection, Result};
use crate::domain::Sanctions;
use crate::matchplay::Time;

/// A subquery. PostgreSQL runs it at most once for a statement, and only if a row needs it.
pub(super) const SUSPENDED_IDS: &str = "(SELECT id FROM players WHERE suspended_until > now())";

/// Sets those that are given. The account must be locked.
pub(crate) async fn change(connection: &mut Connection, player: Uuid, given: Sanctions) -> Result<()> {
    let sql =
        "UPDATE players SET suspended_until = coalesce($2, suspended_until), muted_until = coalesce($3, muted_until)
        WHERE id = $1";
    sqlx::query(sql).bind(player).bind(given.suspended_until).bind(given.muted_until).execute(connection).await?;
    Ok(())
}

/// Until when each of `players` who is suspended will be.
pub(super) async fn suspensions(connection: &mut Connection, players: &[Uuid]) -> Result<HashMap<Uuid, Time>> {
    let sql = "SELECT id, suspended_until FROM players WHERE id = ANY($1) AND suspended_until > now()";
    Ok(HashMap::from_iter(sqlx::query_as(sql).bind(players).fetch_all(connection).await?))
}
