//! Accounts. A deleted player's row keeps nothing but its id, and only matches still find it.

use uuid::Uuid;

use super::{Connection, Occupant, Result};
use crate::domain::player_name::Name;
use crate::matchplay::Time;

#[derive(Clone, sqlx::FromRow)]
pub(crate) struct Player {
    pub id: Uuid,
    pub name: String,
    pub name_key: String,
    pub bot: bool,
    pub password_hash: Option<String>,
    pub external_id: Option<String>,
    pub vacation_until: Option<Time>,
    pub created_at: Time,
}

pub(crate) async fn by_id(connection: &mut Connection, id: Uuid) -> Result<Option<Player>> {
    let sql = "SELECT * FROM players WHERE id = $1 AND name IS NOT NULL";
    Ok(sqlx::query_as(sql).bind(id).fetch_optional(connection).await?)
}

pub(crate) async fn by_name_key(connection: &mut Connection, key: &str) -> Result<Option<Player>> {
    Ok(sqlx::query_as("SELECT * FROM players WHERE name_key = $1").bind(key).fetch_optional(connection).await?)
}

pub(crate) async fn by_external_id(connection: &mut Connection, id: &str) -> Result<Option<Player>> {
    Ok(sqlx::query_as("SELECT * FROM players WHERE external_id = $1").bind(id).fetch_optional(connection).await?)
}

/// Players whose name's key starts with `prefix`, in the order of their keys.
pub(crate) async fn search(
    connection: &mut Connection,
    prefix: &str,
    after: &str,
    limit: usize,
) -> Result<Vec<Player>> {
    let sql =
        "SELECT * FROM players WHERE name_key >= $1 AND name_key < $2 AND name_key > $3 ORDER BY name_key LIMIT $4";
    let query = sqlx::query_as(sql).bind(prefix).bind(format!("{prefix}{}", char::MAX)).bind(after).bind(limit as i64);
    Ok(query.fetch_all(connection).await?)
}

pub(crate) async fn occupants(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Occupant>> {
    let sql = "SELECT id, name, bot, vacation_until FROM players WHERE id = ANY($1)";
    Ok(sqlx::query_as(sql).bind(ids).fetch_all(connection).await?)
}

/// Locks the people among `ids` that still exist, in an order that cannot deadlock.
pub(crate) async fn lock(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Player>> {
    let sql = "SELECT * FROM players WHERE id = ANY($1) AND name IS NOT NULL AND NOT bot ORDER BY id FOR UPDATE";
    Ok(sqlx::query_as(sql).bind(ids).fetch_all(connection).await?)
}

/// `None` if the id, the name or the external id is taken.
pub(crate) async fn insert(
    connection: &mut Connection,
    id: Uuid,
    name: &Name,
    password_hash: Option<&str>,
    external_id: Option<&str>,
) -> Result<Option<Player>> {
    let sql = "INSERT INTO players (id, name, name_key, password_hash, external_id) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT DO NOTHING RETURNING *";
    let query = sqlx::query_as(sql).bind(id).bind(&name.shown).bind(&name.key).bind(password_hash).bind(external_id);
    Ok(query.fetch_optional(connection).await?)
}

/// Saves the name, password and vacation. False if the name is taken, which ends the transaction.
pub(crate) async fn update(connection: &mut Connection, player: &Player) -> Result<bool> {
    let sql = "UPDATE players SET name = $2, name_key = $3, password_hash = $4, vacation_until = $5 WHERE id = $1";
    let query = sqlx::query(sql).bind(player.id).bind(&player.name).bind(&player.name_key);
    match query.bind(&player.password_hash).bind(player.vacation_until).execute(connection).await {
        Err(sqlx::Error::Database(cause)) if cause.is_unique_violation() => Ok(false),
        outcome => Ok(outcome.map(|_| true)?),
    }
}

/// Removes everything that says who a player was.
pub(crate) async fn erase(connection: &mut Connection, id: Uuid) -> Result<()> {
    for sql in [
        "UPDATE players SET name = NULL, name_key = NULL, password_hash = NULL, external_id = NULL,
            vacation_until = NULL WHERE id = $1",
        "DELETE FROM tokens WHERE player_id = $1",
        "DELETE FROM blocks WHERE player_id = $1 OR blocked_id = $1",
        "DELETE FROM vacations WHERE player_id = $1",
    ] {
        sqlx::query(sql).bind(id).execute(&mut *connection).await?;
    }
    Ok(())
}

impl From<&Player> for Occupant {
    fn from(player: &Player) -> Occupant {
        Occupant {
            id: player.id,
            name: Some(player.name.clone()),
            bot: player.bot,
            vacation_until: player.vacation_until,
        }
    }
}
