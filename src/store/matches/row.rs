//! A match to and from its row.

use chrono::{DurationRound, TimeDelta};
use sqlx::FromRow;
use uuid::Uuid;

use super::stored_import::read_import;
use crate::domain::lobby::RatingRange;
use crate::domain::tournament::Fixture;
use crate::domain::words::Named;
use crate::domain::{Chat, Match, Occupant, RollsNext};
use crate::matchplay::{Secret, State, Time};
use crate::rules::BySide;
use crate::store::codec::read_rolls_next;
use crate::store::columns::Columns;
use crate::store::{Error, Result};

/// What a [`MatchRow`] is selected as, from `matches m` [`WITH_PLAYERS`].
pub(super) const MATCH_COLUMNS: &str = "m.id, m.version, m.state, m.secret, m.invite_code, m.public, m.rated,
    m.import::text AS import, m.rematch_id, m.invited_id, m.min_rating, m.max_rating, m.white_rating, m.black_rating,
    m.last_message, m.white_unread, m.black_unread, m.tournament_id, m.round, m.is_walkover, m.replaced_by,
    m.white_id, white.name AS white_name, white.display_name AS white_display_name, white.bot AS white_bot,
    white.vacation_until AS white_vacation_until, white.suspended_until AS white_suspended_until,
    white.is_reachable AS white_is_reachable,
    m.black_id, black.name AS black_name, black.display_name AS black_display_name, black.bot AS black_bot,
    black.vacation_until AS black_vacation_until, black.suspended_until AS black_suspended_until,
    black.is_reachable AS black_is_reachable";

pub(super) const WITH_PLAYERS: &str =
    "LEFT JOIN players white ON white.id = m.white_id LEFT JOIN players black ON black.id = m.black_id";

#[derive(Clone, FromRow)]
pub(super) struct MatchRow {
    pub id: Uuid,
    version: i32,
    pub state: Vec<u8>,
    secret: Option<Vec<u8>>,
    invite_code: Option<String>,
    public: bool,
    rated: bool,
    import: Option<String>,
    rematch_id: Option<Uuid>,
    invited_id: Option<Uuid>,
    min_rating: Option<f64>,
    max_rating: Option<f64>,
    white_rating: Option<f64>,
    black_rating: Option<f64>,
    last_message: i16,
    white_unread: i16,
    black_unread: i16,
    tournament_id: Option<Uuid>,
    round: Option<i32>,
    is_walkover: bool,
    replaced_by: Option<Uuid>,
    white_id: Option<Uuid>,
    white_name: Option<String>,
    white_display_name: Option<String>,
    white_bot: Option<bool>,
    white_vacation_until: Option<Time>,
    white_suspended_until: Option<Time>,
    white_is_reachable: Option<bool>,
    black_id: Option<Uuid>,
    black_name: Option<String>,
    black_display_name: Option<String>,
    black_bot: Option<bool>,
    black_vacation_until: Option<Time>,
    black_suspended_until: Option<Time>,
    black_is_reachable: Option<bool>,
}

impl MatchRow {
    pub fn version(&self) -> u32 {
        self.version.cast_unsigned()
    }

    /// An invited player who has not taken the seat is left nameless, for the caller to look up.
    pub fn into_match(self, state: State) -> Result<Match> {
        let white = self.white_id.map(|id| Occupant {
            id,
            name: self.white_name,
            display_name: self.white_display_name,
            bot: self.white_bot == Some(true),
            vacation_until: self.white_vacation_until,
            suspended_until: self.white_suspended_until,
            is_reachable: self.white_is_reachable == Some(true),
        });
        let black = self.black_id.map(|id| Occupant {
            id,
            name: self.black_name,
            display_name: self.black_display_name,
            bot: self.black_bot == Some(true),
            vacation_until: self.black_vacation_until,
            suspended_until: self.black_suspended_until,
            is_reachable: self.black_is_reachable == Some(true),
        });
        let count = |stored: i16| u32::from(stored.cast_unsigned());
        let unread = BySide::new(count(self.white_unread), count(self.black_unread));

        let mut match_ = Match::new(self.id, state, self.secret.map(read_secret).transpose()?);
        match_.occupants = BySide::new(white, black);
        match_.invited = self.invited_id.map(|id| {
            let seated = match_.occupants[!match_.state.creator].clone();
            seated.unwrap_or(Occupant::unnamed(id))
        });
        match_.invite_code = self.invite_code;
        match_.public = self.public;
        match_.rated = self.rated;
        match_.import = self.import.as_deref().map(read_import).transpose()?;
        match_.rematch_id = self.rematch_id;
        match_.is_walkover = self.is_walkover;
        match_.replaced_by = self.replaced_by;
        match_.rolls_next = RollsNext::stored(read_rolls_next(&self.state));
        match_.rating_range = RatingRange { min: self.min_rating, max: self.max_rating };
        match_.start_ratings = BySide::new(self.white_rating, self.black_rating);
        match_.chat = Chat { last_number: count(self.last_message), unread };
        if let Some(tournament_id) = self.tournament_id {
            let round = self.round.ok_or_else(|| Error::Unreadable("the round is missing".to_owned()))?;
            match_.fixture = Some(Fixture { tournament_id, round: round.cast_unsigned() });
        }
        Ok(match_)
    }
}

fn read_secret(bytes: Vec<u8>) -> Result<Secret> {
    let bytes = bytes.try_into().map_err(|_| Error::Unreadable("the secret has the wrong length".to_owned()))?;
    Ok(Secret::new(bytes))
}

/// The columns that follow from the state, which lists filter and sort by.
pub(super) fn derived_columns(match_: &Match) -> Columns {
    let state = &match_.state;
    Columns::default()
        .set("variant", state.variant().name())
        .set("status", state.status.name())
        .set("created_at", state.created_at)
        .set("ended_at", state.is_over().then_some(state.updated_at))
        .set("updated_at", state.updated_at)
        .set("updated_about", updated_about(match_))
        .set("version", state.version.cast_signed())
}

pub(super) fn updated_about(match_: &Match) -> Option<Time> {
    match_.public.then(|| to_ten_minutes(match_.state.updated_at))
}

/// Rounds down, as `updated_about` is rounded.
pub(in crate::store) fn to_ten_minutes(time: Time) -> Time {
    time.duration_trunc(TimeDelta::minutes(10)).unwrap_or(time)
}
