//! Work that takes a core, kept off the threads that serve requests.

use std::time::Duration;

use tokio::sync::oneshot;

use super::{Error, Result};
use crate::sharing::FairQueue;

const LONGEST_QUEUE: Duration = Duration::from_secs(10);
const MOST_QUEUED: usize = 250;
/// Such a thread gets a third of a core that it shares with another, so a busy server cannot starve it.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 3;

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// What bots may take, and so may analyses, and any one payer.
pub(crate) fn half_of_the_cores() -> usize {
    cores().div_ceil(2)
}

/// Threads for one sort of work. Work cannot be interrupted, so sorts that differ much in length do not share any.
#[derive(Clone)]
pub(crate) struct Compute(FairQueue);

impl Compute {
    pub fn new(threads: usize) -> Compute {
        Compute(FairQueue::limited(threads, half_of_the_cores(), MOST_QUEUED))
    }

    /// In the current payer's turn.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let Ok(Some(place)) = tokio::time::timeout(LONGEST_QUEUE, self.0.enter()).await else {
            return Err(Error::Busy);
        };
        // The thread holds the place, so a caller that hangs up cannot get round the bound.
        let work_in_place = move || {
            let _place = place;
            work()
        };
        tokio::task::spawn_blocking(work_in_place).await.map_err(Error::internal)
    }
}

/// Runs long work on a thread that gives way to the others. The caller bounds how many do.
pub(crate) async fn when_idle<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (finished, outcome) = oneshot::channel();
    // A thread cannot take its priority back, so it is not one of the pool's.
    let thread = std::thread::Builder::new().spawn(move || {
        // Elsewhere a priority is the whole process's.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(NICENESS);
        let _ = finished.send(work());
    });
    thread.map_err(|_| Error::Busy)?;
    outcome.await.map_err(|_| Error::internal("the work panicked"))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_full_queue_refuses_at_once_and_takes_work_again_when_it_has_room() {
        let (compute, (release, released)) = (Compute::new(1), mpsc::channel::<()>());
        let mut running = Box::pin(compute.run(move || released.recv()));
        assert!(running.as_mut().now_or_never().is_none());
        let mut queued: Vec<_> = (0..250).map(|_| Box::pin(compute.run(|| ()))).collect();
        assert!(queued.iter_mut().all(|work| work.as_mut().now_or_never().is_none()));
        assert!(matches!(compute.run(|| ()).now_or_never(), Some(Err(Error::Busy))));
        drop((queued, release));
        assert!(running.await.is_ok());
        assert!(compute.run(|| ()).await.is_ok());
    }
}
