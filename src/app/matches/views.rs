//! Makes the views that use cases answer with.

use futures_util::future::join_all;
use uuid::Uuid;

use super::write_path;
use crate::app::Context;
use crate::domain::plan::{MOST_REMATCH_OFFERS, RematchStep};
use crate::domain::{Entry, Match, View};
use crate::matchplay::Status;
use crate::runtime::Result;
use crate::store::matches::LoadRequest;
use crate::store::{quotas, ratings, tournaments};

/// The matches that can be read, each brought up to date, in the order of `ids`.
pub(in crate::app) async fn of_each(context: &Context, ids: &[Uuid], viewer: Option<Uuid>) -> Result<Vec<View>> {
    let stored = context.loader.load_many(ids).await?.into_iter();
    let refreshed = join_all(stored.map(|stored| {
        let request = LoadRequest::for_nobody(stored.match_.id);
        write_path::refresh(context, stored, request)
    }));
    let mut views = Vec::with_capacity(ids.len());
    for loaded in refreshed.await {
        match loaded {
            Err(error) if error.is_of_one_match() => {}
            loaded => views.push(loaded?.into_view(viewer)),
        }
    }
    Ok(views)
}

/// Whether `viewer` may see a match: as [`Match::is_visible_to`] says, or as a member of its tournament.
pub(in crate::app) async fn may_see(
    context: &Context,
    match_: &Match,
    viewer: Option<Uuid>,
    invite_code: Option<&str>,
) -> Result<bool> {
    if match_.is_visible_to(viewer, invite_code) {
        return Ok(true);
    }
    let Some((fixture, viewer)) = match_.fixture.zip(viewer) else { return Ok(false) };
    let id = fixture.tournament_id;
    Ok(context.database.with(async |connection| tournaments::is_member(connection, id, viewer).await).await?)
}

/// Adds to the views, all of one viewer, what their matches' rows do not say. A match in play needs no read for it.
pub(in crate::app) async fn complete(context: &Context, views: &mut [View]) -> Result<()> {
    add_ratings(context, views).await?;
    mark_barred(context, views).await
}

/// The answer to a change that was saved must not be lost over its ratings or its list of actions.
pub(in crate::app) async fn complete_if_possible(context: &Context, mut view: View) -> View {
    let _ = complete(context, std::slice::from_mut(&mut view)).await;
    view
}

async fn add_ratings(context: &Context, views: &mut [View]) -> Result<()> {
    let players: Vec<Uuid> = views.iter().flat_map(View::lacking_ratings).map(|(_, player)| player).collect();
    let rated: Vec<Uuid> = views.iter().filter(|view| view.is_in_ledger()).map(|view| view.match_.id).collect();
    if players.is_empty() && rated.is_empty() {
        return Ok(());
    }
    let add = context.database.with(async |connection| {
        let present = ratings::of_players(connection, &players).await?;
        let ledger = ratings::changes_by(connection, &rated).await?;
        views.iter_mut().for_each(|view| view.add_ratings(&present, &ledger));
        Ok(())
    });
    add.await
}

/// Marks the views, all of one viewer, whose `join` or `rematch` a block or a limit would refuse.
async fn mark_barred(context: &Context, views: &mut [View]) -> Result<()> {
    let asks_for_rematch = views.iter().filter(|view| view.may_ask_for_rematch());
    let offer_ids: Vec<Uuid> = asks_for_rematch.filter_map(|view| view.match_.rematch_id).collect();
    let offers = if offer_ids.is_empty() { Vec::new() } else { Box::pin(of_each(context, &offer_ids, None)).await? };
    let mut wishes: Vec<(&mut View, Entry)> = Vec::new();
    for view in views {
        let offer = offers.iter().map(|offer| &offer.match_).find(|offer| Some(offer.id) == view.match_.rematch_id);
        match (view.entry_by_joining(), rematch_step(context, view, offer)) {
            (Some(entry), _) | (_, Some(RematchStep::Offer(entry) | RematchStep::Accept(entry))) => {
                wishes.push((view, entry));
            }
            (_, step) => view.is_barred = step == Some(RematchStep::Exhausted),
        }
    }
    let entries: Vec<Entry> = wishes.iter().map(|(_, entry)| *entry).collect();
    let Some(viewer) = entries.first().map(|entry| entry.player) else { return Ok(()) };
    let standings = context.database.with(async |connection| quotas::standings(connection, viewer, &entries).await);
    for ((view, entry), standing) in wishes.into_iter().zip(standings.await?) {
        view.is_barred = entry.check(standing).is_err();
    }
    Ok(())
}

fn rematch_step(context: &Context, view: &View, latest_offer: Option<&Match>) -> Option<RematchStep> {
    let viewer = view.viewer.filter(|_| view.may_ask_for_rematch())?;
    let is_last = |offer: &Match| offer.id == context.ids.rematch(view.match_.id, MOST_REMATCH_OFFERS - 1);
    let offer = latest_offer.filter(|offer| offer.state.status != Status::Cancelled || is_last(offer));
    Some(RematchStep::for_player(viewer, &view.match_, offer))
}
