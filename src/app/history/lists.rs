//! The inbox, lists and exports. A match that cannot be read is left out of each.

use uuid::Uuid;

use super::export::Export;
use crate::app::matches::Views;
use crate::domain::search::{Filter, ListCursor};
use crate::domain::{Caller, Page, View};
use crate::matchplay::Time;
use crate::runtime::Result;
use crate::store::{Connection, Database, installation, listing, seats};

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

    pub async fn export(&self, filter: &Filter) -> Result<Export> {
        Export::begin(self.views.clone(), filter).await
    }
}
