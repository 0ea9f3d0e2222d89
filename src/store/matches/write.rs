//! The writes to `matches` other than a move's. Each that gives a `bool` is false if its guard does not hold.

use uuid::Uuid;

use super::offers::set_offer;
use super::row::derived_columns;
use super::stored_import::write_import;
use crate::domain::{Commit, Match};
use crate::matchplay::{Status, Time};
use crate::rules::Side;
use crate::store::codec::write_live_snapshot;
use crate::store::columns::Columns;
use crate::store::{Connection, Result, ratings};

/// Adds a new match. If its id is taken, the error is a unique violation.
pub(in crate::store) async fn insert(connection: &mut Connection, commit: &Commit) -> Result<()> {
    let match_ = &commit.match_;
    let columns = changing_columns(connection, commit).await?;
    let columns = columns
        .set("id", match_.id)
        .set("secret", match_.secret_to_store())
        .set("invited_id", match_.invited.as_ref().map(|invited| invited.id))
        .set("invite_code", &match_.invite_code)
        .set("public", match_.public)
        .set("rated", match_.rated)
        .set_json("import", match_.import.as_ref().map(write_import))
        .set("min_rating", match_.rating_range.min)
        .set("max_rating", match_.rating_range.max)
        .set("tournament_id", match_.fixture.map(|fixture| fixture.tournament_id))
        .set("round", match_.fixture.map(|fixture| fixture.round.cast_signed()));
    columns.insert_into("matches").build().execute(connection).await?;
    Ok(())
}

/// Saves a match whose status has changed.
pub(in crate::store) async fn update(connection: &mut Connection, commit: &Commit) -> Result<bool> {
    let mut sql = changing_columns(connection, commit).await?.update("matches");
    sql.push(" WHERE id = ").push_bind(commit.match_.id);
    sql.push(" AND version = ").push_bind(commit.seen_version().cast_signed());
    Ok(sql.build().execute(connection).await?.rows_affected() == 1)
}

/// What is written with each new status. Ratings are noted as the match starts, and then kept.
async fn changing_columns(connection: &mut Connection, commit: &Commit) -> Result<Columns> {
    let match_ = &commit.match_;
    let columns = set_offer(derived_columns(match_), match_)
        .set("state", write_live_snapshot(match_))
        .set("white_id", match_.player_id(Side::White))
        .set("black_id", match_.player_id(Side::Black))
        .set("is_walkover", match_.is_walkover)
        .set("replaced_by", match_.replaced_by)
        .set("check_at", commit.next_timer);
    if match_.state.status != Status::Playing {
        return Ok(columns);
    }
    let ratings = ratings::of_people_in(connection, match_).await?;
    Ok(columns.set("white_rating", ratings.white).set("black_rating", ratings.black))
}

/// Locks the match until the transaction ends, if it is still as the commit saw it.
pub(in crate::store) async fn lock_as_seen(connection: &mut Connection, commit: &Commit) -> Result<bool> {
    let sql = "SELECT FROM matches WHERE id = $1 AND version = $2 FOR NO KEY UPDATE";
    let query = sqlx::query(sql).bind(commit.match_.id).bind(commit.seen_version().cast_signed());
    Ok(query.fetch_optional(connection).await?.is_some())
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

pub(in crate::store) async fn set_import(connection: &mut Connection, match_: &Match) -> Result<()> {
    let query = sqlx::query("UPDATE matches SET import = $2::json WHERE id = $1").bind(match_.id);
    query.bind(match_.import.as_ref().map(write_import)).execute(connection).await?;
    Ok(())
}
