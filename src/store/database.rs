//! Connections to PostgreSQL.
//!
//! sqlx's own pool pings every connection it takes back, which costs a round trip a request and
//! hangs on a stalled link. Here a connection is reused only if its work ran to the end in time.

use std::time::Duration;

use deadpool::managed::{self, Metrics, Object, Pool, PoolError, QueueMode, RecycleResult};
use sqlx::postgres::{PgConnectOptions, PgConnection};
use sqlx::{ConnectOptions, Connection as _};

pub(crate) type Connection = PgConnection;
pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A connection idle for longer may have been cut, and is tried before it is used.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// Trying again later may work.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    #[error("stored data cannot be read: {0}")]
    Unreadable(String),
    /// Nothing is damaged: a later version wrote this, and can read it.
    #[error("{0} was stored by a newer version of Kotra")]
    NewerFormat(String),
    #[error("{0}")]
    Sql(sqlx::Error),
}

impl Error {
    pub(super) fn silent() -> Error {
        Error::Unavailable("it did not answer in time".to_owned())
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Error {
        // Lost connections, a read-only standby, deadlocks, lack of resources, and shutdowns.
        const PASSING: [&str; 6] = ["08", "25006", "25P03", "40", "53", "57"];
        let passing = match &error {
            sqlx::Error::Database(cause) => {
                cause.code().is_some_and(|code| PASSING.iter().any(|class| code.starts_with(class)))
            }
            other => matches!(other, sqlx::Error::Io(_) | sqlx::Error::Tls(_) | sqlx::Error::Protocol(_)),
        };
        if passing { Error::Unavailable(error.to_string()) } else { Error::Sql(error) }
    }
}

/// A pool for one thread's runtime.
#[derive(Clone)]
pub(crate) struct Database {
    pool: Pool<Connector>,
    patience: Duration,
}

impl Database {
    /// Connects only when first used. Work that takes longer than `patience` is abandoned.
    pub fn new(options: &PgConnectOptions, connections: usize, patience: Duration) -> Database {
        let connector = Connector(options.clone());
        let pool = Pool::builder(connector).max_size(connections).queue_mode(QueueMode::Lifo).build();
        Database { pool: pool.expect("a pool with no timeouts needs no runtime"), patience }
    }

    /// Another pool for the same database.
    pub fn sibling(&self, connections: usize) -> Database {
        Database::new(self.options(), connections, self.patience)
    }

    pub(super) fn options(&self) -> &PgConnectOptions {
        &self.pool.manager().0
    }

    /// Runs `work` on one connection.
    pub async fn with<T, E: From<Error>>(
        &self,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T, E>,
    ) -> Result<T, E> {
        let run = async {
            let mut lease = Lease(Some(self.pool.get().await.map_err(|error| match error {
                PoolError::Backend(cause) => Error::Unavailable(cause.to_string()),
                other => Error::Unavailable(other.to_string()),
            })?));
            let connection = lease.0.as_mut().expect("the lease was just filled");
            let outcome = work(connection).await;
            if outcome.is_ok() || connection.ping().await.is_ok() {
                lease.0 = None;
            }
            outcome
        };
        let outcome = tokio::time::timeout(self.patience, Box::pin(run)).await;
        outcome.map_err(|_| Error::silent())?
    }

    /// Runs `work` in a [`transaction`] on one connection.
    pub async fn transaction<T, E: From<Error>>(
        &self,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T, E>,
    ) -> Result<T, E> {
        self.with(async |connection| transaction(connection, work).await).await
    }
}

/// Runs `work` in a transaction that commits only if it succeeds.
pub(crate) async fn transaction<T, E: From<Error>>(
    connection: &mut Connection,
    work: impl AsyncFnOnce(&mut Connection) -> Result<T, E>,
) -> Result<T, E> {
    // Without the limit, a server cut off in mid-transaction would hold its locks for hours.
    let begin = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'";
    let mut transaction = connection.begin_with(begin).await.map_err(Error::from)?;
    let outcome = work(&mut transaction).await;
    match outcome {
        Ok(_) => transaction.commit().await.map_err(Error::from)?,
        Err(_) => transaction.rollback().await.map_err(Error::from)?,
    }
    outcome
}

/// Closes the connection it still holds when dropped: it may be in the middle of a statement.
struct Lease(Option<Object<Connector>>);

impl Drop for Lease {
    fn drop(&mut self) {
        drop(self.0.take().map(Object::take));
    }
}

struct Connector(PgConnectOptions);

impl managed::Manager for Connector {
    type Type = PgConnection;
    type Error = sqlx::Error;

    async fn create(&self) -> Result<PgConnection, sqlx::Error> {
        self.0.connect().await
    }

    async fn recycle(&self, connection: &mut PgConnection, metrics: &Metrics) -> RecycleResult<sqlx::Error> {
        if metrics.last_used() > TRUSTED_FOR {
            connection.ping().await?;
        }
        Ok(())
    }
}
