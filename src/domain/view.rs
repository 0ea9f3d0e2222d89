//! A match as one viewer may see it, and what that viewer can do about it.

use uuid::Uuid;

use super::{Entry, Match};
use crate::matchplay::{Action, Event, State, Status, Time};
use crate::rules::Side;

#[derive(Clone, Debug)]
pub(crate) struct View {
    pub match_: Match,
    pub viewer: Option<Uuid>,
    pub now: Time,
    /// The events that the request added or asked for.
    pub events: Option<Vec<Event>>,
    /// Whether a block or a limit would refuse the viewer's `join` or `rematch`.
    pub is_barred: bool,
    moment: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Moment {
    Present,
    /// The answer that a request got the first time.
    Replayed,
    Past,
}

impl View {
    pub fn new(match_: Match, viewer: Option<Uuid>, now: Time) -> View {
        View { match_, viewer, now, events: None, is_barred: false, moment: Moment::Present }
    }

    pub fn with_events(self, events: Vec<Event>) -> View {
        View { events: Some(events), ..self }
    }

    /// The match as it stood in an earlier `state`.
    pub fn rewound_to(mut self, state: State) -> View {
        if state.status == Status::Open {
            self.match_.occupants[!state.creator] = None;
        }
        self.match_.state = state;
        self.match_.rematch_id = None;
        View { moment: Moment::Past, ..self }
    }

    /// The first answer to a request that added `events`.
    pub fn replaying(self, events: Vec<Event>) -> View {
        View { moment: Moment::Replayed, ..self.with_events(events) }
    }

    pub fn is_replayed(&self) -> bool {
        self.moment == Moment::Replayed
    }

    /// The viewer's side: holding both seats, the one awaited.
    pub fn you(&self) -> Option<Side> {
        let viewer = self.viewer?;
        let side = self.match_.side_of(viewer).or(self.match_.claimed_side(viewer))?;
        if self.match_.is_pass_and_play() { self.match_.state.waiting_for() } else { Some(side) }
    }

    pub fn actions(&self) -> Vec<Action> {
        let (match_, state) = (&self.match_, &self.match_.state);
        let Some(viewer) = self.viewer.filter(|_| self.moment != Moment::Past) else { return Vec::new() };
        let now = if self.is_replayed() { state.updated_at } else { self.now };
        let mut actions = match (match_.side_of(viewer), &match_.invited) {
            (Some(side), _) => match_.actions(side, now),
            (None, Some(invited)) if invited.id == viewer => match_.actions(!state.creator, now),
            (None, None) if state.status == Status::Open => vec![Action::Join],
            (None, _) => Vec::new(),
        };
        actions.retain(|&action| !(self.is_barred && action == Action::Join));
        actions
    }

    /// What the viewer's `join` would ask for, if there is a seat for them.
    pub fn entry_by_joining(&self) -> Option<Entry> {
        let has_seat = self.match_.state.status == Status::Open && self.actions().contains(&Action::Join);
        self.viewer.filter(|_| has_seat).map(|viewer| Entry::by_joining(viewer, &self.match_))
    }

    pub fn may_ask_for_rematch(&self) -> bool {
        let match_ = &self.match_;
        if match_.state.status != Status::Finished || self.is_barred {
            return false;
        }
        let both_exist = Side::BOTH.into_iter().all(|side| match_.name(side).is_some());
        let is_seated = self.viewer.is_some_and(|viewer| match_.side_of(viewer).is_some());
        is_seated && both_exist
    }

    /// The invite code, for the creator of a match that is still open.
    pub fn invite_code(&self) -> Option<&str> {
        let state = &self.match_.state;
        let is_creator = self.viewer.is_some() && self.viewer == self.match_.player_id(state.creator);
        self.match_.invite_code.as_deref().filter(|_| is_creator && state.status == Status::Open)
    }
}
