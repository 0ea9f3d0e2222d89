//! A walk through a whole list that misses and repeats nothing, however long it takes.

use std::collections::VecDeque;

use uuid::Uuid;

use super::lanes::Stage;
use super::merge::Merge;
use super::source::{Found, Source, Span};
use crate::domain::search::{Filter, Key, Sort};
use crate::store::snapshot::in_one_snapshot;
use crate::store::{Connection, Result, installation};

/// Only a live match can change its place, so the places of those are noted at the start.
pub(crate) struct Export {
    settled: Vec<Source>,
    /// What has yet to be listed.
    span: Span,
    /// In the list's order.
    live_keys: VecDeque<Key>,
    /// Sorted. One that ended just as the export began is among the settled too.
    live_ids: Vec<Uuid>,
}

impl Export {
    pub async fn begin(connection: &mut Connection, filter: &Filter) -> Result<Export> {
        let mut live = Merge::new(Span::of(filter), usize::MAX);
        if filter.sort == Sort::Updated {
            in_one_snapshot(connection, async |connection| {
                for source in Source::all(filter, Stage::Live) {
                    live.add(source.read(connection, Span::of(filter), usize::MAX).await?.iter().map(Found::key));
                }
                Ok(())
            })
            .await?;
        }
        let live_keys = live.into_keys();
        let mut live_ids: Vec<Uuid> = live_keys.iter().map(|&(_, id)| id).collect();
        live_ids.sort_unstable();
        // Read after the live matches, so that every match which was not among them has ended by this time.
        let span = Span::of(filter).up_to(installation::now(connection).await?);
        Ok(Export { settled: Source::settled(filter), span, live_keys: live_keys.into(), live_ids })
    }

    pub fn bytes_noted(&self) -> usize {
        self.live_keys.capacity() * size_of::<Key>() + self.live_ids.capacity() * size_of::<Uuid>()
    }

    /// Up to `limit` more matches, or `None` at the end. After an error it can be asked again.
    pub async fn next(&mut self, connection: &mut Connection, limit: usize) -> Result<Option<Vec<Uuid>>> {
        let mut settled = Merge::new(self.span, limit);
        in_one_snapshot(connection, async |connection| {
            for source in &self.settled {
                settled.read(connection, source).await?;
            }
            Ok(())
        })
        .await?;
        let mut merge = Merge::new(Span { ascending: self.span.ascending, ..Span::ALL }, limit);
        merge.add(settled.into_keys().into_iter().chain(self.live_keys.iter().copied().take(limit)));
        let keys = merge.into_keys();
        let Some(&last) = keys.last() else { return Ok(None) };
        self.span = self.span.after(Some(last));

        let mut ids = Vec::with_capacity(keys.len());
        for key @ (_, id) in keys {
            let is_noted_place = self.live_keys.pop_front_if(|live| *live == key).is_some();
            if is_noted_place || self.live_ids.binary_search(&id).is_err() {
                ids.push(id);
            }
        }
        Ok(Some(ids))
    }
}
