//! Asking for analyses, and reading them.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use crate::app::Context;
use crate::app::matches::reading::{self, Reader};
use crate::domain::analysis::{Analysis, Progress, Report, Request, check_analysable};
use crate::domain::search::Filter;
use crate::domain::{Caller, Denial, NewJob, Priority};
use crate::matchplay::Status;
use crate::runtime::{Client, Limit, Result, Topic, Wake};
use crate::store::{self, Connection, analyses, jobs, listing, matches, players};

const QUEUED_AT_ONCE: usize = 1000;

/// Queues an analysis ahead of the caller's others, unless today's engine has made one.
pub(crate) async fn ask(context: &Context, caller: &Caller, reader: &Reader) -> Result<Report> {
    let view = reading::look(context, reader).await?;
    let id = reader.id;
    let request = Request::new(&view.match_, caller.id());
    context.policy().analysis.check_may_ask()?;
    check_analysable(&view.match_)?;
    let engine =
        context.database.transaction(async |connection| engine_of_sound_analysis(connection, id).await).await?;
    if !engine.is_some_and(Analysis::is_current) {
        let check_room = async |connection: &mut Connection| match request.is_spectator {
            true => Ok(Request::check_room(analyses::count_as_spectator(connection, request).await?)?),
            false => Ok(()),
        };
        enqueue(context, request.asker, &[request.job().at_once()], Priority::Usual, check_room).await?;
    }
    report(context, id).await
}

/// A damaged one is removed, so that it can be made again.
async fn engine_of_sound_analysis(connection: &mut Connection, id: Uuid) -> store::Result<Option<u16>> {
    match analyses::read(connection, id).await {
        Err(store::Error::Unreadable(_)) => {
            matches::lock(connection, id).await?;
            analyses::index_again(connection, id).await?;
            // Another may have been made meanwhile.
            analyses::engine_of(connection, id).await
        }
        analysis => Ok(analysis?.map(|analysis| analysis.engine)),
    }
}

/// Waits up to `patience` for an analysis that is not yet done.
pub(crate) async fn read(context: &Context, reader: &Reader, patience: Duration) -> Result<Report> {
    reading::open(context, reader, None).await?;
    let deadline = Instant::now() + patience;
    if !patience.is_zero() {
        let mut subscription = context.hub.subscribe(Topic::Match(reader.id))?;
        while is_pending(context, reader.id).await? {
            if let Ok(Wake::ShuttingDown) | Err(_) = timeout_at(deadline, subscription.wait()).await {
                break;
            }
            // The token may have been revoked meanwhile.
            reading::look(context, reader).await?;
        }
    }
    report(context, reader.id).await
}

/// Queues each of the caller's finished matches that fits and lacks an analysis by today's engine, and gives their number.
pub(crate) async fn ask_for_all(context: &Context, caller: &Caller, filter: Filter) -> Result<usize> {
    let asker = caller.id();
    context.policy().analysis.check_may_ask()?;
    if filter.player != Some(asker) {
        return Err(Denial::invalid("player", "can only be yourself here").into());
    }
    context.limits.spend(Limit::Analysis, Client::Player(asker))?;
    if filter.status.is_some_and(|status| status != Status::Finished) {
        return Ok(0);
    }
    let filter = Filter { status: Some(Status::Finished), ..filter };
    let mut walk = context.database.with(async |connection| listing::Export::begin(connection, &filter).await).await?;
    let mut queued = 0;
    while let Some(ids) = context.database.with(async |connection| walk.next(connection, QUEUED_AT_ONCE).await).await? {
        let lacking =
            context.database.with(async |connection| analyses::lacking(connection, asker, &ids).await).await?;
        let job = |match_id| Request { match_id, asker, is_spectator: false }.job().at_once();
        let jobs: Vec<NewJob> = lacking.into_iter().map(job).collect();
        enqueue(context, asker, &jobs, Priority::Bulk, async |_| Ok(())).await?;
        queued += jobs.len();
    }
    Ok(queued)
}

/// How many of the caller's requests are waiting, and how many of their matches have an analysis.
pub(crate) async fn counts(context: &Context, caller: &Caller) -> Result<(i64, i64)> {
    let counts = context.database.with(async |connection| analyses::counts(connection, caller.id()).await).await?;
    Ok((counts.queued, counts.done))
}

/// The account is locked, so that its limit cannot be overrun and its deletion misses no job.
async fn enqueue(
    context: &Context,
    asker: Uuid,
    new: &[NewJob],
    priority: Priority,
    check: impl AsyncFnOnce(&mut Connection) -> Result<()>,
) -> Result<()> {
    let Some(first) = new.first() else { return Ok(()) };
    let add = async |connection: &mut Connection| {
        players::lock(connection, &[asker]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
        check(connection).await?;
        Result::<()>::Ok(jobs::add_all(connection, new, priority).await?)
    };
    context.database.transaction(add).await.inspect(|()| context.job_signals.added(first))
}

async fn is_pending(context: &Context, id: Uuid) -> Result<bool> {
    let progress = context.database.with(async |connection| analyses::progress(connection, id).await).await?;
    Ok(progress.is_some_and(|progress| progress.is_pending()))
}

async fn report(context: &Context, id: Uuid) -> Result<Report> {
    context
        .database
        .with(async |connection| {
            let progress = analyses::progress(connection, id).await?;
            let progress = progress.ok_or(Denial::NotFound("analysis: nobody has asked for one"))?;
            match analyses::read(connection, id).await {
                Err(store::Error::Unreadable(_)) => Ok(Report { progress: Progress::Failed, analysis: None }),
                analysis => Ok(Report { progress, analysis: analysis? }),
            }
        })
        .await
}
