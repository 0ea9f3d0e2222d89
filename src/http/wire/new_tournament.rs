//! What is sent to create a tournament, or as a command to one.

use serde::Deserialize;
use utoipa::ToSchema;

use super::Moment;
use super::new_match::Visibility;
use super::terms::GivenTerms;
use crate::app::tournaments::commands;
use crate::domain::Denial;
use crate::domain::tournament::{Format, Reported, TournamentSettings, parse_description, parse_name};
use crate::domain::words::Word;
use crate::rules::{BySide, Side};

/// A new tournament. Its organiser plays only by joining.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewTournament {
    #[schema(min_length = 1, max_length = 100)]
    name: String,
    /// Plain text.
    #[schema(max_length = 2000)]
    description: Option<String>,
    /// `round_robin` (up to 32 players), `knockout` or `swiss` (up to 512).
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
    /// Of a Swiss, and no more than a round robin of its players has. By default, as many as leave one player unbeaten.
    #[schema(minimum = 1, maximum = 20)]
    rounds: Option<u32>,
    /// Lets players into a Swiss, or a round robin over the board, while it is running.
    late_entry: Option<bool>,
    /// Over the board: lets either player of a pairing report it.
    players_report: Option<bool>,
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
            rounds: self.rounds,
            late_entry: self.late_entry.unwrap_or_default(),
            players_report: self.players_report.unwrap_or_default(),
        };
        let description = parse_description(&self.description.unwrap_or_default())?;
        Ok(commands::NewTournament { name: parse_name(&self.name)?, description, settings })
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
    /// An empty text removes it.
    #[schema(max_length = 2000)]
    pub description: Option<String>,
    /// The id or name of one of its players, who takes over.
    pub organiser: Option<String>,
    /// Only while it is open, as are the next two.
    #[schema(value_type = Option<String>, format = DateTime)]
    pub starts_at: Option<Moment>,
    #[schema(minimum = 2, maximum = 512)]
    pub max_players: Option<u32>,
    #[schema(minimum = 1, maximum = 20)]
    pub rounds: Option<u32>,
}

/// Somebody who has no account.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewEntrant {
    /// Free text, which nobody else in the tournament may have as a name in any letter case.
    #[schema(min_length = 1, max_length = 60)]
    pub name: String,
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
