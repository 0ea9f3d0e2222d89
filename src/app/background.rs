//! Work that nobody waits for. Every server does all of it, and killing one loses nothing: each loop
//! finds its work in the database, and a race between servers is settled there.

use std::time::Duration;

use tokio::task::spawn_local;

use super::Context;
use super::accounts::{follower, recovery};
use super::analysis::{analyst, rollouts};
use super::maintenance::compaction;
use super::matches::{bots, pairing, timers};
use super::moderation::reports;
use super::reach::{fan_out, letters, pushes};
use super::tournaments::director;
use super::webhooks::{self, Receiver};
use crate::domain::analysis::AnalysisMode;
use crate::domain::words::Named;
use crate::domain::{Job, JobKind};
use crate::runtime::{Next, Relay, Result, repeat};

/// With one for the heartbeat and two for the relay, these are the 11 that the manual states.
const CONNECTIONS: usize = 8;
const FORGET_CLIENTS_EVERY: Duration = Duration::from_secs(60);
const RELEASE_EVIDENCE_EVERY: Duration = Duration::from_mins(10);
const EXPIRE_CODES_EVERY: Duration = Duration::from_mins(10);
const EXPIRE_ROLLOUTS_EVERY: Duration = Duration::from_mins(10);

/// Starts the loops on the current thread, and waits for the first heartbeat, which gets `context`'s connection.
/// They end with the thread's runtime.
pub(crate) async fn start_background_work(context: &Context, receiver: Option<Receiver>, notify_other_servers: bool) {
    let (outages, for_heartbeat) = (context.outages.clone(), context.database.clone());
    spawn_local(async move { outages.beat_for_ever(for_heartbeat).await });
    // A database that cannot write is logged by the heartbeat, and can still be read from.
    let _ = context.outages.check_writes().await;

    if notify_other_servers {
        Relay::start(context.hub.clone(), context.database.sibling_on_coordinator());
    }
    let limits = context.limits.clone();
    repeat("rate limits", FORGET_CLIENTS_EVERY, async move || {
        limits.forget_idle_clients();
        Ok(())
    });

    let context = context.with_connections(CONNECTIONS);
    spawn_local(timers::run_for_ever(context.clone()));
    let for_reports = context.clone();
    repeat("old reports", RELEASE_EVIDENCE_EVERY, async move || reports::release_old_evidence(&for_reports).await);
    let for_rollouts = context.clone();
    repeat("old rollouts", EXPIRE_ROLLOUTS_EVERY, async move || rollouts::remove_expired(&for_rollouts).await);
    let for_codes = context.clone();
    repeat("old codes", EXPIRE_CODES_EVERY, async move || recovery::remove_expired(&for_codes).await);

    let mut kinds = JobKind::VALUES.to_vec();
    kinds.retain(|kind| {
        !matches!(kind, JobKind::Analysis | JobKind::Rollout) || context.policy().analysis != AnalysisMode::Off
    });
    kinds.retain(|&kind| kind != JobKind::Webhook || receiver.is_some());
    kinds.retain(|&kind| kind != JobKind::Mail || context.services().mailer.is_some());
    let queue = context.job_queue();
    let perform = async move |job: &Job, attempt| perform(&context, receiver.as_ref(), job, attempt).await;
    spawn_local(queue.work_for_ever(kinds, perform));
}

async fn perform(context: &Context, receiver: Option<&Receiver>, job: &Job, attempt: u32) -> Result<Next> {
    let id = job.subject_id;
    match job.kind {
        JobKind::BotTurn => bots::take_turn(context, id).await?,
        JobKind::Checkpoint => compaction::add_checkpoints(&context.database, id).await?,
        JobKind::Fold => compaction::compact(&context.database, id).await?,
        JobKind::Notice => fan_out::fan_out(context, job).await?,
        JobKind::Mail => return letters::send(context, job, attempt).await,
        JobKind::Push => return pushes::send(context, job, attempt).await,
        JobKind::FollowAccount => return follower::follow(context, id).await,
        JobKind::Analysis => return analyst::take_turn(context, id).await,
        JobKind::Rollout => return rollouts::take_turn(context, job).await,
        JobKind::Tournament => return director::direct(context, id).await,
        JobKind::Pair => return pairing::look_again(context, id).await,
        JobKind::Webhook => {
            let receiver = receiver.expect("the kind is run only if it is set up");
            return webhooks::deliver(context, receiver, job, attempt).await;
        }
    }
    Ok(Next::Done)
}
