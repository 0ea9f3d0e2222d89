//! Bearer tokens, of which only a hash is kept.

use uuid::Uuid;

use super::players::Player;
use super::{Connection, Result};
use crate::matchplay::Time;

pub(crate) type TokenHash = [u8; 32];

#[derive(sqlx::FromRow)]
pub(crate) struct Token {
    pub id: Uuid,
    pub label: Option<String>,
    pub created_at: Time,
    pub hash: TokenHash,
}

pub(crate) async fn owner(connection: &mut Connection, hash: &TokenHash) -> Result<Option<Player>> {
    let sql = "SELECT p.* FROM tokens t JOIN players p ON p.id = t.player_id WHERE t.hash = $1";
    Ok(sqlx::query_as(sql).bind(hash).fetch_optional(connection).await?)
}

/// Adds a token, and revokes the player's oldest beyond `most`.
pub(crate) async fn insert(
    connection: &mut Connection,
    player: Uuid,
    hash: &TokenHash,
    label: Option<&str>,
    most: i64,
) -> Result<Uuid> {
    let sql = "DELETE FROM tokens WHERE hash IN
        (SELECT hash FROM tokens WHERE player_id = $1 ORDER BY created_at DESC OFFSET $2)";
    sqlx::query(sql).bind(player).bind(most - 1).execute(&mut *connection).await?;
    let id = Uuid::new_v4();
    let sql = "INSERT INTO tokens (hash, id, player_id, label) VALUES ($1, $2, $3, $4)";
    sqlx::query(sql).bind(hash).bind(id).bind(player).bind(label).execute(connection).await?;
    Ok(id)
}

pub(crate) async fn list(connection: &mut Connection, player: Uuid) -> Result<Vec<Token>> {
    let sql = "SELECT id, label, created_at, hash FROM tokens WHERE player_id = $1 ORDER BY created_at, id";
    Ok(sqlx::query_as(sql).bind(player).fetch_all(connection).await?)
}

/// False if the player has no such token.
pub(crate) async fn revoke(connection: &mut Connection, player: Uuid, id: Uuid) -> Result<bool> {
    let query = sqlx::query("DELETE FROM tokens WHERE player_id = $1 AND id = $2").bind(player).bind(id);
    Ok(query.execute(connection).await?.rows_affected() > 0)
}

pub(crate) async fn revoke_others(connection: &mut Connection, player: Uuid, kept: &TokenHash) -> Result<()> {
    let sql = "DELETE FROM tokens WHERE player_id = $1 AND hash <> $2";
    sqlx::query(sql).bind(player).bind(kept).execute(connection).await?;
    Ok(())
}
