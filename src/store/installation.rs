//! What all servers of one database share: its clock, its secret and their wake-ups.

use std::time::Duration;

use sqlx::postgres::{PgListener, PgPoolOptions};
use tokio::time::timeout;

use super::database::is_read_only;
use super::{Connection, Database, Error, Result};
use crate::matchplay::{Secret, Time};

const CHANNEL: &str = "kotra";
/// A link that has died silently looks like a quiet one, so after this long the listener tries it.
const QUIET_FOR: Duration = Duration::from_secs(30);
const ANSWER_WITHIN: Duration = Duration::from_secs(4);

pub(crate) async fn now(connection: &mut Connection) -> Result<Time> {
    Ok(sqlx::query_scalar("SELECT date_trunc('milliseconds', clock_timestamp())").fetch_one(connection).await?)
}

pub(crate) async fn secret(connection: &mut Connection) -> Result<Secret> {
    Ok(Secret::new(sqlx::query_scalar("SELECT secret FROM installation").fetch_one(connection).await?))
}

pub(crate) async fn notify(connection: &mut Connection, payload: &str) -> Result<()> {
    sqlx::query("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(payload).execute(connection).await?;
    Ok(())
}

/// A connection of its own that hears every server's [`notify`].
pub(crate) struct Listener(PgListener);

impl Listener {
    pub async fn connect(database: &Database) -> Result<Listener> {
        let finding = timeout(ANSWER_WITHIN, database.hosts().connect_to_coordinator()).await;
        let (_, coordinator) = finding.map_err(|_| Error::silent())??;
        let pool = PgPoolOptions::new().max_connections(1).max_lifetime(None).idle_timeout(None);
        let pool = pool.acquire_timeout(ANSWER_WITHIN).connect_lazy_with(coordinator);
        let mut listener = PgListener::connect_with(&pool).await?;
        listener.eager_reconnect(false);
        let listening = timeout(ANSWER_WITHIN, listener.listen(CHANNEL)).await;
        listening.map_err(|_| Error::silent())??;
        Ok(Listener(listener))
    }

    /// The next payload; `None` once the connection is lost, or leads to a standby.
    pub async fn next(&mut self) -> Option<String> {
        loop {
            if let Ok(heard) = timeout(QUIET_FOR, self.0.try_recv()).await {
                let notification = heard.ok().flatten()?;
                return Some(notification.payload().to_owned());
            }
            if !self.reaches_a_primary().await {
                return None;
            }
        }
    }

    async fn reaches_a_primary(&mut self) -> bool {
        matches!(timeout(ANSWER_WITHIN, is_read_only(&mut self.0)).await, Ok(Ok(false)))
    }
}
