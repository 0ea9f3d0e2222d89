//! The job that brings a player's matches into line with their vacation, or their deletion.

use std::sync::Arc;

use chrono::TimeDelta;
use uuid::Uuid;

use crate::app::matches::WritePath;
use crate::app::tournaments::Director;
use crate::domain::{Job, JobKind};
use crate::runtime::{JobQueue, Next, Result, to_the_end};
use crate::store::jobs::{self, Queued};
use crate::store::matches::LoadRequest;
use crate::store::{Connection, Database, analyses, imports, messages, players, ratings, seats, tournaments};

/// The request that adds the job runs it, so that its answer comes after. Workers leave it alone for this long.
const LEFT_TO_THE_REQUEST: TimeDelta = TimeDelta::seconds(3);

#[derive(Clone)]
pub(in crate::app) struct AccountFollower {
    pub database: Database,
    pub path: Arc<WritePath>,
    pub jobs: JobQueue,
    pub director: Director,
}

impl AccountFollower {
    /// Call it in the transaction that changes the account.
    pub(super) async fn add_job(connection: &mut Connection, player: Uuid) -> Result<Queued> {
        Ok(jobs::add(connection, &Job::new(JobKind::FollowAccount, player, player).after(LEFT_TO_THE_REQUEST)).await?)
    }

    /// If it fails, the job stays in the queue.
    pub(super) async fn run_now(&self, job: Queued) {
        let follower = self.clone();
        let run = async move {
            follower.jobs.run_now(job, async |job, _| follower.follow(job.subject_id).await).await;
            Ok(())
        };
        let _ = to_the_end(run).await;
    }

    /// Loading a match brings it into line. So one that cannot be read is passed over, and follows once it is mended.
    pub async fn follow(&self, player: Uuid) -> Result<Next> {
        for id in self.database.with(async |connection| seats::live(connection, player).await).await? {
            match self.path.load(LoadRequest::for_nobody(id)).await {
                Err(error) if !error.is_of_one_match() => return Err(error),
                _ => {}
            }
        }
        if self.database.with(async |connection| players::by_id(connection, player).await).await?.is_some() {
            return Ok(Next::Done);
        }
        for id in self.database.with(async |connection| tournaments::live_of(connection, player).await).await? {
            self.director.catch_up(id).await?;
        }
        self.database.with(async |connection| analyses::forget_requests(connection, player).await).await?;
        // Ratings go after the matches, as the forfeits above were scored against them.
        self.database.with(async |connection| ratings::erase(connection, player).await).await?;
        if self.erase_some_messages(player).await? {
            return Ok(Next::AgainIn(TimeDelta::zero()));
        }
        self.delete_some_imports(player).await
    }

    /// True if any are left.
    async fn erase_some_messages(&self, player: Uuid) -> Result<bool> {
        let matches =
            async || self.database.with(async |connection| messages::matches_of_sender(connection, player).await).await;
        for id in matches().await? {
            self.database.transaction(async |connection| messages::erase(connection, id, player).await).await?;
        }
        Ok(!matches().await?.is_empty())
    }

    /// A large library goes a part at a time, so that other players' jobs get their turns.
    async fn delete_some_imports(&self, player: Uuid) -> Result<Next> {
        let left = async || self.database.with(async |connection| imports::some_of(connection, player).await).await;
        for id in left().await? {
            self.database.transaction(async |connection| imports::delete(connection, player, id).await).await?;
        }
        Ok(if left().await?.is_empty() { Next::Done } else { Next::AgainIn(TimeDelta::zero()) })
    }
}
