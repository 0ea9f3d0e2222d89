//! What has become of a tournament's people and matches.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use crate::domain::{DerivedIds, Match, Occupant};
use crate::matchplay::{Status, Time};
use crate::rules::{BySide, Side};

pub(crate) struct Facts {
    pub now: Time,
    /// Those of the organiser and the players whose accounts exist, with only a suspension that is in force.
    pub people: HashMap<Uuid, Occupant>,
    /// In the tournament's variant, while it is open. A player with none has the usual first one.
    pub ratings: HashMap<Uuid, f64>,
    /// Every match that has been made for it.
    pub matches: HashMap<Uuid, MatchFacts>,
    /// If it is live: those of its players who are in a live match outside it.
    pub busy: HashSet<Uuid>,
    pub ids: DerivedIds,
}

impl Facts {
    pub(super) fn may_take_part(&self, player: Uuid) -> bool {
        self.people.get(&player).is_some_and(|person| person.suspended_until.is_none())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MatchFacts {
    Playing,
    Won {
        winner: Side,
        score: BySide<u32>,
    },
    /// Its loser never came.
    Walkover {
        winner: Side,
    },
    /// Cancelled or voided.
    Annulled,
    /// It decides nothing, and nothing can be done to it, until it is mended.
    Unreadable,
}

impl From<&Match> for MatchFacts {
    fn from(match_: &Match) -> MatchFacts {
        match match_.state.result {
            _ if match_.state.status == Status::Cancelled || match_.state.voided => MatchFacts::Annulled,
            Some(result) if match_.is_walkover => MatchFacts::Walkover { winner: result.winner },
            Some(result) => MatchFacts::Won { winner: result.winner, score: match_.state.score },
            None => MatchFacts::Playing,
        }
    }
}
