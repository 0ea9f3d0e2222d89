//! Use cases: who may do what, and the one write path.
//!
//! No match is kept in memory between requests. People, bots and timers all load one, decide, and
//! append through [`change`], so any number of servers on one database behave as one.

mod accounts;
mod bots;
mod change;
mod commands;
mod compute;
mod creating;
mod error;
mod feeds;
mod history;
mod hub;
mod identity;
mod imports;
mod limits;
mod maintenance;
mod metrics;
mod notices;
mod outages;
mod players;
mod reading;
mod timers;
mod vacations;
mod view;

use std::sync::Arc;

use tokio::sync::{Notify, mpsc};
use uuid::Uuid;

pub(crate) use crate::store::listing::{Filter, Place, Sort};
pub(crate) use crate::store::outbox::Notice;
pub(crate) use crate::store::players::Player;
pub(crate) use crate::store::ratings::{Leader, Rating, RatingChange};
pub(crate) use crate::store::seats::Totals;
pub(crate) use crate::store::tokens::Token;
pub(crate) use crate::store::{Match, Occupant, RequestKey};
pub(crate) use accounts::{ProfileChange, Session};
pub(crate) use commands::{CommandRequest, Order};
pub(crate) use creating::Offer;
pub(crate) use error::{Error, Result};
pub(crate) use history::{Page, Record};
pub(crate) use identity::{Bearer, Caller, request_key};
pub(crate) use limits::{Allowance, Client, Limit};
pub(crate) use maintenance::{Finding, inspect};
pub(crate) use metrics::{Metrics, RequestLabels};
pub(crate) use notices::Delivery;
pub(crate) use reading::Reader;
pub(crate) use view::View;

use crate::matchplay::Secret;
use crate::store::{self, Database};

/// The operator's choices that the use cases depend on.
#[derive(Clone)]
pub(crate) struct Policy {
    pub signup: bool,
    pub rate_limit: bool,
    pub operator_key: Option<String>,
    pub webhooks: bool,
    pub notify_other_servers: bool,
    pub poll_interval: std::time::Duration,
}

/// What all the threads of one server share.
pub(crate) struct Shared {
    policy: Policy,
    id_secret: Secret,
    hub: hub::Hub,
    limits: limits::Limits,
    outages: outages::Outages,
    request_pool: compute::Pool,
    bot_pool: compute::Pool,
    bot_turns: mpsc::Sender<Uuid>,
    outbox_filled: Notify,
    metrics: Metrics,
}

/// The use cases, with one thread's connections to the database.
#[derive(Clone)]
pub(crate) struct App {
    shared: Arc<Shared>,
    database: Database,
}

impl App {
    /// Also returns the queue of matches in which a bot is awaited.
    pub async fn start(policy: Policy, database: Database) -> Result<(App, mpsc::Receiver<Uuid>)> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let (bot_turns, queue) = mpsc::channel(10_000);
        let shared = Shared {
            id_secret: database.with(store::installation::secret).await?,
            hub: hub::Hub::default(),
            limits: limits::Limits::new(policy.rate_limit),
            outages: outages::Outages::default(),
            request_pool: compute::Pool::new(cores),
            bot_pool: compute::Pool::new(cores.div_ceil(2)),
            bot_turns,
            outbox_filled: Notify::new(),
            metrics: Metrics::new(),
            policy,
        };
        let app = App { shared: Arc::new(shared), database };
        app.beat().await?;
        Ok((app, queue))
    }

    /// The same server for another thread, with connections of its own.
    pub fn for_thread(&self, connections: usize) -> App {
        App { shared: self.shared.clone(), database: self.database.sibling(connections) }
    }

    pub fn metrics(&self) -> &Metrics {
        &self.shared.metrics
    }

    /// Succeeds if the database answers.
    pub async fn check_ready(&self) -> Result<()> {
        self.database.with(store::installation::now).await?;
        Ok(())
    }
}
