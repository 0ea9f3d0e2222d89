//! Work that takes a core for milliseconds, kept off the threads that serve requests.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;

use super::{Error, Result};

const LONGEST_QUEUE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct Compute(Arc<Semaphore>);

impl Compute {
    pub fn new(threads: usize) -> Compute {
        Compute(Arc::new(Semaphore::new(threads)))
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let Ok(Ok(permit)) = tokio::time::timeout(LONGEST_QUEUE, self.0.clone().acquire_owned()).await else {
            return Err(Error::Busy);
        };
        // The thread holds the permit, so a caller that hangs up cannot get round the bound.
        let work_with_permit = move || {
            let _permit = permit;
            work()
        };
        tokio::task::spawn_blocking(work_with_permit).await.map_err(Error::internal)
    }
}
