//! Tournaments from their rows.

use std::collections::HashMap;

use sqlx::FromRow;
use uuid::Uuid;

use crate::domain::tournament::{Decided, Entrant, Pairing, Tournament, TournamentSettings};
use crate::domain::words::Named;
use crate::matchplay::{ClockSettings, Length, Terms, Time};
use crate::rules::{BySide, Variant};
use crate::store::rows::read_word;
use crate::store::{Connection, Error, Result};

/// Those of `ids` that exist, in that order. Unless they are locked, it needs one snapshot.
pub(crate) async fn load(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Tournament>> {
    let sql = "SELECT * FROM tournaments WHERE id = ANY($1)";
    let tournaments: Vec<TournamentRow> = sqlx::query_as(sql).bind(ids).fetch_all(&mut *connection).await?;
    let sql = "SELECT * FROM tournament_entrants WHERE tournament_id = ANY($1) ORDER BY place";
    let entrants: Vec<EntrantRow> = sqlx::query_as(sql).bind(ids).fetch_all(&mut *connection).await?;
    let sql = "SELECT * FROM tournament_pairings WHERE tournament_id = ANY($1) ORDER BY number";
    let pairings: Vec<PairingRow> = sqlx::query_as(sql).bind(ids).fetch_all(connection).await?;

    let mut found = HashMap::new();
    for row in tournaments {
        found.insert(row.id, row.read()?);
    }
    for row in entrants {
        let entrant = Entrant { player: row.player_id, name: row.name, presence: read_word(&row.presence)? };
        found.entry(row.tournament_id).and_modify(|tournament| tournament.entrants.push(entrant));
    }
    for row in pairings {
        let pairing = row.read()?;
        found.entry(row.tournament_id).and_modify(|tournament| tournament.pairings.push(pairing));
    }
    Ok(ids.iter().filter_map(|id| found.remove(id)).collect())
}

/// Keeps every other writer off a tournament until the transaction ends. Lock accounts before it, never after.
pub(crate) async fn lock(connection: &mut Connection, id: Uuid) -> Result<Option<Tournament>> {
    sqlx::query("SELECT FROM tournaments WHERE id = $1 FOR UPDATE").bind(id).execute(&mut *connection).await?;
    Ok(load(connection, &[id]).await?.pop())
}

/// `None` if there is no such tournament; one that exists may have no name.
pub(crate) async fn name(connection: &mut Connection, id: Uuid) -> Result<Option<Option<String>>> {
    Ok(sqlx::query_scalar("SELECT name FROM tournaments WHERE id = $1").bind(id).fetch_optional(connection).await?)
}

#[derive(FromRow)]
struct TournamentRow {
    id: Uuid,
    organiser_id: Uuid,
    name: Option<String>,
    description: Option<String>,
    format: String,
    #[sqlx(flatten)]
    terms: TermsRow,
    rated: bool,
    invite_code: Option<String>,
    max_players: Option<i32>,
    starts_at: Option<Time>,
    over_the_board: bool,
    rounds: Option<i32>,
    late_entry: bool,
    players_report: bool,
    ranks_leavers: bool,
    created_at: Time,
    status: String,
    started_at: Option<Time>,
    ended_at: Option<Time>,
}

impl TournamentRow {
    fn read(self) -> Result<Tournament> {
        let settings = TournamentSettings {
            format: read_word(&self.format)?,
            terms: self.terms.read()?,
            rated: self.rated,
            public: self.invite_code.is_none(),
            max_players: self.max_players.map(i32::cast_unsigned),
            starts_at: self.starts_at,
            over_the_board: self.over_the_board,
            rounds: self.rounds.map(i32::cast_unsigned),
            late_entry: self.late_entry,
            players_report: self.players_report,
        };
        Ok(Tournament {
            id: self.id,
            organiser: self.organiser_id,
            name: self.name,
            description: self.description,
            settings,
            invite_code: self.invite_code,
            created_at: self.created_at,
            status: read_word(&self.status)?,
            started_at: self.started_at,
            ended_at: self.ended_at,
            entrants: Vec::new(),
            pairings: Vec::new(),
            ranks_leavers: self.ranks_leavers,
        })
    }
}

#[derive(FromRow)]
struct TermsRow {
    variant: String,
    #[sqlx(try_from = "i32")]
    length: u32,
    use_cube: bool,
    layout: Option<String>,
    delay_seconds: Option<i32>,
    reserve_seconds: Option<i32>,
    vacations: Option<bool>,
}

impl TermsRow {
    fn read(&self) -> Result<Terms> {
        let variant: Variant = read_word(&self.variant)?;
        Ok(Terms {
            variant,
            length: Length::from_number(self.length),
            use_cube: self.use_cube,
            layout: optional_word(&self.layout)?.or(variant.unnamed_layout()),
            clock: self.read_clock()?,
        })
    }

    fn read_clock(&self) -> Result<Option<ClockSettings>> {
        match (self.delay_seconds, self.reserve_seconds, self.vacations) {
            (None, ..) => Ok(None),
            (Some(delay), Some(reserve), Some(vacations)) => Ok(Some(ClockSettings {
                delay_seconds: delay.cast_unsigned(),
                reserve_seconds: reserve.cast_unsigned(),
                vacations,
            })),
            _ => Err(Error::Unreadable("a tournament has only part of a clock".to_owned())),
        }
    }
}

#[derive(FromRow)]
struct EntrantRow {
    tournament_id: Uuid,
    player_id: Uuid,
    name: Option<String>,
    presence: String,
}

#[derive(FromRow)]
struct PairingRow {
    tournament_id: Uuid,
    #[sqlx(try_from = "i32")]
    round: u32,
    white_id: Option<Uuid>,
    black_id: Option<Uuid>,
    #[sqlx(try_from = "i32")]
    attempts: u32,
    match_id: Option<Uuid>,
    is_match_made: bool,
    is_annulled: bool,
    is_abandoned: bool,
    ready_since: Option<Time>,
    outcome: Option<String>,
    winner: Option<String>,
    white_score: Option<i32>,
    black_score: Option<i32>,
}

impl PairingRow {
    fn read(&self) -> Result<Pairing> {
        let winner = optional_word(&self.winner)?;
        let scores = self.white_score.zip(self.black_score);
        let score = scores.map(|(white, black)| BySide::new(white.cast_unsigned(), black.cast_unsigned()));
        Ok(Pairing {
            round: self.round,
            players: BySide::new(self.white_id, self.black_id),
            attempts: self.attempts,
            match_id: self.match_id,
            is_match_made: self.is_match_made,
            is_annulled: self.is_annulled,
            is_abandoned: self.is_abandoned,
            ready_since: self.ready_since,
            decided: optional_word(&self.outcome)?.map(|outcome| Decided { outcome, winner, score }),
        })
    }
}

fn optional_word<T: Named>(text: &Option<String>) -> Result<Option<T>> {
    text.as_deref().map(read_word).transpose()
}
