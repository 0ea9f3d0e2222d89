//! Tasks that outlive a request. Each runs on the current thread, and ends with its runtime.

use std::time::Duration;

use tokio::task::spawn_local;
use tracing::Instrument;

use super::{Error, Result};
use crate::sharing::Payer;

/// Runs `work` in a task of its own, so that a client that hangs up cannot stop it half way.
pub(crate) async fn to_the_end<T: 'static>(work: impl Future<Output = Result<T>> + 'static) -> Result<T> {
    spawn_local(Payer::current().pays_for(work).in_current_span()).await.map_err(Error::internal)?
}

/// Runs `step` for ever, with a pause after each.
pub(crate) fn repeat(name: &'static str, pause: Duration, step: impl AsyncFn() -> Result<()> + 'static) {
    spawn_local(async move {
        let mut health = Health::of(name);
        loop {
            health.note(&step().await);
            tokio::time::sleep(pause).await;
        }
    });
}

/// Logs a loop's run of failures once, and its recovery.
pub(crate) struct Health {
    worker: &'static str,
    is_failing: bool,
}

impl Health {
    pub fn of(worker: &'static str) -> Health {
        Health { worker, is_failing: false }
    }

    pub fn note<T>(&mut self, outcome: &Result<T>) {
        let worker = self.worker;
        match (outcome, self.is_failing) {
            (Err(error), false) => tracing::warn!(worker, %error, "background work is failing"),
            (Ok(_), true) => tracing::info!(worker, "background work has recovered"),
            _ => {}
        }
        self.is_failing = outcome.is_err();
    }
}
