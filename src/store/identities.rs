//! The logins by OpenID Connect that are tied to players.

use uuid::Uuid;

use super::rows::from_columns;
use super::{Connection, Result};
use crate::domain::Identity;

from_columns!(Identity { id, player_id, issuer, subject, created_at });

pub(crate) async fn by_id(connection: &mut Connection, id: Uuid) -> Result<Option<Identity>> {
    let sql = "SELECT id, player_id, issuer, subject, created_at FROM identities WHERE id = $1";
    Ok(sqlx::query_as(sql).bind(id).fetch_optional(connection).await?)
}

/// Oldest first.
pub(crate) async fn list(connection: &mut Connection, player: Uuid) -> Result<Vec<Identity>> {
    let sql = "SELECT id, player_id, issuer, subject, created_at FROM identities WHERE player_id = $1
        ORDER BY created_at, id";
    Ok(sqlx::query_as(sql).bind(player).fetch_all(connection).await?)
}

/// `None` if somebody has it.
pub(crate) async fn add(
    connection: &mut Connection,
    id: Uuid,
    player: Uuid,
    issuer: &str,
    subject: &str,
) -> Result<Option<Identity>> {
    let sql = "INSERT INTO identities (id, player_id, issuer, subject) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING
        RETURNING id, player_id, issuer, subject, created_at";
    Ok(sqlx::query_as(sql).bind(id).bind(player).bind(issuer).bind(subject).fetch_optional(connection).await?)
}

pub(crate) async fn remove(connection: &mut Connection, ids: &[Uuid]) -> Result<()> {
    sqlx::query("DELETE FROM identities WHERE id = ANY($1)").bind(ids).execute(connection).await?;
    Ok(())
}

/// Removes those of the last 30 days, since tying one takes only a token, which may have been stolen.
pub(crate) async fn remove_recent(connection: &mut Connection, player: Uuid) -> Result<()> {
    let sql = "DELETE FROM identities WHERE player_id = $1 AND created_at > now() - interval '30 days'";
    sqlx::query(sql).bind(player).execute(connection).await?;
    Ok(())
}
