//! Who refuses to play whom.

use uuid::Uuid;

use super::players::Player;
use super::{Connection, Result};

pub(crate) async fn set(connection: &mut Connection, player: Uuid, other: Uuid, blocked: bool) -> Result<()> {
    let sql = if blocked {
        "INSERT INTO blocks VALUES ($1, $2) ON CONFLICT DO NOTHING"
    } else {
        "DELETE FROM blocks WHERE player_id = $1 AND blocked_id = $2"
    };
    sqlx::query(sql).bind(player).bind(other).execute(connection).await?;
    Ok(())
}

pub(crate) async fn exists(connection: &mut Connection, player: Uuid, other: Uuid) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM blocks WHERE player_id = $1 AND blocked_id = $2)";
    Ok(sqlx::query_scalar(sql).bind(player).bind(other).fetch_one(connection).await?)
}

/// The players that `player` blocks, in the order of their names' keys.
pub(crate) async fn list(connection: &mut Connection, player: Uuid, after: &str, limit: usize) -> Result<Vec<Player>> {
    let sql = "SELECT p.* FROM blocks b JOIN players p ON p.id = b.blocked_id
        WHERE b.player_id = $1 AND p.name_key > $2 ORDER BY p.name_key LIMIT $3";
    Ok(sqlx::query_as(sql).bind(player).bind(after).bind(limit as i64).fetch_all(connection).await?)
}
