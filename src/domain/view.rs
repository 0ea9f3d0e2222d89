//! A match as one viewer may see it, and what that viewer can do about it.

use uuid::Uuid;

use super::rating::{self, Rating, RatingChange};
use super::{Entry, Match};
use crate::matchplay::{Action, Event, State, Status, Time};
use crate::rules::{BySide, Side};

pub(crate) type DueKey = (bool, Time, Uuid);

#[derive(Clone, Debug)]
pub(crate) struct View {
    pub match_: Match,
    pub viewer: Option<Uuid>,
    pub now: Time,
    /// The events that the request added or asked for.
    pub events: Option<Vec<Event>>,
    /// Whether a block or a limit would refuse the viewer's `join` or `rematch`.
    pub is_barred: bool,
    /// Whether the viewer has shown the match's invite code.
    pub has_invite_code: bool,
    /// Each person's at the start, or now if none was noted.
    pub ratings: BySide<Option<f64>>,
    pub rating_changes: BySide<Option<f64>>,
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
        View {
            ratings: match_.start_ratings,
            rating_changes: BySide::default(),
            match_,
            viewer,
            now,
            events: None,
            is_barred: false,
            has_invite_code: false,
            moment: Moment::Present,
        }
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

    /// The same for every viewer, and with nothing that belongs to an account and so could not be imported again.
    pub fn into_portable(mut self) -> View {
        for side in Side::BOTH {
            self.match_.occupants[side].iter_mut().for_each(|player| player.display_name = None);
        }
        View { viewer: None, ratings: BySide::default(), rating_changes: BySide::default(), ..self }
    }

    /// The first answer to a request that added `events`.
    pub fn replaying(self, events: Vec<Event>) -> View {
        View { moment: Moment::Replayed, ..self.with_events(events) }
    }

    pub fn is_replayed(&self) -> bool {
        self.moment == Moment::Replayed
    }

    /// The order of the inbox: earliest deadline first, and matches without one last.
    pub fn due_key(&self) -> DueKey {
        let state = &self.match_.state;
        let due = state.lapses_at();
        (due.is_none(), due.unwrap_or(state.updated_at), self.match_.id)
    }

    /// That order, with the matches that wait for the viewer before all others.
    pub fn urgency(&self) -> (bool, DueKey) {
        (!self.viewer.is_some_and(|viewer| self.match_.waits_for(viewer)), self.due_key())
    }

    /// Whether the request that this answers made the match.
    pub fn is_of_creation(&self) -> bool {
        self.events.iter().flatten().any(|event| event.seq == 1)
    }

    /// How many of the opponent's messages the viewer has yet to read.
    pub fn unread_messages(&self) -> u32 {
        let side = self.viewer.and_then(|viewer| self.match_.side_of(viewer));
        side.filter(|_| self.moment != Moment::Past).map_or(0, |side| self.match_.chat.unread[side])
    }

    /// The people who are to be shown with their present rating.
    pub fn lacking_ratings(&self) -> impl Iterator<Item = (Side, Uuid)> + use<> {
        let is_live = !self.match_.state.is_over() && self.moment != Moment::Past;
        let lacking = |side| {
            let person = self.match_.person_id(side)?;
            (is_live && self.ratings[side].is_none()).then_some((side, person))
        };
        Side::BOTH.map(lacking).into_iter().flatten()
    }

    pub fn is_in_ledger(&self) -> bool {
        self.match_.rated && self.match_.state.status == Status::Finished
    }

    /// Takes what concerns this match. One that 0.1.0 started has only the ledger's word for its ratings.
    pub fn add_ratings(&mut self, present: &[Rating], ledger: &[RatingChange]) {
        for (side, player) in self.lacking_ratings() {
            self.ratings[side] = Some(rating::among(present, player, self.match_.state.variant()));
        }
        for side in Side::BOTH {
            let seat = (self.match_.id, self.match_.player_id(side));
            let Some(entry) = ledger.iter().find(|entry| (entry.match_id, Some(entry.player_id)) == seat) else {
                continue;
            };
            self.rating_changes[side] = Some(entry.change).filter(|_| !self.match_.state.voided);
            self.ratings[side].get_or_insert(entry.rating - entry.change);
        }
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
        if match_.suspension_of(viewer, self.now).is_some() && !self.is_replayed() {
            return Vec::new();
        }
        let now = if self.is_replayed() { state.updated_at } else { self.now };
        let mut actions = match (match_.side_of(viewer), &match_.invited) {
            (Some(side), _) => match_.actions(side, now),
            (None, Some(invited)) if invited.id == viewer => match_.actions(!state.creator, now),
            (None, None) if match_.is_invite_only() && !self.has_invite_code => Vec::new(),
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
