//! Jobs that a request adds: notices, and those that it runs itself so that its answer comes after them.

use chrono::TimeDelta;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::Context;
use crate::domain::{Job, NewJob, Notice, Priority};
use crate::runtime::{Error, Next, Result, to_the_end};
use crate::store::jobs::{self, Queued};
use crate::store::{Connection, players};

/// Workers leave a request's job alone for this long.
const LEFT_TO_THE_REQUEST: TimeDelta = TimeDelta::seconds(3);

/// Call it in the transaction of whatever the notices tell of. It gives the jobs that will deliver them.
pub(super) async fn notify(
    context: &Context,
    connection: &mut Connection,
    notices: impl IntoIterator<Item = Notice>,
) -> Result<Vec<NewJob>> {
    let notices = Vec::from_iter(notices);
    let recipients: Vec<Uuid> = notices.iter().filter_map(Notice::recipient).collect();
    let reachable = players::reachable_among(connection, &recipients).await?;
    let deliveries = context.policy().channels.deliveries(&reachable, || notices);
    jobs::add_all(connection, &deliveries, Priority::Usual).await?;
    Ok(deliveries)
}

pub(super) fn payload<T: DeserializeOwned>(job: &Job) -> Result<T> {
    let read = job.payload.as_deref().and_then(|payload| serde_json::from_str(payload).ok());
    read.ok_or_else(|| Error::internal("the job's payload is damaged"))
}

/// Call it in the transaction that makes the job necessary, and [`run_now`] after that.
pub(super) async fn add_for_request(connection: &mut Connection, job: Job) -> Result<Queued> {
    Ok(jobs::add(connection, &job.after(LEFT_TO_THE_REQUEST)).await?)
}

/// `perform` is given the job's subject. If it fails, the job stays in the queue.
pub(super) async fn run_now(
    context: &Context,
    job: Queued,
    perform: impl AsyncFn(&Context, Uuid) -> Result<Next> + 'static,
) {
    let context = context.clone();
    let run = async move {
        context.job_queue().run_now(job, async |job, _| perform(&context, job.subject_id).await).await;
        Ok(())
    };
    let _ = to_the_end(run).await;
}
