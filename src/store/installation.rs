//! What all servers of one database share: its clock, its secret, their heartbeat and their wake-ups.

use chrono::TimeDelta;
use sqlx::postgres::{PgListener, PgPoolOptions};

use super::{Connection, Database, Result, transaction};
use crate::matchplay::{Secret, Time};

const CHANNEL: &str = "kotra";

/// A stretch of time in which no server ran.
pub(crate) type Outage = (Time, Time);

pub(crate) async fn now(connection: &mut Connection) -> Result<Time> {
    Ok(sqlx::query_scalar("SELECT date_trunc('milliseconds', clock_timestamp())").fetch_one(connection).await?)
}

pub(crate) async fn secret(connection: &mut Connection) -> Result<Secret> {
    Ok(Secret::new(sqlx::query_scalar("SELECT secret FROM installation").fetch_one(connection).await?))
}

/// Notes that a server is running, and an outage if none has been for longer than `gap`.
/// Returns the time, and the outages that began after `known`.
pub(crate) async fn beat(
    connection: &mut Connection,
    gap: TimeDelta,
    known: Option<Time>,
) -> Result<(Time, Vec<Outage>)> {
    transaction(connection, async |connection| {
        let sql = "SELECT alive_at FROM installation FOR UPDATE";
        let alive_at: Option<Time> = sqlx::query_scalar(sql).fetch_one(&mut *connection).await?;
        let now = now(connection).await?;
        sqlx::query("UPDATE installation SET alive_at = $1").bind(now).execute(&mut *connection).await?;
        if let Some(alive_at) = alive_at.filter(|&alive_at| now - alive_at > gap) {
            let sql = "INSERT INTO outages VALUES ($1, $2) ON CONFLICT DO NOTHING";
            sqlx::query(sql).bind(alive_at).bind(now).execute(&mut *connection).await?;
        }
        let sql = "SELECT started_at, ended_at FROM outages WHERE started_at > $1 ORDER BY started_at";
        Ok((now, sqlx::query_as(sql).bind(known.unwrap_or_default()).fetch_all(connection).await?))
    })
    .await
}

pub(crate) async fn notify(connection: &mut Connection, payload: &str) -> Result<()> {
    sqlx::query("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(payload).execute(connection).await?;
    Ok(())
}

/// A connection of its own that hears every server's [`notify`].
pub(crate) struct Listener(PgListener);

impl Listener {
    pub async fn connect(database: &Database) -> Result<Listener> {
        let pool = PgPoolOptions::new().max_connections(1).max_lifetime(None).idle_timeout(None);
        let pool =
            pool.acquire_timeout(std::time::Duration::from_secs(2)).connect_lazy_with(database.options().clone());
        let mut listener = PgListener::connect_with(&pool).await?;
        listener.eager_reconnect(false);
        listener.listen(CHANNEL).await?;
        Ok(Listener(listener))
    }

    /// The next payload; `None` once the connection is lost.
    pub async fn next(&mut self) -> Option<String> {
        Some(self.0.try_recv().await.ok()??.payload().to_owned())
    }
}
