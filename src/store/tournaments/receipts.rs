//! The keys of a player's latest requests to tournaments. The account must be locked.

use uuid::Uuid;

use crate::domain::RequestKey;
use crate::store::{Connection, Result};

const KEYS_KEPT: i64 = 1000;

/// The hash of the request that came with the key before.
pub(crate) async fn request_of_key(connection: &mut Connection, player: Uuid, key: RequestKey) -> Result<Option<i32>> {
    let sql = "SELECT request_hash FROM tournament_receipts WHERE player_id = $1 AND key_hash = $2";
    Ok(sqlx::query_scalar(sql).bind(player).bind(key.key_hash).fetch_optional(connection).await?)
}

pub(crate) async fn keep_key(connection: &mut Connection, player: Uuid, key: RequestKey) -> Result<()> {
    let sql = "INSERT INTO tournament_receipts (player_id, key_hash, request_hash) VALUES ($1, $2, $3)";
    sqlx::query(sql).bind(player).bind(key.key_hash).bind(key.request_hash).execute(&mut *connection).await?;
    let sql = "DELETE FROM tournament_receipts WHERE player_id = $1
        AND at <= (SELECT at FROM tournament_receipts WHERE player_id = $1 ORDER BY at DESC OFFSET $2 LIMIT 1)";
    sqlx::query(sql).bind(player).bind(KEYS_KEPT).execute(connection).await?;
    Ok(())
}
