//! Sanctions that have outlasted their accounts, each under a keyed hash of a login or an address.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::columns::Columns;
use super::players::SANCTION_COLUMNS;
use super::rows::from_columns;
use super::{Connection, Result};
use crate::domain::moderation::Bar;
use crate::domain::search::Key;
use crate::domain::{Player, Sanctions};
use crate::matchplay::Time;

const COLUMNS: &str = "hash AS id, player_id, created_at";
const IN_FORCE: &str = "greatest(suspended_until, muted_until) > now()";

from_columns!(Bar { id, player_id, created_at, ..sanctions });

/// Keeps a player's sanctions under a login that they are giving up. It forgets the bars whose time is up.
pub(crate) async fn set(connection: &mut Connection, login: Uuid, player: &Player) -> Result<()> {
    let forget = AssertSqlSafe(format!("DELETE FROM barred_logins WHERE NOT {IN_FORCE}"));
    sqlx::query(forget).execute(&mut *connection).await?;
    if player.sanctions.is_any() {
        let columns = Columns::default()
            .set("hash", login)
            .set("player_id", player.id)
            .set("suspended_until", player.sanctions.suspended_until)
            .set("muted_until", player.sanctions.muted_until);
        let mut sql = columns.insert_into("barred_logins");
        // Two accounts may have shared an address.
        sql.push(
            " ON CONFLICT (hash) DO UPDATE SET player_id = excluded.player_id, created_at = excluded.created_at,
            suspended_until = greatest(barred_logins.suspended_until, excluded.suspended_until),
            muted_until = greatest(barred_logins.muted_until, excluded.muted_until)",
        );
        sql.build().execute(connection).await?;
    }
    Ok(())
}

pub(crate) async fn of_login(connection: &mut Connection, login: Uuid) -> Result<Option<Bar>> {
    let sql = AssertSqlSafe(format!(
        "SELECT {COLUMNS}, {SANCTION_COLUMNS} FROM barred_logins WHERE hash = $1 AND {IN_FORCE}"
    ));
    Ok(sqlx::query_as(sql).bind(login).fetch_optional(connection).await?)
}

/// Notes the account that has taken over the sanctions of a bar, and of the same player's others.
pub(crate) async fn pass_to(connection: &mut Connection, bar: &Bar, heir: Uuid) -> Result<()> {
    let sql = "UPDATE barred_logins SET player_id = $3 WHERE hash = $1 OR player_id = $2";
    sqlx::query(sql).bind(bar.id).bind(bar.player_id).bind(heir).execute(connection).await?;
    Ok(())
}

/// Removes a bar, and the same player's others.
pub(crate) async fn remove(connection: &mut Connection, bar: &Bar) -> Result<()> {
    let sql = "DELETE FROM barred_logins WHERE hash = $1 OR player_id = $2";
    sqlx::query(sql).bind(bar.id).bind(bar.player_id).execute(connection).await?;
    Ok(())
}

/// Sets the sanctions that are given in the bars which an account has left or taken over.
pub(crate) async fn change_of_player(connection: &mut Connection, player: Uuid, given: Sanctions) -> Result<()> {
    let sql = "UPDATE barred_logins
        SET suspended_until = coalesce($2, suspended_until), muted_until = coalesce($3, muted_until) WHERE player_id = $1";
    sqlx::query(sql).bind(player).bind(given.suspended_until).bind(given.muted_until).execute(connection).await?;
    Ok(())
}

/// Those in force, oldest first.
pub(crate) async fn list(connection: &mut Connection, after: Option<Key>, limit: usize) -> Result<Vec<Bar>> {
    let sql = AssertSqlSafe(format!(
        "SELECT {COLUMNS}, {SANCTION_COLUMNS} FROM barred_logins WHERE {IN_FORCE} AND (created_at, hash) > ($1, $2)
        ORDER BY created_at, hash LIMIT $3"
    ));
    let (at, id) = after.unwrap_or((Time::UNIX_EPOCH, Uuid::nil()));
    Ok(sqlx::query_as(sql).bind(at).bind(id).bind(limit as i64).fetch_all(connection).await?)
}
