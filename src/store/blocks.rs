//! Who refuses to play whom.

use uuid::Uuid;

use super::players::select_players;
use super::{Connection, Result};
use crate::domain::Player;

pub(crate) async fn add(connection: &mut Connection, player: Uuid, other: Uuid) -> Result<()> {
    let sql = "INSERT INTO blocks (player_id, blocked_id) VALUES ($1, $2) ON CONFLICT DO NOTHING";
    sqlx::query(sql).bind(player).bind(other).execute(connection).await?;
    Ok(())
}

pub(crate) async fn remove(connection: &mut Connection, player: Uuid, other: Uuid) -> Result<()> {
    let sql = "DELETE FROM blocks WHERE player_id = $1 AND blocked_id = $2";
    sqlx::query(sql).bind(player).bind(other).execute(connection).await?;
    Ok(())
}

/// The players that `player` blocks or is blocked by.
pub(crate) async fn either_way(connection: &mut Connection, player: Uuid) -> Result<Vec<Uuid>> {
    let sql =
        "SELECT blocked_id FROM blocks WHERE player_id = $1 UNION SELECT player_id FROM blocks WHERE blocked_id = $1";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_all(connection).await?)
}

pub(crate) async fn exists(connection: &mut Connection, player: Uuid, blocked: Uuid) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM blocks WHERE player_id = $1 AND blocked_id = $2)";
    Ok(sqlx::query_scalar(sql).bind(player).bind(blocked).fetch_one(connection).await?)
}

/// Whether either blocks the other.
pub(crate) async fn is_between(connection: &mut Connection, one: Uuid, other: Uuid) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM blocks WHERE (player_id, blocked_id) IN (($1, $2), ($2, $1)))";
    Ok(sqlx::query_scalar(sql).bind(one).bind(other).fetch_one(connection).await?)
}

/// How many players `player` blocks, `other` aside.
pub(crate) async fn count_besides(connection: &mut Connection, player: Uuid, other: Uuid) -> Result<i64> {
    let sql = "SELECT count(*) FROM blocks WHERE player_id = $1 AND blocked_id <> $2";
    Ok(sqlx::query_scalar(sql).bind(player).bind(other).fetch_one(connection).await?)
}

/// The players that `player` blocks, in the order of their names' keys.
pub(crate) async fn list(connection: &mut Connection, player: Uuid, after: &str, limit: usize) -> Result<Vec<Player>> {
    let sql = select_players(
        "WHERE id IN (SELECT blocked_id FROM blocks WHERE player_id = $1) AND name_key > $2 ORDER BY name_key LIMIT $3",
    );
    Ok(sqlx::query_as(sql).bind(player).bind(after).bind(limit as i64).fetch_all(connection).await?)
}
