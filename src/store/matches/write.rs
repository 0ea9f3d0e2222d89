//! The writes to `matches` other than a move's. Each that gives a `bool` is false if its guard does not hold.

use sqlx::types::Json;
use uuid::Uuid;

use super::row::{StoredImport, derived_columns, with_derived};
use crate::domain::Commit;
use crate::matchplay::Time;
use crate::rules::Side;
use crate::store::codec::write_live_snapshot;
use crate::store::{Connection, Result, analyses};

/// Adds a new match. If its id is taken, the error is a unique violation.
pub(in crate::store) async fn insert(connection: &mut Connection, commit: &Commit) -> Result<()> {
    let sql = concat!(
        "INSERT INTO matches (id, ",
        derived_columns!(),
        ", state, white_id, black_id, check_at, secret, invited_id, invite_code, public, rated, import)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18::json)"
    );
    let match_ = &commit.match_;
    let import = match_.import.as_ref().map(|import| Json(StoredImport::from(import)).encode_to_string());
    with_derived(sql, match_)
        .bind(write_live_snapshot(match_))
        .bind(match_.player_id(Side::White))
        .bind(match_.player_id(Side::Black))
        .bind(commit.next_timer)
        .bind(match_.secret_to_store())
        .bind(match_.invited.as_ref().map(|invited| invited.id))
        .bind(&match_.invite_code)
        .bind(match_.public)
        .bind(match_.rated)
        .bind(import.transpose().expect("an import is plain values"))
        .execute(connection)
        .await?;
    Ok(())
}

/// Saves a match whose status has changed.
pub(in crate::store) async fn update(connection: &mut Connection, commit: &Commit) -> Result<bool> {
    let sql = "UPDATE matches SET variant = $2, status = $3, created_at = $4, ended_at = $5, updated_at = $6,
            version = $7, updated_about = $8, state = $9, white_id = $10, black_id = $11, check_at = $12
        WHERE id = $1 AND version = $13";
    let match_ = &commit.match_;
    let query = with_derived(sql, match_)
        .bind(write_live_snapshot(match_))
        .bind(match_.player_id(Side::White))
        .bind(match_.player_id(Side::Black))
        .bind(commit.next_timer)
        .bind(commit.seen_version().cast_signed());
    Ok(query.execute(connection).await?.rows_affected() == 1)
}

/// Moves the timer on from `from`.
pub(in crate::store) async fn push_check(connection: &mut Connection, commit: &Commit, from: Time) -> Result<bool> {
    let sql = "UPDATE matches SET check_at = $4 WHERE id = $1 AND version = $2 AND check_at = $3";
    let query = sqlx::query(sql).bind(commit.match_.id).bind(commit.seen_version().cast_signed());
    Ok(query.bind(from).bind(commit.next_timer).execute(connection).await?.rows_affected() == 1)
}

pub(in crate::store) async fn count_key_without_events(connection: &mut Connection, commit: &Commit) -> Result<bool> {
    let sql = "UPDATE matches SET keys_without_events = keys_without_events + 1 WHERE id = $1 AND version = $2";
    let query = sqlx::query(sql).bind(commit.match_.id).bind(commit.seen_version().cast_signed());
    Ok(query.execute(connection).await?.rows_affected() == 1)
}

pub(in crate::store) async fn link_rematch(connection: &mut Connection, id: Uuid, rematch_id: Uuid) -> Result<()> {
    let sql = "UPDATE matches SET rematch_id = $2 WHERE id = $1";
    sqlx::query(sql).bind(id).bind(rematch_id).execute(connection).await?;
    Ok(())
}

/// Removes one of a player's imports, however damaged, and gives the number of its events. Played matches are kept
/// for good. It needs a transaction.
pub(crate) async fn delete_import(connection: &mut Connection, importer: Uuid, id: Uuid) -> Result<Option<i32>> {
    let sql = "DELETE FROM seats WHERE match_id = $1 AND player_id = $2 AND imported";
    if sqlx::query(sql).bind(id).bind(importer).execute(&mut *connection).await?.rows_affected() == 0 {
        return Ok(None);
    }
    let sql = "DELETE FROM matches WHERE id = $1 RETURNING version";
    let events = sqlx::query_scalar(sql).bind(id).fetch_optional(&mut *connection).await?;
    for sql in [
        "DELETE FROM events WHERE match_id = $1",
        "DELETE FROM folds WHERE match_id = $1",
        "DELETE FROM checkpoints WHERE match_id = $1",
    ] {
        sqlx::query(sql).bind(id).execute(&mut *connection).await?;
    }
    analyses::delete(connection, id).await?;
    Ok(Some(events.unwrap_or(0)))
}
