//! Has this server's requests about one subject go one at a time, where together they would only lose races.

use std::hash::{BuildHasher, Hash, RandomState};
use std::time::Duration;

use super::{Error, Result};
use crate::sharing::{FairQueue, Place};

/// Subjects share these, so that their number is bounded.
const QUEUES: usize = 64;
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub(crate) struct Turns {
    queues: [FairQueue; QUEUES],
    hasher: RandomState,
}

impl Turns {
    pub fn new() -> Turns {
        Turns { queues: std::array::from_fn(|_| FairQueue::new(1)), hasher: RandomState::new() }
    }

    /// The turn lasts until the place is dropped.
    pub async fn take(&self, subject: impl Hash) -> Result<Place> {
        let queue = &self.queues[self.hasher.hash_one(subject) as usize % QUEUES];
        tokio::time::timeout(LONGEST_WAIT, queue.enter()).await.ok().flatten().ok_or(Error::Busy)
    }
}
