//! The PostgreSQL servers that a URL names, and the choice among them, made afresh for each connection.

use std::fmt::Display;
use std::time::Duration;

use rand::seq::SliceRandom;
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgConnection, PgSslMode};

use super::Error;
use super::citus::{self, Node};

/// For each of several hosts, so that a silent one leaves a request the time to reach the next.
const PATIENCE_WITH_A_CHOICE: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(10);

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
    pub async fn connect(&self) -> Result<(PgConnection, &PgConnectOptions), Unreachable> {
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
                let attempt = tokio::time::timeout(self.patience(), connect_if(wanted, host)).await;
                match attempt.unwrap_or_else(|_| Err("it did not answer in time".to_owned())) {
                    Ok(connection) => return Ok((connection, host)),
                    Err(cause) => causes.push(blame(host, cause)),
                }
            }
        }
        Err(Unreachable(causes))
    }

    /// Like [`connect`](Self::connect), but goes on from a Citus worker to its coordinator.
    pub async fn connect_to_coordinator(&self) -> Result<(PgConnection, PgConnectOptions), Unreachable> {
        let (mut connection, host) = self.connect().await?;
        let coordinator = citus::coordinator_elsewhere(&mut connection).await;
        match coordinator.map_err(|cause| Unreachable(vec![blame(host, cause)]))? {
            None => Ok((connection, host.clone())),
            Some(node) => self.only(&node).connect().await.map(|(connection, host)| (connection, host.clone())),
        }
    }

    /// Another node of the same cluster, to be reached with the same role and settings.
    pub fn only(&self, node: &Node) -> Hosts {
        let first = self.candidates[0].clone().port(node.port);
        let candidate = match node.host.as_str() {
            // Citus means the machine that it runs on, which may not be this one.
            "localhost" => first,
            // A URL that names a socket has not agreed to cross a network in the clear.
            host if first.get_host().starts_with('/') => first.host(host).ssl_mode(PgSslMode::Require),
            host => first.host(host),
        };
        Hosts { candidates: vec![candidate], wanted: Wanted::Any, ..*self }
    }

    fn patience(&self) -> Duration {
        self.connect_timeout.unwrap_or(if self.candidates.len() > 1 { PATIENCE_WITH_A_CHOICE } else { PATIENCE })
    }
}

fn blame(host: &PgConnectOptions, cause: impl Display) -> String {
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
