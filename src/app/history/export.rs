//! The records of all the matches that a filter finds, read a few at a time.

use std::collections::VecDeque;

use itertools::Itertools;
use uuid::Uuid;

use crate::app::Context;
use crate::app::matches::records::{EVENTS_A_PART, RecordPart, RecordReader, patiently};
use crate::app::matches::views;
use crate::domain::search::Filter;
use crate::domain::{Match, View};
use crate::engine::analysis::Totals;
use crate::rules::BySide;
use crate::runtime::Result;
use crate::store::{analyses, events, listing};

const MATCHES_AT_ONCE: usize = 50;
const IDS_AT_ONCE: usize = 200;

/// A match that cannot be read is logged and left out.
pub(crate) struct Export {
    context: Context,
    viewer: Option<Uuid>,
    walk: listing::Export,
    listed: Vec<Uuid>,
    loaded: VecDeque<View>,
    long_record: Option<RecordReader>,
}

impl Export {
    pub(super) async fn begin(context: &Context, filter: &Filter) -> Result<Export> {
        let walk = context.database.with(async |connection| listing::Export::begin(connection, filter).await).await?;
        Ok(Export {
            context: context.clone(),
            viewer: filter.viewer,
            walk,
            listed: Vec::new(),
            loaded: VecDeque::new(),
            long_record: None,
        })
    }

    /// What it holds besides the matches and events that it is at.
    pub fn bytes_noted(&self) -> usize {
        self.walk.bytes_noted()
    }

    /// A part of one long record, or several short records; `None` at the end.
    pub async fn next(&mut self) -> Result<Option<Vec<RecordPart>>> {
        loop {
            if let Some(record) = &mut self.long_record
                && let Some(part) = record.next().await?
            {
                return Ok(Some(vec![part]));
            }
            if !patiently(async || self.load_more().await).await? {
                return Ok(None);
            }
            let Some(long) = self.loaded.pop_front_if(|view| view.match_.state.version > EVENTS_A_PART) else {
                return patiently(async || self.take_short_records().await).await.map(Some);
            };
            // Once its line has begun, a damaged record could only end the whole export.
            self.long_record = match RecordReader::new(&self.context, long).check().await {
                Err(error) if error.is_of_one_match() => None,
                checked => Some(checked?),
            };
        }
    }

    /// The next few matches without their events, each with the totals of any analysis; `None` at the end.
    pub async fn next_matches(&mut self) -> Result<Option<Vec<(View, Option<BySide<Totals>>)>>> {
        if !patiently(async || self.load_more().await).await? {
            return Ok(None);
        }
        let (ids, database) = (self.loaded.iter().map(|view| view.match_.id).collect_vec(), &self.context.database);
        let read = async || Ok(database.with(async |connection| analyses::totals(connection, &ids).await).await?);
        let mut totals = patiently(read).await?;
        Ok(Some(self.loaded.drain(..).zip(ids.iter().map(|id| totals.remove(id))).collect()))
    }

    /// False if no match is left.
    async fn load_more(&mut self) -> Result<bool> {
        while self.loaded.is_empty() {
            if self.listed.is_empty() {
                let more = self.context.database.with(async |connection| self.walk.next(connection, IDS_AT_ONCE).await);
                let Some(ids) = more.await? else { return Ok(false) };
                self.listed = ids;
            }
            let count = self.listed.len().min(MATCHES_AT_ONCE);
            self.loaded = views::of_each(&self.context, &self.listed[..count], self.viewer).await?.into();
            self.listed.drain(..count);
        }
        Ok(true)
    }

    async fn take_short_records(&mut self) -> Result<Vec<RecordPart>> {
        let mut total = 0;
        let fits = |match_: &&Match| {
            total += match_.state.version;
            total <= EVENTS_A_PART
        };
        let matches: Vec<&Match> = self.loaded.iter().map(|view| &view.match_).take_while(fits).collect();
        let histories =
            self.context.database.with(async |connection| events::of_each(connection, &matches).await).await?;
        let mut records = Vec::new();
        for (view, history) in self.loaded.drain(..histories.len()).zip(histories) {
            let variant = view.match_.state.variant();
            match history {
                Ok(events) => records.push(RecordPart { opening: Some(view), variant, events, is_last: true }),
                Err(error) => self.context.metrics.note_unreadable(view.match_.id, &error.into()),
            }
        }
        Ok(records)
    }
}
