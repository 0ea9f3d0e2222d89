//! The inbox, lists and exports. A match that cannot be read is left out of each.

use uuid::Uuid;

use super::export::Export;
use super::personal::PersonalExport;
use crate::app::matches::Views;
use crate::domain::search::{Filter, ListCursor, Sort};
use crate::domain::{Caller, DueKey, Page, View};
use crate::matchplay::Status;
use crate::runtime::Result;
use crate::store::{Connection, Database, blocks, installation, listing, ratings, seats, tournaments};

pub(crate) struct Lists {
    pub(in crate::app) database: Database,
    pub(in crate::app) views: Views,
}

impl Lists {
    pub async fn inbox(&self, caller: &Caller, after: Option<DueKey>, limit: usize) -> Result<Page<View, DueKey>> {
        let mut views = self.waiting_for(caller.id()).await?;
        views.retain(|view| Some(view.due_key()) > after);
        let mut page = Page::cut(views, limit, View::due_key);
        self.views.complete(&mut page.items).await?;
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
        views.sort_by_cached_key(View::due_key);
        Ok(views)
    }

    pub async fn page(
        &self,
        filter: &Filter,
        cursor: Option<ListCursor>,
        limit: usize,
    ) -> Result<Page<View, ListCursor>> {
        let filter = &self.for_its_viewer(filter).await?;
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
        self.views.complete(&mut items).await?;
        Ok(Page { items, next })
    }

    pub async fn export(&self, filter: &Filter) -> Result<Export> {
        Export::begin(self.views.clone(), &self.for_its_viewer(filter).await?).await
    }

    pub async fn export_all_about(&self, caller: Caller) -> Result<PersonalExport> {
        PersonalExport::begin(self.views.clone(), caller).await
    }

    /// The filter, with what decides which of other players' matches and offers its viewer is shown.
    async fn for_its_viewer(&self, filter: &Filter) -> Result<Filter> {
        let mut filter = filter.clone();
        if let Some((id, viewer)) = filter.tournament.zip(filter.viewer) {
            filter.is_member =
                self.database.with(async |connection| tournaments::is_member(connection, id, viewer).await).await?;
        }
        let may_hold_offers =
            filter.status.is_none_or(|status| status == Status::Open) && filter.sort != Sort::Finished;
        let Some(viewer) = filter.viewer.filter(|&viewer| may_hold_offers && filter.player != Some(viewer)) else {
            return Ok(filter);
        };
        let offers = &mut filter.offers;
        let read = async |connection: &mut Connection| {
            offers.hidden = blocks::either_way(connection, viewer).await?.into();
            if offers.joinable {
                offers.ratings = ratings::of_players(connection, &[viewer]).await?.into();
            }
            Result::<_>::Ok(())
        };
        self.database.with(read).await?;
        Ok(filter)
    }
}
