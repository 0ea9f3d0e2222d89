//! Waits for other processes, which can only be watched.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

/// How long to wait for another process to finish with the cluster.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);

/// Repeats `attempt` until it gives a value or fails. `None` if `limit` passes first.
pub(super) fn poll<T>(limit: Duration, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<Option<T>> {
    let began = Instant::now();
    loop {
        let outcome = attempt()?;
        if outcome.is_some() || began.elapsed() >= limit {
            return Ok(outcome);
        }
        thread::sleep(Duration::from_millis(10));
    }
}
