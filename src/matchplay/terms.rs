//! The game that is played, to what length and at what pace.

use super::{ClockSettings, Rejection};
use crate::rules::{BySide, Layout, Side, Variant};

/// What players look for in an offer, and what a tournament fixes for all its matches.
/// Start from [`Terms::new`] and change what differs.
// Code that copies terms takes them apart with no `..`, so that a new one does not compile until it has a place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The game played.
    pub variant: Variant,
    /// A match to 1-99 points. Only an imported one can be a money session.
    pub length: Length,
    /// Whether there is a doubling cube.
    pub use_cube: bool,
    /// Where the checkers start, if the variant has a choice.
    pub layout: Option<Layout>,
    /// The time allowed, if it is limited.
    pub clock: Option<ClockSettings>,
}

impl Terms {
    /// One point with no clock, and the variant's usual layout and cube.
    pub fn new(variant: Variant) -> Terms {
        Terms {
            variant,
            length: Length::Match(1),
            use_cube: variant.usually_has_cube(),
            layout: variant.default_layout(),
            clock: None,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Rejection> {
        let Terms { variant, length, use_cube, layout, clock } = *self;
        if !matches!(length, Length::Match(1..=Length::MOST_POINTS)) {
            return Err(Rejection::invalid("length", "must be from 1 to 99"));
        }
        if use_cube && !variant.allows_cube() {
            return Err(Rejection::invalid("use_cube", "the Icelandic games have no cube"));
        }
        if layout.is_some_and(|layout| !variant.layouts().contains(&layout)) {
            return Err(Rejection::invalid("layout", "is not one of this variant's"));
        }
        clock.map_or(Ok(()), |clock| clock.check())
    }
}

/// How long play goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Until a side has this many points.
    Match(u32),
    /// For as long as the players like, with every point worth the same.
    Money(MoneyRules),
}

/// The optional rules of a money session.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoneyRules {
    /// Gammons count only once a double has been taken.
    pub jacoby: bool,
    /// A side that is doubled may redouble at once, and keep the cube.
    pub beavers: bool,
}

impl Length {
    /// A money session with none of the optional rules.
    pub const MONEY: Length = Length::Money(MoneyRules { jacoby: false, beavers: false });

    /// The longest match that is refereed.
    pub(crate) const MOST_POINTS: u32 = 99;

    /// Reads the number that ids, files and the API give, which is 0 for money.
    pub const fn from_number(number: u32) -> Length {
        match number {
            0 => Length::MONEY,
            points => Length::Match(points),
        }
    }

    /// The number that ids, files and the API give.
    pub const fn number(self) -> u32 {
        match self {
            Length::Match(points) => points,
            Length::Money(_) => 0,
        }
    }

    /// A match has none of them.
    pub fn money_rules(self) -> MoneyRules {
        match self {
            Length::Match(_) => MoneyRules::default(),
            Length::Money(rules) => rules,
        }
    }

    /// The same length with `rules`, if it is money.
    pub const fn with_rules(self, rules: MoneyRules) -> Length {
        match self {
            Length::Match(_) => self,
            Length::Money(_) => Length::Money(rules),
        }
    }

    /// The points that a side with `score` still needs; `None` for money.
    pub const fn away(self, score: u32) -> Option<u32> {
        match self {
            Length::Match(points) => Some(points.saturating_sub(score)),
            Length::Money(_) => None,
        }
    }

    /// Whether a side with `score` has won the match.
    pub fn is_reached_by(self, score: u32) -> bool {
        self.away(score) == Some(0)
    }

    /// Whether exactly one side is one point short, as it is in a Crawford game.
    pub(crate) fn one_side_is_one_short(self, score: BySide<u32>) -> bool {
        let is_one_short = |side| self.away(score[side]) == Some(1);
        is_one_short(Side::White) != is_one_short(Side::Black)
    }
}
