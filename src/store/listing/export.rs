//! A walk through a whole list that misses and repeats nothing, however long it takes.

use std::collections::VecDeque;

use uuid::Uuid;

use super::merge::first_keys;
use super::source::Source;
use super::span::Span;
use crate::domain::search::{Filter, Key};
use crate::store::{Connection, Result, installation};

/// Play moves a live match in a list by `updated`, so the places of those matches are noted at the start.
pub(crate) struct Export {
    settled: Vec<Source>,
    /// What has yet to be listed of the settled matches.
    span: Span,
    /// In the list's order.
    noted_keys: VecDeque<Key>,
    /// Sorted. One that ended just as the export began is among the settled too.
    noted_ids: Vec<Uuid>,
}

impl Export {
    pub async fn begin(connection: &mut Connection, filter: &Filter) -> Result<Export> {
        let noted_keys = first_keys(connection, &Source::moving(filter), Span::of(filter), usize::MAX).await?;
        let mut noted_ids: Vec<Uuid> = noted_keys.iter().map(|&(_, id)| id).collect();
        noted_ids.sort_unstable();
        // Read after the live matches, so that every match which was not among them has ended by this time.
        let span = Span::of(filter).up_to(installation::now(connection).await?);
        Ok(Export { settled: Source::settled(filter), span, noted_keys: noted_keys.into(), noted_ids })
    }

    pub fn bytes_noted(&self) -> usize {
        self.noted_keys.capacity() * size_of::<Key>() + self.noted_ids.capacity() * size_of::<Uuid>()
    }

    /// Up to `limit` more matches, or `None` at the end. After an error it can be asked again.
    pub async fn next(&mut self, connection: &mut Connection, limit: usize) -> Result<Option<Vec<Uuid>>> {
        let mut keys = first_keys(connection, &self.settled, self.span, limit).await?;
        keys.extend(self.noted_keys.iter().take(limit));
        self.span.keep_first(&mut keys, limit);
        let Some(&last) = keys.last() else { return Ok(None) };
        self.span = self.span.after(Some(last));

        let mut ids = Vec::with_capacity(keys.len());
        for key @ (_, id) in keys {
            let is_noted_place = self.noted_keys.pop_front_if(|noted| *noted == key).is_some();
            if is_noted_place || self.noted_ids.binary_search(&id).is_err() {
                ids.push(id);
            }
        }
        Ok(Some(ids))
    }
}
