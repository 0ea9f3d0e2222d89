//! The inbox, lists and exports. A match that cannot be read is left out of each.

use uuid::Uuid;

use super::export::Export;
use crate::app::Context;
use crate::app::matches::views;
use crate::domain::search::{Filter, Key, Sort};
use crate::domain::{Caller, DueKey, Page, View};
use crate::matchplay::Status;
use crate::runtime::Result;
use crate::store::{Connection, blocks, listing, ratings, seats, tournaments};

pub(crate) async fn inbox(
    context: &Context,
    caller: &Caller,
    after: Option<DueKey>,
    limit: usize,
) -> Result<Page<View, DueKey>> {
    let mut views = waiting_for(context, caller.id()).await?;
    views.retain(|view| Some(view.due_key()) > after);
    let mut page = Page::cut(views, limit, View::due_key);
    views::complete(context, &mut page.items).await?;
    Ok(page)
}

/// The ids of the whole inbox.
pub(crate) async fn inbox_ids(context: &Context, caller: &Caller) -> Result<Vec<Uuid>> {
    Ok(waiting_for(context, caller.id()).await?.iter().map(|view| view.match_.id).collect())
}

pub(in crate::app) async fn waiting_for(context: &Context, player: Uuid) -> Result<Vec<View>> {
    let ids = context.database.with(async |connection| seats::live(connection, player).await).await?;
    let mut views = views::of_each(context, &ids, Some(player)).await?;
    views.retain(|view| view.match_.waits_for(player));
    views.sort_by_cached_key(View::due_key);
    Ok(views)
}

pub(crate) async fn page(
    context: &Context,
    filter: &Filter,
    after: Option<Key>,
    limit: usize,
) -> Result<Page<View, Key>> {
    let filter = &for_its_viewer(context, filter).await?;
    let keys = context.database.with(async |connection| listing::page(connection, filter, after, limit + 1).await);
    let Page { items: keys, next } = Page::cut(keys.await?, limit, |&key| key);
    let ids: Vec<Uuid> = keys.into_iter().map(|(_, id)| id).collect();
    let mut items = views::of_each(context, &ids, filter.viewer).await?;
    views::complete(context, &mut items).await?;
    Ok(Page { items, next })
}

/// How many matches a filter finds, counting no further than `most`.
pub(crate) async fn count_up_to(context: &Context, filter: &Filter, most: usize) -> Result<usize> {
    let filter = &for_its_viewer(context, filter).await?;
    Ok(context.database.with(async |connection| listing::page(connection, filter, None, most).await).await?.len())
}

pub(crate) async fn export(context: &Context, filter: &Filter) -> Result<Export> {
    Export::begin(context, &for_its_viewer(context, filter).await?).await
}

/// The filter, with what decides which of other players' matches and offers its viewer is shown.
async fn for_its_viewer(context: &Context, filter: &Filter) -> Result<Filter> {
    let mut filter = filter.clone();
    if let Some((id, viewer)) = filter.tournament.zip(filter.viewer) {
        filter.is_member =
            context.database.with(async |connection| tournaments::is_member(connection, id, viewer).await).await?;
    }
    let may_hold_offers = filter.status.is_none_or(|status| status == Status::Open) && filter.sort != Sort::Finished;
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
    context.database.with(read).await?;
    Ok(filter)
}
