//! What happens to matches with nobody looking. Any number of servers may do this at once.

use uuid::Uuid;

use super::change::next_timer;
use super::{App, Result, notices};
use crate::store::jobs::{self, Job};
use crate::store::{Connection, matches, outbox, ratings, seats, transaction};

const TIMERS_A_STEP: usize = 100;

impl App {
    /// Visits matches whose timers may be due. True if more are waiting.
    pub async fn run_timers(&self) -> Result<bool> {
        let due = self.database.with(async |connection| matches::due(connection, TIMERS_A_STEP as i64).await).await?;
        for &id in &due {
            match self.database.with(async |connection| self.visit(connection, id).await).await {
                Err(error) if !error.is_passing() => {
                    tracing::error!(match_id = %id, %error, "cannot handle a match's timer");
                    self.database.with(async |connection| matches::defer_check(connection, id).await).await?;
                }
                outcome => outcome?,
            }
        }
        Ok(due.len() == TIMERS_A_STEP)
    }

    /// Loading ends a match that is overdue. What is left is to warn, wake a bot and set the next check.
    async fn visit(&self, connection: &mut Connection, id: Uuid) -> Result<()> {
        let Some(loaded) = self.load(connection, id, None, None).await? else { return Ok(()) };
        let (game, now) = (&loaded.game, loaded.now);
        let Some(check_at) = loaded.check_at.filter(|&time| time <= now) else { return Ok(()) };
        // Only the visit that moves the check past the time to warn sends the warning.
        let is_time_to_warn = notices::warning_time(game).is_some_and(|time| (check_at..=now).contains(&time));
        let warning = notices::warning(game, now).filter(|_| is_time_to_warn && self.shared.policy.webhooks);
        let claimed = transaction(connection, async |connection| {
            let claimed = matches::push_check(connection, game, check_at, next_timer(game, now)).await?;
            match warning.filter(|_| claimed) {
                Some(warning) => outbox::add(connection, &warning).await.map(|()| claimed),
                None => Ok(claimed),
            }
        });
        if claimed.await? {
            self.wake_bot(game);
            self.shared.outbox_filled.notify_one();
        }
        Ok(())
    }

    /// Runs a job that was just added. If that fails, it stays for [`resume_job`](Self::resume_job).
    pub(super) async fn start_job(&self, job: Job) {
        if let Err(error) = self.run_job(job).await {
            tracing::warn!(player_id = %job.player_id, %error, "a player's matches will be visited later");
        }
    }

    /// Takes up a job that its server left undone. True if there was one.
    pub async fn resume_job(&self) -> Result<bool> {
        let Some(job) = self.database.with(jobs::claim).await? else { return Ok(false) };
        self.run_job(job).await.map(|()| true)
    }

    /// Brings each of a player's live matches into line with the account, which loading it does.
    async fn run_job(&self, job: Job) -> Result<()> {
        let (database, player) = (&self.database, job.player_id);
        for id in database.with(async |connection| seats::live(connection, player).await).await? {
            database.with(async |connection| self.load(connection, id, None, None).await).await?;
        }
        if self.player_by_id(player).await?.is_none() {
            for id in database.with(async |connection| seats::imports(connection, player).await).await? {
                let delete = async |connection: &mut Connection| matches::delete_import(connection, id).await;
                database.transaction(delete).await?;
            }
            // Ratings go last, as the forfeits above were scored against them.
            database.with(async |connection| ratings::erase(connection, player).await).await?;
            self.shared.outbox_filled.notify_one();
        }
        Ok(database.with(async |connection| jobs::finish(connection, job).await).await?)
    }
}
