//! The job that delivers one notice.

use std::sync::Arc;
use std::time::Duration;

use chrono::TimeDelta;

use super::body::Webhook;
use super::receiver::{Failure, Receiver};
use super::schedule::pause_after;
use crate::domain::{Job, Notice};
use crate::runtime::{Error, Metrics, Next, Result};
use crate::store::{Connection, Database, installation, players};

pub(in crate::app) struct Webhooks {
    pub receiver: Receiver,
    pub database: Database,
    pub metrics: Arc<Metrics>,
}

impl Webhooks {
    pub async fn deliver(&self, job: &Job, attempt: u32) -> Result<Next> {
        let notice: Notice = serde_json::from_str(job.payload.as_deref().unwrap_or_default())
            .map_err(|_| Error::internal("the notice is damaged"))?;
        if let Some(rest) = self.receiver.rest_left() {
            return self.retry(job, &notice, attempt, Some(rest)).await;
        }
        let Some(body) = self.database.with(async |connection| body(connection, &notice).await).await? else {
            return Ok(Next::Done);
        };
        let sent = self.receiver.send(job.key, body).await;
        let outcome = if sent.is_ok() { "delivered" } else { "failed" };
        self.metrics.webhook_attempts.get_or_create(&[("outcome", outcome)]).inc();
        let Err(Failure { cause, retry_after }) = sent else { return Ok(Next::Done) };
        tracing::warn!(webhook_id = %job.key, attempt, error = format!("{cause:#}"), "a webhook failed");
        self.retry(job, &notice, attempt, retry_after).await
    }

    async fn retry(&self, job: &Job, notice: &Notice, attempt: u32, asked: Option<Duration>) -> Result<Next> {
        let age = (self.database.with(installation::now).await? - notice.at).to_std().unwrap_or_default();
        let Some(pause) = pause_after(attempt, age, asked, rand::random()) else {
            tracing::error!(webhook_id = %job.key, kind = notice.kind, "giving up on a webhook");
            return Ok(Next::Done);
        };
        // An interval that is finer than microseconds cannot be sent to PostgreSQL.
        Ok(Next::AgainIn(TimeDelta::milliseconds(pause.as_millis() as i64)))
    }
}

/// `None` if the player has been deleted since, unless that is the news.
async fn body(connection: &mut Connection, notice: &Notice) -> Result<Option<String>> {
    let external_id = match notice.player_id {
        None => None,
        Some(id) => match players::by_id(connection, id).await? {
            Some(player) => player.external_id,
            None if notice.match_id.or(notice.tournament_id).is_none() => notice.deleted_external_id.clone(),
            None => return Ok(None),
        },
    };
    let opponent = match notice.opponent_id {
        Some(id) => players::by_id(connection, id).await?,
        None => None,
    };
    Ok(Some(serde_json::to_string(&Webhook::new(notice.clone(), external_id, opponent)).map_err(Error::internal)?))
}
