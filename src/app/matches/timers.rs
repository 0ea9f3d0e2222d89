//! What happens to matches with nobody looking. Any number of servers may do this at once.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{Instant, sleep_until, timeout_at};
use tracing::Instrument;
use uuid::Uuid;

use super::write_path::WritePath;
use crate::domain::plan;
use crate::runtime::{Health, Result};
use crate::store::Database;
use crate::store::matches::{self, LoadRequest};

const TICK: Duration = Duration::from_millis(500);
const VISITS_AT_ONCE: usize = 32;

pub(in crate::app) struct Timers {
    pub database: Database,
    pub path: Arc<WritePath>,
}

impl Timers {
    /// Visits run side by side, so that a match whose row is locked holds up no other.
    pub async fn run_for_ever(self) {
        let (mut visits, mut visiting) = (FuturesUnordered::new(), HashSet::new());
        let mut health = Health::of("timers");
        loop {
            let due = self.database.with(async |connection| matches::due(connection, VISITS_AT_ONCE).await).await;
            let mut outcome = due.map_err(Into::into).map(|due| {
                let free = VISITS_AT_ONCE - visiting.len();
                let new = due.iter().filter(|&&id| visiting.insert(id)).take(free);
                visits.extend(new.map(|&id| self.visit(id).instrument(tracing::info_span!("timer", match_id = %id))));
                due.len() == VISITS_AT_ONCE
            });
            let next_tick = Instant::now() + TICK;
            while let Ok(Some((id, visited))) = timeout_at(next_tick, visits.next()).await {
                visiting.remove(&id);
                outcome = visited.and(outcome);
            }
            health.note(&outcome);
            let are_more_due = outcome.unwrap_or(false);
            if !are_more_due {
                sleep_until(next_tick).await;
            }
        }
    }

    async fn visit(&self, id: Uuid) -> (Uuid, Result<()>) {
        let outcome = match self.move_timer_on(id).await {
            Err(error) if !error.is_passing() => {
                tracing::error!(%error, "cannot handle a match's timer");
                self.database.with(async |connection| Ok(matches::defer_check(connection, id).await?)).await
            }
            outcome => outcome,
        };
        (id, outcome)
    }

    /// Loading ends a match that is overdue. If the commit loses a race, the timer is still due at the next tick.
    async fn move_timer_on(&self, id: Uuid) -> Result<()> {
        let loaded = self.path.load(LoadRequest::for_nobody(id)).await?;
        if let Some(commit) = loaded.and_then(|loaded| plan::timer(loaded, self.path.policy)) {
            self.path.save(commit).await?;
        }
        Ok(())
    }
}
