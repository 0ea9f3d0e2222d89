//! What happens to matches with nobody looking. Any number of servers may do this at once.

use std::collections::HashSet;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::{Instant, sleep_until, timeout_at};
use tracing::Instrument;
use uuid::Uuid;

use super::write_path;
use crate::app::Context;
use crate::domain::plan;
use crate::runtime::{Error, Health, Result};
use crate::store::matches::{self, LoadRequest};

const TICK: Duration = Duration::from_millis(500);
const VISITS_AT_ONCE: usize = 32;

/// Visits run side by side, so that a match whose row is locked holds up no other.
pub(in crate::app) async fn run_for_ever(context: Context) {
    let (mut visits, mut visiting) = (FuturesUnordered::new(), HashSet::new());
    let mut health = Health::of("timers");
    loop {
        let due = context.database.with(async |connection| matches::due(connection, VISITS_AT_ONCE).await).await;
        let are_more_due = due.as_ref().is_ok_and(|due| due.len() == VISITS_AT_ONCE);
        for &id in due.iter().flatten() {
            if visiting.len() < VISITS_AT_ONCE && visiting.insert(id) {
                visits.push(visit(&context, id).instrument(tracing::info_span!("timer", match_id = %id)));
            }
        }
        let mut outcome = due.map(drop).map_err(Error::from);
        let next_tick = Instant::now() + TICK;
        while let Ok(Some((id, visited))) = timeout_at(next_tick, visits.next()).await {
            visiting.remove(&id);
            outcome = visited.and(outcome);
        }
        health.note(&outcome);
        if outcome.is_err() || !are_more_due {
            sleep_until(next_tick).await;
        }
    }
}

async fn visit(context: &Context, id: Uuid) -> (Uuid, Result<()>) {
    let outcome = match move_timer_on(context, id).await {
        Err(error) if !error.is_passing() => {
            tracing::error!(%error, "cannot handle a match's timer");
            context.database.with(async |connection| Ok(matches::defer_check(connection, id).await?)).await
        }
        outcome => outcome,
    };
    (id, outcome)
}

/// Loading ends a match that is overdue. If the commit loses a race, the timer is still due at the next tick.
async fn move_timer_on(context: &Context, id: Uuid) -> Result<()> {
    let loaded = write_path::load(context, LoadRequest::for_nobody(id)).await?;
    if let Some(commit) = loaded.and_then(|loaded| plan::timer(loaded, context.policy())) {
        write_path::save(context, commit).await?;
    }
    Ok(())
}
