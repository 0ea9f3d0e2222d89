//! A match to and from its row.

use chrono::{DurationRound, TimeDelta};
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::Query;
use sqlx::types::Json;
use sqlx::{Postgres, Row};
use uuid::Uuid;

use super::stored_import::StoredImport;
use crate::domain::words::Named;
use crate::domain::{Match, Occupant, RollsNext};
use crate::matchplay::{Secret, State, Time};
use crate::rules::BySide;
use crate::store::Result;
use crate::store::codec::read_rolls_next;

/// What [`read_match`] needs, from `matches m` joined [`with_players`].
macro_rules! match_columns {
    () => {
        "m.id, m.version, m.state, m.secret, m.invite_code, m.public, m.rated, m.import, m.rematch_id, m.invited_id,
        m.white_id, white.name AS white_name, white.bot AS white_bot, white.vacation_until AS white_vacation_until,
        m.black_id, black.name AS black_name, black.bot AS black_bot, black.vacation_until AS black_vacation_until"
    };
}
macro_rules! with_players {
    () => {
        " LEFT JOIN players white ON white.id = m.white_id LEFT JOIN players black ON black.id = m.black_id "
    };
}
pub(super) use {match_columns, with_players};

const WHITE: [&str; 4] = ["white_id", "white_name", "white_bot", "white_vacation_until"];
const BLACK: [&str; 4] = ["black_id", "black_name", "black_bot", "black_vacation_until"];

/// An invited player who has not taken the seat is left nameless, for the caller to look up.
pub(super) fn read_match(row: &PgRow, state: State) -> Result<Match> {
    let secret = row.try_get::<Option<[u8; 32]>, _>("secret")?.map(Secret::new);
    let mut match_ = Match::new(row.try_get("id")?, state, secret);
    match_.occupants = BySide::new(read_occupant(row, WHITE)?, read_occupant(row, BLACK)?);
    match_.invited = row.try_get::<Option<Uuid>, _>("invited_id")?.map(|id| {
        let seated = match_.occupants[!match_.state.creator].clone();
        seated.unwrap_or(Occupant { id, name: None, bot: false, vacation_until: None })
    });
    match_.invite_code = row.try_get("invite_code")?;
    match_.public = row.try_get("public")?;
    match_.rated = row.try_get("rated")?;
    match_.import = row.try_get::<Option<Json<StoredImport>>, _>("import")?.map(|json| json.0.into());
    match_.rematch_id = row.try_get("rematch_id")?;
    match_.rolls_next = RollsNext::stored(read_rolls_next(row.try_get("state")?));
    Ok(match_)
}

fn read_occupant(row: &PgRow, [id, name, bot, vacation_until]: [&str; 4]) -> Result<Option<Occupant>> {
    let Some(id) = row.try_get(id)? else { return Ok(None) };
    let bot = row.try_get::<Option<bool>, _>(bot)?.unwrap_or_default();
    Ok(Some(Occupant { id, name: row.try_get(name)?, bot, vacation_until: row.try_get(vacation_until)? }))
}

/// The columns that follow from the state, which lists filter and sort by.
macro_rules! derived_columns {
    () => {
        "variant, status, created_at, ended_at, updated_at, version, updated_about"
    };
}
pub(super) use derived_columns;

/// A statement whose `$1` is the match's id, and whose `$2` to `$8` are its [`derived_columns`].
pub(super) fn with_derived<'a>(sql: &'static str, match_: &Match) -> Query<'a, Postgres, PgArguments> {
    let state = &match_.state;
    sqlx::query(sql)
        .bind(match_.id)
        .bind(state.settings.variant.name())
        .bind(state.status.name())
        .bind(state.created_at)
        .bind(state.is_over().then_some(state.updated_at))
        .bind(state.updated_at)
        .bind(state.version.cast_signed())
        .bind(updated_about(match_))
}

pub(super) fn updated_about(match_: &Match) -> Option<Time> {
    match_.public.then(|| coarse(match_.state.updated_at))
}

/// The value of `updated_about` for a time.
pub(in crate::store) fn coarse(time: Time) -> Time {
    time.duration_trunc(TimeDelta::minutes(10)).unwrap_or(time)
}
