//! Work that nobody waits for. Every server does all of it, and killing one loses nothing: each loop
//! finds its work in the database, and a race between servers is settled there.

use std::time::Duration;

use tokio::task::spawn_local;

use super::maintenance::Compaction;
use super::webhooks::{Receiver, Webhooks};
use super::wiring::{Server, UseCases, bot_threads};
use crate::domain::analysis::AnalysisMode;
use crate::domain::{Job, JobKind};
use crate::runtime::{Next, Relay, Terms, repeat};

/// With one for the heartbeat and two for the relay, these are the 11 that the manual states.
const CONNECTIONS: usize = 8;
const FORGET_CLIENTS_EVERY: Duration = Duration::from_secs(60);

/// Starts the loops on the current thread, and waits for the first heartbeat. They end with the thread's runtime.
pub(crate) async fn start_background_work(server: &Server, receiver: Option<Receiver>, notify_other_servers: bool) {
    let (outages, for_heartbeat) = (server.outages.clone(), server.database().clone());
    spawn_local(async move { outages.beat_for_ever(for_heartbeat).await });
    // A database that cannot write is logged by the heartbeat, and can still be read from.
    let _ = server.outages.check_writes().await;

    if notify_other_servers {
        Relay::start(server.hub.clone(), server.database().sibling_on_coordinator());
    }
    let limits = server.limits.clone();
    repeat("rate limits", FORGET_CLIENTS_EVERY, async move || {
        limits.forget_idle_clients();
        Ok(())
    });

    let UseCases { bots, analyst, director, timers, follower, jobs, .. } = server.use_cases(CONNECTIONS);
    spawn_local(timers.run_for_ever());

    // A few more than there are threads, since a job also waits for the database.
    let bot_places = bot_threads() + 3;
    let mut terms = vec![
        Terms { kind: JobKind::BotTurn, most_at_once: bot_places, needs_core: true },
        Terms { kind: JobKind::FollowAccount, most_at_once: 2, needs_core: false },
        Terms { kind: JobKind::Tournament, most_at_once: 2, needs_core: false },
        Terms { kind: JobKind::Checkpoint, most_at_once: 1, needs_core: false },
        Terms { kind: JobKind::Fold, most_at_once: 2, needs_core: false },
    ];
    if server.policy().analysis != AnalysisMode::Off {
        terms.push(Terms { kind: JobKind::Analysis, most_at_once: bot_threads(), needs_core: true });
    }
    let webhooks = receiver.map(|receiver| Webhooks {
        receiver,
        database: jobs.database.clone(),
        metrics: server.metrics.clone(),
    });
    if webhooks.is_some() {
        terms.push(Terms { kind: JobKind::Webhook, most_at_once: 32, needs_core: false });
    }
    let compaction = Compaction { database: jobs.database.clone() };
    let perform = async move |job: &Job, attempt| match job.kind {
        JobKind::BotTurn => bots.take_turn(job.subject_id).await.map(|()| Next::Done),
        JobKind::FollowAccount => follower.follow(job.subject_id).await,
        JobKind::Checkpoint => compaction.add_checkpoints(job.subject_id).await.map(|()| Next::Done),
        JobKind::Fold => compaction.compact(job.subject_id).await.map(|()| Next::Done),
        JobKind::Analysis => analyst.take_turn(job.subject_id).await,
        JobKind::Tournament => director.direct(job.subject_id).await,
        JobKind::Webhook => webhooks.as_ref().expect("it has terms only if it is set up").deliver(job, attempt).await,
    };
    spawn_local(jobs.work_for_ever(terms, bot_places + bot_threads(), perform));
}
