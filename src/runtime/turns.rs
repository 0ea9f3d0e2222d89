//! Has this server's requests about one subject go one at a time, where together they would only lose races.

use std::hash::{BuildHasher, Hash, RandomState};
use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard};

use super::{Error, Result};

/// Subjects share these, so that their number is bounded.
const QUEUES: usize = 64;
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub(crate) struct Turns {
    queues: [Mutex<()>; QUEUES],
    hasher: RandomState,
}

impl Turns {
    pub fn new() -> Turns {
        Turns { queues: std::array::from_fn(|_| Mutex::new(())), hasher: RandomState::new() }
    }

    /// The turn lasts until the guard is dropped.
    pub async fn take(&self, subject: impl Hash) -> Result<MutexGuard<'_, ()>> {
        let queue = &self.queues[self.hasher.hash_one(subject) as usize % QUEUES];
        tokio::time::timeout(LONGEST_WAIT, queue.lock()).await.map_err(|_| Error::Busy)
    }
}
