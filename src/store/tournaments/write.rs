//! Tournaments to their rows. Only what has changed is written.

use sqlx::QueryBuilder;
use uuid::Uuid;

use crate::domain::tournament::{Entrant, Tournament};
use crate::domain::words::Named;
use crate::store::{Connection, Result};

/// Adds one that nobody has joined.
pub(crate) async fn insert(connection: &mut Connection, tournament: &Tournament) -> Result<()> {
    let sql =
        "INSERT INTO tournaments (id, organiser_id, name, format, variant, length, use_cube, layout, delay_seconds,
            reserve_seconds, vacations, rated, invite_code, max_players, starts_at, over_the_board, created_at, status)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18)";
    let (terms, settings) = (&tournament.terms, &tournament.terms.settings);
    sqlx::query(sql)
        .bind(tournament.id)
        .bind(tournament.organiser)
        .bind(&tournament.name)
        .bind(terms.format.name())
        .bind(settings.variant.name())
        .bind(settings.length.cast_signed())
        .bind(settings.use_cube)
        .bind(settings.layout.map(Named::name))
        .bind(settings.clock.map(|clock| clock.delay_seconds.cast_signed()))
        .bind(settings.clock.map(|clock| clock.reserve_seconds.cast_signed()))
        .bind(settings.clock.map(|clock| clock.vacations))
        .bind(terms.rated)
        .bind(&tournament.invite_code)
        .bind(terms.max_players.map(u32::cast_signed))
        .bind(terms.starts_at)
        .bind(terms.over_the_board)
        .bind(tournament.created_at)
        .bind(tournament.status.name())
        .execute(connection)
        .await?;
    Ok(())
}

/// `before` is the tournament as it was locked.
pub(crate) async fn save(connection: &mut Connection, before: &Tournament, after: &Tournament) -> Result<()> {
    if before.status != after.status {
        let sql =
            "UPDATE tournaments SET status = $2, started_at = $3, ended_at = $4, matches_play_on = $5 WHERE id = $1";
        let query = sqlx::query(sql).bind(after.id).bind(after.status.name()).bind(after.started_at);
        query.bind(after.ended_at).bind(after.matches_play_on).execute(&mut *connection).await?;
    }
    save_entrants(connection, before, after).await?;
    save_pairings(connection, before, after).await
}

/// The rows that are not as they were, with their places from 1.
fn changed<'a, T: PartialEq>(before: &[T], after: &'a [T]) -> Vec<(i32, &'a T)> {
    (1..).zip(after).filter(|&(place, row)| before.get(place as usize - 1) != Some(row)).collect()
}

async fn save_entrants(connection: &mut Connection, before: &Tournament, after: &Tournament) -> Result<()> {
    let rows = |tournament: &Tournament| -> Vec<(Entrant, bool)> {
        tournament.entrants.iter().copied().zip(tournament.keeps_busy()).collect()
    };
    let (old, new) = (rows(before), rows(after));
    if old == new {
        return Ok(());
    }
    let kept: Vec<Uuid> = after.entrants.iter().map(|entrant| entrant.player).collect();
    let sql = "DELETE FROM tournament_entrants WHERE tournament_id = $1 AND player_id <> ALL($2)";
    sqlx::query(sql).bind(after.id).bind(kept).execute(&mut *connection).await?;
    let changed = changed(&old, &new);
    if changed.is_empty() {
        return Ok(());
    }
    let mut sql =
        QueryBuilder::new("INSERT INTO tournament_entrants (tournament_id, player_id, place, presence, is_live) ");
    sql.push_values(changed, |mut row, (place, (entrant, is_live))| {
        row.push_bind(after.id)
            .push_bind(entrant.player)
            .push_bind(place)
            .push_bind(entrant.presence.name())
            .push_bind(is_live);
    });
    sql.push(
        " ON CONFLICT (tournament_id, player_id)
        DO UPDATE SET place = excluded.place, presence = excluded.presence, is_live = excluded.is_live",
    );
    sql.build().persistent(false).execute(connection).await?;
    Ok(())
}

async fn save_pairings(connection: &mut Connection, before: &Tournament, after: &Tournament) -> Result<()> {
    let changed = changed(&before.pairings, &after.pairings);
    if changed.is_empty() {
        return Ok(());
    }
    let numbers: Vec<i32> = changed.iter().map(|&(number, _)| number).collect();
    let sql = "DELETE FROM tournament_pairings WHERE tournament_id = $1 AND number = ANY($2)";
    sqlx::query(sql).bind(after.id).bind(numbers).execute(&mut *connection).await?;
    let mut sql = QueryBuilder::new(
        "INSERT INTO tournament_pairings (tournament_id, number, round, white_id, black_id, attempts, match_id,
            is_match_made, outcome, winner, white_score, black_score) ",
    );
    sql.push_values(changed, |mut row, (number, pairing)| {
        let (decided, score) = (pairing.decided, pairing.decided.and_then(|decided| decided.score));
        row.push_bind(after.id).push_bind(number).push_bind(pairing.round.cast_signed());
        row.push_bind(pairing.players.white).push_bind(pairing.players.black);
        row.push_bind(pairing.attempts.cast_signed()).push_bind(pairing.match_id).push_bind(pairing.is_match_made);
        row.push_bind(decided.map(|decided| decided.outcome.name()));
        row.push_bind(decided.and_then(|decided| decided.winner).map(Named::name));
        row.push_bind(score.map(|score| score.white.cast_signed()))
            .push_bind(score.map(|score| score.black.cast_signed()));
    });
    sql.build().persistent(false).execute(connection).await?;
    Ok(())
}
