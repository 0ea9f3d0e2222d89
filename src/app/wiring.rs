//! Builds the use cases from their parts. Only this file and the background's know them all.

use std::sync::Arc;
use std::time::Duration;

use chrono::TimeDelta;

use super::accounts::{AccountFollower, Authentication, Blocks, Directory, Passwords, Profiles, Sessions, Vacations};
use super::analysis::{Advice, Analyses, Analyst, Decisions};
use super::history::{Imports, Lists, Ratings};
use super::matches::{Bots, Commands, Creation, Feeds, Messages, Reading, Syncing, Timers, Views, WritePath};
use super::moderation::{Reports, Rulings, Stewardship};
use super::tournaments::{Director, TournamentCommands, Tournaments};
use crate::domain::analysis::AnalysisMode;
use crate::domain::plan::Policy;
use crate::domain::{Bearer, DerivedIds};
use crate::runtime::{
    Cluster, Committer, Compute, Hub, JobQueue, JobSignals, Limits, Loader, Metrics, Outages, Result, Roads, Turns,
};
use crate::store::{Database, installation};

/// A thread with this many connections keeps one for loading groups and one for saving them.
const CONNECTIONS_A_THREAD: usize = 4;
/// Each hash takes 19 MB while it runs.
const PASSWORD_THREADS: usize = 2;

/// The operator's choices that the use cases depend on.
pub(crate) struct Config {
    pub signup: bool,
    /// Whether a player with an external id may also have a password.
    pub external_passwords: bool,
    pub rate_limit: bool,
    pub operator_key: Option<String>,
    pub poll_interval: Duration,
    pub policy: Policy,
}

impl Config {
    /// For a command that uses the use cases and serves nobody.
    pub fn for_a_command() -> Config {
        let policy = Policy { webhooks: false, fold_after: TimeDelta::zero(), analysis: AnalysisMode::Off };
        Config {
            signup: false,
            external_passwords: false,
            rate_limit: false,
            operator_key: None,
            poll_interval: Duration::MAX,
            policy,
        }
    }
}

/// What all the threads of one server share.
#[derive(Clone)]
pub(crate) struct Server {
    pub metrics: Arc<Metrics>,
    pub limits: Arc<Limits>,
    pub hub: Arc<Hub>,
    pub outages: Arc<Outages>,
    pub compute: Compute,
    config: Arc<Config>,
    ids: DerivedIds,
    bot_compute: Compute,
    password_compute: Compute,
    job_signals: Arc<JobSignals>,
    pairing_turns: Arc<Turns>,
    cluster: Arc<Cluster>,
    database: Database,
}

/// One thread's use cases, to be handed out. Nothing keeps the whole.
pub(crate) struct UseCases {
    pub authentication: Authentication,
    pub sessions: Sessions,
    pub profiles: Profiles,
    pub vacations: Vacations,
    pub directory: Directory,
    pub blocks: Blocks,
    pub commands: Commands,
    pub creation: Creation,
    pub reading: Reading,
    pub feeds: Feeds,
    pub messages: Messages,
    pub syncing: Syncing,
    pub reports: Reports,
    pub stewardship: Stewardship,
    pub rulings: Rulings,
    pub advice: Advice,
    pub analyses: Analyses,
    pub decisions: Decisions,
    pub lists: Lists,
    pub ratings: Ratings,
    pub imports: Imports,
    pub tournaments: Tournaments,
    pub tournament_commands: TournamentCommands,
    pub(super) bots: Bots,
    pub(super) analyst: Analyst,
    pub(super) director: Director,
    pub(super) timers: Timers,
    pub(super) follower: AccountFollower,
    pub(super) jobs: JobQueue,
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Bots may take half of the cores, and so may analyses.
pub(super) fn bot_threads() -> usize {
    cores().div_ceil(2)
}

impl Server {
    pub async fn new(config: Config, database: Database) -> Result<Server> {
        let metrics = Arc::new(Metrics::new());
        Ok(Server {
            ids: DerivedIds(database.with(installation::secret).await?),
            limits: Arc::new(Limits::new(config.rate_limit)),
            hub: Arc::new(Hub::new(config.poll_interval, config.rate_limit, metrics.clone())),
            outages: Arc::new(Outages::new(database.patience())),
            compute: Compute::new(cores()),
            bot_compute: Compute::new(bot_threads()),
            password_compute: Compute::new(PASSWORD_THREADS),
            job_signals: Arc::default(),
            pairing_turns: Arc::new(Turns::new()),
            cluster: Cluster::follow(&database).await?,
            config: Arc::new(config),
            metrics,
            database,
        })
    }

    /// How many threads should share `connections` to serve requests.
    pub fn threads_for(connections: usize) -> usize {
        cores().min(connections / CONNECTIONS_A_THREAD).max(1)
    }

    pub(super) fn policy(&self) -> Policy {
        self.config.policy
    }

    pub(super) fn database(&self) -> &Database {
        &self.database
    }

    /// The use cases for the current thread, with connections of their own.
    pub fn use_cases(&self, connections: usize) -> UseCases {
        let (database, path) = self.write_path(connections);
        let Server { ids, ref limits, ref hub, ref metrics, ref compute, ref config, .. } = *self;
        let jobs = JobQueue { database: database.clone(), signals: self.job_signals.clone(), metrics: metrics.clone() };
        let views = Views { path: path.clone(), database: database.clone(), metrics: metrics.clone(), ids };
        let passwords = Passwords { compute: self.password_compute.clone() };
        let directory = Directory { database: database.clone() };
        let director = Director { database: database.clone(), path: path.clone(), jobs: jobs.clone(), ids };
        let tournaments = Tournaments { database: database.clone() };
        let follower = AccountFollower {
            database: database.clone(),
            path: path.clone(),
            jobs: jobs.clone(),
            director: director.clone(),
        };
        let reading = Reading { path: path.clone(), views: views.clone(), limits: limits.clone() };
        let lists = Lists { database: database.clone(), views: views.clone() };
        UseCases {
            authentication: Authentication {
                database: database.clone(),
                limits: limits.clone(),
                operator_key: config.operator_key.as_deref().map(Bearer::new),
            },
            sessions: Sessions {
                database: database.clone(),
                limits: limits.clone(),
                passwords: passwords.clone(),
                ids,
                signup: config.signup,
                external_passwords: config.external_passwords,
            },
            profiles: Profiles {
                database: database.clone(),
                limits: limits.clone(),
                hub: hub.clone(),
                passwords,
                follower: follower.clone(),
                policy: config.policy,
                ids,
                external_passwords: config.external_passwords,
            },
            vacations: Vacations { database: database.clone(), follower: follower.clone() },
            commands: Commands { path: path.clone(), views: views.clone(), limits: limits.clone() },
            creation: Creation {
                database: database.clone(),
                path: path.clone(),
                views: views.clone(),
                directory: directory.clone(),
                limits: limits.clone(),
                ids,
                pairing_turns: self.pairing_turns.clone(),
            },
            blocks: Blocks { database: database.clone(), directory: directory.clone(), path: path.clone() },
            messages: Messages {
                database: database.clone(),
                path: path.clone(),
                limits: limits.clone(),
                hub: hub.clone(),
                jobs: self.job_signals.clone(),
            },
            reports: Reports {
                database: database.clone(),
                directory: directory.clone(),
                views: views.clone(),
                limits: limits.clone(),
                ids,
            },
            stewardship: Stewardship { database: database.clone() },
            rulings: Rulings { database: database.clone(), directory: directory.clone(), views: views.clone(), ids },
            syncing: Syncing { database: database.clone(), views: views.clone() },
            feeds: Feeds {
                database: database.clone(),
                hub: hub.clone(),
                reading: reading.clone(),
                views: views.clone(),
            },
            advice: Advice { compute: compute.clone(), limits: limits.clone() },
            analyses: Analyses {
                database: database.clone(),
                reading: reading.clone(),
                hub: hub.clone(),
                limits: limits.clone(),
                signals: self.job_signals.clone(),
                mode: config.policy.analysis,
            },
            decisions: Decisions { database: database.clone(), views: views.clone() },
            analyst: Analyst { database: database.clone(), views: views.clone(), hub: hub.clone() },
            ratings: Ratings { database: database.clone() },
            imports: Imports {
                database: database.clone(),
                path: path.clone(),
                views,
                compute: compute.clone(),
                limits: limits.clone(),
                ids,
            },
            tournament_commands: TournamentCommands {
                database: database.clone(),
                director: director.clone(),
                tournaments: tournaments.clone(),
            },
            bots: Bots { path: path.clone(), compute: self.bot_compute.clone(), metrics: metrics.clone() },
            timers: Timers { database, path },
            directory,
            reading,
            lists,
            tournaments,
            director,
            follower,
            jobs,
        }
    }

    /// Also gives the connections that are left for everything else.
    fn write_path(&self, connections: usize) -> (Database, Arc<WritePath>) {
        let (database, for_loads, for_appends) = if connections >= CONNECTIONS_A_THREAD {
            let for_groups = || self.database.sibling_for_groups();
            (self.database.sibling(connections - 2), for_groups(), for_groups())
        } else {
            let shared = self.database.sibling(connections);
            (shared.clone(), shared.clone(), shared)
        };
        let (hub, signals, outages) = (self.hub.clone(), self.job_signals.clone(), self.outages.clone());
        let roads = |for_groups| Roads { cluster: self.cluster.clone(), for_groups };
        let path = WritePath {
            loader: Loader::start(roads(for_loads), database.clone(), self.metrics.clone()),
            committer: Committer::start(
                roads(for_appends),
                database.clone(),
                hub,
                signals,
                outages,
                self.metrics.clone(),
            ),
            outages: self.outages.clone(),
            policy: self.config.policy,
        };
        (database, Arc::new(path))
    }
}
