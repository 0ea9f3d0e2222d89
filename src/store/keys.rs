//! The keys of requests that are no command to a match, each with what its repeat needs to know.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::types::Json;
use uuid::Uuid;

use super::{Connection, Result};
use crate::domain::StoredKey;
use crate::domain::words::Named;

/// Of a player's keys of a kind that no quota bounds.
const MOST_KEPT: i64 = 1000;

/// What is known of the request that first came with a key.
pub(crate) struct First<Answer> {
    pub request_hash: Option<i32>,
    pub answer: Answer,
}

pub(crate) async fn find<Answer: DeserializeOwned>(
    connection: &mut Connection,
    key: StoredKey,
) -> Result<Option<First<Answer>>> {
    let sql = "SELECT request_hash, answer FROM request_keys WHERE kind = $1 AND id = $2";
    let query = sqlx::query_as::<_, (Option<i32>, serde_json::Value)>(sql).bind(key.kind.name()).bind(key.id);
    let Some((request_hash, answer)) = query.fetch_optional(connection).await? else { return Ok(None) };
    let answer = serde_json::from_value(answer).map_err(|cause| sqlx::Error::Decode(cause.into()))?;
    Ok(Some(First { request_hash, answer }))
}

/// If the key is known, the error is a unique violation.
pub(crate) async fn add(
    connection: &mut Connection,
    key: StoredKey,
    player: Uuid,
    answer: impl Serialize,
) -> Result<()> {
    let StoredKey { kind, id, request_hash } = key;
    let sql = "INSERT INTO request_keys (kind, id, player_id, request_hash, answer) VALUES ($1, $2, $3, $4, $5)";
    let query = sqlx::query(sql).bind(kind.name()).bind(id).bind(player).bind(request_hash).bind(Json(answer));
    query.execute(&mut *connection).await?;
    if !kind.has_quota() {
        let sql = "DELETE FROM request_keys WHERE player_id = $1 AND kind = $2 AND at <=
            (SELECT at FROM request_keys WHERE player_id = $1 AND kind = $2 ORDER BY at DESC OFFSET $3 LIMIT 1)";
        sqlx::query(sql).bind(player).bind(kind.name()).bind(MOST_KEPT).execute(connection).await?;
    }
    Ok(())
}
