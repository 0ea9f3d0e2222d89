//! The PostgreSQL servers that a URL names, and the choice among them, made afresh for each connection.

use std::fmt::Display;
use std::time::Duration;

use rand::seq::SliceRandom;
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgConnection, PgSslMode};

use super::Error;
use super::citus::{self, Node};

/// So that a silent host leaves a request the time to reach the next.
const TIMEOUT_FOR_EACH_OF_SEVERAL: Duration = Duration::from_secs(2);
const TIMEOUT: Duration = Duration::from_secs(10);

/// The kind of server that will do: libpq's `target_session_attrs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Any,
    ReadWrite,
    ReadOnly,
    Primary,
    Standby,
    PreferStandby,
}

#[derive(Clone)]
pub(crate) struct Hosts {
    /// At least one.
    pub candidates: Vec<PgConnectOptions>,
    /// As it was asked for. A candidate on a socket has none.
    pub ssl_mode: PgSslMode,
    pub wanted: Wanted,
    pub in_random_order: bool,
    pub connect_timeout: Option<Duration>,
}

/// What was wrong with each host.
#[derive(Debug, thiserror::Error)]
#[error("cannot connect to PostgreSQL at {}", .0.join("; or at "))]
pub(crate) struct Unreachable(Vec<String>);

impl From<Unreachable> for Error {
    fn from(cause: Unreachable) -> Error {
        Error::Unavailable(cause.to_string())
    }
}

impl Hosts {
    /// A connection to the first host that will do, and that host.
    pub async fn connect(&self) -> Result<(PgConnection, PgConnectOptions), Unreachable> {
        let mut candidates: Vec<_> = self.candidates.iter().collect();
        if self.in_random_order {
            candidates.shuffle(&mut rand::rng());
        }
        let rounds: &[Wanted] = match &self.wanted {
            Wanted::PreferStandby => &[Wanted::Standby, Wanted::Any],
            wanted => std::slice::from_ref(wanted),
        };
        let mut causes = Vec::new();
        for &wanted in rounds {
            causes.clear();
            for &host in &candidates {
                let attempt = tokio::time::timeout(self.timeout(), connect_if(wanted, host)).await;
                match attempt.unwrap_or_else(|_| Err("it did not answer in time".to_owned())) {
                    Ok(connection) => return Ok((connection, host.clone())),
                    Err(cause) => causes.push(failure_at(host, cause)),
                }
            }
        }
        Err(Unreachable(causes))
    }

    /// Like [`connect`](Self::connect), but goes on from a Citus worker to its coordinator.
    pub async fn connect_to_coordinator(&self) -> Result<(PgConnection, PgConnectOptions), Unreachable> {
        let (mut connection, host) = self.connect().await?;
        let coordinator = citus::coordinator_elsewhere(&mut connection).await;
        match coordinator.map_err(|cause| Unreachable(vec![failure_at(&host, cause)]))? {
            None => Ok((connection, host)),
            Some(node) => self.only(&node).connect().await,
        }
    }

    /// Another node of the same cluster, to be reached with the same role and settings.
    pub fn only(&self, node: &Node) -> Hosts {
        let first = self.candidates[0].clone().port(node.port);
        let candidate = match node.host.as_str() {
            // Citus means the machine that it runs on, which may not be this one.
            "localhost" => first,
            host if is_socket(&first) => first.host(host).ssl_mode(self.ssl_mode_beyond_socket()),
            host => first.host(host),
        };
        Hosts { candidates: vec![candidate], wanted: Wanted::Any, ..*self }
    }

    /// A URL that names a socket has not agreed to cross a network in the clear.
    fn ssl_mode_beyond_socket(&self) -> PgSslMode {
        match self.ssl_mode {
            PgSslMode::Disable | PgSslMode::Allow | PgSslMode::Prefer => PgSslMode::Require,
            stricter => stricter,
        }
    }

    fn timeout(&self) -> Duration {
        self.connect_timeout.unwrap_or(if self.candidates.len() > 1 { TIMEOUT_FOR_EACH_OF_SEVERAL } else { TIMEOUT })
    }
}

pub(crate) fn is_socket(host: &PgConnectOptions) -> bool {
    host.get_host().starts_with('/')
}

fn failure_at(host: &PgConnectOptions, cause: impl Display) -> String {
    format!("{}:{}: {cause}", host.get_host(), host.get_port())
}

async fn connect_if(wanted: Wanted, host: &PgConnectOptions) -> Result<PgConnection, String> {
    let mut connection = host.connect().await.map_err(|cause| cause.to_string())?;
    let (question, otherwise) = match wanted {
        Wanted::Any | Wanted::PreferStandby => return Ok(connection),
        Wanted::ReadWrite => ("SELECT current_setting('transaction_read_only') = 'off'", "it is read-only"),
        Wanted::ReadOnly => ("SELECT current_setting('transaction_read_only') = 'on'", "it is not read-only"),
        Wanted::Primary => ("SELECT NOT pg_is_in_recovery()", "it is a standby"),
        Wanted::Standby => ("SELECT pg_is_in_recovery()", "it is not a standby"),
    };
    match sqlx::query_scalar(question).fetch_one(&mut connection).await {
        Ok(true) => Ok(connection),
        Ok(false) => Err(format!("{otherwise} (see target_session_attrs)")),
        Err(cause) => Err(cause.to_string()),
    }
}
