//! Runs the queue's jobs. Every server does, and a lease settles which one runs each.
//!
//! Owners take turns within a kind, and kinds that need a core are served in order of priority.

use std::collections::HashSet;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use chrono::TimeDelta;
use futures_util::FutureExt;
use futures_util::future::join_all;
use tokio::sync::{Notify, Semaphore};
use tokio::time::{Instant, sleep, timeout_at};
use tracing::Instrument;
use uuid::Uuid;

use super::{Error, Health, Metrics, Result};
use crate::domain::words::Named;
use crate::domain::{Job, JobKind, NewJob};
use crate::store::Database;
use crate::store::jobs::{self, Claimed, Queued};

const POLL: Duration = Duration::from_millis(500);
/// How long the job of a server that was killed waits for another server.
const LEASE: TimeDelta = TimeDelta::seconds(3);
const RENEW_EVERY: Duration = Duration::from_secs(1);
/// A job is set aside after this many attempts, or after more if it is the database that fails.
const MOST_ATTEMPTS: u32 = 5;
const MOST_ATTEMPTS_UNAVAILABLE: u32 = 100;
/// A job that is set aside is tried this seldom, so that it still gets done once its cause is mended.
const SET_ASIDE_FOR: TimeDelta = TimeDelta::hours(1);

/// What is to become of a job that has run.
pub(crate) enum Next {
    Done,
    AgainIn(TimeDelta),
}

/// How much of a server one kind of job may take.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    pub kind: JobKind,
    pub most_at_once: usize,
    /// Such kinds share a few places, which go to the kind that is listed first.
    pub needs_core: bool,
}

/// Tells this server's worker of new jobs, so that they need not wait for its poll.
#[derive(Default)]
pub(crate) struct JobSignals {
    kinds: Mutex<HashSet<JobKind>>,
    wake: Notify,
}

impl JobSignals {
    /// Call after the commit.
    pub fn added(&self, new: &NewJob) {
        if new.delay <= TimeDelta::zero() {
            self.kinds.lock().unwrap_or_else(PoisonError::into_inner).insert(new.job.kind);
            self.wake.notify_one();
        }
    }

    fn take(&self) -> HashSet<JobKind> {
        std::mem::take(&mut self.kinds.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[derive(Clone)]
pub(crate) struct JobQueue {
    pub database: Database,
    pub signals: Arc<JobSignals>,
    pub metrics: Arc<Metrics>,
}

/// A worker's state for one kind.
struct Lane {
    terms: Terms,
    places: Arc<Semaphore>,
    /// The owner who was served last.
    last_owner: Uuid,
    may_have_work: bool,
}

impl JobQueue {
    /// Runs a job that was just added, unless a worker has taken it. If it fails, it stays in the queue.
    pub async fn run_now(&self, queued: Queued, perform: impl AsyncFn(&Job, u32) -> Result<Next>) {
        if let Ok(Some(claimed)) = self.claim(queued).await {
            self.run(claimed, &perform).await;
        }
    }

    /// Runs jobs of the kinds in `terms`, most urgent first. `perform` is also told which attempt it is.
    pub async fn work_for_ever(
        self,
        terms: Vec<Terms>,
        core_places: usize,
        perform: impl AsyncFn(&Job, u32) -> Result<Next> + 'static,
    ) {
        let lane = |terms: Terms| {
            let places = Arc::new(Semaphore::new(terms.most_at_once));
            Lane { terms, places, last_owner: Uuid::nil(), may_have_work: false }
        };
        let mut lanes: Vec<Lane> = terms.into_iter().map(lane).collect();
        let (cores, perform) = (Arc::new(Semaphore::new(core_places)), Rc::new(perform));
        let (mut health, mut next_poll) = (Health::of("jobs"), Instant::now());
        loop {
            let mut called = self.signals.take();
            if next_poll <= Instant::now() {
                next_poll = Instant::now() + POLL;
                called.extend(self.poll(&lanes).await);
            }
            lanes.iter_mut().for_each(|lane| lane.may_have_work |= called.contains(&lane.terms.kind));
            let filled = self.fill(&mut lanes, &cores, &perform).await;
            health.note(&filled);
            match filled {
                Ok(()) => _ = timeout_at(next_poll, self.signals.wake.notified()).await,
                Err(_) => sleep(POLL).await,
            }
        }
    }

    /// The idle kinds that may have work again. One scan serves them all, since on Citus each asks every shard.
    async fn poll(&self, lanes: &[Lane]) -> Vec<JobKind> {
        let idle: Vec<JobKind> = lanes.iter().filter(|lane| !lane.may_have_work).map(|lane| lane.terms.kind).collect();
        let due = self.database.with(async |connection| jobs::kinds_due(connection, &idle).await).await;
        // If the scan fails, each kind tries for itself, and reports the failure.
        due.unwrap_or(idle)
    }

    /// Gives each kind one round of its owners, as far as there are places.
    async fn fill(
        &self,
        lanes: &mut [Lane],
        cores: &Arc<Semaphore>,
        perform: &Rc<impl AsyncFn(&Job, u32) -> Result<Next> + 'static>,
    ) -> Result<()> {
        let mut are_cores_wanted = false;
        for lane in lanes.iter_mut().filter(|lane| lane.may_have_work) {
            let free_cores = if are_cores_wanted { 0 } else { cores.available_permits() };
            let free = lane.places.available_permits().min(if lane.terms.needs_core { free_cores } else { usize::MAX });
            for claimed in self.claim_next(lane, free).await? {
                let core = lane.terms.needs_core.then(|| cores.clone().try_acquire_owned());
                let (place, queue, perform) = (lane.places.clone().try_acquire_owned(), self.clone(), perform.clone());
                tokio::task::spawn_local(async move {
                    queue.run(claimed, &*perform).await;
                    drop((place, core));
                    queue.signals.wake.notify_one();
                });
            }
            are_cores_wanted |= lane.terms.needs_core && lane.may_have_work;
        }
        Ok(())
    }

    /// One job of each of the next `limit` owners that have any due.
    async fn claim_next(&self, lane: &mut Lane, limit: usize) -> Result<Vec<Claimed>> {
        if limit == 0 {
            return Ok(Vec::new());
        }
        let (kind, after) = (lane.terms.kind, lane.last_owner);
        let due =
            self.database.with(async |connection| jobs::due_by_owner(connection, kind, after, limit).await).await?;
        lane.may_have_work = !(due.is_empty() && after.is_nil());
        lane.last_owner = due.last().filter(|_| due.len() == limit).map_or(Uuid::nil(), |queued| queued.job.owner_id);
        if lane.may_have_work {
            self.signals.wake.notify_one();
        }
        let claims = join_all(due.into_iter().map(|queued| self.claim(queued))).await;
        claims.into_iter().filter_map(Result::transpose).collect()
    }

    async fn claim(&self, queued: Queued) -> Result<Option<Claimed>> {
        Ok(self.database.with(async |connection| jobs::claim(connection, queued, LEASE).await).await?)
    }

    async fn run(&self, claimed: Claimed, perform: &impl AsyncFn(&Job, u32) -> Result<Next>) {
        let Claimed { job, attempts, .. } = &claimed;
        let span = tracing::info_span!("job", kind = job.kind.name(), subject_id = %job.subject_id, attempts);
        let run = async {
            let work = AssertUnwindSafe(perform(job, *attempts)).catch_unwind();
            let outcome = self.holding_lease(&claimed, work).await.unwrap_or(Err(Error::internal("the job panicked")));
            let next = outcome.unwrap_or_else(|error| Next::AgainIn(self.pause_after(&claimed, &error)));
            if let Err(error) = self.settle(&claimed, next).await {
                tracing::warn!(%error, "a job will run again when its lease is over");
            }
        };
        run.instrument(span).await;
    }

    /// A renewal that has begun is seen to its end, or it might overwrite the job's next due time.
    async fn holding_lease<T>(&self, claimed: &Claimed, work: impl Future<Output = T>) -> T {
        let is_done = Notify::new();
        let renew = async {
            while tokio::time::timeout(RENEW_EVERY, is_done.notified()).await.is_err() {
                let _ = self.settle(claimed, Next::AgainIn(LEASE)).await;
            }
        };
        tokio::join!(work.inspect(|_| is_done.notify_one()), renew).0
    }

    fn pause_after(&self, claimed: &Claimed, error: &Error) -> TimeDelta {
        let (most_attempts, seconds) = match error.is_passing() {
            true => (MOST_ATTEMPTS_UNAVAILABLE, 1),
            false => (MOST_ATTEMPTS, claimed.attempts.into()),
        };
        if claimed.attempts < most_attempts {
            tracing::warn!(%error, "a job failed, and will be tried again");
            return TimeDelta::seconds(seconds);
        }
        tracing::error!(%error, "a job keeps failing, and is set aside");
        self.metrics.jobs_set_aside.get_or_create(&[("kind", claimed.job.kind.name())]).inc();
        SET_ASIDE_FOR
    }

    async fn settle(&self, claimed: &Claimed, next: Next) -> Result<()> {
        let settle = async |connection: &mut _| match next {
            Next::Done => jobs::finish(connection, claimed).await,
            Next::AgainIn(pause) => jobs::postpone(connection, claimed, pause).await,
        };
        Ok(self.database.with(settle).await?)
    }
}
