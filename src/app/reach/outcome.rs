//! What becomes of a job once its letter or push has been tried.

use crate::app::Context;
use crate::app::retries::retry;
use crate::app::services::Failure;
use crate::domain::Job;
use crate::matchplay::Time;
use crate::runtime::{Next, Result};

pub(super) struct Attempt<'a> {
    pub job: &'a Job,
    pub number: u32,
    /// `mail`, `web_push` or `fcm`.
    pub channel: &'static str,
    pub last_chance: Time,
}

impl Attempt<'_> {
    pub async fn settle(self, context: &Context, sent: Result<(), Failure>) -> Result<Next> {
        let Attempt { job, number, channel, last_chance } = self;
        let outcome = match sent {
            Ok(()) => "delivered",
            Err(Failure::Passing { .. } | Failure::TooMany(_)) => "failed",
            Err(Failure::Refused(_) | Failure::Gone) => "refused",
        };
        context.metrics.notice_attempts.get_or_create(&[("channel", channel), ("outcome", outcome)]).inc();
        match sent {
            Ok(()) | Err(Failure::Gone) => Ok(Next::Done),
            Err(Failure::Refused(cause)) => {
                tracing::warn!(channel, error = format!("{cause:#}"), "a delivery was refused");
                Ok(Next::Done)
            }
            Err(Failure::TooMany(rest)) => retry(context, job, number, last_chance, Some(rest)).await,
            Err(Failure::Passing { cause, retry_after }) => {
                tracing::warn!(channel, error = format!("{cause:#}"), "a delivery failed");
                retry(context, job, number, last_chance, retry_after).await
            }
        }
    }
}
