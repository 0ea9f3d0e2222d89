//! When players' names changed, and when matches were voided, for the apps that hold them.
//!
//! An app asks for what is later than its last look. A time taken before the commit could be earlier than a look that
//! did not see it. So a change is noted ahead of its time, and [`settle`]d once it is saved.

use std::collections::HashMap;

use uuid::Uuid;

use super::{Connection, Result};
use crate::matchplay::Time;

/// The reader for whoever lists a match of the player's.
const ANYBODY: Uuid = Uuid::nil();

/// Call it in the transaction that changes or erases the names.
pub(super) async fn note_names(connection: &mut Connection, player: Uuid) -> Result<()> {
    let sql = "SELECT DISTINCT s.opponent_id FROM seats s JOIN players p ON p.id = s.opponent_id
        WHERE s.player_id = $1 AND s.ended_at IS NOT NULL AND p.name IS NOT NULL AND NOT p.bot";
    let mut readers: Vec<Uuid> = sqlx::query_scalar(sql).bind(player).fetch_all(&mut *connection).await?;
    readers.push(ANYBODY);
    note(connection, player, &readers).await
}

pub(super) async fn note(connection: &mut Connection, subject: Uuid, readers: &[Uuid]) -> Result<()> {
    // No transaction of a server's lasts that long.
    let sql = "INSERT INTO changes (subject_id, reader_id, at)
        SELECT $1, reader_id, now() + interval '10 seconds' FROM unnest($2::uuid[]) AS readers (reader_id)
        ON CONFLICT (subject_id, reader_id) DO UPDATE SET at = excluded.at";
    sqlx::query(sql).bind(subject).bind(readers).execute(connection).await?;
    Ok(())
}

/// Without this, the change is only told more than once.
pub(crate) async fn settle(connection: &mut Connection, subject: Uuid) -> Result<()> {
    sqlx::query("UPDATE changes SET at = now() WHERE subject_id = $1").bind(subject).execute(connection).await?;
    Ok(())
}

/// The opponents and the matches of a player's that have changed after `since`.
pub(crate) async fn for_reader(connection: &mut Connection, player: Uuid, since: Time) -> Result<Vec<Uuid>> {
    let sql = "SELECT subject_id FROM changes WHERE reader_id = $1 AND at > $2";
    Ok(sqlx::query_scalar(sql).bind(player).bind(since).fetch_all(connection).await?)
}

/// When the names of each of `players` last changed, if they ever have.
pub(crate) async fn of_names(connection: &mut Connection, players: &[Uuid]) -> Result<HashMap<Uuid, Time>> {
    let sql = "SELECT subject_id, at FROM changes WHERE subject_id = ANY($1) AND reader_id = $2";
    Ok(HashMap::from_iter(sqlx::query_as(sql).bind(players).bind(ANYBODY).fetch_all(connection).await?))
}
