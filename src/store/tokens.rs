//! Bearer tokens, of which only a hash is kept.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::columns::Columns;
use super::players::select_players;
use super::rows::from_columns;
use super::{Connection, Result, devices};
use crate::domain::{Bearer, Caller, Player, RequestKey, Token};

const RECOVERS: &str = "(recovers AND created_at > now() - interval '1 day')";

from_columns!(Token { id, label, created_at, current });

pub(crate) async fn owner(connection: &mut Connection, bearer: Bearer) -> Result<Option<Player>> {
    let sql = select_players("WHERE id = (SELECT player_id FROM tokens WHERE hash = $1) AND name IS NOT NULL");
    Ok(sqlx::query_as(sql).bind(bearer.hash()).fetch_optional(connection).await?)
}

/// How a token was got that may set a password without the old one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Recovery {
    ByCode,
    ByOperator,
}

/// Adds a token, and revokes the player's oldest beyond `most`.
pub(crate) async fn insert(
    connection: &mut Connection,
    player: Uuid,
    bearer: Bearer,
    label: Option<&str>,
    recovery: Option<Recovery>,
    most: i64,
) -> Result<Uuid> {
    let sql = "DELETE FROM tokens WHERE hash IN
        (SELECT hash FROM tokens WHERE player_id = $1 ORDER BY created_at DESC OFFSET $2)";
    if sqlx::query(sql).bind(player).bind(most - 1).execute(&mut *connection).await?.rows_affected() > 0 {
        devices::remove_orphans(connection, player).await?;
    }
    let id = Uuid::new_v4();
    let columns = Columns::default()
        .set("hash", bearer.hash())
        .set("id", id)
        .set("player_id", player)
        .set("key_mask", RequestKey::mask_of(player))
        .set("label", label)
        .set("recovers", recovery.is_some())
        .set("by_code", recovery == Some(Recovery::ByCode));
    columns.insert_into("tokens").build().execute(connection).await?;
    Ok(id)
}

pub(crate) async fn id_of(connection: &mut Connection, bearer: Bearer) -> Result<Option<Uuid>> {
    Ok(sqlx::query_scalar("SELECT id FROM tokens WHERE hash = $1")
        .bind(bearer.hash())
        .fetch_optional(connection)
        .await?)
}

pub(crate) async fn list(connection: &mut Connection, caller: &Caller) -> Result<Vec<Token>> {
    let sql = "SELECT id, label, created_at, hash = $2 AS current FROM tokens WHERE player_id = $1
        ORDER BY created_at, id";
    Ok(sqlx::query_as(sql).bind(caller.id()).bind(caller.bearer.hash()).fetch_all(connection).await?)
}

/// False if the player has no such token. This and the other revocations need the account's lock.
pub(crate) async fn revoke(connection: &mut Connection, player: Uuid, id: Uuid) -> Result<bool> {
    let query = sqlx::query("DELETE FROM tokens WHERE player_id = $1 AND id = $2").bind(player).bind(id);
    let is_revoked = query.execute(&mut *connection).await?.rows_affected() > 0;
    if is_revoked {
        after_revocation(connection, player).await?;
    }
    Ok(is_revoked)
}

/// Whether the token is for recovery, which it is until it has set a password or is a day old.
pub(crate) async fn recovers(connection: &mut Connection, bearer: Bearer) -> Result<bool> {
    let sql = AssertSqlSafe(format!("SELECT EXISTS (SELECT FROM tokens WHERE hash = $1 AND {RECOVERS})"));
    Ok(sqlx::query_scalar(sql).bind(bearer.hash()).fetch_one(connection).await?)
}

pub(crate) async fn end_recovery(connection: &mut Connection, bearer: Bearer) -> Result<()> {
    let query = sqlx::query("UPDATE tokens SET recovers = false WHERE hash = $1 AND recovers").bind(bearer.hash());
    query.execute(connection).await?;
    Ok(())
}

pub(crate) async fn revoke_others(connection: &mut Connection, caller: &Caller) -> Result<()> {
    let sql = "DELETE FROM tokens WHERE player_id = $1 AND hash <> $2";
    sqlx::query(sql).bind(caller.id()).bind(caller.bearer.hash()).execute(&mut *connection).await?;
    after_revocation(connection, caller.id()).await
}

/// Leaves those that are on their way from the operator to the owner.
pub(crate) async fn revoke_for_recovery(connection: &mut Connection, player: Uuid) -> Result<()> {
    let sql = AssertSqlSafe(format!("DELETE FROM tokens WHERE player_id = $1 AND (by_code OR NOT {RECOVERS})"));
    sqlx::query(sql).bind(player).execute(&mut *connection).await?;
    after_revocation(connection, player).await
}

async fn after_revocation(connection: &mut Connection, player: Uuid) -> Result<()> {
    devices::remove_orphans(connection, player).await?;
    sqlx::query("UPDATE quotas SET has_revoked = true WHERE player_id = $1").bind(player).execute(connection).await?;
    Ok(())
}

pub(crate) async fn any_was_revoked(connection: &mut Connection, player: Uuid) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM quotas WHERE player_id = $1 AND has_revoked)";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_one(connection).await?)
}
