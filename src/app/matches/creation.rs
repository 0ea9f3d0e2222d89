//! New matches: offers, challenges, matches that start at once, and rematches.

use uuid::Uuid;

use super::plans::{self, applicant, carry_out, draw, draw_now, id_for_new_match};
use super::write_path::{self, until_settled};
use crate::app::accounts::directory;
use crate::app::{Context, keys};
use crate::domain::plan::{self, Loaded, MOST_REMATCH_OFFERS, Offer, Plan, RematchWish};
use crate::domain::{Bearer, Caller, Denial, Entry, Occupant, RequestKey, StoredKey, View};
use crate::matchplay::Status;
use crate::runtime::Result;
use crate::store::matches::LoadRequest;

/// `opponent` is an id, a name or `me`.
pub(crate) async fn create(
    context: &Context,
    caller: &Caller,
    offer: Offer,
    opponent: Option<&str>,
    key: Option<RequestKey>,
) -> Result<View> {
    let id = id_for_new_match(context, caller.id(), key);
    until_settled(async || {
        if let Some(repeat) = plan_repeat(context, id, caller, key).await? {
            return carry_out(context, repeat, caller.id()).await;
        }
        let opponent = match opponent {
            Some(given) => Some(Occupant::from(&directory::in_field(context, "opponent", given, Some(caller)).await?)),
            None => None,
        };
        let applicant = applicant(context, Entry::by_creating(caller.id(), opponent.as_ref())).await?;
        let commit = plan::create(draw_now(context, id).await?, offer, applicant, opponent, key, context.policy())?;
        carry_out(context, Plan::Save(commit), caller.id()).await
    })
    .await
}

/// The first answer to a key that has made the match `id`, or has been paired with another.
pub(super) async fn plan_repeat(
    context: &Context,
    id: Uuid,
    caller: &Caller,
    key: Option<RequestKey>,
) -> Result<Option<Plan>> {
    if key.is_none() {
        return Ok(None);
    }
    let to_pair = Some(StoredKey::of_pairing(id));
    let paired = context.database.with(async |connection| keys::first_answer(connection, to_pair).await).await?;
    plans::for_repeat(context, paired.unwrap_or(id), caller, key).await
}

/// Offers a finished match again, or accepts the opponent's offer of it.
pub(crate) async fn rematch(context: &Context, id: Uuid, bearer: Bearer, wish: &RematchWish) -> Result<View> {
    let of_parent = LoadRequest { id, bearer: Some(bearer), key: wish.command.key };
    let mut is_first_attempt = true;
    until_settled(async || {
        let parent = write_path::load(context, of_parent).await?.ok_or(Denial::NO_MATCH)?;
        let caller = parent.admitted_caller(None)?;
        if std::mem::take(&mut is_first_attempt) {
            context.charge(caller)?;
        }
        let (offer_id, offer) = find_offer(context, of_parent).await?;
        let entry = match &offer {
            Some(offer) => Entry::by_joining(caller, &offer.match_),
            None => Entry::by_offering_again(caller, &parent.match_),
        };
        let applicant = applicant(context, entry).await?;
        let plan = plan::rematch(&parent, offer, draw(offer_id, parent.now()), wish, applicant, context.policy())?;
        carry_out(context, plan, caller).await
    })
    .await
}

/// Walks past the cancelled offers of a rematch, stopping at one that knows the request's key.
async fn find_offer(context: &Context, of_parent: LoadRequest) -> Result<(Uuid, Option<Loaded>)> {
    let is_spent = |offer: &Loaded| offer.match_.state.status == Status::Cancelled && offer.receipt.is_none();
    let mut number = 0;
    loop {
        let id = context.ids.rematch(of_parent.id, number);
        let offer = write_path::load(context, LoadRequest { id, ..of_parent }).await?;
        number += 1;
        if number == MOST_REMATCH_OFFERS || !offer.as_ref().is_some_and(is_spent) {
            return Ok((id, offer));
        }
    }
}
