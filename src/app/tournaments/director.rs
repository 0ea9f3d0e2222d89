//! The job that runs a tournament. Any number may run at once: the tournament's lock orders their decisions, and a
//! match's id is decided before it is made.

use std::sync::Arc;

use chrono::TimeDelta;
use uuid::Uuid;

use crate::app::matches::{WritePath, draw, until_settled};
use crate::domain::tournament::{Facts, Fixture, Order, Tournament, TournamentStatus};
use crate::domain::{Denial, DerivedIds, Job, NewJob, Notice, plan};
use crate::rules::Side;
use crate::runtime::{JobQueue, Next, Result, to_the_end};
use crate::store::jobs::{self, Queued};
use crate::store::matches::LoadRequest;
use crate::store::{Connection, Database, installation, tournaments};

pub(super) const NO_TOURNAMENT: Denial = Denial::NotFound("tournament");
/// The request that adds the job runs it, so that its answer comes after. Workers leave it alone for this long.
const LEFT_TO_THE_REQUEST: TimeDelta = TimeDelta::seconds(3);
/// After this many rounds of orders, other tournaments get their turns.
const ROUNDS_A_TURN: usize = 8;

#[derive(Clone)]
pub(in crate::app) struct Director {
    pub database: Database,
    pub path: Arc<WritePath>,
    pub jobs: JobQueue,
    pub ids: DerivedIds,
}

impl Director {
    pub async fn direct(&self, id: Uuid) -> Result<Next> {
        for _ in 0..ROUNDS_A_TURN {
            let advance = async |connection: &mut Connection| self.advance(connection, id, None, |_, _| Ok(())).await;
            let (tournament, facts) = self.database.transaction(advance).await?;
            let orders = tournament.orders(&facts);
            if orders.is_empty() {
                let starts_at = tournament.terms.starts_at.filter(|_| tournament.status == TournamentStatus::Open);
                return Ok(starts_at.map_or(Next::Done, |time| Next::AgainIn(time - facts.now)));
            }
            // One match that is damaged holds up no other.
            let mut outcome = Ok(());
            for order in orders {
                match self.carry_out(&tournament, order).await {
                    Err(error) if error.is_of_one_match() => outcome = Err(error),
                    other => other?,
                }
            }
            outcome?;
        }
        Ok(Next::AgainIn(TimeDelta::seconds(1)))
    }

    /// Has a tournament catch up with something that happened outside it.
    pub async fn catch_up(&self, id: Uuid) -> Result<()> {
        let job = self.database.with(async |connection| Director::add_job(connection, id).await).await?;
        self.run_now(job).await;
        Ok(())
    }

    pub(super) async fn add_job(connection: &mut Connection, id: Uuid) -> Result<Queued> {
        Ok(jobs::add(connection, &Job::tournament(id).after(LEFT_TO_THE_REQUEST)).await?)
    }

    /// If it fails, the job stays in the queue.
    pub(super) async fn run_now(&self, job: Queued) {
        let director = self.clone();
        let run = async move {
            director.jobs.run_now(job, async |job, _| director.direct(job.subject_id).await).await;
            Ok(())
        };
        let _ = to_the_end(run).await;
    }

    /// Locks a tournament, brings it up to date before and after a `change`, and saves it. It needs a transaction.
    pub(super) async fn advance(
        &self,
        connection: &mut Connection,
        id: Uuid,
        newcomer: Option<Uuid>,
        change: impl FnOnce(&mut Tournament, &Facts) -> Result<(), Denial>,
    ) -> Result<(Tournament, Facts)> {
        let before = tournaments::lock(connection, id).await?.ok_or(NO_TOURNAMENT)?;
        let (facts, mut tournament) =
            (tournaments::facts(connection, &before, newcomer, self.ids).await?, before.clone());
        tournament.follow(&facts);
        change(&mut tournament, &facts)?;
        tournament.follow(&facts);
        tournaments::save(connection, &before, &tournament).await?;
        if self.path.policy.webhooks && tournament.status != before.status {
            let notices = Notice::of_tournament(&tournament, facts.now);
            let webhooks: Vec<NewJob> = notices.iter().map(|notice| Job::webhook(notice).at_once()).collect();
            jobs::add_all(connection, &webhooks).await?;
        }
        Ok((tournament, facts))
    }

    /// A match that is not made, because another server made it or an account changed, is seen to in the next round.
    async fn carry_out(&self, tournament: &Tournament, order: Order) -> Result<()> {
        match order {
            Order::Create { match_id, round, players } => {
                let draw = draw(match_id, self.database.with(installation::now).await?);
                let fixture = Fixture { tournament_id: tournament.id, round };
                self.path
                    .save(plan::fixture(draw, &tournament.terms, fixture, players, self.path.policy)?)
                    .await
                    .map(drop)
            }
            Order::Forfeit { match_id, side } => self.stop(match_id, Some(side)).await,
            Order::CallOff { match_id } => self.stop(match_id, None).await,
        }
    }

    async fn stop(&self, id: Uuid, withdrawn: Option<Side>) -> Result<()> {
        until_settled(async || {
            let Some(loaded) = self.path.load(LoadRequest::for_nobody(id)).await? else { return Ok(Some(())) };
            match plan::stop(loaded, withdrawn, self.path.policy)? {
                Some(commit) => Ok(self.path.save(commit).await?.map(drop)),
                None => Ok(Some(())),
            }
        })
        .await
    }
}
