//! A match as one viewer may see it, and what that viewer can do about it.

use uuid::Uuid;

use super::{Error, Match, Result};
use crate::matchplay::{Action, Event, State, Status, Time};
use crate::rules::Side;
use crate::store::{self, Connection, Receipt, RequestKey, events};

pub(crate) const NO_MATCH: Error = Error::NotFound("match");

#[derive(Clone)]
pub(crate) struct View {
    pub game: Match,
    pub viewer: Option<Uuid>,
    pub now: Time,
    /// The events that the request added or asked for.
    pub events: Option<Vec<Event>>,
    moment: Moment,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    Present,
    /// The answer that a request got the first time.
    Replayed,
    Past,
}

impl View {
    pub fn new(game: Match, viewer: Option<Uuid>, now: Time) -> View {
        View { game, viewer, now, events: None, moment: Moment::Present }
    }

    pub fn with_events(self, events: Vec<Event>) -> View {
        View { events: Some(events), ..self }
    }

    /// Hides a private match from all but its members and, while it is open, holders of its code.
    pub(super) fn check_visible(&self, invite_code: Option<&str>) -> Result<()> {
        let game = &self.game;
        let has_code =
            game.state.status == Status::Open && invite_code.is_some() && game.invite_code.as_deref() == invite_code;
        let visible = game.public || has_code || game.members().any(|member| Some(member) == self.viewer);
        if visible { Ok(()) } else { Err(NO_MATCH) }
    }

    /// The match as it stood at an earlier version.
    pub(super) async fn rewind(mut self, connection: &mut Connection, version: u32) -> Result<View> {
        if version < self.game.state.version {
            let history = events::between(connection, self.game.id, 0, version).await?;
            self.game.state = fold(&history)?;
            self.game.rematch_id = None;
            self.moment = Moment::Past;
            if self.game.state.status == Status::Open {
                self.game.seats[!self.game.state.creator] = None;
            }
        }
        Ok(self)
    }

    /// The answer to a request whose idempotency key is already known.
    pub(super) async fn replay(
        self,
        connection: &mut Connection,
        receipt: Receipt,
        key: Option<RequestKey>,
    ) -> Result<View> {
        if key.is_none_or(|key| key.request_hash != receipt.request_hash) {
            return Err(Error::KeyReused);
        }
        let added = events::between(connection, self.game.id, receipt.after, receipt.version).await?;
        let view = self.rewind(connection, receipt.version).await?;
        Ok(View { moment: Moment::Replayed, ..view.with_events(added) })
    }

    pub fn is_replayed(&self) -> bool {
        self.moment == Moment::Replayed
    }

    /// The viewer's side: holding both seats, the one awaited.
    pub fn you(&self) -> Option<Side> {
        let side = self.game.side_of(self.viewer?)?;
        if self.game.is_pass_and_play() { self.game.state.waiting_for() } else { Some(side) }
    }

    pub fn actions(&self) -> Vec<Action> {
        let (game, state) = (&self.game, &self.game.state);
        let (Some(viewer), false) = (self.viewer, self.moment == Moment::Past) else { return Vec::new() };
        let now = if self.is_replayed() { state.updated_at } else { self.now };
        match (game.side_of(viewer), &game.invited) {
            (Some(side), _) => state.actions(side, now),
            (None, Some(invited)) if invited.id == viewer => state.actions(!state.creator, now),
            (None, None) if state.status == Status::Open => vec![Action::Join],
            (None, _) => Vec::new(),
        }
    }

    pub fn may_ask_for_rematch(&self) -> bool {
        let game = &self.game;
        let both_exist = Side::BOTH.into_iter().all(|side| game.name(side).is_some());
        let seated = self.viewer.is_some_and(|viewer| game.side_of(viewer).is_some());
        game.state.status == Status::Finished && seated && both_exist
    }

    /// The invite code, for the creator of a match that is still open.
    pub fn invite_code(&self) -> Option<&str> {
        let state = &self.game.state;
        let is_creator = self.viewer.is_some() && self.viewer == self.game.player_id(state.creator);
        self.game.invite_code.as_deref().filter(|_| is_creator && state.status == Status::Open)
    }
}

/// The state that a stored history leads to.
pub(super) fn fold(history: &[Event]) -> store::Result<State> {
    State::replay(history)
        .ok_or_else(|| store::Error::Unreadable("the history does not begin with `created`".to_owned()))
}
