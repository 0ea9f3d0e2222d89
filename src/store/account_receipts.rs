//! The keys of a player's latest changes of account, with what each left the profile as.

use sqlx::{FromRow, Row};
use uuid::Uuid;

use super::rows::from_columns;
use super::{Connection, Result};
use crate::domain::{Profile, RequestKey};

const MOST_KEPT: i64 = 100;

from_columns!(Profile { name, display_name, has_password });

/// The hash of the request that came with the key, and its answer.
pub(crate) async fn find(connection: &mut Connection, key: RequestKey) -> Result<Option<(i32, Profile)>> {
    let sql = "SELECT request_hash, name, display_name, has_password FROM account_receipts WHERE key_hash = $1";
    let row = sqlx::query(sql).bind(key.key_hash).fetch_optional(connection).await?;
    row.map(|row| Ok((row.try_get("request_hash")?, Profile::from_row(&row)?))).transpose()
}

/// It fails if the key is known. The account must be locked.
pub(crate) async fn add(
    connection: &mut Connection,
    player: Uuid,
    key: Option<RequestKey>,
    profile: Profile,
) -> Result<()> {
    let Some(key) = key else { return Ok(()) };
    let sql = "DELETE FROM account_receipts WHERE key_hash IN
        (SELECT key_hash FROM account_receipts WHERE player_id = $1 ORDER BY at DESC OFFSET $2)";
    sqlx::query(sql).bind(player).bind(MOST_KEPT - 1).execute(&mut *connection).await?;
    let sql = "INSERT INTO account_receipts (key_hash, request_hash, player_id, name, display_name, has_password)
        VALUES ($1, $2, $3, $4, $5, $6)";
    let query = sqlx::query(sql).bind(key.key_hash).bind(key.request_hash).bind(player);
    query.bind(profile.name).bind(profile.display_name).bind(profile.has_password).execute(connection).await?;
    Ok(())
}
