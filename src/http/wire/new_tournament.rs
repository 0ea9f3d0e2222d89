//! What is sent to create a tournament, or as a command to one.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::new_match::Visibility;
use super::{ClockSettings, Moment};
use crate::app::tournaments::commands;
use crate::domain::Denial;
use crate::domain::tournament::{Format, Reported, Terms, parse_name};
use crate::domain::words::Word;
use crate::matchplay::Settings;
use crate::rules::{BySide, Layout, Side, Variant};

/// A new tournament. Its organiser plays only by joining.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewTournament {
    #[schema(min_length = 1, max_length = 100)]
    name: String,
    /// `round_robin` (up to 32 players) or `knockout` (up to 512).
    #[schema(value_type = String)]
    format: Word<Format>,
    terms: Option<TournamentTerms>,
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

/// The terms of each of a tournament's matches.
#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TournamentTerms {
    /// `icelandic` (the default), `icelandic_traditional`, `backgammon` or `long_nardy`.
    #[schema(value_type = Option<String>)]
    variant: Option<Word<Variant>>,
    /// Points to win; 1 by default.
    #[schema(minimum = 1, maximum = 99)]
    length: Option<u32>,
    /// True by default for backgammon; never in the Icelandic games.
    use_cube: Option<bool>,
    /// Icelandic games only: `diagonal` (the default, since it is even) or `facing`.
    #[schema(value_type = Option<String>)]
    layout: Option<Word<Layout>>,
    clock: Option<ClockSettings>,
    /// Needs a public tournament that is played here.
    rated: Option<bool>,
}

impl TournamentTerms {
    pub(super) fn new(terms: &Terms) -> TournamentTerms {
        let settings = &terms.settings;
        TournamentTerms {
            variant: Some(Word(settings.variant)),
            length: Some(settings.length),
            use_cube: Some(settings.use_cube),
            layout: settings.layout.map(Word),
            clock: settings.clock.map(ClockSettings::new),
            rated: Some(terms.rated),
        }
    }

    fn settings(&self) -> Settings {
        let usual = Settings::new(self.variant.map_or(Variant::Icelandic, |word| word.0));
        Settings {
            length: self.length.unwrap_or(usual.length),
            use_cube: self.use_cube.unwrap_or(usual.use_cube),
            layout: self.layout.map(|word| word.0).or(usual.layout.and(Some(Layout::Diagonal))),
            clock: self.clock.map(ClockSettings::read),
            ..usual
        }
    }
}

impl NewTournament {
    pub fn read(self) -> Result<commands::NewTournament, Denial> {
        let of_matches = self.terms.unwrap_or_default();
        let terms = Terms {
            format: self.format.0,
            settings: of_matches.settings(),
            rated: of_matches.rated.unwrap_or_default(),
            public: self.visibility == Some(Word(Visibility::Public)),
            max_players: self.max_players,
            starts_at: self.starts_at.map(Moment::into_stored),
            over_the_board: self.over_the_board.unwrap_or_default(),
        };
        Ok(commands::NewTournament { name: parse_name(&self.name)?, terms })
    }
}

/// A private tournament needs its code.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TournamentEntry {
    pub invite_code: Option<String>,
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
