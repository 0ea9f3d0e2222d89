//! What an organiser decides about a tournament.

use chrono::TimeDelta;

use super::formats::{Format, FormatRules};
use crate::domain::{Denial, rating};
use crate::matchplay::{Rejection, Terms, Time};

const FURTHEST_START: TimeDelta = TimeDelta::days(365);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TournamentSettings {
    pub format: Format,
    /// Of each match.
    pub terms: Terms,
    pub rated: bool,
    pub public: bool,
    pub max_players: Option<u32>,
    pub starts_at: Option<Time>,
    pub over_the_board: bool,
    /// For a format that leaves it to the organiser. If they have not said, it is settled at the start.
    pub rounds: Option<u32>,
    pub late_entry: bool,
    pub players_report: bool,
}

impl TournamentSettings {
    pub fn check(&self, now: Time) -> Result<(), Denial> {
        self.terms.check().map_err(within_terms)?;
        self.check_size()?;
        let (field, cause) = if self.rated && self.over_the_board {
            ("terms.rated", "a tournament over the board is never rated")
        } else if self.terms.clock.is_none() && !self.over_the_board {
            ("terms.clock", "is needed, so that the tournament ends")
        } else if self.rated && !self.public {
            ("terms.rated", "a rated tournament needs to be public")
        } else if let Some(need) = rating::unmet_need(&self.terms).filter(|_| self.rated) {
            return Err(Denial::invalid("terms.rated", format!("a rated match needs {need}")));
        } else if self.starts_only_on_time() && self.starts_at.is_none() {
            ("starts_at", "is needed for a rated live tournament")
        } else if self.players_report && !self.over_the_board {
            ("players_report", "is only for a tournament over the board")
        } else if self.late_entry && !self.rules().takes_latecomers(self.over_the_board) {
            ("late_entry", "is only for a Swiss, or a round robin over the board")
        } else {
            return self.check_start(now);
        };
        Err(Denial::invalid(field, cause))
    }

    pub(super) fn check_start(&self, now: Time) -> Result<(), Denial> {
        if self.starts_at.is_some_and(|at| at <= now || at > now + FURTHEST_START) {
            return Err(Denial::invalid("starts_at", "must be within the next 365 days"));
        }
        Ok(())
    }

    pub(super) fn check_size(&self) -> Result<(), Denial> {
        let (most, title) = (self.rules().most_players(), self.rules().title());
        if self.max_players.is_some_and(|players| !(2..=most).contains(&players)) {
            return Err(Denial::invalid("max_players", format!("must be from 2 to {most} in {title}")));
        }
        self.check_rounds_for(self.capacity())
    }

    pub(super) fn check_rounds_for(&self, players: usize) -> Result<(), Denial> {
        let Some(rounds) = self.rounds else { return Ok(()) };
        match self.rules().rounds_for(players) {
            Some(allowed) if (1..=allowed.most).contains(&rounds) => Ok(()),
            Some(allowed) => {
                Err(Denial::invalid("rounds", format!("must be from 1 to {} for {players} players", allowed.most)))
            }
            None => Err(Denial::invalid("rounds", format!("cannot be chosen in {}", self.rules().title()))),
        }
    }

    pub(super) fn rules(&self) -> &'static dyn FormatRules {
        self.format.rules()
    }

    pub(super) fn capacity(&self) -> usize {
        self.max_players.unwrap_or(self.rules().most_players()) as usize
    }

    /// By post, a player can keep up with all their matches at once.
    pub fn is_live(&self) -> bool {
        self.terms.clock.is_some_and(|clock| !clock.is_by_post())
    }

    /// Otherwise its start could take players by surprise, and cost them rating points.
    pub(super) fn starts_only_on_time(&self) -> bool {
        self.rated && self.is_live()
    }
}

/// A request has a match's terms in an object of their own.
fn within_terms(rejection: Rejection) -> Denial {
    let Rejection::Invalid { field, cause } = rejection else { return rejection.into() };
    let fields =
        ["terms.length", "terms.use_cube", "terms.layout", "terms.clock.delay_seconds", "terms.clock.reserve_seconds"];
    Denial::invalid(fields.into_iter().find(|name| name.ends_with(field)).unwrap_or("terms"), cause)
}
