//! What an organiser decides when creating a tournament.

use chrono::TimeDelta;

use crate::domain::Denial;
use crate::domain::player_name::disturbs_the_line;
use crate::domain::words::named;
use crate::matchplay::{Rejection, Settings, Time};
use crate::rules::Layout;

const LONGEST_NAME: usize = 100;
const FURTHEST_START: TimeDelta = TimeDelta::days(365);
/// With this much time for each decision, a player can keep up with all their matches at once.
const DELAY_BY_POST_SECONDS: u32 = 3600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    RoundRobin,
    Knockout,
}
named!(Format { RoundRobin = "round_robin", Knockout = "knockout" });

impl Format {
    pub fn most_players(self) -> u32 {
        match self {
            Format::RoundRobin => 32,
            Format::Knockout => 512,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terms {
    pub format: Format,
    /// Of each match.
    pub settings: Settings,
    pub rated: bool,
    pub public: bool,
    pub max_players: Option<u32>,
    pub starts_at: Option<Time>,
    pub over_the_board: bool,
}

impl Terms {
    pub fn check(&self, now: Time) -> Result<(), Denial> {
        self.settings.check().map_err(within_terms)?;
        let (settings, most) = (&self.settings, self.format.most_players());
        let faults = [
            (
                self.max_players.is_some_and(|players| !(2..=most).contains(&players)),
                "max_players",
                match self.format {
                    Format::RoundRobin => "must be from 2 to 32 in a round robin",
                    Format::Knockout => "must be from 2 to 512 in a knockout",
                },
            ),
            (self.rated && self.over_the_board, "terms.rated", "a tournament over the board is never rated"),
            (settings.clock.is_none() && !self.over_the_board, "terms.clock", "is needed, so that the tournament ends"),
            (self.rated && !self.public, "terms.rated", "a rated tournament needs to be public"),
            (self.rated && settings.layout == Some(Layout::Facing), "terms.rated", "needs the even `diagonal` layout"),
            (
                self.starts_only_on_time() && self.starts_at.is_none(),
                "starts_at",
                "is needed for a rated live tournament",
            ),
            (
                self.starts_at.is_some_and(|at| at <= now || at > now + FURTHEST_START),
                "starts_at",
                "must be within the next 365 days",
            ),
        ];
        faults
            .into_iter()
            .find(|&(is_so, ..)| is_so)
            .map_or(Ok(()), |(_, field, cause)| Err(Denial::invalid(field, cause)))
    }

    pub(super) fn capacity(&self) -> usize {
        self.max_players.unwrap_or(self.format.most_players()) as usize
    }

    pub(super) fn is_live(&self) -> bool {
        self.settings.clock.is_some_and(|clock| clock.delay_seconds < DELAY_BY_POST_SECONDS)
    }

    /// Otherwise its start could take players by surprise, and cost them rating points.
    pub(super) fn starts_only_on_time(&self) -> bool {
        self.rated && self.is_live()
    }
}

/// A match's settings are a tournament's `terms`.
fn within_terms(rejection: Rejection) -> Denial {
    let Rejection::Invalid { field, cause } = rejection else { return rejection.into() };
    let fields =
        ["terms.length", "terms.use_cube", "terms.layout", "terms.clock.delay_seconds", "terms.clock.reserve_seconds"];
    Denial::invalid(fields.into_iter().find(|name| name.ends_with(field)).unwrap_or("terms"), cause)
}

pub(crate) fn parse_name(text: &str) -> Result<String, Denial> {
    let name = text.trim();
    if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(disturbs_the_line) {
        return Err(Denial::invalid(
            "name",
            "must have 1 to 100 characters, with no control characters or direction marks",
        ));
    }
    Ok(name.to_owned())
}
