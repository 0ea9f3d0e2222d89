//! The inbox, lists and exports. A match that cannot be read is left out of each.

use uuid::Uuid;

use crate::app::matches::Views;
use crate::domain::search::{Filter, ListCursor};
use crate::domain::{Caller, Match, Page, Record, View};
use crate::matchplay::Time;
use crate::runtime::Result;
use crate::store::{Connection, Database, events, installation, listing, seats};

/// An export holds about this many events in memory at a time.
const EVENTS_A_CHUNK: u32 = 5_000;

/// The order of the inbox: earliest deadline first, and matches without one last.
type InboxKey = (bool, Time, Uuid);

fn inbox_key(view: &View) -> InboxKey {
    let state = &view.match_.state;
    let due = state.lapses_at();
    (due.is_none(), due.unwrap_or(state.updated_at), view.match_.id)
}

pub(crate) struct Lists {
    pub(in crate::app) database: Database,
    pub(in crate::app) views: Views,
}

impl Lists {
    pub async fn inbox(&self, caller: &Caller, after: Option<InboxKey>, limit: usize) -> Result<Page<View, InboxKey>> {
        let mut views = self.waiting_for(caller.id()).await?;
        views.retain(|view| Some(inbox_key(view)) > after);
        let mut page = Page::cut(views, limit, inbox_key);
        self.views.mark_barred(&mut page.items).await?;
        Ok(page)
    }

    /// The ids of the whole inbox.
    pub async fn inbox_ids(&self, caller: &Caller) -> Result<Vec<Uuid>> {
        Ok(self.waiting_for(caller.id()).await?.iter().map(|view| view.match_.id).collect())
    }

    async fn waiting_for(&self, player: Uuid) -> Result<Vec<View>> {
        let ids = self.database.with(async |connection| seats::live(connection, player).await).await?;
        let mut views = self.views.of_each(&ids, Some(player)).await?;
        views.retain(|view| view.match_.waits_for(player));
        views.sort_by_cached_key(inbox_key);
        Ok(views)
    }

    pub async fn page(
        &self,
        filter: &Filter,
        cursor: Option<ListCursor>,
        limit: usize,
    ) -> Result<Page<View, ListCursor>> {
        let find = async |connection: &mut Connection| {
            let cursor = match cursor {
                Some(cursor) => cursor,
                None => ListCursor { as_of: installation::now(connection).await?, after: None },
            };
            let keys = listing::page(connection, filter, cursor, limit + 1).await?;
            Result::<_>::Ok(Page::cut(keys, limit, |&key| ListCursor { after: Some(key), ..cursor }))
        };
        let Page { items: keys, next } = self.database.with(find).await?;
        let ids: Vec<Uuid> = keys.into_iter().map(|(_, id)| id).collect();
        let mut items = self.views.of_each(&ids, filter.viewer).await?;
        self.views.mark_barred(&mut items).await?;
        Ok(Page { items, next })
    }

    /// Takes the first few of `views`, and returns them with their histories.
    pub async fn take_records(&self, views: &mut Vec<View>) -> Result<Vec<Record>> {
        let mut total = 0;
        let fits = |view: &&View| {
            total += view.match_.state.version;
            total <= EVENTS_A_CHUNK
        };
        let count = views.iter().take_while(fits).count().max(1).min(views.len());
        let taken: Vec<View> = views.drain(..count).collect();
        let matches: Vec<&Match> = taken.iter().map(|view| &view.match_).collect();
        let histories = self.database.with(async |connection| events::of_each(connection, &matches).await).await?;
        let mut records = Vec::new();
        for (view, history) in taken.into_iter().zip(histories) {
            match history {
                Ok(history) => records.push((view, history)),
                Err(error) => self.views.metrics.note_unreadable(view.match_.id, &error.into()),
            }
        }
        Ok(records)
    }
}
