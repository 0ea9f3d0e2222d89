//! What planning starts from, and what it ends with.

use uuid::Uuid;

use crate::domain::{Commit, Denial, Match, Receipt, View};
use crate::matchplay::Time;

/// A match, and all that a request needs to know beside it.
#[derive(Clone, Debug)]
pub(crate) struct Loaded {
    pub match_: Match,
    /// The database's time.
    pub read_at: Time,
    /// No timer of the match is due before this.
    pub check_at: Option<Time>,
    /// How many keys are stored for requests that added no event.
    pub keys_without_events: u32,
    /// The owner of the request's token, if it has a good one.
    pub caller: Option<Uuid>,
    /// What the caller's earlier request with the same key did.
    pub receipt: Option<Receipt>,
}

impl Loaded {
    /// The time for new events, which is never before the last one even if the clock was set back.
    pub fn now(&self) -> Time {
        self.read_at.max(self.match_.state.updated_at)
    }

    /// The caller, if they may see the match.
    pub fn admitted_caller(&self, invite_code: Option<&str>) -> Result<Uuid, Denial> {
        let caller = self.caller.ok_or(Denial::BAD_TOKEN)?;
        self.match_.is_visible_to(Some(caller), invite_code).then_some(caller).ok_or(Denial::NO_MATCH)
    }

    /// A player who is not yet in the match is judged with their [`Entry`](crate::domain::Entry).
    pub fn check_not_suspended(&self, player: Uuid) -> Result<(), Denial> {
        self.match_.suspension_of(player, self.read_at).map_or(Ok(()), |until| Err(Denial::Suspended(until)))
    }

    pub fn into_view(self, viewer: Option<Uuid>) -> View {
        let now = self.now();
        View::new(self.match_, viewer, now)
    }
}

/// What is to happen about a request that is not refused.
#[derive(Debug)]
pub(crate) enum Plan {
    Save(Commit),
    /// The request is a repeat, and gets the answer that it got the first time.
    Replay(View, Receipt),
    /// There is nothing to write.
    Answer(View),
}
