//! What is sent to create a tournament, or as a command to one.

use serde::Deserialize;
use utoipa::ToSchema;

use super::Moment;
use super::new_match::Visibility;
use super::terms::GivenTerms;
use crate::app::tournaments::commands;
use crate::domain::Denial;
use crate::domain::tournament::{Format, Reported, TournamentSettings, parse_name};
use crate::domain::words::Word;
use crate::rules::{BySide, Side};

/// A new tournament. Its organiser plays only by joining.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewTournament {
    #[schema(min_length = 1, max_length = 100)]
    name: String,
    /// `round_robin` (up to 32 players) or `knockout` (up to 512).
    #[schema(value_type = String)]
    format: Word<Format>,
    terms: Option<GivenTerms>,
    /// `public`, or `private` (the default), which needs the `invite_code`.
    #[schema(value_type = Option<String>)]
    visibility: Option<Word<Visibility>>,
    /// It starts when this many have joined.
    #[schema(minimum = 2, maximum = 512)]
    max_players: Option<u32>,
    /// It starts then at the latest, or is cancelled if it has fewer than two players. A rated live one starts only then.
    #[schema(value_type = Option<String>, format = DateTime)]
    starts_at: Option<Moment>,
    /// No matches are made, and the organiser reports each result.
    over_the_board: Option<bool>,
}

impl NewTournament {
    pub fn read(self) -> Result<commands::NewTournament, Denial> {
        let given = self.terms.unwrap_or_default();
        let settings = TournamentSettings {
            format: self.format.0,
            terms: given.read(true),
            rated: given.is_rated(),
            public: self.visibility == Some(Word(Visibility::Public)),
            max_players: self.max_players,
            starts_at: self.starts_at.map(Moment::into_stored),
            over_the_board: self.over_the_board.unwrap_or_default(),
        };
        Ok(commands::NewTournament { name: parse_name(&self.name)?, settings })
    }
}

/// A private tournament needs its code.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TournamentEntry {
    pub invite_code: Option<String>,
}

/// A field that is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TournamentChange {
    #[schema(min_length = 1, max_length = 100)]
    pub name: Option<String>,
}

/// Whom to remove.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TournamentRemoval {
    /// An id or a name.
    pub player: String,
}

/// Who won a pairing. With no score, it adds no points to the standings.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PairingResult {
    /// `white` or `black`.
    #[schema(value_type = String)]
    winner: Word<Side>,
    white_score: Option<u32>,
    black_score: Option<u32>,
}

impl From<PairingResult> for Reported {
    fn from(result: PairingResult) -> Reported {
        Reported { winner: result.winner.0, score: BySide::new(result.white_score, result.black_score) }
    }
}
