//! Current ratings, and the ledger of changes from which they follow.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::columns::Columns;
use super::rows::from_columns;
use super::sanctions::SUSPENDED_IDS;
use super::{Connection, Result};
use crate::domain::rating::{self, Leader, Rating, RatingChange};
use crate::domain::words::Named;
use crate::domain::{Match, Settlement};
use crate::matchplay::Time;
use crate::rules::{BySide, Variant};

from_columns!(Rating { player_id, variant, rating, matches, voided });
from_columns!(RatingChange { match_id, player_id, variant, at, rating, change, number, is_reversal, against_newcomer });
from_columns!(Leader { player_id, name, display_name, rating, matches });

/// Moves rating points from a finished match's loser to its winner.
pub(super) async fn settle(connection: &mut Connection, match_: &Match, settlement: Settlement) -> Result<()> {
    let Settlement { winner, loser } = settlement;
    let variant = match_.state.variant().name();
    // The upsert locks both rows, in player order so that two matches ending together cannot deadlock.
    let sql = "INSERT INTO ratings (player_id, variant, rating, matches) VALUES ($1, $3, $4, 1), ($2, $3, $4, 1)
        ON CONFLICT (player_id, variant) DO UPDATE SET matches = ratings.matches + 1
        RETURNING player_id, variant, rating, matches, voided";
    let query = sqlx::query_as(sql).bind(winner.min(loser)).bind(winner.max(loser)).bind(variant).bind(rating::START);
    let mut both: Vec<Rating> = query.fetch_all(&mut *connection).await?;
    both.sort_by_key(|row| row.player_id == loser);
    let (match_id, at) = (match_.id, match_.state.updated_at);
    let is_winner_new = is_newcomer_to(connection, &both[0], loser, at).await?;
    let is_loser_new = is_newcomer_to(connection, &both[1], winner, at).await?;
    let mut stake = rating::stake(both[0].rating, both[1].rating, match_.state.settings.terms.length.number());
    if is_loser_new {
        stake = rating::paid_by_newcomer(stake, won_from_newcomers(connection, &both[0]).await?);
    }
    // Unlike `-stake`, this gives no negative zero.
    for (before, (change, against_newcomer)) in
        both.into_iter().zip([(stake, is_loser_new), (0.0 - stake, is_winner_new)])
    {
        let after = Rating { rating: before.rating + change, ..before };
        enter(connection, &after, Cause { match_id, at, change, is_reversal: false, against_newcomer }).await?;
    }
    Ok(())
}

/// `row` counts the match that is being settled.
async fn is_newcomer_to(connection: &mut Connection, row: &Rating, opponent: Uuid, now: Time) -> Result<bool> {
    if row.matches <= rating::MATCHES_OF_A_NEWCOMER {
        return Ok(true);
    }
    let sql = "SELECT m.id FROM seats s JOIN matches m ON m.id = s.match_id
        WHERE s.public AND s.player_id = $1 AND s.status = 'finished' AND s.variant = $2 AND s.rated
            AND s.won IS NOT NULL AND s.opponent_id <> $3 AND s.ended_at <= $4 AND NOT m.is_walkover LIMIT $5";
    let query =
        sqlx::query(sql).bind(row.player_id).bind(&row.variant).bind(opponent).bind(now - rating::MATCHES_COUNT_AFTER);
    let with_others = query.bind(i64::from(rating::MATCHES_OF_A_NEWCOMER)).fetch_all(connection).await?;
    Ok(with_others.len() < rating::MATCHES_OF_A_NEWCOMER as usize)
}

/// Less what was lost to them.
async fn won_from_newcomers(connection: &mut Connection, row: &Rating) -> Result<f64> {
    let sql = "SELECT coalesce(sum(change), 0) FROM rating_changes
        WHERE player_id = $1 AND variant = $2 AND against_newcomer";
    Ok(sqlx::query_scalar(sql).bind(row.player_id).bind(&row.variant).fetch_one(connection).await?)
}

/// Gives back what a match did to each player who still has a rating. It does nothing for one that moved none.
pub(super) async fn reverse(connection: &mut Connection, match_id: Uuid, at: Time) -> Result<()> {
    let mut entries = changes_by(connection, &[match_id]).await?;
    entries.sort_by_key(|entry| entry.player_id);
    for RatingChange { player_id, variant, change, against_newcomer, .. } in entries {
        let sql = "UPDATE ratings SET rating = rating - $3, matches = matches - 1, voided = voided + 1
            WHERE player_id = $1 AND variant = $2 RETURNING player_id, variant, rating, matches, voided";
        let query = sqlx::query_as(sql).bind(player_id).bind(variant).bind(change);
        if let Some(after) = query.fetch_optional(&mut *connection).await? {
            let cause = Cause { match_id, at, change: 0.0 - change, is_reversal: true, against_newcomer };
            enter(connection, &after, cause).await?;
        }
    }
    Ok(())
}

/// What led to a rating.
struct Cause {
    match_id: Uuid,
    at: Time,
    change: f64,
    is_reversal: bool,
    against_newcomer: bool,
}

/// Saves a rating with its entry in the ledger.
async fn enter(connection: &mut Connection, after: &Rating, cause: Cause) -> Result<()> {
    save(connection, after).await?;
    let columns = Columns::default()
        .set("match_id", cause.match_id)
        .set("at", cause.at)
        .set("change", cause.change)
        .set("is_reversal", cause.is_reversal)
        .set("against_newcomer", cause.against_newcomer)
        .set("player_id", after.player_id)
        .set("variant", &after.variant)
        .set("rating", after.rating)
        .set("number", after.matches + 2 * after.voided);
    columns.insert_into("rating_changes").build().execute(connection).await?;
    Ok(())
}

async fn save(connection: &mut Connection, row: &Rating) -> Result<()> {
    let sql = "INSERT INTO ratings (player_id, variant, rating, matches, voided) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (player_id, variant) DO UPDATE SET rating = $3, matches = $4, voided = $5";
    let query = sqlx::query(sql).bind(row.player_id).bind(&row.variant).bind(row.rating);
    query.bind(row.matches).bind(row.voided).execute(connection).await?;
    Ok(())
}

pub(crate) async fn of_players(connection: &mut Connection, players: &[Uuid]) -> Result<Vec<Rating>> {
    if players.is_empty() {
        return Ok(Vec::new());
    }
    let sql =
        "SELECT player_id, variant, rating, matches, voided FROM ratings WHERE player_id = ANY($1) ORDER BY variant";
    Ok(sqlx::query_as(sql).bind(players).fetch_all(connection).await?)
}

/// The rating of each person in a match, as it is now.
pub(super) async fn of_people_in(connection: &mut Connection, match_: &Match) -> Result<BySide<Option<f64>>> {
    let people = BySide::from_fn(|side| match_.person_id(side));
    let ratings = of_players(connection, &Vec::from_iter(people.white.into_iter().chain(people.black))).await?;
    Ok(BySide::from_fn(|side| Some(rating::among(&ratings, people[side]?, match_.state.variant()))))
}

/// Its place on the leaderboard.
pub(crate) async fn rank(connection: &mut Connection, row: &Rating) -> Result<u32> {
    let sql = AssertSqlSafe(format!(
        "SELECT count(*) + 1 FROM ratings
        WHERE variant = $1 AND (rating, player_id) > ($2, $3) AND player_id NOT IN {SUSPENDED_IDS}"
    ));
    let query = sqlx::query_scalar::<_, i64>(sql).bind(&row.variant).bind(row.rating).bind(row.player_id);
    Ok(query.fetch_one(connection).await? as u32)
}

pub(crate) async fn changes_by(connection: &mut Connection, matches: &[Uuid]) -> Result<Vec<RatingChange>> {
    if matches.is_empty() {
        return Ok(Vec::new());
    }
    let sql = "SELECT match_id, player_id, variant, at, rating, change, number, is_reversal, against_newcomer
        FROM rating_changes WHERE match_id = ANY($1) AND NOT is_reversal";
    Ok(sqlx::query_as(sql).bind(matches).fetch_all(connection).await?)
}

/// Newest first, from before the change numbered `before`.
pub(crate) async fn history(
    connection: &mut Connection,
    player: Uuid,
    variant: Variant,
    before: i32,
    limit: usize,
) -> Result<Vec<RatingChange>> {
    let sql = "SELECT match_id, player_id, variant, at, rating, change, number, is_reversal, against_newcomer
        FROM rating_changes WHERE player_id = $1 AND variant = $2 AND number < $3 ORDER BY number DESC LIMIT $4";
    let query = sqlx::query_as(sql).bind(player).bind(variant.name()).bind(before).bind(limit as i64);
    Ok(query.fetch_all(connection).await?)
}

/// Highest first, from below the given rating and player.
pub(crate) async fn leaders(
    connection: &mut Connection,
    variant: Variant,
    below: (f64, Uuid),
    limit: usize,
) -> Result<Vec<Leader>> {
    let sql = "SELECT r.player_id, p.name, p.display_name, r.rating, r.matches
        FROM ratings r JOIN players p ON p.id = r.player_id
        WHERE r.variant = $1 AND (r.rating, r.player_id) < ($2, $3) AND p.name IS NOT NULL
            AND (p.suspended_until > now()) IS NOT TRUE
        ORDER BY r.rating DESC, r.player_id DESC LIMIT $4";
    let query = sqlx::query_as(sql).bind(variant.name()).bind(below.0).bind(below.1).bind(limit as i64);
    Ok(query.fetch_all(connection).await?)
}

pub(crate) async fn erase(connection: &mut Connection, player: Uuid) -> Result<()> {
    for sql in ["DELETE FROM ratings WHERE player_id = $1", "DELETE FROM rating_changes WHERE player_id = $1"] {
        sqlx::query(sql).bind(player).execute(&mut *connection).await?;
    }
    Ok(())
}

/// Everyone who has a rating, or should have.
pub(crate) async fn rated_players(connection: &mut Connection) -> Result<Vec<Uuid>> {
    let mut players: Vec<Uuid> = Vec::new();
    for sql in ["SELECT DISTINCT player_id FROM ratings", "SELECT DISTINCT player_id FROM rating_changes"] {
        players.extend(sqlx::query_scalar::<_, Uuid>(sql).fetch_all(&mut *connection).await?);
    }
    players.sort_unstable();
    players.dedup();
    Ok(players)
}

/// Whether a player's ratings are those of the ledger. With `repair`, they are afterwards.
pub(crate) async fn check(connection: &mut Connection, player: Uuid, repair: bool) -> Result<bool> {
    let sql = "SELECT player_id, variant, rating, matches, voided FROM ratings
        WHERE player_id = $1 ORDER BY variant FOR UPDATE";
    let stored: Vec<Rating> = sqlx::query_as(sql).bind(player).fetch_all(&mut *connection).await?;
    let expected = from_ledger(connection, player).await?;
    if repair && stored != expected {
        sqlx::query("DELETE FROM ratings WHERE player_id = $1").bind(player).execute(&mut *connection).await?;
        for row in &expected {
            save(connection, row).await?;
        }
    }
    Ok(stored == expected)
}

async fn from_ledger(connection: &mut Connection, player: Uuid) -> Result<Vec<Rating>> {
    let sql =
        "SELECT DISTINCT ON (variant) player_id, variant, rating, number AS matches, 0 AS voided FROM rating_changes
        WHERE player_id = $1 ORDER BY variant, number DESC";
    let mut latest: Vec<Rating> = sqlx::query_as(sql).bind(player).fetch_all(&mut *connection).await?;
    let sql = "SELECT variant FROM rating_changes WHERE player_id = $1 AND is_reversal";
    let reversals: Vec<String> = sqlx::query_scalar(sql).bind(player).fetch_all(connection).await?;
    for row in &mut latest {
        row.voided = reversals.iter().filter(|&variant| *variant == row.variant).count() as i32;
        row.matches -= 2 * row.voided;
    }
    Ok(latest)
}
