//! A change to one match as a value: all that is to be written, and what must still be true when it is.

use uuid::Uuid;

use super::lobby::{Pace, Pairing};
use super::moderation::OperatorAction;
use super::{Entry, Match, NewJob, Occupant, RequestKey, View};
use crate::matchplay::{Event, MatchEnd, Status, Time};
use crate::rules::Side;

/// It is saved whole or not at all.
#[derive(Clone, Debug)]
pub(crate) struct Commit {
    /// The match afterwards, whose state is the new snapshot.
    pub match_: Match,
    pub events: Vec<Event>,
    pub write: Write,
    /// The key of the request, made its sender's own. It is stored as the receipt.
    pub key: Option<RequestKey>,
    /// When the match next needs looking at with nobody asking.
    pub next_timer: Option<Time>,
    pub jobs: Vec<NewJob>,
    /// The request to be paired that this answers. If it creates a match, there must still be no offer that suits.
    pub pairing: Option<Box<Pairing>>,
    /// The cancellation of the joiner's own offer, which is saved with their joining another or not at all.
    pub withdrawal: Option<Box<Commit>>,
    /// Whether a tournament's new match needs its players to be in no live match outside the tournament.
    pub waits_for_players: bool,
    /// For the operator's log, if this is their doing.
    pub logged: Option<Box<OperatorAction>>,
    pub now: Time,
}

/// The shape of a commit, with its guards. Unless the match is new, it must still be at [`Commit::seen_version`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Write {
    /// Events within one status. Only these are saved in groups.
    Append,
    /// A new match, whose players' accounts must be as they were seen. With no `entry`, no limit or block applies.
    Create { entry: Option<Entry>, rematch_of: Option<Uuid> },
    /// A new imported match, for which its importer must still have room and, if it skips one, no duplicate.
    Import { importer: Uuid, skips_duplicate: bool },
    /// The start of an open match, whose players' accounts must be as they were seen.
    Join { entry: Entry },
    /// The end of a match.
    End { settlement: Option<Settlement> },
    /// The striking out of a match, which ends it if need be and reverses what it did to ratings.
    Void,
    /// No event: only the key of a request that changed nothing.
    KeyOnly,
    /// No event: the timer moves on, if it is still at `from`.
    Reschedule { from: Time },
}

/// Between whom a rated match moves rating points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settlement {
    pub winner: Uuid,
    pub loser: Uuid,
}

/// What became of a commit. Unless it was saved, nothing was written, and its request is planned again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Saved,
    /// A guard no longer held: another writer got there first.
    Conflict,
    /// The key, or the new match's id, is already stored: a twin of the request got there first.
    Duplicate,
}

impl Commit {
    /// The version that the commit was decided on.
    pub fn seen_version(&self) -> u32 {
        self.match_.state.version - self.events.len() as u32
    }

    pub fn starts_live_match(&self) -> bool {
        let (state, is_seating) = (&self.match_.state, matches!(self.write, Write::Create { .. } | Write::Join { .. }));
        is_seating && state.status == Status::Playing && Pace::of(&state.settings) == Pace::Live
    }

    pub fn is_loss_on_time(&self) -> bool {
        let is_ending = matches!(self.write, Write::End { .. });
        is_ending && self.match_.state.result.is_some_and(|result| result.reason == MatchEnd::Timeout)
    }

    /// Whether somebody's clock runs for as long as this waits to be saved.
    pub fn is_against_the_clock(&self) -> bool {
        let is_in_play = matches!(self.write, Write::Append | Write::End { .. } | Write::Join { .. });
        is_in_play && self.match_.state.game.is_some() && self.match_.state.clock.is_some() && !self.is_loss_on_time()
    }

    /// The people in the match or invited to it, as they were seen.
    pub fn people(&self) -> impl Iterator<Item = &Occupant> {
        Side::BOTH.into_iter().filter_map(|side| self.match_.claimant(side)).filter(|player| !player.bot)
    }

    pub fn ids_of_people(&self) -> Vec<Uuid> {
        self.people().map(|player| player.id).collect()
    }

    /// Whether each of [`people`](Self::people) is among the accounts that exist, with the same vacation.
    pub fn agrees_with_accounts(&self, accounts: &[Occupant]) -> bool {
        let is_unchanged =
            |seen: &Occupant| accounts.iter().any(|now| (now.id, now.vacation_until) == (seen.id, seen.vacation_until));
        self.people().all(is_unchanged)
    }

    /// The answer to whoever asked for the change.
    pub fn into_view(self, viewer: Uuid) -> View {
        View::new(self.match_, Some(viewer), self.now).with_events(self.events)
    }
}
