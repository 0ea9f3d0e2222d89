//! The operator's matches, and voiding.

use uuid::Uuid;

use crate::app::Context;
use crate::app::accounts::directory;
use crate::app::matches::plans::{draw_now, id_for_new_match};
use crate::app::matches::write_path::{self, Attempt, until_settled};
use crate::app::matches::{past, sync, views};
use crate::domain::moderation::check_reason;
use crate::domain::plan::{self, Loaded, Offer};
use crate::domain::{Commit, Denial, Occupant, RequestKey, View};
use crate::matchplay::Time;
use crate::rules::BySide;
use crate::runtime::{Result, to_the_end};
use crate::store::matches::LoadRequest;
use crate::store::{receipts, seats};

/// Each player is an id or a name.
pub(crate) async fn arrange(
    context: &Context,
    offer: Offer,
    players: BySide<String>,
    key: Option<RequestKey>,
) -> Result<View> {
    let id = id_for_new_match(context, Uuid::nil(), key);
    let arranged = until_settled(async || {
        if let Some(repeat) = first_answer(context, id, key).await? {
            return Ok(Attempt::Settled(repeat));
        }
        let white = directory::in_field(context, "white", &players.white, None).await?;
        let black = directory::in_field(context, "black", &players.black, None).await?;
        let players = BySide::new(Occupant::from(&white), Occupant::from(&black));
        save(context, plan::arrange(draw_now(context, id).await?, offer, players, key, context.policy())?).await
    });
    Ok(views::complete_if_possible(context, arranged.await?).await)
}

/// A match that is void already is answered as it is.
pub(crate) async fn void(context: &Context, id: Uuid, reason: &str) -> Result<View> {
    check_reason(reason)?;
    Ok(views::complete_if_possible(context, strike_out(context, id, reason).await?).await)
}

/// Voids the rated wins of a player, who may have been deleted, and gives their number. A repeat does whatever is left.
pub(crate) async fn void_wins(context: &Context, player: &str, since: Option<Time>, reason: String) -> Result<u32> {
    check_reason(&reason)?;
    let (player, context) = (directory::id_even_if_deleted(context, player).await?, context.clone());
    to_the_end(async move {
        let wins = context.database.with(async |connection| seats::rated_wins(connection, player, since).await).await?;
        // One match that is damaged holds up no other.
        let (mut voided, mut outcome) = (0, Ok(()));
        for id in wins {
            match strike_out(&context, id, &reason).await {
                Err(error) if error.is_of_one_match() => outcome = Err(error),
                view => voided += u32::from(view?.events.is_some_and(|added| !added.is_empty())),
            }
        }
        outcome.map(|()| voided)
    })
    .await
}

async fn strike_out(context: &Context, id: Uuid, reason: &str) -> Result<View> {
    until_settled(async || {
        let loaded = load(context, id).await?;
        let Some(commit) = plan::void(&loaded, reason, context.policy())? else {
            return Ok(Attempt::Settled(loaded.into_view(None).with_events(Vec::new())));
        };
        let attempt = save(context, commit).await?;
        sync::settle_change(context, id).await;
        Ok(attempt)
    })
    .await
}

async fn first_answer(context: &Context, id: Uuid, key: Option<RequestKey>) -> Result<Option<View>> {
    let Some(key) = key else { return Ok(None) };
    let receipt = context.database.with(async |connection| receipts::find(connection, id, key).await).await?;
    let Some(receipt) = receipt else { return Ok(None) };
    let view = load(context, id).await?.into_view(None);
    past::replay(context, view, receipt.check_repeat(Some(key))?).await.map(Some)
}

async fn load(context: &Context, id: Uuid) -> Result<Loaded> {
    Ok(write_path::load(context, LoadRequest::for_nobody(id)).await?.ok_or(Denial::NO_MATCH)?)
}

async fn save(context: &Context, commit: Commit) -> Result<Attempt<View>> {
    let saved = write_path::save(context, commit).await?;
    Ok(saved.map(|Commit { match_, events, now, .. }| View::new(match_, None, now).with_events(events)))
}
