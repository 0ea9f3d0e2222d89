//! The job that sends one letter.

use std::time::Duration;

use super::outcome::Attempt;
use super::turn_letters;
use super::writing::{self, Draft};
use crate::app::Context;
use crate::app::jobs::payload;
use crate::app::services::Failure;
use crate::domain::reach::{Errand, Verdict};
use crate::domain::{Job, MatchNews};
use crate::runtime::{Next, Result};

/// A job keeps its place this long after a failure, so that a long queue does not race through a dead mail server.
const AFTER_A_FAILURE: Duration = Duration::from_millis(500);

pub(in crate::app) async fn send(context: &Context, job: &Job, attempt: u32) -> Result<Next> {
    let errand: Errand = payload(job)?;
    let attempt = Attempt { job, number: attempt, channel: "mail", last_chance: errand.last_chance() };
    let draft = match &errand {
        Errand::News(notice) if notice.is(MatchNews::Turn) => match turn_letters::claim(context, job, notice).await? {
            Verdict::Nothing => return Ok(Next::Done),
            Verdict::Wait(time) => return Ok(Next::AgainIn(time)),
            Verdict::Send => {
                let next = post(context, attempt, writing::of_turns(context, notice).await?).await?;
                if matches!(next, Next::Done) {
                    turn_letters::release(context, job).await?;
                }
                return Ok(next);
            }
        },
        Errand::News(notice) => writing::of_news(context, notice).await?,
        Errand::Confirmation { address, .. } => writing::to_confirm(context, job.owner_id, address).await?,
        Errand::Farewell { address, .. } => writing::of_farewell(context, job.owner_id, address).await?,
        Errand::Recovery { .. } => writing::to_recover(context, job.subject_id).await?,
    };
    post(context, attempt, draft).await
}

async fn post(context: &Context, attempt: Attempt<'_>, draft: Option<Draft>) -> Result<Next> {
    let Some(Draft { to, letter }) = draft else { return Ok(Next::Done) };
    let services = context.services();
    let mailer = services.mailer.as_ref().expect("the kind is run only if it is set up");
    let sent = mailer.send(&to, &letter, &services.links, context.ids.stop_key(&to)).await;
    if matches!(sent, Err(Failure::Passing { .. })) {
        tokio::time::sleep(AFTER_A_FAILURE).await;
    }
    attempt.settle(context, sent).await
}
