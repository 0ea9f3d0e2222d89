//! Asking for rollouts, playing them a turn at a time, and reading them.

use std::time::{Duration, Instant};

use chrono::TimeDelta;
use tokio::time::timeout_at;
use uuid::Uuid;

use super::advice;
use super::analyst::LONGEST_TURN;
use crate::app::accounts::authentication;
use crate::app::{Context, keys};
use crate::domain::analysis::{KeptRollout, RolloutRequest, RolloutWork};
use crate::domain::{Caller, Denial, Job, RequestKey, StoredKey};
use crate::runtime::{News, Next, Result, Topic, Wake, when_idle};
use crate::store::{Connection, jobs, players, rollouts};

pub(crate) struct Asked {
    pub rollout: KeptRollout,
    pub is_repeat: bool,
}

pub(crate) async fn ask(
    context: &Context,
    caller: &Caller,
    request: RolloutRequest,
    key: Option<RequestKey>,
) -> Result<Asked> {
    let (asker, key) = (caller.id(), key.map(|key| StoredKey::of_rollout(key, caller.id())));
    let first_id = context.database.with(async |connection| keys::first_answer(connection, key).await).await?;
    let (id, is_repeat) = match first_id {
        Some(id) => (id, true),
        None => {
            context.policy().analysis.check_may_ask()?;
            advice::admit(context, caller, &request.question).await?;
            enqueue(context, asker, &context.compute.run(move || request.into_work()).await?, key).await?
        }
    };
    Ok(Asked { rollout: find(context, id, asker).await?, is_repeat })
}

/// Gives the rollout's id, and whether a twin of the request made it. The account is locked, so that its limit cannot
/// be overrun and its deletion misses nothing.
async fn enqueue(context: &Context, asker: Uuid, work: &RolloutWork, key: Option<StoredKey>) -> Result<(Uuid, bool)> {
    let id = Uuid::new_v4();
    let job = KeptRollout::job(id, asker).at_once();
    let add = async |connection: &mut Connection| {
        players::lock(connection, &[asker]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
        if let Some(twin) = keys::first_answer(connection, key).await? {
            return Ok((twin, true));
        }
        rollouts::count(connection, asker).await?.check_room()?;
        rollouts::add(connection, id, asker, work).await?;
        keys::remember(connection, key, asker, id).await?;
        jobs::add(connection, &job).await?;
        Ok((id, false))
    };
    context.database.transaction(add).await.inspect(|_| context.job_signals.added(&job))
}

/// Waits up to `patience` for one that is not yet done.
pub(crate) async fn read(context: &Context, caller: &Caller, id: Uuid, patience: Duration) -> Result<KeptRollout> {
    let deadline = tokio::time::Instant::now() + patience;
    let mut subscription = (!patience.is_zero()).then(|| context.hub.subscribe(Topic::Match(id))).transpose()?;
    loop {
        let rollout = find(context, id, caller.id()).await?;
        let Some(waiting) = subscription.as_mut().filter(|_| rollout.progress().is_pending()) else {
            return Ok(rollout);
        };
        if let Ok(Wake::ShuttingDown) | Err(_) = timeout_at(deadline, waiting.wait()).await {
            subscription = None;
        }
        // The token may have been revoked meanwhile.
        authentication::owner(context, caller.bearer).await?;
    }
}

async fn find(context: &Context, id: Uuid, asker: Uuid) -> Result<KeptRollout> {
    let rollout = context.database.with(async |connection| rollouts::read(connection, id, asker).await).await?;
    Ok(rollout.ok_or(Denial::NotFound("rollout"))?)
}

pub(in crate::app) async fn take_turn(context: &Context, job: &Job) -> Result<Next> {
    let (id, database) = (job.subject_id, &context.database);
    let stored = database.with(async |connection| rollouts::read(connection, id, job.owner_id).await).await?;
    let work = match stored.and_then(|stored| stored.work) {
        Some(work) if work.is_complete() => return Ok(Next::Done),
        Some(work) => play_for_a_turn(work).await?,
        None => None,
    };
    database.with(async |connection| rollouts::save(connection, id, work.as_ref()).await).await?;
    if work.is_some_and(|work| !work.is_complete()) {
        return Ok(Next::AgainIn(TimeDelta::zero()));
    }
    context.hub.publish(News::Match { id, members: [None; 2] });
    Ok(Next::Done)
}

/// `None` if the engine fails, as it then would every time.
async fn play_for_a_turn(mut work: RolloutWork) -> Result<Option<RolloutWork>> {
    let started = Instant::now();
    let play = move || {
        work.advance(|| started.elapsed() >= LONGEST_TURN);
        work
    };
    match when_idle(play).await {
        Err(error) if !error.is_passing() => {
            tracing::error!(%error, "a rollout cannot be played");
            Ok(None)
        }
        played => played.map(Some),
    }
}

pub(in crate::app) async fn remove_expired(context: &Context) -> Result<()> {
    Ok(context.database.with(async |connection| rollouts::remove_expired(connection).await).await?)
}
