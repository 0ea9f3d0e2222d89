//! Open offers: who may take one, what the lobby filters them by, and which are alike enough to be paired.

use std::sync::Arc;

use uuid::Uuid;

use super::Denial;
use super::rating::Rating;
use super::words::{Named, named};
use crate::matchplay::{ClockSettings, Settings, Terms};
use crate::rules::Variant;

/// The ratings of those who may join an offer, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct RatingRange {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// The ends come from JSON, which has no NaN.
impl Eq for RatingRange {}

impl RatingRange {
    pub fn new(min: Option<f64>, max: Option<f64>) -> Result<RatingRange, Denial> {
        if min.zip(max).is_some_and(|(min, max)| min > max) {
            return Err(Denial::invalid("min_rating", "must not be above `max_rating`"));
        }
        Ok(RatingRange { min, max })
    }

    pub fn is_limited(self) -> bool {
        self != RatingRange::default()
    }

    pub fn contains(self, rating: f64) -> bool {
        self.min.is_none_or(|min| min <= rating) && self.max.is_none_or(|max| rating <= max)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Live,
    Post,
    Untimed,
}

named!(Pace { Live = "live", Post = "post", Untimed = "none" });

impl Pace {
    pub fn of(settings: &Settings) -> Pace {
        match settings.terms.clock {
            Some(clock) if clock.is_by_post() => Pace::Post,
            Some(_) => Pace::Live,
            None => Pace::Untimed,
        }
    }
}

/// Which open offers a list leaves out.
#[derive(Clone, Debug, Default)]
pub(crate) struct OfferFilter {
    pub length: Option<u32>,
    pub pace: Option<Pace>,
    /// Only those that the viewer could join with no code.
    pub joinable: bool,
    /// With `joinable`, the viewer's.
    pub ratings: Arc<[Rating]>,
    /// The players that the viewer blocks or is blocked by.
    pub hidden: Arc<[Uuid]>,
}

impl OfferFilter {
    /// Whether the viewer has asked for anything, which only the lobby allows.
    pub fn is_asked(&self) -> bool {
        self.length.is_some() || self.pace.is_some() || self.joinable
    }
}

/// A text that is equal for offers with the same terms. Open offers store it. One with a `start` has none.
pub(crate) fn terms(settings: &Settings, rated: bool) -> Option<String> {
    // How long an offer stays open is nothing to whoever takes it, and only an import has a limit on its cube.
    let Settings { terms, dice_source, start, expires_in_seconds: _, max_cube: _ } = *settings;
    if start.is_some() {
        return None;
    }
    let Terms { variant, length, use_cube, layout, clock } = terms;
    let (variant, dice) = (variant.name(), dice_source.name());
    let length = length.number();
    let layout = layout.filter(|_| layout != terms.variant.unnamed_layout()).map_or("", Named::name);
    let clock = clock.map_or_else(String::new, clock_terms);
    Some(format!("{variant},{length},{use_cube},{layout},{clock},{dice},{rated}"))
}

fn clock_terms(clock: ClockSettings) -> String {
    // `vacations` makes no difference to a live clock.
    let ClockSettings { delay_seconds, reserve_seconds, vacations: _ } = clock;
    format!("{delay_seconds}+{reserve_seconds}+{}", clock.stops_for_vacations())
}

/// A player's wish to be paired.
#[derive(Clone, Debug)]
pub(crate) struct Pairing {
    pub player: Uuid,
    pub variant: Variant,
    pub terms: String,
    pub range: RatingRange,
    /// With a key, the id under which the request's match is noted.
    pub request_id: Option<Uuid>,
    /// Offers that were found, and could not be read or taken.
    pub passed_over: Vec<Uuid>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matchplay::Length;

    /// Stored offers are compared with new requests.
    #[test]
    fn the_text_for_terms_never_changes() {
        let clock = Some(ClockSettings { delay_seconds: 3600, reserve_seconds: 90, vacations: true });
        let by_post = Terms { length: Length::Match(5), clock, ..Terms::new(Variant::Backgammon) };
        assert_eq!(terms(&by_post.into(), true).unwrap(), "backgammon,5,true,,3600+90+true,server,true");
        assert_eq!(terms(&Settings::new(Variant::Icelandic), false).unwrap(), "icelandic,1,false,facing,,server,false");
    }
}
