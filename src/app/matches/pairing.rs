//! Finding an opponent for a player who wants any that suits: when they ask, and for as long as their offer waits.

use uuid::Uuid;

use super::creation::plan_repeat;
use super::plans::{applicant, carry_out, draw_now, id_for_new_match};
use super::write_path::{self, Attempt, until_settled};
use crate::app::Context;
use crate::domain::lobby::{Pairing, terms};
use crate::domain::plan::{self, Loaded, Offer, PairRequest, Plan};
use crate::domain::{Bearer, Caller, Denial, Entry, RequestKey, View};
use crate::matchplay::Status;
use crate::runtime::{Error, Next, Result};
use crate::store::lobby::{self, Found};
use crate::store::matches::LoadRequest;

/// Of offers that seem to suit, and turn out to be damaged or withdrawn.
const MOST_TRIED_A_LOOK: usize = 20;

/// Takes the oldest open offer with the same terms that suits both players, or else posts one.
pub(crate) async fn pair(context: &Context, caller: &Caller, offer: Offer, key: Option<RequestKey>) -> Result<View> {
    offer.settings.check()?;
    let (player, id) = (caller.id(), id_for_new_match(context, caller.id(), key));
    let pairing = Pairing {
        player,
        variant: offer.settings.terms.variant,
        terms: terms(&offer.settings, offer.rated).ok_or_else(|| Denial::invalid("start", "cannot go with `pair`"))?,
        range: offer.rating_range,
        request_id: key.map(|_| id),
        passed_over: Vec::new(),
    };
    let _turn = context.pairing_turns.take(&pairing.terms).await?;
    let mut search = Search { context, bearer: Some(caller.bearer), request: PairRequest { pairing, offer, key } };
    until_settled(async || {
        let plan = match plan_repeat(context, id, caller, key).await? {
            None => search.plan(id).await?,
            repeat => repeat,
        };
        let Some(plan) = plan else { return Ok(Attempt::Stale) };
        carry_out(context, plan, player).await
    })
    .await
}

/// The job of a waiting offer. Two may come to suit each other as ratings, blocks and sanctions change.
pub(in crate::app) async fn look_again(context: &Context, id: Uuid) -> Result<Next> {
    let Some(own) = write_path::load(context, LoadRequest::for_nobody(id)).await? else { return Ok(Next::Done) };
    let Some(request) = PairRequest::of_offer(&own.match_) else { return Ok(Next::Done) };
    let later = Next::AgainIn(plan::pause_between_looks(&own.match_, own.now()));
    match (Search { context, bearer: None, request }).for_waiting(own).await {
        Ok(Some(Plan::Save(commit))) => write_path::save(context, commit).await.map(|_| later),
        // The player may be suspended, or at a limit.
        Ok(_) | Err(Error::Denied(_)) => Ok(later),
        Err(error) => Err(error),
    }
}

struct Search<'a> {
    context: &'a Context,
    bearer: Option<Bearer>,
    request: PairRequest,
}

impl Search<'_> {
    /// `None` if an offer that was found will not do after all. A new one gets `id`.
    async fn plan(&mut self, id: Uuid) -> Result<Option<Plan>> {
        let (context, policy) = (self.context, self.context.policy());
        let find = context.database.with(async |connection| lobby::find(connection, &self.request.pairing).await);
        let Found { own, other } = find.await?;
        let own = match own {
            None => None,
            Some(own) => match self.load(own).await? {
                Some(own) if self.still_stands(&own).await? => Some(own),
                _ => return Ok(None),
            },
        };
        match (own, other) {
            (Some(own), Some(other)) => match self.take(other, Some(own.clone())).await {
                // A player at the limit of matches still has their own offer.
                Err(Error::Denied(Denial::Rejected(_))) => Ok(Some(self.request.keep(own, policy)?)),
                plan => plan,
            },
            (None, Some(other)) => self.take(other, None).await,
            (Some(own), None) => Ok(Some(self.request.keep(own, policy)?)),
            (None, None) => {
                let applicant = applicant(context, Entry::by_creating(self.request.pairing.player, None)).await?;
                Ok(Some(self.request.post(draw_now(context, id).await?, applicant, policy)?))
            }
        }
    }

    async fn for_waiting(&mut self, own: Loaded) -> Result<Option<Plan>> {
        for _ in 0..MOST_TRIED_A_LOOK {
            let pairing = &self.request.pairing;
            let find =
                self.context.database.with(async |connection| lobby::oldest_that_suits(connection, pairing).await);
            let Some(other) = find.await? else { break };
            if !self.still_stands(&own).await? {
                break;
            }
            if let Some(plan) = self.take(other, Some(own.clone())).await? {
                return Ok(Some(plan));
            }
        }
        Ok(None)
    }

    /// It finishes the withdrawal of one that was missed when its player started another live match.
    async fn still_stands(&self, own: &Loaded) -> Result<bool> {
        let (context, player) = (self.context, self.request.pairing.player);
        let is_withdrawn = applicant(context, Entry::by_joining(player, &own.match_)).await?.standing.is_withdrawn;
        if is_withdrawn {
            write_path::change(context, own.match_.id, |loaded| plan::call_off(loaded, player, context.policy()))
                .await?;
        }
        Ok(!is_withdrawn && own.match_.state.status == Status::Open)
    }

    async fn take(&mut self, id: Uuid, own: Option<Loaded>) -> Result<Option<Plan>> {
        let Some(found) = self.load(id).await? else { return Ok(None) };
        let applicant = applicant(self.context, Entry::by_joining(self.request.pairing.player, &found.match_)).await?;
        let plan = self.request.take(found, own, applicant, self.context.policy())?;
        self.request.pairing.passed_over.extend(plan.is_none().then_some(id));
        Ok(plan)
    }

    /// One that cannot be read is passed over from then on.
    async fn load(&mut self, id: Uuid) -> Result<Option<Loaded>> {
        match write_path::load(self.context, LoadRequest { id, bearer: self.bearer, key: self.request.key }).await {
            Err(error) if error.is_of_one_match() => {
                self.request.pairing.passed_over.push(id);
                Ok(None)
            }
            loaded => loaded,
        }
    }
}
