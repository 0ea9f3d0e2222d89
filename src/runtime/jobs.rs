//! Runs the queue's jobs. Every server does, and a lease settles which one runs each.
//!
//! Owners take turns within a kind, and each kind states its share of a server.
//!
//! Jobs with the same subject, kind and key are one job. A server claims it with a lease that it keeps renewing.
//! Analyses and rollouts take turns at half of the cores, run at a lower priority on Linux, and save their place every
//! second or two.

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

use super::{Error, Health, Metrics, Result, half_of_the_cores};
use crate::domain::words::Named;
use crate::domain::{Job, JobKind, NewJob, Share};
use crate::sharing::Payer;
use crate::store::Database;
use crate::store::jobs::{self, Claimed, Queued};

const POLL: Duration = Duration::from_millis(500);
/// How long the job of a server that was killed waits for another server.
const LEASE: TimeDelta = TimeDelta::seconds(3);
const RENEW_EVERY: Duration = Duration::from_secs(1);
/// A job is set aside once it has failed this often by its own fault.
const MOST_FAILURES: u32 = 5;
/// The pause after trouble that is the server's, which counts against no job.
const PAUSE_FOR_THE_SERVER: TimeDelta = TimeDelta::seconds(1);
/// A job that is set aside is tried this seldom, so that it still gets done once its cause is mended.
const SET_ASIDE_FOR: TimeDelta = TimeDelta::hours(1);

/// What is to become of a job that has run.
#[derive(Clone, Copy)]
pub(crate) enum Next {
    Done,
    AgainIn(TimeDelta),
    /// The attempt counts against the job.
    Failed {
        retry_in: TimeDelta,
    },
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

/// Starts the jobs of one kind.
struct Worker {
    kind: JobKind,
    places: Arc<Semaphore>,
    /// The owner who was served last.
    last_owner: Uuid,
    last_served: Instant,
    may_have_work: bool,
}

impl Worker {
    fn new(kind: JobKind, earlier: &[Worker]) -> Worker {
        let own = |places| Arc::new(Semaphore::new(places));
        let places = match kind.share() {
            Share::Places(places) => own(places),
            Share::Cores { extra_places } => own(half_of_the_cores() + extra_places),
            Share::With(other) => earlier
                .iter()
                .find(|worker| worker.kind == other)
                .expect("both kinds are run, or neither")
                .places
                .clone(),
        };
        Worker { kind, places, last_owner: Uuid::nil(), last_served: Instant::now(), may_have_work: false }
    }
}

impl JobQueue {
    /// Runs a job that was just added, unless a worker has taken it. If it fails, it stays in the queue.
    pub async fn run_now(&self, queued: Queued, perform: impl AsyncFn(&Job, u32) -> Result<Next>) {
        if let Ok(Some(claimed)) = self.claim(queued).await {
            self.run(claimed, &perform).await;
        }
    }

    /// `perform` is also told which attempt it is, counting only those that have failed.
    pub async fn work_for_ever(self, kinds: Vec<JobKind>, perform: impl AsyncFn(&Job, u32) -> Result<Next> + 'static) {
        let mut workers = Vec::new();
        for kind in kinds {
            workers.push(Worker::new(kind, &workers));
        }
        let perform = Rc::new(perform);
        let (mut health, mut next_poll) = (Health::of("jobs"), Instant::now());
        loop {
            let mut called = self.signals.take();
            if next_poll <= Instant::now() {
                next_poll = Instant::now() + POLL;
                called.extend(self.poll(&workers).await);
            }
            workers.iter_mut().for_each(|worker| worker.may_have_work |= called.contains(&worker.kind));
            let filled = self.fill(&mut workers, &perform).await;
            health.note(&filled);
            match filled {
                Ok(()) => _ = timeout_at(next_poll, self.signals.wake.notified()).await,
                Err(_) => sleep(POLL).await,
            }
        }
    }

    /// The idle kinds that may have work again. One scan serves them all, since on Citus each asks every shard.
    async fn poll(&self, workers: &[Worker]) -> Vec<JobKind> {
        let idle: Vec<JobKind> =
            workers.iter().filter(|worker| !worker.may_have_work).map(|worker| worker.kind).collect();
        let due = self.database.with(async |connection| jobs::kinds_due(connection, &idle).await).await;
        // If the scan fails, each kind tries for itself, and reports the failure.
        due.unwrap_or(idle)
    }

    /// Gives each kind one round of its owners, as far as there are places.
    async fn fill(
        &self,
        workers: &mut [Worker],
        perform: &Rc<impl AsyncFn(&Job, u32) -> Result<Next> + 'static>,
    ) -> Result<()> {
        // Of kinds that share their places, the one that has waited longest goes first.
        workers.sort_by_key(|worker| worker.last_served);
        for worker in workers.iter_mut().filter(|worker| worker.may_have_work) {
            for claimed in self.claim_next(worker).await? {
                worker.last_served = Instant::now();
                let place = worker.places.clone().try_acquire_owned();
                let queue = self.clone();
                let perform = perform.clone();
                tokio::task::spawn_local(async move {
                    queue.run(claimed, &*perform).await;
                    drop(place);
                    queue.signals.wake.notify_one();
                });
            }
        }
        Ok(())
    }

    /// One job of each of the next owners that have any due, as far as there are places.
    async fn claim_next(&self, worker: &mut Worker) -> Result<Vec<Claimed>> {
        let limit = worker.places.available_permits();
        if limit == 0 {
            return Ok(Vec::new());
        }
        let (kind, after) = (worker.kind, worker.last_owner);
        let due =
            self.database.with(async |connection| jobs::due_by_owner(connection, kind, after, limit).await).await?;
        worker.may_have_work = !(due.is_empty() && after.is_nil());
        worker.last_owner = due.last().filter(|_| due.len() == limit).map_or(Uuid::nil(), |queued| queued.job.owner_id);
        if worker.may_have_work {
            self.signals.wake.notify_one();
        }
        let claims = join_all(due.into_iter().map(|queued| self.claim(queued))).await;
        claims.into_iter().filter_map(Result::transpose).collect()
    }

    async fn claim(&self, queued: Queued) -> Result<Option<Claimed>> {
        Ok(self.database.with(async |connection| jobs::claim(connection, queued, LEASE).await).await?)
    }

    async fn run(&self, claimed: Claimed, perform: &impl AsyncFn(&Job, u32) -> Result<Next>) {
        let (job, attempt) = (&claimed.job, claimed.failures + 1);
        let span = tracing::info_span!("job", kind = job.kind.name(), subject_id = %job.subject_id, attempts = attempt);
        let run = async {
            let owner = Payer { address: None, player: Some(job.owner_id) };
            let work = AssertUnwindSafe(owner.pays_for(perform(job, attempt))).catch_unwind();
            let outcome = self.holding_lease(&claimed, work).await.unwrap_or(Err(Error::internal("the job panicked")));
            let next = outcome.unwrap_or_else(|error| self.after_error(job, attempt, &error));
            match (self.settle(&claimed, next).await, next) {
                (Err(error), _) => tracing::warn!(%error, "a job will run again when its lease is over"),
                (Ok(()), Next::AgainIn(pause)) => self.signals.added(&job.clone().after(pause)),
                (Ok(()), Next::Done | Next::Failed { .. }) => {}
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

    fn after_error(&self, job: &Job, attempt: u32, error: &Error) -> Next {
        if error.is_passing() {
            tracing::warn!(%error, "a job was held up, and will be tried again");
            return Next::AgainIn(PAUSE_FOR_THE_SERVER);
        }
        if attempt < MOST_FAILURES {
            tracing::warn!(%error, "a job failed, and will be tried again");
            return Next::Failed { retry_in: TimeDelta::seconds(attempt.into()) };
        }
        tracing::error!(%error, "a job keeps failing, and is set aside");
        self.metrics.jobs_set_aside.get_or_create(&[("kind", job.kind.name())]).inc();
        Next::Failed { retry_in: SET_ASIDE_FOR }
    }

    async fn settle(&self, claimed: &Claimed, next: Next) -> Result<()> {
        let settle = async |connection: &mut _| match next {
            Next::Done => jobs::finish(connection, claimed).await,
            Next::AgainIn(pause) => jobs::postpone(connection, claimed, pause).await,
            Next::Failed { retry_in } => jobs::count_failure(connection, claimed, retry_in).await,
        };
        Ok(self.database.with(settle).await?)
    }
}
