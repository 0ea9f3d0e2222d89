//! Connections to PostgreSQL. One is reused only if its work ran to the end in time.
//!
//! sqlx's `PgPool` will not do, and none of its options changes this:
//! - It connects to one host, where Kotra chooses among several for each new connection.
//! - It pings every connection that it takes back, which doubles the round trips of a statement.
//! - That ping has no time limit, so a connection whose link has stalled keeps its place in the pool.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use deadpool::managed::{self, Metrics, Object, Pool, PoolError, QueueMode, RecycleError, RecycleResult};
use sqlx::{AssertSqlSafe, Connection as _, PgConnection};

use super::citus::{self, Node};
use super::hosts::Hosts;
use super::{Error, Result};
use crate::sharing::FairQueue;

pub(crate) type Connection = PgConnection;

/// A connection idle for longer may have been cut, and is tried before it is used.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

/// A group's statement looks each row up by its key. Planning it afresh would cost more than running it,
/// and a plan made while the tables were small would scan them once they are large.
const PLANS_FOR_GROUPS: &str = "SET plan_cache_mode = force_generic_plan; SET jit = off; SET enable_seqscan = off;
    SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_memoize = off";

/// Citus would start more backends whenever a statement on many shards is slow, which costs more than the statement.
/// PostgreSQL accepts the setting without Citus too.
const ONE_LINK_A_NODE: &str = "SET citus.max_adaptive_executor_pool_size = 1";

const NEVER_POISONED: &str = "nothing panics under this lock";

/// A pool for one thread's runtime.
#[derive(Clone)]
pub(crate) struct Database {
    pool: Pool<Connector>,
    /// The pool by itself would serve whoever came first.
    turns: FairQueue,
}

impl Database {
    /// Connects only when first used, and on Citus to the coordinator. Work that takes longer than `patience` is
    /// abandoned.
    pub fn new(hosts: &Hosts, connections: usize, patience: Duration) -> Database {
        let (hosts, standby_met_at) = (Arc::new(hosts.clone()), Arc::default());
        Connector { hosts, purpose: Purpose::Coordinator, patience, standby_met_at }.into_pool(connections)
    }

    /// Another pool for the same database, on any node that the URL names.
    pub fn sibling(&self, connections: usize) -> Database {
        self.connector(Purpose::AnyNode).into_pool(connections)
    }

    /// One more connection, to the node on which all servers meet.
    pub fn sibling_on_coordinator(&self) -> Database {
        self.connector(Purpose::Coordinator).into_pool(1)
    }

    /// One more connection to the same database, for nothing but a group's statement.
    pub fn sibling_for_groups(&self) -> Database {
        self.connector(Purpose::Groups).into_pool(1)
    }

    /// The same, to one node of a Citus cluster.
    pub fn sibling_for_groups_on(&self, node: &Node) -> Database {
        Connector { hosts: Arc::new(self.hosts().only(node)), ..self.connector(Purpose::Groups) }.into_pool(1)
    }

    fn connector(&self, purpose: Purpose) -> Connector {
        Connector { purpose, ..self.pool.manager().clone() }
    }

    pub(super) fn hosts(&self) -> &Hosts {
        &self.pool.manager().hosts
    }

    pub fn connections(&self) -> usize {
        self.pool.status().max_size
    }

    pub fn patience(&self) -> Duration {
        self.pool.manager().patience
    }

    /// Runs `work` on one connection.
    pub async fn with<T, E: From<Error>>(
        &self,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T, E>,
    ) -> Result<T, E> {
        let run = async {
            let _place = self.turns.enter().await;
            let mut lease = self.lease().await?;
            let outcome = work(lease.connection()).await;
            if outcome.is_ok() || self.is_still_fit(lease.connection()).await {
                lease.give_back();
            }
            outcome
        };
        let outcome = tokio::time::timeout(self.patience(), Box::pin(run)).await;
        outcome.map_err(|_| Error::silent())?
    }

    /// Runs `work` in a [`transaction`] on one connection.
    pub async fn transaction<T, E: From<Error>>(
        &self,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T, E>,
    ) -> Result<T, E> {
        self.with(async |connection| transaction(connection, work).await).await
    }

    async fn lease(&self) -> Result<Lease> {
        match self.pool.get().await {
            Ok(pooled) => Ok(Lease { pooled: Some(pooled), patience: self.patience() }),
            Err(PoolError::Backend(cause)) => Err(cause),
            Err(other) => Err(Error::Unavailable(other.to_string())),
        }
    }

    /// Tries a connection whose work has failed. One that leads to a standby casts doubt on all its siblings.
    async fn is_still_fit(&self, connection: &mut Connection) -> bool {
        let Ok(is_read_only) = is_read_only(connection).await else { return false };
        if is_read_only {
            *self.pool.manager().standby_met_at.lock().expect(NEVER_POISONED) = Some(Instant::now());
        }
        !is_read_only
    }
}

pub(super) async fn is_read_only(connection: impl sqlx::PgExecutor<'_>) -> sqlx::Result<bool> {
    sqlx::query_scalar("SELECT current_setting('transaction_read_only')::boolean").fetch_one(connection).await
}

/// Runs `work` in a transaction that commits only if it succeeds.
pub(crate) async fn transaction<T, E: From<Error>>(
    connection: &mut Connection,
    work: impl AsyncFnOnce(&mut Connection) -> Result<T, E>,
) -> Result<T, E> {
    let mut transaction = connection.begin().await.map_err(Error::from)?;
    let outcome = work(&mut transaction).await;
    match outcome {
        Ok(_) => transaction.commit().await.map_err(Error::from)?,
        Err(_) => transaction.rollback().await.map_err(Error::from)?,
    }
    outcome
}

/// A connection that is closed unless it is given back, since it may be in the middle of a statement.
struct Lease {
    pooled: Option<Object<Connector>>,
    patience: Duration,
}

impl Lease {
    fn connection(&mut self) -> &mut Connection {
        self.pooled.as_mut().expect("a lease is emptied only as it ends")
    }

    fn give_back(mut self) {
        self.pooled = None;
    }
}

impl Drop for Lease {
    /// PostgreSQL goes on with a statement whose client has left. So the connection keeps its place in the
    /// pool until the statement ends or times out, and abandoned ones cannot pile up beside new ones.
    fn drop(&mut self) {
        let (Some(mut pooled), Ok(runtime)) = (self.pooled.take(), tokio::runtime::Handle::try_current()) else {
            return;
        };
        let patience = self.patience + TRUSTED_FOR;
        runtime.spawn(async move {
            let _ = tokio::time::timeout(patience, pooled.ping()).await;
            drop(Object::take(pooled));
        });
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Coordinator,
    AnyNode,
    Groups,
}

#[derive(Clone)]
struct Connector {
    hosts: Arc<Hosts>,
    purpose: Purpose,
    patience: Duration,
    /// Shared by siblings, which replace every connection that is older.
    standby_met_at: Arc<Mutex<Option<Instant>>>,
}

impl Connector {
    fn into_pool(self, connections: usize) -> Database {
        let pool = Pool::builder(self).max_size(connections).queue_mode(QueueMode::Lifo).build();
        Database { pool: pool.expect("a pool with no timeouts needs no runtime"), turns: FairQueue::new(connections) }
    }
}

impl managed::Manager for Connector {
    type Type = Connection;
    type Error = Error;

    async fn create(&self) -> Result<Connection> {
        let (mut connection, _host) = match self.purpose {
            Purpose::Coordinator => self.hosts.connect_to_coordinator().await?,
            Purpose::AnyNode | Purpose::Groups => self.hosts.connect().await?,
        };
        let plans = if self.purpose == Purpose::Groups { PLANS_FOR_GROUPS } else { "" };
        // Without the second limit, a server cut off in mid-transaction would hold its locks for hours.
        let settings = format!(
            "SET statement_timeout = {}; SET idle_in_transaction_session_timeout = '10s'; {ONE_LINK_A_NODE}; {plans}",
            self.patience.as_millis()
        );
        sqlx::Executor::execute(&mut connection, AssertSqlSafe(settings)).await?;
        citus::avoid_plan_leak(&mut connection).await?;
        Ok(connection)
    }

    async fn recycle(&self, connection: &mut Connection, metrics: &Metrics) -> RecycleResult<Error> {
        if self.standby_met_at.lock().expect(NEVER_POISONED).is_some_and(|met_at| metrics.created <= met_at) {
            return Err(RecycleError::message("it may lead to a standby"));
        }
        if metrics.last_used() > TRUSTED_FOR {
            connection.ping().await.map_err(Error::from)?;
        }
        Ok(())
    }
}
