//! What an app is told, given what it holds.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::View;
use crate::matchplay::{Status, Time};

/// A player can have 500 matches and 500 challenges.
pub(crate) const MOST_HELD: usize = 1000;

pub(crate) struct Held {
    pub versions: HashMap<Uuid, u32>,
    /// When the app last asked.
    pub since: Option<Time>,
}

pub(crate) struct Changes {
    pub views: Vec<View>,
    pub gone: Vec<Uuid>,
    pub now: Time,
    /// The `since` with which to ask again, if more matches have ended than one answer holds.
    pub next_since: Option<Time>,
}

impl Held {
    /// Keeps the matches that are news to the app, or have ended since it last asked. `renamed` says when players'
    /// names last changed.
    pub fn keep_news(&self, views: &mut Vec<View>, ended: &[Uuid], renamed: &HashMap<Uuid, Time>) {
        let is_open = |view: &&View| view.match_.state.status == Status::Open;
        let offers: HashSet<Uuid> = views.iter().filter(is_open).map(|view| view.match_.id).collect();
        views.retain(|view| {
            let match_ = &view.match_;
            // With no `since`, the app may have had its copy from the last event on.
            let seen_at = self.since.unwrap_or(match_.state.updated_at);
            self.versions.get(&match_.id) != Some(&match_.state.version)
                || view.unread_messages() > 0
                || match_.rematch_id.is_some_and(|id| offers.contains(&id))
                || ended.contains(&match_.id)
                || match_.members().any(|member| renamed.get(&member) > Some(&seen_at))
        });
    }
}
