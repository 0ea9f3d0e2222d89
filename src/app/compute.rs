//! Work that takes a core for milliseconds, kept off the threads that serve requests.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use super::{App, Error, Result};

const LONGEST_QUEUE: Duration = Duration::from_secs(10);

pub(super) struct Pool(Arc<Semaphore>);

impl Pool {
    pub fn new(threads: usize) -> Pool {
        Pool(Arc::new(Semaphore::new(threads)))
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let Ok(Ok(permit)) = tokio::time::timeout(LONGEST_QUEUE, self.0.clone().acquire_owned()).await else {
            return Err(Error::Busy);
        };
        // The thread holds the permit, so a caller that hangs up cannot get round the bound.
        let outcome = tokio::task::spawn_blocking(move || (work(), drop(permit)).0).await;
        outcome.map_err(|cause| Error::Internal(cause.to_string()))
    }
}

impl App {
    pub async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        self.shared.request_pool.run(work).await
    }
}
