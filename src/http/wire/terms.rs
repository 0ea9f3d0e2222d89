//! A match's terms as requests give them.
//!
//! A tournament has them as one object. A new match has the same fields among its own, and gathers them into that:
//! serde's `flatten` would leave errors without their field, and put an `allOf` in the document.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::ClockSettings;
use crate::domain::words::Word;
use crate::matchplay::{Length, Terms};
use crate::rules::{Layout, Variant};

/// The terms of each of a tournament's matches.
#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TournamentTerms)]
pub(crate) struct GivenTerms {
    /// `icelandic` (the default), `icelandic_traditional`, `backgammon` or `long_nardy`.
    #[schema(value_type = Option<String>)]
    pub variant: Option<Word<Variant>>,
    /// Points to win; 1 by default.
    #[schema(minimum = 1, maximum = 99)]
    pub length: Option<u32>,
    /// True by default for backgammon; never in the Icelandic games.
    pub use_cube: Option<bool>,
    /// In the Icelandic games, `diagonal` (the default, since it is even) or `facing`. In backgammon, `standard` (the default) or `nackgammon`.
    #[schema(value_type = Option<String>)]
    pub layout: Option<Word<Layout>>,
    pub clock: Option<ClockSettings>,
    /// Needs a public tournament that is played here, and the clock and length of a rated match.
    pub rated: Option<bool>,
}

impl GivenTerms {
    pub fn new(terms: Terms, rated: bool) -> GivenTerms {
        let Terms { variant, length, use_cube, layout, clock } = terms;
        GivenTerms {
            variant: Some(Word(variant)),
            length: Some(length.number()),
            use_cube: Some(use_cube),
            layout: layout.map(Word),
            clock: clock.map(ClockSettings::new),
            rated: Some(rated),
        }
    }

    pub fn is_rated(&self) -> bool {
        self.rated == Some(true)
    }

    /// Whatever is left out is as usual for the variant, but the layout is the even one if the match `should_be_even`.
    pub fn read(&self, should_be_even: bool) -> Terms {
        let usual = Terms::new(self.variant.map_or(Variant::Icelandic, |word| word.0));
        let usual_layout = usual
            .layout
            .map(|layout| if should_be_even && layout == Layout::Facing { Layout::Diagonal } else { layout });
        Terms {
            variant: usual.variant,
            length: self.length.map_or(usual.length, Length::from_number),
            use_cube: self.use_cube.unwrap_or(usual.use_cube),
            layout: self.layout.map(|word| word.0).or(usual_layout),
            clock: self.clock.map(ClockSettings::read),
        }
    }
}
