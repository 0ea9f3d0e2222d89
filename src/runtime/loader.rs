//! Reads matches as they are stored, many requests to a statement.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::join_all;
use uuid::Uuid;

use super::grouping::{Answer, Grouper};
use super::lanes::{Lane, Lanes};
use super::{Cluster, Error, Metrics, Result};
use crate::domain::Denial;
use crate::domain::plan::Loaded;
use crate::matchplay::Event;
use crate::store::matches::{self, Fetched, LoadRequest};
use crate::store::{self, Database, events, tokens};

/// The events of a match after one `seq`, up to another.
type Range = (Uuid, u32, u32);

pub(crate) struct Loader {
    rows: Lanes<LoadRequest, Option<Fetched>>,
    ranges: Grouper<Range, Vec<Event>>,
    database: Database,
    metrics: Arc<Metrics>,
}

impl Loader {
    /// Groups go by `for_groups`, so that nothing else that waits for `database` holds them up.
    pub fn start(
        cluster: Arc<Cluster>,
        for_groups: Database,
        database: Database,
        metrics: Arc<Metrics>,
    ) -> Arc<Loader> {
        let (patience, for_ranges) = (database.patience(), database.clone());
        Arc::new(Loader {
            rows: Lanes::new(cluster, for_groups, move |lane| {
                Grouper::start(patience, async move |group| fetch_rows(&lane, group).await)
            }),
            ranges: Grouper::start(patience, async move |group| fetch_ranges(&for_ranges, group).await),
            database,
            metrics,
        })
    }

    /// `None` if there is no such match. Any token must be good.
    pub async fn load(&self, request: LoadRequest) -> Result<Option<Loaded>> {
        let loaded = loop {
            let Some(fetched) = self.rows.ask(request.id, request).await? else { break None };
            if let Some(loaded) = self.read(fetched).await? {
                break Some(loaded);
            }
        };
        let is_token_good = match (request.bearer, &loaded) {
            (None, _) => true,
            (Some(_), Some(loaded)) => loaded.caller.is_some(),
            (Some(bearer), None) => {
                self.database.with(async |connection| tokens::owner(connection, bearer).await).await?.is_some()
            }
        };
        if is_token_good { Ok(loaded) } else { Err(Denial::BAD_TOKEN.into()) }
    }

    /// The matches that exist and can be read, in the order of `ids`.
    pub async fn load_many(&self, ids: &[Uuid]) -> Result<Vec<Loaded>> {
        let mut matches = Vec::with_capacity(ids.len());
        for fetched in self.database.with(async |connection| matches::load_many(connection, ids).await).await? {
            match self.read(fetched).await {
                Err(error) if error.is_of_one_match() => {}
                loaded => matches.extend(loaded?),
            }
        }
        Ok(matches)
    }

    /// The events after `after`, up to `last`. Streams that were woken together share one reading of them.
    pub async fn events(&self, id: Uuid, after: u32, last: u32) -> Result<Vec<Event>> {
        if after >= last {
            return Ok(Vec::new());
        }
        self.ranges.ask((id, after, last)).await.inspect_err(|error| self.metrics.note_unreadable(id, error))
    }

    /// A damaged snapshot is made up for by replaying the events, until the match's next write replaces it.
    async fn read(&self, fetched: Fetched) -> Result<Option<Loaded>> {
        let id = fetched.id;
        let read = async {
            let state = match fetched.snapshot() {
                Err(damage @ store::Error::Unreadable(_)) => {
                    self.metrics.note_unreadable(id, &damage.into());
                    self.database.with(async |connection| fetched.replay(connection).await).await?
                }
                snapshot => snapshot?,
            };
            fetched.read(state, &self.database).await
        };
        read.await.map_err(Error::from).inspect_err(|error| self.metrics.note_unreadable(id, error))
    }
}

async fn fetch_rows(lane: &Lane, group: Vec<(LoadRequest, Answer<Option<Fetched>>)>) {
    let (requests, answers): (Vec<_>, Vec<_>) = group.into_iter().unzip();
    match lane.database.with(async |connection| matches::load_group(connection, lane.layout, &requests).await).await {
        Ok(rows) => answers.into_iter().zip(rows).for_each(|(answer, row)| answer.send(Ok(row))),
        Err(error) => {
            let error = Error::from(error);
            answers.into_iter().for_each(|answer| answer.send(Err(error.clone())));
        }
    }
}

async fn fetch_ranges(database: &Database, group: Vec<(Range, Answer<Vec<Event>>)>) {
    let mut answers_by_range = HashMap::<Range, Vec<_>>::new();
    for (range, answer) in group {
        answers_by_range.entry(range).or_default().push(answer);
    }
    let fetch = async |((id, after, last), answers): (Range, Vec<Answer<_>>)| {
        let events = database.with(async |connection| events::between(connection, id, after, last).await).await;
        let events = events.map_err(Error::from);
        answers.into_iter().for_each(|answer| answer.send(events.clone()));
    };
    join_all(answers_by_range.into_iter().map(fetch)).await;
}
