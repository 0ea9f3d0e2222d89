//! A stretch of a list.

use uuid::Uuid;

use crate::domain::library::start_of_span;
use crate::domain::search::{Filter, Key};
use crate::matchplay::Time;

/// The keys strictly between two bounds, and the direction in which they are listed.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub above: Option<Key>,
    pub below: Option<Key>,
    pub ascending: bool,
}

impl Span {
    /// What `since` and `until` allow.
    pub fn of(filter: &Filter) -> Span {
        let start_of = |time| (time, Uuid::nil());
        let above = start_of_span(filter.since, filter.until).map(start_of);
        Span { above, below: filter.until.map(start_of), ascending: filter.ascending }
    }

    pub fn up_to(self, time: Time) -> Span {
        self.below((time, Uuid::max()))
    }

    /// The part that is listed after `key`.
    pub fn after(self, key: Option<Key>) -> Span {
        match key {
            Some(key) if self.ascending => self.above(key),
            Some(key) => self.below(key),
            None => self,
        }
    }

    /// The part that is listed before `key`.
    pub fn before(self, key: Key) -> Span {
        if self.ascending { self.below(key) } else { self.above(key) }
    }

    /// Leaves the first `limit` keys, in the list's order and each once.
    pub fn keep_first(self, keys: &mut Vec<Key>, limit: usize) {
        keys.sort_unstable();
        keys.dedup();
        if !self.ascending {
            keys.reverse();
        }
        keys.truncate(limit);
    }

    fn above(self, key: Key) -> Span {
        Span { above: Some(self.above.map_or(key, |above| above.max(key))), ..self }
    }

    fn below(self, key: Key) -> Span {
        Span { below: Some(self.below.map_or(key, |below| below.min(key))), ..self }
    }
}
