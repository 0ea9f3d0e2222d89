//! Tournaments from their rows.

use std::collections::HashMap;

use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;

use crate::domain::tournament::{Decided, Entrant, Pairing, Terms, Tournament};
use crate::domain::words::Named;
use crate::matchplay::{ClockSettings, Settings};
use crate::rules::BySide;
use crate::store::rows::{count, word};
use crate::store::{Connection, Result};

/// Those of `ids` that exist, in that order. Unless they are locked, it needs one snapshot.
pub(crate) async fn load(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Tournament>> {
    let rows =
        sqlx::query("SELECT * FROM tournaments WHERE id = ANY($1)").bind(ids).fetch_all(&mut *connection).await?;
    let mut found = HashMap::new();
    for row in &rows {
        found.insert(row.try_get::<Uuid, _>("id")?, read_tournament(row)?);
    }
    let sql = "SELECT * FROM tournament_entrants WHERE tournament_id = ANY($1) ORDER BY place";
    for row in sqlx::query(sql).bind(ids).fetch_all(&mut *connection).await? {
        let entrant = Entrant { player: row.try_get("player_id")?, presence: word(&row, "presence")? };
        found.entry(row.try_get("tournament_id")?).and_modify(|tournament| tournament.entrants.push(entrant));
    }
    let sql = "SELECT * FROM tournament_pairings WHERE tournament_id = ANY($1) ORDER BY number";
    for row in sqlx::query(sql).bind(ids).fetch_all(connection).await? {
        let pairing = read_pairing(&row)?;
        found.entry(row.try_get("tournament_id")?).and_modify(|tournament| tournament.pairings.push(pairing));
    }
    Ok(ids.iter().filter_map(|id| found.remove(id)).collect())
}

/// Keeps every other writer off a tournament until the transaction ends. Lock accounts before it, never after.
pub(crate) async fn lock(connection: &mut Connection, id: Uuid) -> Result<Option<Tournament>> {
    sqlx::query("SELECT FROM tournaments WHERE id = $1 FOR UPDATE").bind(id).execute(&mut *connection).await?;
    Ok(load(connection, &[id]).await?.pop())
}

fn optional_word<T: Named>(row: &PgRow, column: &str) -> sqlx::Result<Option<T>> {
    row.try_get::<Option<&str>, _>(column)?.map(|_| word(row, column)).transpose()
}

fn optional_count(row: &PgRow, column: &str) -> sqlx::Result<Option<u32>> {
    Ok(row.try_get::<Option<i32>, _>(column)?.map(i32::cast_unsigned))
}

fn read_tournament(row: &PgRow) -> sqlx::Result<Tournament> {
    let invite_code: Option<String> = row.try_get("invite_code")?;
    let terms = Terms {
        format: word(row, "format")?,
        settings: read_settings(row)?,
        rated: row.try_get("rated")?,
        public: invite_code.is_none(),
        max_players: optional_count(row, "max_players")?,
        starts_at: row.try_get("starts_at")?,
        over_the_board: row.try_get("over_the_board")?,
    };
    Ok(Tournament {
        id: row.try_get("id")?,
        organiser: row.try_get("organiser_id")?,
        name: row.try_get("name")?,
        terms,
        invite_code,
        created_at: row.try_get("created_at")?,
        status: word(row, "status")?,
        started_at: row.try_get("started_at")?,
        ended_at: row.try_get("ended_at")?,
        matches_play_on: row.try_get("matches_play_on")?,
        entrants: Vec::new(),
        pairings: Vec::new(),
    })
}

fn read_settings(row: &PgRow) -> sqlx::Result<Settings> {
    let clock = |delay_seconds| -> sqlx::Result<ClockSettings> {
        let (reserve_seconds, vacations) = (count(row, "reserve_seconds")?, row.try_get("vacations")?);
        Ok(ClockSettings { delay_seconds, reserve_seconds, vacations })
    };
    Ok(Settings {
        length: count(row, "length")?,
        use_cube: row.try_get("use_cube")?,
        layout: optional_word(row, "layout")?,
        clock: optional_count(row, "delay_seconds")?.map(clock).transpose()?,
        ..Settings::new(word(row, "variant")?)
    })
}

fn read_pairing(row: &PgRow) -> sqlx::Result<Pairing> {
    let score = optional_count(row, "white_score")?.zip(optional_count(row, "black_score")?);
    let (winner, score) = (optional_word(row, "winner")?, score.map(|(white, black)| BySide::new(white, black)));
    Ok(Pairing {
        round: count(row, "round")?,
        players: BySide::new(row.try_get("white_id")?, row.try_get("black_id")?),
        attempts: count(row, "attempts")?,
        match_id: row.try_get("match_id")?,
        is_match_made: row.try_get("is_match_made")?,
        decided: optional_word(row, "outcome")?.map(|outcome| Decided { outcome, winner, score }),
    })
}
