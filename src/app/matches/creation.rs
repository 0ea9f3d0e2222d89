//! New matches: offers, challenges, pairings, matches that start at once, and rematches.

use std::sync::Arc;

use uuid::Uuid;

use super::views::Views;
use super::write_path::{WritePath, until_settled};
use crate::app::accounts::Directory;
use crate::app::random::random_text;
use crate::domain::lobby::{Pairing, terms};
use crate::domain::plan::{self, Draw, Loaded, MOST_REMATCH_OFFERS, Offer, PairRequest, Plan, RematchWish};
use crate::domain::{Bearer, Caller, Denial, DerivedIds, Entry, Occupant, RequestKey, View};
use crate::matchplay::{Secret, Status, Time};
use crate::runtime::{Client, Limit, Limits, Result, Turns};
use crate::store::matches::LoadRequest;
use crate::store::{Database, installation, lobby};

pub(crate) struct Creation {
    pub(in crate::app) database: Database,
    pub(in crate::app) path: Arc<WritePath>,
    pub(in crate::app) views: Views,
    pub(in crate::app) directory: Directory,
    pub(in crate::app) limits: Arc<Limits>,
    pub(in crate::app) ids: DerivedIds,
    pub(in crate::app) pairing_turns: Arc<Turns>,
}

pub(in crate::app) fn draw(id: Uuid, now: Time) -> Draw {
    Draw { id, secret: Secret::new(rand::random()), invite_code: random_text::<12>(), now }
}

/// With a key, it is the same for every repeat of the request.
pub(in crate::app) fn id_for_new_match(ids: &DerivedIds, caller: &Caller, key: Option<RequestKey>) -> Uuid {
    key.map_or_else(Uuid::new_v4, |key| ids.new_match(caller.id(), key))
}

impl Creation {
    /// `opponent` is an id, a name or `me`.
    pub async fn create(
        &self,
        caller: &Caller,
        offer: Offer,
        opponent: Option<&str>,
        key: Option<RequestKey>,
    ) -> Result<View> {
        let id = id_for_new_match(&self.ids, caller, key);
        until_settled(async || {
            if let Some(repeat) = self.plan_repeat(id, caller, key).await? {
                return self.views.carry_out(repeat, caller.id()).await;
            }
            let opponent = self.find_opponent(opponent, caller).await?;
            let applicant = self.views.applicant(Entry::by_creating(caller.id(), opponent.as_ref())).await?;
            let draw = draw(id, self.database.with(installation::now).await?);
            let commit = plan::create(draw, offer, applicant, opponent, key, self.path.policy)?;
            self.views.carry_out(Plan::Save(commit), caller.id()).await
        })
        .await
    }

    /// Takes the oldest open offer with the same terms that suits both players, or else posts one.
    pub async fn pair(&self, caller: &Caller, offer: Offer, key: Option<RequestKey>) -> Result<View> {
        offer.settings.check()?;
        let (player, id) = (caller.id(), id_for_new_match(&self.ids, caller, key));
        let pairing = Pairing {
            player,
            variant: offer.settings.variant,
            terms: terms(&offer.settings, offer.rated)
                .ok_or_else(|| Denial::invalid("start", "cannot go with `pair`"))?,
            range: offer.rating_range,
            request_id: key.map(|_| id),
            passed_over: Vec::new(),
        };
        let _turn = self.pairing_turns.take(&pairing.terms).await?;
        let mut request = PairRequest { pairing, offer, key };
        until_settled(async || {
            let plan = match self.plan_repeat(id, caller, key).await? {
                None => self.plan_pairing(id, caller, &mut request).await?,
                repeat => repeat,
            };
            let Some(plan) = plan else { return Ok(None) };
            self.views.carry_out(plan, player).await
        })
        .await
    }

    /// `None` if the offer that was found will not do after all.
    async fn plan_pairing(&self, id: Uuid, caller: &Caller, request: &mut PairRequest) -> Result<Option<Plan>> {
        let found = self.database.with(async |connection| lobby::find(connection, &request.pairing).await).await?;
        let Some(offer_id) = found else {
            let applicant = self.views.applicant(Entry::by_creating(caller.id(), None)).await?;
            let draw = draw(id, self.database.with(installation::now).await?);
            return Ok(Some(request.post(draw, applicant, self.path.policy)?));
        };
        let offer =
            match self.path.load(LoadRequest { id: offer_id, bearer: Some(caller.bearer), key: request.key }).await {
                Err(error) if error.is_of_one_match() => {
                    request.pairing.passed_over.push(offer_id);
                    return Ok(None);
                }
                loaded => loaded?.ok_or(Denial::NO_MATCH)?,
            };
        let applicant = self.views.applicant(Entry::by_joining(caller.id(), &offer.match_)).await?;
        Ok(request.take(offer, applicant, self.path.policy)?)
    }

    /// The first answer to a key that has made the match `id`, or has been paired with another.
    async fn plan_repeat(&self, id: Uuid, caller: &Caller, key: Option<RequestKey>) -> Result<Option<Plan>> {
        if key.is_none() {
            return Ok(None);
        }
        let paired = self.database.with(async |connection| lobby::match_of_request(connection, id).await).await?;
        self.path.plan_repeat(paired.unwrap_or(id), caller, key).await
    }

    async fn find_opponent(&self, reference: Option<&str>, caller: &Caller) -> Result<Option<Occupant>> {
        let Some(reference) = reference else { return Ok(None) };
        let found = self.directory.find(reference, Some(caller)).await?;
        Ok(Some(Occupant::from(&found.ok_or_else(|| Denial::invalid("opponent", "there is no such player"))?)))
    }

    /// Offers a finished match again, or accepts the opponent's offer of it.
    pub async fn rematch(&self, id: Uuid, bearer: Bearer, wish: &RematchWish) -> Result<View> {
        let of_parent = LoadRequest { id, bearer: Some(bearer), key: wish.command.key };
        let mut is_first_attempt = true;
        until_settled(async || {
            let parent = self.path.load(of_parent).await?.ok_or(Denial::NO_MATCH)?;
            let caller = parent.admitted_caller(None)?;
            if std::mem::take(&mut is_first_attempt) {
                self.limits.spend(Limit::Player, Client::Player(caller))?;
            }
            let (offer_id, offer) = self.find_offer(of_parent).await?;
            let applicant = self.views.applicant(Entry::by_offering_again(caller, &parent.match_)).await?;
            let draw = draw(offer_id, parent.now());
            let plan = plan::rematch(&parent, offer, draw, wish, applicant, self.path.policy)?;
            self.views.carry_out(plan, caller).await
        })
        .await
    }

    /// Walks past the cancelled offers of a rematch, stopping at one that knows the request's key.
    async fn find_offer(&self, of_parent: LoadRequest) -> Result<(Uuid, Option<Loaded>)> {
        let is_spent = |offer: &Loaded| offer.match_.state.status == Status::Cancelled && offer.receipt.is_none();
        let mut number = 0;
        loop {
            let id = self.ids.rematch(of_parent.id, number);
            let offer = self.path.load(LoadRequest { id, ..of_parent }).await?;
            number += 1;
            if number == MOST_REMATCH_OFFERS || !offer.as_ref().is_some_and(is_spent) {
                return Ok((id, offer));
            }
        }
    }
}
