//! The writes to `matches` other than a move's. Each that gives a `bool` is false if its guard does not hold.

use uuid::Uuid;

use super::offers::bind_offer;
use super::row::{derived_columns, with_derived};
use super::stored_import::write_import;
use crate::domain::{Commit, Match};
use crate::matchplay::Time;
use crate::rules::Side;
use crate::store::codec::write_live_snapshot;
use crate::store::{Connection, Result, ratings};

/// Adds a new match. If its id is taken, the error is a unique violation.
pub(in crate::store) async fn insert(connection: &mut Connection, commit: &Commit) -> Result<()> {
    let sql = concat!(
        "INSERT INTO matches (id, ",
        derived_columns!(),
        ", state, white_id, black_id, check_at, secret, invited_id, invite_code, public, rated, import,
            min_rating, max_rating, white_rating, black_rating, tournament_id, round, offer_length, offer_pace, offer_terms)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18::json,
            $19, $20, $21, $22, $23, $24, $25, $26, $27)"
    );
    let match_ = &commit.match_;
    let ratings = ratings::at_start(connection, match_).await?;
    let query = with_derived(sql, match_)
        .bind(write_live_snapshot(match_))
        .bind(match_.player_id(Side::White))
        .bind(match_.player_id(Side::Black))
        .bind(commit.next_timer)
        .bind(match_.secret_to_store())
        .bind(match_.invited.as_ref().map(|invited| invited.id))
        .bind(&match_.invite_code)
        .bind(match_.public)
        .bind(match_.rated)
        .bind(match_.import.as_ref().map(write_import))
        .bind(match_.rating_range.min)
        .bind(match_.rating_range.max)
        .bind(ratings.white)
        .bind(ratings.black)
        .bind(match_.fixture.map(|fixture| fixture.tournament_id))
        .bind(match_.fixture.map(|fixture| fixture.round.cast_signed()));
    bind_offer(query, Some(match_)).execute(connection).await?;
    Ok(())
}

/// Saves a match whose status has changed.
pub(in crate::store) async fn update(connection: &mut Connection, commit: &Commit) -> Result<bool> {
    let sql = "UPDATE matches SET variant = $2, status = $3, created_at = $4, ended_at = $5, updated_at = $6,
            version = $7, updated_about = $8, state = $9, white_id = $10, black_id = $11, check_at = $12,
            white_rating = coalesce(white_rating, $14), black_rating = coalesce(black_rating, $15),
            offer_length = NULL, offer_pace = NULL, offer_terms = NULL
        WHERE id = $1 AND version = $13";
    let match_ = &commit.match_;
    let ratings = ratings::at_start(connection, match_).await?;
    let query = with_derived(sql, match_)
        .bind(write_live_snapshot(match_))
        .bind(match_.player_id(Side::White))
        .bind(match_.player_id(Side::Black))
        .bind(commit.next_timer)
        .bind(commit.seen_version().cast_signed())
        .bind(ratings.white)
        .bind(ratings.black);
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

pub(in crate::store) async fn set_import(connection: &mut Connection, match_: &Match) -> Result<()> {
    let query = sqlx::query("UPDATE matches SET import = $2::json WHERE id = $1").bind(match_.id);
    query.bind(match_.import.as_ref().map(write_import)).execute(connection).await?;
    Ok(())
}
