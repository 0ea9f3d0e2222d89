//! Accounts. A deleted player's row keeps nothing but its id and age, and only matches still find it.

use std::collections::BTreeSet;

use sqlx::AssertSqlSafe;
use uuid::{Uuid, uuid};

use super::columns::Columns;
use super::rows::from_columns;
use super::{Connection, Error, Result, changes, looks};
use crate::domain::player_name::Name;
use crate::domain::{Occupant, Player, Sanctions};
use crate::matchplay::Time;

/// As the first migration made them.
const BOTS: [Uuid; 3] = [
    uuid!("00000000-0000-4000-8000-000000000001"),
    uuid!("00000000-0000-4000-8000-000000000002"),
    uuid!("00000000-0000-4000-8000-000000000003"),
];

/// Those of a [`Player`], but for the sanctions.
const COLUMNS: &str = "id, name, name_key, display_name, bot, password_hash IS NOT NULL AS has_password, external_id,
    vacation_until, is_reachable, created_at";

/// Those of [`Sanctions`], each null once its time is up.
pub(super) const SANCTION_COLUMNS: &str =
    "CASE WHEN suspended_until > now() THEN suspended_until END AS suspended_until,
    CASE WHEN muted_until > now() THEN muted_until END AS muted_until";

from_columns!(Player {
    id,
    name,
    name_key,
    display_name,
    bot,
    has_password,
    external_id,
    vacation_until,
    is_reachable,
    created_at,
    ..sanctions
});
from_columns!(Sanctions { suspended_until, muted_until });
from_columns!(Occupant { id, name, display_name, bot, vacation_until, suspended_until, is_reachable });

/// A statement that gives [`Player`]s, and goes on with `rest` after its table.
pub(super) fn select_players(rest: &'static str) -> AssertSqlSafe<String> {
    AssertSqlSafe(format!("SELECT {COLUMNS}, {SANCTION_COLUMNS} FROM players {rest}"))
}

pub(super) fn is_bot(player: Uuid) -> bool {
    BOTS.contains(&player)
}

pub(crate) async fn by_id(connection: &mut Connection, id: Uuid) -> Result<Option<Player>> {
    let sql = select_players("WHERE id = $1 AND name IS NOT NULL");
    Ok(sqlx::query_as(sql).bind(id).fetch_optional(connection).await?)
}

pub(super) async fn by_ids(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Player>> {
    let sql = select_players("WHERE id = ANY($1) AND name IS NOT NULL");
    Ok(sqlx::query_as(sql).bind(ids).fetch_all(connection).await?)
}

pub(crate) async fn by_name_key(connection: &mut Connection, key: &str) -> Result<Option<Player>> {
    Ok(sqlx::query_as(select_players("WHERE name_key = $1")).bind(key).fetch_optional(connection).await?)
}

pub(crate) async fn by_external_id(connection: &mut Connection, id: &str) -> Result<Option<Player>> {
    Ok(sqlx::query_as(select_players("WHERE external_id = $1")).bind(id).fetch_optional(connection).await?)
}

/// Players whose name's key starts with `prefix`, in the order of their keys.
pub(crate) async fn search(
    connection: &mut Connection,
    prefix: &str,
    after: &str,
    limit: usize,
) -> Result<Vec<Player>> {
    let sql = select_players("WHERE name_key >= $1 AND name_key < $2 AND name_key > $3 ORDER BY name_key LIMIT $4");
    let query = sqlx::query_as(sql).bind(prefix).bind(format!("{prefix}{}", char::MAX)).bind(after).bind(limit as i64);
    Ok(query.fetch_all(connection).await?)
}

/// The player, even if deleted.
pub(crate) async fn occupant(connection: &mut Connection, id: Uuid) -> Result<Option<Occupant>> {
    let sql = "SELECT id, name, display_name, bot, vacation_until, suspended_until, is_reachable FROM players
        WHERE id = $1";
    Ok(sqlx::query_as(sql).bind(id).fetch_optional(connection).await?)
}

/// When the account was made, even if it has been deleted since.
pub(crate) async fn created_at(connection: &mut Connection, id: Uuid) -> Result<Option<Time>> {
    Ok(sqlx::query_scalar("SELECT created_at FROM players WHERE id = $1").bind(id).fetch_optional(connection).await?)
}

pub(crate) async fn password_hash(connection: &mut Connection, id: Uuid) -> Result<Option<String>> {
    let query = sqlx::query_scalar("SELECT password_hash FROM players WHERE id = $1").bind(id);
    Ok(query.fetch_optional(connection).await?.flatten())
}

/// Locks the accounts of `ids`, in an order that cannot deadlock, and gives the people among them that still exist.
///
/// The lock is on a player's row of `quotas`. Citus copies `players` to every node, and a lock on one of its rows
/// would be a lock on them all.
pub(crate) async fn lock(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Player>> {
    for id in BTreeSet::from_iter(ids) {
        let sql = "INSERT INTO quotas (player_id) VALUES ($1) ON CONFLICT (player_id) DO UPDATE SET day = quotas.day";
        sqlx::query(sql).bind(id).execute(&mut *connection).await?;
    }
    // The join makes Citus read the copy beside the lock, which already has what the lock's last holder wrote.
    let sql = select_players("JOIN quotas ON player_id = id WHERE id = ANY($1) AND name IS NOT NULL AND NOT bot");
    let found: Vec<Player> = sqlx::query_as(sql).bind(ids).fetch_all(&mut *connection).await?;
    // The lock must leave no row for an account that has been deleted.
    for missing in ids.iter().filter(|&&id| found.iter().all(|player| player.id != id)) {
        if occupant(connection, *missing).await?.is_some_and(|player| player.is_deleted()) {
            sqlx::query("DELETE FROM quotas WHERE player_id = $1").bind(missing).execute(&mut *connection).await?;
        }
    }
    Ok(found)
}

/// `None` if the id, the external id, or the name or one like it is taken.
pub(crate) async fn insert(
    connection: &mut Connection,
    id: Uuid,
    name: &Name,
    password_hash: Option<&str>,
    external_id: Option<&str>,
) -> Result<Option<Player>> {
    if looks::are_taken(connection, &name.looks, id).await? {
        return Ok(None);
    }
    let columns = name_columns(name).set("id", id).set("password_hash", password_hash).set("external_id", external_id);
    let mut sql = columns.insert_into("players");
    sql.push(format_args!(" ON CONFLICT DO NOTHING RETURNING {COLUMNS}, suspended_until, muted_until"));
    Ok(sql.build_query_as().fetch_optional(connection).await?)
}

/// False if the name or one like it is taken, which may end the transaction.
pub(crate) async fn rename(connection: &mut Connection, id: Uuid, name: &Name) -> Result<bool> {
    if looks::are_taken(connection, &name.looks, id).await? {
        return Ok(false);
    }
    let mut sql = name_columns(name).update("players");
    sql.push(", look_exemption = DEFAULT WHERE id = ").push_bind(id);
    match sql.build().execute(&mut *connection).await.map_err(Error::from) {
        Err(error) if error.is_unique_violation() => Ok(false),
        Err(error) => Err(error),
        Ok(_) => changes::note_names(connection, id).await.map(|()| true),
    }
}

fn name_columns(name: &Name) -> Columns {
    Columns::default()
        .set("name", &name.shown)
        .set("name_key", &name.key)
        .set("look_as_written", &name.looks.as_written)
        .set("look_in_small_letters", &name.looks.in_small_letters)
}

/// It leaves a deleted account as it is.
pub(crate) async fn set_display_name(connection: &mut Connection, id: Uuid, name: Option<&str>) -> Result<()> {
    let sql = "UPDATE players SET display_name = $2 WHERE id = $1 AND name IS NOT NULL";
    sqlx::query(sql).bind(id).bind(name).execute(&mut *connection).await?;
    changes::note_names(connection, id).await
}

pub(crate) async fn set_password_hash(connection: &mut Connection, id: Uuid, hash: Option<&str>) -> Result<()> {
    sqlx::query("UPDATE players SET password_hash = $2 WHERE id = $1").bind(id).bind(hash).execute(connection).await?;
    Ok(())
}

/// False if another player has it, which ends the transaction.
pub(crate) async fn set_external_id(connection: &mut Connection, id: Uuid, external_id: Option<&str>) -> Result<bool> {
    let query = sqlx::query("UPDATE players SET external_id = $2 WHERE id = $1").bind(id).bind(external_id);
    match query.execute(connection).await.map_err(Error::from) {
        Err(error) if error.is_unique_violation() => Ok(false),
        outcome => outcome.map(|_| true),
    }
}

/// On Citus it writes to every node, so it does nothing for one who is reachable already.
pub(crate) async fn make_reachable(connection: &mut Connection, player: &Player) -> Result<()> {
    if !player.is_reachable {
        sqlx::query("UPDATE players SET is_reachable = true WHERE id = $1").bind(player.id).execute(connection).await?;
    }
    Ok(())
}

pub(crate) async fn reachable_among(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Uuid>> {
    let sql = "SELECT id FROM players WHERE id = ANY($1) AND is_reachable";
    Ok(sqlx::query_scalar(sql).bind(ids).fetch_all(connection).await?)
}

/// Removes everything that says who a player was.
pub(crate) async fn erase(connection: &mut Connection, id: Uuid) -> Result<()> {
    changes::note_names(connection, id).await?;
    for sql in [
        "UPDATE players SET name = NULL, name_key = NULL, look_as_written = NULL, look_in_small_letters = NULL,
            display_name = NULL, password_hash = NULL, external_id = NULL, vacation_until = NULL,
            suspended_until = NULL, muted_until = NULL, is_reachable = false WHERE id = $1",
        "UPDATE reports SET text = NULL WHERE reporter_id = $1",
        "UPDATE reports SET is_player_deleted = true, text = CASE WHEN holds_evidence THEN text END WHERE player_id = $1",
        "DELETE FROM report_messages WHERE sender_id = $1
            AND report_id NOT IN (SELECT id FROM reports WHERE player_id = $1)",
        // A guess at an erased text could be checked against its hash.
        "UPDATE request_keys SET request_hash = NULL
            WHERE kind = 'report' AND id IN (SELECT id FROM reports WHERE player_id = $1)",
        "UPDATE operator_log SET reason = NULL, name = NULL, display_name = NULL
            WHERE player_id = $1 OR other_player_id = $1",
        "DELETE FROM changes WHERE reader_id = $1",
        "DELETE FROM tokens WHERE player_id = $1",
        "DELETE FROM devices WHERE player_id = $1",
        "DELETE FROM identities WHERE player_id = $1",
        "DELETE FROM contacts WHERE player_id = $1",
        "DELETE FROM codes WHERE player_id = $1",
        // Only these jobs can hold an address.
        "DELETE FROM jobs WHERE subject_id = $1 AND kind = 'mail'",
        "DELETE FROM request_keys WHERE player_id = $1",
        "DELETE FROM blocks WHERE player_id = $1 OR blocked_id = $1",
        "DELETE FROM vacations WHERE player_id = $1",
        "DELETE FROM vacation_changes WHERE player_id = $1",
        "DELETE FROM quotas WHERE player_id = $1",
        "DELETE FROM removed_imports WHERE player_id = $1",
        // One that has started is its players' too.
        "UPDATE tournaments SET name = NULL, description = NULL WHERE organiser_id = $1 AND started_at IS NULL",
        "DELETE FROM tournament_entrants WHERE name IS NOT NULL
            AND tournament_id IN (SELECT id FROM tournaments WHERE organiser_id = $1 AND started_at IS NULL)",
    ] {
        sqlx::query(sql).bind(id).execute(&mut *connection).await?;
    }
    Ok(())
}
