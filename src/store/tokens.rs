//! Bearer tokens, of which only a hash is kept.

use uuid::Uuid;

use super::players::select_players;
use super::rows::from_columns;
use super::{Connection, Result};
use crate::domain::{Bearer, Caller, Player, Token};

from_columns!(Token { id, label, created_at, current });

pub(crate) async fn owner(connection: &mut Connection, bearer: Bearer) -> Result<Option<Player>> {
    let sql = select_players!("WHERE id = (SELECT player_id FROM tokens WHERE hash = $1) AND name IS NOT NULL");
    Ok(sqlx::query_as(sql).bind(bearer.hash()).fetch_optional(connection).await?)
}

/// Adds a token, and revokes the player's oldest beyond `most`.
pub(crate) async fn insert(
    connection: &mut Connection,
    player: Uuid,
    bearer: Bearer,
    label: Option<&str>,
    most: i64,
) -> Result<Uuid> {
    let sql = "DELETE FROM tokens WHERE hash IN
        (SELECT hash FROM tokens WHERE player_id = $1 ORDER BY created_at DESC OFFSET $2)";
    sqlx::query(sql).bind(player).bind(most - 1).execute(&mut *connection).await?;
    let id = Uuid::new_v4();
    let sql = "INSERT INTO tokens (hash, id, player_id, label) VALUES ($1, $2, $3, $4)";
    sqlx::query(sql).bind(bearer.hash()).bind(id).bind(player).bind(label).execute(connection).await?;
    Ok(id)
}

pub(crate) async fn list(connection: &mut Connection, caller: &Caller) -> Result<Vec<Token>> {
    let sql = "SELECT id, label, created_at, hash = $2 AS current FROM tokens WHERE player_id = $1
        ORDER BY created_at, id";
    Ok(sqlx::query_as(sql).bind(caller.id()).bind(caller.bearer.hash()).fetch_all(connection).await?)
}

/// False if the player has no such token.
pub(crate) async fn revoke(connection: &mut Connection, player: Uuid, id: Uuid) -> Result<bool> {
    let query = sqlx::query("DELETE FROM tokens WHERE player_id = $1 AND id = $2").bind(player).bind(id);
    Ok(query.execute(connection).await?.rows_affected() > 0)
}

pub(crate) async fn revoke_others(connection: &mut Connection, caller: &Caller) -> Result<()> {
    let sql = "DELETE FROM tokens WHERE player_id = $1 AND hash <> $2";
    sqlx::query(sql).bind(caller.id()).bind(caller.bearer.hash()).execute(connection).await?;
    Ok(())
}
