//! All that a use case works with.

use std::sync::Arc;
use std::time::Duration;

use chrono::TimeDelta;
use uuid::Uuid;

use super::services::{Services, Vapid};
use crate::domain::analysis::AnalysisMode;
use crate::domain::plan::Policy;
use crate::domain::reach::Links;
use crate::domain::{Bearer, Channels, DerivedIds, Player};
use crate::runtime::{
    Client, Cluster, Committer, Compute, Hub, JobQueue, JobSignals, Limit, Limits, Loader, Metrics, Observers, Outages,
    Result, Turns, cores, half_of_the_cores,
};
use crate::sharing::Payer;
use crate::store::{Database, installation};

/// A thread with this many connections keeps one for loading groups and one for saving them.
const CONNECTIONS_A_THREAD: usize = 4;
/// Each hash takes 19 MB while it runs.
const MOST_PASSWORD_THREADS: usize = 2;

/// The operator's choices that the use cases depend on.
pub(crate) struct Config {
    pub signup: bool,
    /// Whether a player with an external id may also sign in by a password, a letter or an ID token.
    pub external_passwords: bool,
    pub rate_limit: bool,
    pub operator_key: Option<Bearer>,
    pub poll_interval: Duration,
    pub policy: Policy,
    pub services: Services,
}

impl Config {
    /// False for one who may come in only through the operator's login.
    pub(super) fn allows_own_sign_in(&self, player: &Player) -> bool {
        self.external_passwords || player.external_id.is_none()
    }

    /// For a command that serves nobody.
    pub fn for_a_command() -> Config {
        Config {
            signup: false,
            external_passwords: false,
            rate_limit: false,
            operator_key: None,
            poll_interval: Duration::MAX,
            policy: Policy { channels: Channels::NONE, fold_after: TimeDelta::zero(), analysis: AnalysisMode::Off },
            services: Services::default(),
        }
    }
}

/// The last three parts are one thread's own, and the whole server shares the rest.
#[derive(Clone)]
pub(crate) struct Context {
    pub metrics: Arc<Metrics>,
    pub limits: Arc<Limits>,
    pub hub: Arc<Hub>,
    pub outages: Arc<Outages>,
    /// For writing out replies, which a player at the board may be waiting for.
    pub reply_compute: Compute,
    /// For evaluations and files.
    pub compute: Compute,
    pub(super) bot_compute: Compute,
    /// For large tournaments, which are locked meanwhile and so must not wait behind files.
    pub(super) draw_compute: Compute,
    pub(super) password_compute: Compute,
    pub(super) config: Arc<Config>,
    pub(super) ids: DerivedIds,
    pub(super) vapid: Arc<Vapid>,
    pub(super) job_signals: Arc<JobSignals>,
    pub(super) pairing_turns: Arc<Turns>,
    cluster: Arc<Cluster>,
    pub(super) database: Database,
    pub(super) loader: Arc<Loader>,
    pub(super) committer: Arc<Committer>,
}

/// How many threads should share `connections` to serve requests.
pub(crate) fn threads_for(connections: usize) -> usize {
    cores().min(connections / CONNECTIONS_A_THREAD).max(1)
}

impl Context {
    /// For the current thread, which does all its work through `database`.
    pub async fn new(config: Config, database: Database) -> Result<Context> {
        let metrics = Arc::new(Metrics::new());
        let observers = Observers {
            hub: Arc::new(Hub::new(config.poll_interval, config.rate_limit, metrics.clone())),
            jobs: Arc::default(),
            outages: Arc::new(Outages::new(database.patience())),
            metrics: metrics.clone(),
        };
        let cluster = Cluster::follow(&database).await?;
        let secret = database.with(installation::secret).await?;
        Ok(Context {
            ids: DerivedIds(secret),
            vapid: Arc::new(Vapid::of(secret)),
            limits: Arc::new(Limits::new(config.rate_limit)),
            hub: observers.hub.clone(),
            outages: observers.outages.clone(),
            job_signals: observers.jobs.clone(),
            reply_compute: Compute::new(cores()),
            compute: Compute::new(cores()),
            bot_compute: Compute::new(half_of_the_cores()),
            draw_compute: Compute::new(half_of_the_cores()),
            password_compute: Compute::new(half_of_the_cores().min(MOST_PASSWORD_THREADS)),
            pairing_turns: Arc::new(Turns::new()),
            loader: Loader::start(cluster.clone(), database.clone(), database.clone(), metrics.clone()),
            committer: Committer::start(cluster.clone(), database.clone(), database.clone(), observers),
            config: Arc::new(config),
            metrics,
            cluster,
            database,
        })
    }

    /// The same server's context for the current thread, with `connections` of its own.
    pub fn with_connections(&self, connections: usize) -> Context {
        let (database, for_loads, for_appends) = if connections >= CONNECTIONS_A_THREAD {
            let for_groups = || self.database.sibling_for_groups();
            (self.database.sibling(connections - 2), for_groups(), for_groups())
        } else {
            let shared = self.database.sibling(connections);
            (shared.clone(), shared.clone(), shared)
        };
        let observers = Observers {
            hub: self.hub.clone(),
            jobs: self.job_signals.clone(),
            outages: self.outages.clone(),
            metrics: self.metrics.clone(),
        };
        Context {
            loader: Loader::start(self.cluster.clone(), for_loads, database.clone(), self.metrics.clone()),
            committer: Committer::start(self.cluster.clone(), for_appends, database.clone(), observers),
            database,
            ..self.clone()
        }
    }

    /// Counts a request against its player, who also pays for the rest of its work.
    pub(super) fn charge(&self, player: Uuid) -> Result<()> {
        Payer::identify(player);
        self.limits.spend(Limit::Player, Client::Player(player))?;
        Ok(())
    }

    pub(super) fn policy(&self) -> Policy {
        self.config.policy
    }

    pub(crate) fn links(&self) -> &Links {
        &self.services().links
    }

    pub(super) fn services(&self) -> &Services {
        &self.config.services
    }

    pub(super) fn job_queue(&self) -> JobQueue {
        JobQueue { database: self.database.clone(), signals: self.job_signals.clone(), metrics: self.metrics.clone() }
    }
}
