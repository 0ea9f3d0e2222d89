//! The job that delivers one notice.

use chrono::TimeDelta;

use super::body::Webhook;
use super::receiver::{Failure, Receiver};
use crate::app::Context;
use crate::app::jobs::payload;
use crate::app::retries::retry;
use crate::domain::{Job, Notice, Subject};
use crate::runtime::{Error, Next, Result};
use crate::store::{Connection, players};

const TRIED_FOR: TimeDelta = TimeDelta::days(1);

pub(in crate::app) async fn deliver(context: &Context, receiver: &Receiver, job: &Job, attempt: u32) -> Result<Next> {
    let notice: Notice = payload(job)?;
    let last_chance = notice.at + TRIED_FOR;
    if let Some(rest) = receiver.rest_left() {
        return retry(context, job, attempt, last_chance, Some(rest)).await;
    }
    let Some(body) = context.database.with(async |connection| body(connection, &notice).await).await? else {
        return Ok(Next::Done);
    };
    let sent = receiver.send(job.key, body).await;
    let outcome = if sent.is_ok() { "delivered" } else { "failed" };
    context.metrics.webhook_attempts.get_or_create(&[("outcome", outcome)]).inc();
    let Err(Failure { cause, retry_after }) = sent else { return Ok(Next::Done) };
    tracing::warn!(webhook_id = %job.key, attempt, error = format!("{cause:#}"), "a webhook failed");
    retry(context, job, attempt, last_chance, retry_after).await
}

/// `None` if the player has been deleted since, unless that is the news.
async fn body(connection: &mut Connection, notice: &Notice) -> Result<Option<String>> {
    let external_id = match (&notice.subject, notice.recipient()) {
        (Subject::Deletion { deleted_external_id, .. }, _) => deleted_external_id.clone(),
        (_, None) => None,
        (_, Some(recipient)) => match players::by_id(connection, recipient).await? {
            Some(player) => player.external_id,
            None => return Ok(None),
        },
    };
    let opponent = match notice.opponent() {
        Some(id) => players::by_id(connection, id).await?,
        None => None,
    };
    serde_json::to_string(&Webhook::new(notice, external_id, opponent)).map(Some).map_err(Error::internal)
}
