//! A request to be paired, which takes the offer that was found for it or makes one.

use super::change::Policy;
use super::command::{Applicant, Joining, change_nothing, join};
use super::creation::{Draw, Offer, create};
use super::loaded::{Loaded, Plan};
use crate::domain::lobby::Pairing;
use crate::domain::{Commit, Denial, RequestKey};
use crate::matchplay::Status;

/// What is asked for by a player who wants any suitable opponent.
pub(crate) struct PairRequest {
    pub pairing: Pairing,
    pub offer: Offer,
    pub key: Option<RequestKey>,
}

impl PairRequest {
    pub fn post(&self, draw: Draw, applicant: Applicant, policy: Policy) -> Result<Plan, Denial> {
        Ok(self.noted_in(Plan::Save(create(draw, self.offer, applicant, None, self.key, policy)?)))
    }

    /// `None` if the offer no longer suits, and another must be looked for.
    pub fn take(&self, found: Loaded, applicant: Applicant, policy: Policy) -> Result<Option<Plan>, Denial> {
        let PairRequest { pairing: Pairing { player, .. }, offer, key } = *self;
        if let Some(receipt) = found.receipt {
            return Ok(Some(Plan::Replay(found.into_view(Some(player)), receipt.check_repeat(key)?)));
        }
        let standing = applicant.standing;
        let plan = if found.match_.state.status != Status::Open {
            return Ok(None);
        } else if found.match_.side_of(player).is_some() {
            change_nothing(found, player, key, policy)?
        } else if standing.is_blocked || standing.is_other_suspended || standing.is_out_of_range {
            return Ok(None);
        } else {
            let joining = Joining { automation: offer.automation, entropy: None };
            Plan::Save(join(found, &joining, applicant, key, policy)?)
        };
        Ok(Some(self.noted_in(plan)))
    }

    fn noted_in(&self, plan: Plan) -> Plan {
        match plan {
            Plan::Save(commit) => Plan::Save(Commit { pairing: Some(Box::new(self.pairing.clone())), ..commit }),
            other => other,
        }
    }
}
