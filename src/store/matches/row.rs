//! A match to and from its row.

use chrono::{DurationRound, TimeDelta};
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::Query;
use sqlx::types::Json;
use sqlx::{Postgres, Row};
use uuid::Uuid;

use super::stored_import::StoredImport;
use crate::domain::lobby::RatingRange;

use crate::domain::tournament::Fixture;
use crate::domain::words::Named;
use crate::domain::{Chat, Match, Occupant, RollsNext};
use crate::matchplay::{Secret, State, Time};
use crate::rules::BySide;
use crate::store::Result;
use crate::store::codec::read_rolls_next;
use crate::store::rows::count;

/// What [`read_match`] needs, from `matches m` joined [`with_players`].
macro_rules! match_columns {
    () => {
        "m.id, m.version, m.state, m.secret, m.invite_code, m.public, m.rated, m.import, m.rematch_id, m.invited_id,
        m.min_rating, m.max_rating, m.white_rating, m.black_rating, m.last_message, m.white_unread, m.black_unread,
        m.tournament_id, m.round,
        m.white_id, white.name AS white_name, white.display_name AS white_display_name, white.bot AS white_bot,
        white.vacation_until AS white_vacation_until, white.suspended_until AS white_suspended_until,
        m.black_id, black.name AS black_name, black.display_name AS black_display_name, black.bot AS black_bot,
        black.vacation_until AS black_vacation_until, black.suspended_until AS black_suspended_until"
    };
}
macro_rules! with_players {
    () => {
        " LEFT JOIN players white ON white.id = m.white_id LEFT JOIN players black ON black.id = m.black_id "
    };
}
pub(super) use {match_columns, with_players};

const WHITE: [&str; 6] =
    ["white_id", "white_name", "white_display_name", "white_bot", "white_vacation_until", "white_suspended_until"];
const BLACK: [&str; 6] =
    ["black_id", "black_name", "black_display_name", "black_bot", "black_vacation_until", "black_suspended_until"];

/// An invited player who has not taken the seat is left nameless, for the caller to look up.
pub(super) fn read_match(row: &PgRow, state: State) -> Result<Match> {
    let secret = row.try_get::<Option<[u8; 32]>, _>("secret")?.map(Secret::new);
    let mut match_ = Match::new(row.try_get("id")?, state, secret);
    match_.occupants = BySide::new(read_occupant(row, WHITE)?, read_occupant(row, BLACK)?);
    match_.invited = row.try_get::<Option<Uuid>, _>("invited_id")?.map(|id| {
        let seated = match_.occupants[!match_.state.creator].clone();
        seated.unwrap_or(Occupant::unnamed(id))
    });
    match_.invite_code = row.try_get("invite_code")?;
    match_.public = row.try_get("public")?;
    match_.rated = row.try_get("rated")?;
    match_.import = row.try_get::<Option<Json<StoredImport>>, _>("import")?.map(|json| json.0.into());
    match_.rematch_id = row.try_get("rematch_id")?;
    match_.rolls_next = RollsNext::stored(read_rolls_next(row.try_get("state")?));
    match_.rating_range = RatingRange { min: row.try_get("min_rating")?, max: row.try_get("max_rating")? };
    match_.start_ratings = BySide::new(row.try_get("white_rating")?, row.try_get("black_rating")?);
    match_.chat = read_chat(row)?;
    if let Some(tournament_id) = row.try_get("tournament_id")? {
        match_.fixture = Some(Fixture { tournament_id, round: count(row, "round")? });
    }
    Ok(match_)
}

fn read_chat(row: &PgRow) -> Result<Chat> {
    let count = |column| row.try_get::<i16, _>(column).map(|count| u32::from(count.cast_unsigned()));
    Ok(Chat {
        last_number: count("last_message")?,
        unread: BySide::new(count("white_unread")?, count("black_unread")?),
    })
}

fn read_occupant(
    row: &PgRow,
    [id, name, display_name, bot, vacation_until, suspended_until]: [&str; 6],
) -> Result<Option<Occupant>> {
    let Some(id) = row.try_get(id)? else { return Ok(None) };
    let bot = row.try_get::<Option<bool>, _>(bot)?.unwrap_or_default();
    Ok(Some(Occupant {
        id,
        name: row.try_get(name)?,
        display_name: row.try_get(display_name)?,
        bot,
        vacation_until: row.try_get(vacation_until)?,
        suspended_until: row.try_get(suspended_until)?,
    }))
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
