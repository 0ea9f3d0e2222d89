//! Merges lanes into one page, with plain statements that Citus can send to every shard as they are.

use super::source::{Found, Source, Span};
use crate::domain::search::Key;
use crate::store::{Connection, Result};

/// A statement reads this many pages' worth of rows. More would make fewer statements, each dearer.
const PAGES_A_READ: usize = 4;
const FEWEST_ROWS_A_READ: usize = 100;

/// The first `limit` keys of a span, among those seen so far.
pub(super) struct Merge {
    keys: Vec<Key>,
    span: Span,
    limit: usize,
}

impl Merge {
    pub fn new(span: Span, limit: usize) -> Merge {
        Merge { keys: Vec::new(), span, limit }
    }

    pub fn add(&mut self, keys: impl IntoIterator<Item = Key>) {
        let span = self.span;
        self.keys.extend(keys.into_iter().filter(|&key| span.contains(key)));
        self.keys.sort_unstable_by(|a, b| if span.ascending { a.cmp(b) } else { b.cmp(a) });
        self.keys.dedup();
        self.keys.truncate(self.limit);
        if let Some(&last) = self.keys.last().filter(|_| self.keys.len() == self.limit) {
            self.span = span.before(last);
        }
    }

    /// Reads a source lane after lane. Once the page is full, only rows that would displace one of its keys are
    /// read, and there are fewer of those with every lane, so a few statements get through them all.
    pub async fn read(&mut self, connection: &mut Connection, source: &Source) -> Result<()> {
        let most_rows = (PAGES_A_READ * self.limit).max(FEWEST_ROWS_A_READ);
        let mut unread = source.clone();
        while !unread.lanes.is_empty() {
            let rows = unread.read(connection, self.span, most_rows).await?;
            self.add(rows.iter().map(Found::key));
            let Some(last) = rows.last().filter(|_| rows.len() == most_rows) else { break };
            let may_hold_more = self.span.contains(last.key());
            let lies_ahead = |lane| if self.span.ascending { lane > last.lane } else { lane < last.lane };
            unread.lanes.retain(|&lane| lies_ahead(lane) || (lane == last.lane && may_hold_more));
        }
        Ok(())
    }

    pub fn into_keys(self) -> Vec<Key> {
        self.keys
    }
}
