//! The settings of a match, as they are asked for.

use serde::Deserialize;
use utoipa::ToSchema;

use super::terms::GivenTerms;
use super::{ClockSettings, Start};
use crate::domain::Denial;
use crate::domain::given::{automation, length_in_id, read_start};
use crate::domain::lobby::RatingRange;
use crate::domain::plan::Offer;
use crate::domain::words::{Word, named};
use crate::matchplay::{DiceSource, Settings};
use crate::rules::{BySide, Layout, Side, Variant};

#[derive(Clone, Copy, PartialEq, Eq)]
enum SideChoice {
    Random,
    White,
    Black,
    Attacker,
    Runner,
}
named!(SideChoice { Random = "random", White = "white", Black = "black", Attacker = "attacker", Runner = "runner" });

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visibility {
    Private,
    Public,
}
named!(Visibility { Private = "private", Public = "public" });

impl Visibility {
    pub fn of(is_public: bool) -> Visibility {
        if is_public { Visibility::Public } else { Visibility::Private }
    }
}

/// The terms of a new match. Every field has a default.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewMatch {
    /// `icelandic` (the default), `icelandic_traditional`, `backgammon` or `long_nardy`.
    #[schema(value_type = Option<String>)]
    variant: Option<Word<Variant>>,
    /// Points to win. By default those of the id in `start`, or 1.
    #[schema(minimum = 1, maximum = 99)]
    length: Option<u32>,
    /// True by default for backgammon; never in the Icelandic games.
    use_cube: Option<bool>,
    /// In the Icelandic games, `facing` or `diagonal`: by default the variant's, or `diagonal` if rated. In backgammon,
    /// `standard` (the default) or `nackgammon`, which cannot be rated.
    #[schema(value_type = Option<String>)]
    layout: Option<Word<Layout>>,
    /// The creator's: `random` (the default), `white`, `black` or, in the Icelandic games, `attacker` or `runner`.
    #[schema(value_type = Option<String>)]
    side: Option<Word<SideChoice>>,
    /// An id, a name or `me`. A person must join; a bot, or oneself, starts at once. By default anyone.
    opponent: Option<String>,
    /// `private` or `public`. By default private, or public if rated.
    #[schema(value_type = Option<String>)]
    visibility: Option<Word<Visibility>>,
    clock: Option<ClockSettings>,
    /// Needs two different people, `public`, server dice, no `start`, not `facing`, at most 25 points, and a clock with
    /// a delay of 5 seconds and a minute of delay and reserve together.
    rated: Option<bool>,
    /// `server` (the default), or `manual` for players to send what they threw.
    #[schema(value_type = Option<String>)]
    dice_source: Option<Word<DiceSource>>,
    start: Option<Start>,
    /// Roll for the creator whenever they could not double.
    auto_roll: Option<bool>,
    /// Play for the creator whenever they have exactly one play.
    auto_forced: Option<bool>,
    /// Once the sides can no longer meet, play for the creator any roll that bears off a checker with every die.
    auto_bearoff: Option<bool>,
    /// The offer lapses after this long, unless its creator sends `renew`. By default it stays open for 10 minutes
    /// with a live clock, and otherwise for 14 days.
    #[schema(minimum = 10, maximum = 1_209_600)]
    expires_in_seconds: Option<u32>,
    /// Join the oldest open offer with the same terms that suits both players, or else post one. It implies `public`
    /// and a random side, and goes with none of `opponent`, `start` and `invite_only`.
    pair: Option<bool>,
    /// Anyone may watch a public or rated match, but its seat needs the `invite_code`, and the lobby leaves it out.
    invite_only: Option<bool>,
    /// The lowest rating in the variant with which the offer may be joined. A newcomer has 1500.
    min_rating: Option<f64>,
    /// The highest.
    max_rating: Option<f64>,
}

/// How the other seat is to be filled.
pub(crate) enum Seeking {
    /// By the player named, or by whoever joins.
    Opponent(Option<String>),
    Pair,
}

impl NewMatch {
    pub fn read(self) -> Result<(Offer, Seeking), Denial> {
        self.check_combination()?;
        let pair = self.pair.unwrap_or_default();
        let NewMatch { variant, length, use_cube, layout, clock, rated, .. } = self;
        let given = GivenTerms { variant, length, use_cube, layout, clock, rated };
        let rated = given.is_rated();
        let mut terms = given.read(rated);
        if let (None, Some(start)) = (length, &self.start) {
            terms.length = length_in_id(start, terms.variant)?.unwrap_or(terms.length);
        }
        let settings = Settings {
            terms,
            dice_source: self.dice_source.map_or(DiceSource::Server, |word| word.0),
            start: self.start.as_ref().map(|start| read_start(start, &terms)).transpose()?,
            expires_in_seconds: self.expires_in_seconds,
            max_cube: None,
        };
        let side = match self.side.map_or(SideChoice::Random, |word| word.0) {
            SideChoice::Attacker | SideChoice::Runner if terms.variant.role(Side::White).is_none() => {
                return Err(Denial::invalid("side", "only the Icelandic games have an attacker and a runner"));
            }
            SideChoice::White | SideChoice::Attacker => Side::White,
            SideChoice::Black | SideChoice::Runner => Side::Black,
            SideChoice::Random => Side::BOTH[rand::random_range(0..2)],
        };
        let offer = Offer {
            fixture: None,
            settings,
            side,
            automation: automation(self.auto_roll, self.auto_forced, self.auto_bearoff),
            public: self.visibility.map_or(rated || pair, |word| word.0 == Visibility::Public),
            rated,
            invite_only: self.invite_only.unwrap_or_default(),
            rating_range: RatingRange::new(self.min_rating, self.max_rating)?,
        };
        Ok((offer, if pair { Seeking::Pair } else { Seeking::Opponent(self.opponent) }))
    }

    fn check_combination(&self) -> Result<(), Denial> {
        let (pair, is_named, invite_only) =
            (self.pair == Some(true), self.opponent.is_some(), self.invite_only == Some(true));
        let clashes = [
            (pair && is_named, "opponent", "pair"),
            (pair && self.start.is_some(), "start", "pair"),
            (pair && invite_only, "invite_only", "pair"),
            (pair && self.visibility == Some(Word(Visibility::Private)), "visibility", "pair"),
            (pair && self.side.is_some_and(|side| side.0 != SideChoice::Random), "side", "pair"),
            (is_named && invite_only, "invite_only", "opponent"),
            (is_named && self.min_rating.is_some(), "min_rating", "opponent"),
            (is_named && self.max_rating.is_some(), "max_rating", "opponent"),
        ];
        match clashes.into_iter().find(|(is_clash, ..)| *is_clash) {
            Some((_, field, other)) => Err(Denial::invalid(field, format!("as given, cannot go with `{other}`"))),
            None => Ok(()),
        }
    }
}

/// Two players, and terms as in a NewMatch. The automation is for both.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ArrangedMatch {
    /// An id or a name.
    white: String,
    /// An id or a name.
    black: String,
    #[schema(value_type = Option<String>)]
    variant: Option<Word<Variant>>,
    #[schema(minimum = 1, maximum = 99)]
    length: Option<u32>,
    use_cube: Option<bool>,
    #[schema(value_type = Option<String>)]
    layout: Option<Word<Layout>>,
    #[schema(value_type = Option<String>)]
    visibility: Option<Word<Visibility>>,
    clock: Option<ClockSettings>,
    rated: Option<bool>,
    #[schema(value_type = Option<String>)]
    dice_source: Option<Word<DiceSource>>,
    start: Option<Start>,
    auto_roll: Option<bool>,
    auto_forced: Option<bool>,
    auto_bearoff: Option<bool>,
}

impl ArrangedMatch {
    pub fn read(self) -> Result<(Offer, BySide<String>), Denial> {
        let request = NewMatch {
            variant: self.variant,
            length: self.length,
            use_cube: self.use_cube,
            layout: self.layout,
            visibility: self.visibility,
            clock: self.clock,
            rated: self.rated,
            dice_source: self.dice_source,
            start: self.start,
            auto_roll: self.auto_roll,
            auto_forced: self.auto_forced,
            auto_bearoff: self.auto_bearoff,
            // With both seats named, nothing is offered.
            side: None,
            opponent: None,
            expires_in_seconds: None,
            pair: None,
            invite_only: None,
            min_rating: None,
            max_rating: None,
        };
        let (offer, _) = request.read()?;
        Ok((offer, BySide::new(self.white, self.black)))
    }
}
