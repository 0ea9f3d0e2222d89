//! Tournaments to their rows. Only what has changed is written.

use sqlx::query_builder::Separated;
use sqlx::{Postgres, QueryBuilder};
use uuid::Uuid;

use crate::domain::tournament::{Decided, Entrant, Pairing, Tournament, TournamentSettings};
use crate::domain::words::Named;
use crate::matchplay::{ClockSettings, Length, MoneyRules, Terms};
use crate::store::{Connection, Result};

/// The values of a row, which are bound a group of columns at a time.
type Values<'a> = Separated<'a, Postgres, &'static str>;

/// Adds one that nobody has joined.
pub(crate) async fn insert(connection: &mut Connection, tournament: &Tournament) -> Result<()> {
    let mut sql = QueryBuilder::new(format!("INSERT INTO tournaments ({OWN}, {SETTINGS}, {TERMS}, {CLOCK}) "));
    sql.push_values([tournament], |mut row, tournament| {
        bind_own(&mut row, tournament);
        bind_settings(&mut row, tournament.settings);
        bind_terms(&mut row, tournament.settings.terms);
        bind_clock(&mut row, tournament.settings.terms.clock);
    });
    sql.build().execute(connection).await?;
    Ok(())
}

const OWN: &str = "id, organiser_id, name, invite_code, created_at, status";

fn bind_own(row: &mut Values, tournament: &Tournament) {
    row.push_bind(tournament.id);
    row.push_bind(tournament.organiser);
    row.push_bind(&tournament.name);
    row.push_bind(&tournament.invite_code);
    row.push_bind(tournament.created_at);
    row.push_bind(tournament.status.name());
}

const SETTINGS: &str = "format, rated, max_players, starts_at, over_the_board";

fn bind_settings(row: &mut Values, settings: TournamentSettings) {
    // A public tournament is one with no invite code.
    let TournamentSettings { format, rated, max_players, starts_at, over_the_board, public: _, terms: _ } = settings;
    row.push_bind(format.name());
    row.push_bind(rated);
    row.push_bind(max_players.map(u32::cast_signed));
    row.push_bind(starts_at);
    row.push_bind(over_the_board);
}

const TERMS: &str = "variant, length, use_cube, layout";

fn bind_terms(row: &mut Values, Terms { variant, length, use_cube, layout, clock: _ }: Terms) {
    row.push_bind(variant.name());
    row.push_bind(match length {
        Length::Match(points) => points.cast_signed(),
        Length::Money(MoneyRules {}) => 0,
    });
    row.push_bind(use_cube);
    row.push_bind(layout.map(Named::name));
}

const CLOCK: &str = "delay_seconds, reserve_seconds, vacations";

fn bind_clock(row: &mut Values, clock: Option<ClockSettings>) {
    row.push_bind(clock.map(|clock| clock.delay_seconds.cast_signed()));
    row.push_bind(clock.map(|clock| clock.reserve_seconds.cast_signed()));
    row.push_bind(clock.map(|clock| clock.vacations));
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
    let mut sql =
        QueryBuilder::new(format!("INSERT INTO tournament_pairings (tournament_id, number, {PAIRING}, {DECIDED}) "));
    sql.push_values(changed, |mut row, (number, pairing)| {
        row.push_bind(after.id).push_bind(number);
        bind_pairing(&mut row, *pairing);
        bind_decided(&mut row, pairing.decided);
    });
    sql.build().persistent(false).execute(connection).await?;
    Ok(())
}

const PAIRING: &str = "round, white_id, black_id, attempts, match_id, is_match_made";

fn bind_pairing(row: &mut Values, Pairing { round, players, attempts, match_id, is_match_made, decided: _ }: Pairing) {
    row.push_bind(round.cast_signed());
    row.push_bind(players.white);
    row.push_bind(players.black);
    row.push_bind(attempts.cast_signed());
    row.push_bind(match_id);
    row.push_bind(is_match_made);
}

const DECIDED: &str = "outcome, winner, white_score, black_score";

fn bind_decided(row: &mut Values, decided: Option<Decided>) {
    let score = decided.and_then(|decided| decided.score);
    row.push_bind(decided.map(|decided| decided.outcome.name()));
    row.push_bind(decided.and_then(|decided| decided.winner).map(Named::name));
    row.push_bind(score.map(|score| score.white.cast_signed()));
    row.push_bind(score.map(|score| score.black.cast_signed()));
}
