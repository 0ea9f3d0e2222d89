//! The codes in links, of which only a hash is kept.

use uuid::Uuid;

use super::{Connection, Result};
use crate::domain::Bearer;
use crate::domain::reach::{Code, Purpose};
use crate::domain::words::Named;

pub(crate) async fn add(connection: &mut Connection, secret: Bearer, code: Code) -> Result<()> {
    let sql =
        "INSERT INTO codes (hash, player_id, purpose, address_key, expires_at) VALUES ($1, $2, $3, $4, now() + $5)";
    let query = sqlx::query(sql).bind(secret.hash()).bind(code.player_id).bind(code.purpose.name());
    query.bind(code.address_key).bind(code.lifetime()).execute(connection).await?;
    Ok(())
}

/// Whose it is, whether or not it is still good.
pub(crate) async fn owner(connection: &mut Connection, secret: Bearer) -> Result<Option<Uuid>> {
    let sql = "SELECT player_id FROM codes WHERE hash = $1";
    Ok(sqlx::query_scalar(sql).bind(secret.hash()).fetch_optional(connection).await?)
}

/// Uses a code up. False unless it was good, and was sent to the address with this key or handed over by the operator.
pub(crate) async fn redeem(
    connection: &mut Connection,
    secret: Bearer,
    purpose: Purpose,
    address_key: Option<Uuid>,
) -> Result<bool> {
    let sql = "DELETE FROM codes
        WHERE hash = $1 AND purpose = $2 AND (address_key IS NULL OR address_key = $3) AND expires_at > now()";
    let query = sqlx::query(sql).bind(secret.hash()).bind(purpose.name()).bind(address_key);
    Ok(query.execute(connection).await?.rows_affected() > 0)
}

pub(crate) async fn revoke_all(connection: &mut Connection, player: Uuid) -> Result<()> {
    sqlx::query("DELETE FROM codes WHERE player_id = $1").bind(player).execute(connection).await?;
    Ok(())
}

pub(crate) async fn remove_expired(connection: &mut Connection) -> Result<()> {
    sqlx::query("DELETE FROM codes WHERE expires_at <= now()").execute(connection).await?;
    Ok(())
}
