//! A request to be paired, which takes the offer that was found for it or makes one.

use chrono::TimeDelta;

use super::change::{Change, Policy};
use super::command::{Applicant, Joining, change_nothing, join};
use super::creation::{Draw, Offer, create};
use super::loaded::{Loaded, Plan};
use crate::domain::lobby::Pairing;
use crate::domain::{Commit, Denial, Entry, Job, JobKind, Match, RequestKey};
use crate::matchplay::{Command, Status, Time};

const SHORTEST_PAUSE: TimeDelta = TimeDelta::seconds(3);
const LONGEST_PAUSE: TimeDelta = TimeDelta::hours(1);

/// How long a waiting offer rests before it looks for an opponent again. It grows, so that many offers cost little.
pub(crate) fn pause_between_looks(offer: &Match, now: Time) -> TimeDelta {
    ((now - offer.state.created_at) / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
}

/// What is asked for by a player who wants any suitable opponent.
pub(crate) struct PairRequest {
    pub pairing: Pairing,
    pub offer: Offer,
    pub key: Option<RequestKey>,
}

impl PairRequest {
    /// The wish that an offer stands for, while it is open to anyone.
    pub fn of_offer(match_: &Match) -> Option<PairRequest> {
        let (state, side) = (&match_.state, match_.state.creator);
        let pairing = Pairing {
            player: match_.player_id(side)?,
            variant: state.variant(),
            terms: match_.terms_to_pair()?,
            range: match_.rating_range,
            request_id: None,
            passed_over: Vec::new(),
        };
        let offer = Offer { automation: state.seats[side].automation, ..Offer::new(state.settings, side) };
        Some(PairRequest { pairing, offer, key: None })
    }

    pub fn post(&self, draw: Draw, applicant: Applicant, policy: Policy) -> Result<Plan, Denial> {
        let look_again = Job::new(JobKind::Pair, draw.id, self.pairing.player).after(SHORTEST_PAUSE);
        let mut commit = create(draw, self.offer, applicant, None, self.key, policy)?;
        commit.jobs.push(look_again);
        Ok(self.noted_in(Plan::Save(commit)))
    }

    /// Answers with the player's own open offer.
    pub fn keep(&self, own: Loaded, policy: Policy) -> Result<Plan, Denial> {
        match self.first_answer(&own)? {
            Some(replay) => Ok(replay),
            None => Ok(self.noted_in(change_nothing(own, self.pairing.player, self.key, policy)?)),
        }
    }

    /// Joins another player's offer, in place of the player's `own` open one if there is one. `None` if it will not do.
    pub fn take(
        &self,
        found: Loaded,
        own: Option<Loaded>,
        applicant: Applicant,
        policy: Policy,
    ) -> Result<Option<Plan>, Denial> {
        if let Some(replay) = self.first_answer(&found)? {
            return Ok(Some(replay));
        }
        let (id, entry) = (found.match_.id, Entry::by_joining(self.pairing.player, &found.match_));
        if found.match_.state.status != Status::Open || entry.check_suits(applicant.standing).is_err() {
            return Ok(None);
        }
        let joining = Joining { automation: self.offer.automation, entropy: None };
        let mut commit = join(found, &joining, applicant, self.key, policy)?;
        if let Some(own) = own {
            let (side, now) = (own.match_.state.creator, own.now());
            let mut withdrawal = Change::to(own.match_, now);
            withdrawal.match_.replaced_by = Some(id);
            withdrawal.apply(side, &Command::Cancel)?;
            commit.withdrawal = Some(Box::new(withdrawal.commit(None, policy)));
        }
        Ok(Some(self.noted_in(Plan::Save(commit))))
    }

    /// If a twin of the request has got to the match first.
    fn first_answer(&self, loaded: &Loaded) -> Result<Option<Plan>, Denial> {
        let Some(receipt) = loaded.receipt else { return Ok(None) };
        Ok(Some(Plan::Replay(loaded.clone().into_view(Some(self.pairing.player)), receipt.check_repeat(self.key)?)))
    }

    fn noted_in(&self, plan: Plan) -> Plan {
        match plan {
            Plan::Save(commit) => Plan::Save(Commit { pairing: Some(Box::new(self.pairing.clone())), ..commit }),
            other => other,
        }
    }
}
