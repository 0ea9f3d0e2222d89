//! Asking for analyses, and reading them.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use crate::app::matches::{Reader, Reading};
use crate::domain::analysis::{Analysis, AnalysisMode, Report, Request, check_analysable};
use crate::domain::search::Filter;
use crate::domain::{Caller, Denial, NewJob};
use crate::matchplay::Status;
use crate::runtime::{Client, Hub, JobSignals, Limit, Limits, Result, Topic, Wake};
use crate::store::{Connection, Database, analyses, jobs, listing, players};

const QUEUED_AT_ONCE: usize = 1000;

pub(crate) struct Analyses {
    pub(in crate::app) database: Database,
    pub(in crate::app) reading: Reading,
    pub(in crate::app) hub: Arc<Hub>,
    pub(in crate::app) limits: Arc<Limits>,
    pub(in crate::app) signals: Arc<JobSignals>,
    pub(in crate::app) mode: AnalysisMode,
}

impl Analyses {
    /// Queues an analysis ahead of the caller's others, unless today's engine has made one.
    pub async fn ask(&self, caller: &Caller, reader: &Reader) -> Result<Report> {
        let (view, id) = (self.reading.look(reader).await?, reader.id);
        let request = Request::new(&view.match_, caller.id());
        self.mode.check_may_ask()?;
        check_analysable(&view.match_)?;
        let engine = self.database.with(async |connection| analyses::engine_of(connection, id).await).await?;
        if !engine.is_some_and(Analysis::is_current) {
            let check_room = async |connection: &mut Connection| match request.is_spectator {
                true => Ok(Request::check_room(analyses::count_as_spectator(connection, request).await?)?),
                false => Ok(()),
            };
            self.enqueue(request.asker, &[request.job().after(Request::AHEAD)], check_room).await?;
        }
        self.report(id).await
    }

    /// Waits up to `patience` for an analysis that is not yet done.
    pub async fn read(&self, reader: &Reader, patience: Duration) -> Result<Report> {
        let (viewer, deadline) = (self.reading.open(reader, None).await?.viewer, Instant::now() + patience);
        if !patience.is_zero() {
            let client = viewer.map_or(Client::Address(reader.address), Client::Player);
            let mut subscription = self.hub.subscribe(client, Topic::Match(reader.id))?;
            while self.is_pending(reader.id).await? {
                if let Ok(Wake::ShuttingDown) | Err(_) = timeout_at(deadline, subscription.wait()).await {
                    break;
                }
                // The token may have been revoked meanwhile.
                self.reading.look(reader).await?;
            }
        }
        self.report(reader.id).await
    }

    /// Queues each of the caller's finished matches that fits and has no analysis, and gives their number.
    pub async fn ask_for_all(&self, caller: &Caller, filter: Filter) -> Result<usize> {
        let asker = caller.id();
        self.mode.check_may_ask()?;
        if filter.player != Some(asker) {
            return Err(Denial::invalid("player", "can only be yourself here").into());
        }
        self.limits.spend(Limit::Analysis, Client::Player(asker))?;
        if filter.status.is_some_and(|status| status != Status::Finished) {
            return Ok(0);
        }
        let filter = Filter { status: Some(Status::Finished), ..filter };
        let mut walk = self.database.with(async |connection| listing::Export::begin(connection, &filter).await).await?;
        let mut queued = 0;
        while let Some(ids) = self.database.with(async |connection| walk.next(connection, QUEUED_AT_ONCE).await).await?
        {
            let lacking = self.database.with(async |connection| analyses::lacking(connection, ids).await).await?;
            let job = |match_id| Request { match_id, asker, is_spectator: false }.job().at_once();
            let jobs: Vec<NewJob> = lacking.into_iter().map(job).collect();
            self.enqueue(asker, &jobs, async |_| Ok(())).await?;
            queued += jobs.len();
        }
        Ok(queued)
    }

    /// How many of the caller's requests are waiting, and how many of their matches have an analysis.
    pub async fn counts(&self, caller: &Caller) -> Result<(i64, i64)> {
        let counts = self.database.with(async |connection| analyses::counts(connection, caller.id()).await).await?;
        Ok((counts.queued, counts.done))
    }

    /// The account is locked, so that its limit cannot be overrun and its deletion misses no job.
    async fn enqueue(
        &self,
        asker: Uuid,
        new: &[NewJob],
        check: impl AsyncFnOnce(&mut Connection) -> Result<()>,
    ) -> Result<()> {
        let Some(first) = new.first() else { return Ok(()) };
        let add = async |connection: &mut Connection| {
            players::lock(connection, &[asker]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
            check(connection).await?;
            Result::<()>::Ok(jobs::add_all(connection, new).await?)
        };
        self.database.transaction(add).await.inspect(|()| self.signals.added(first))
    }

    async fn is_pending(&self, id: Uuid) -> Result<bool> {
        let progress = self.database.with(async |connection| analyses::progress(connection, id).await).await?;
        Ok(progress.is_some_and(|progress| progress.is_pending()))
    }

    async fn report(&self, id: Uuid) -> Result<Report> {
        self.database
            .with(async |connection| {
                let progress = analyses::progress(connection, id).await?;
                let progress = progress.ok_or(Denial::NotFound("analysis: nobody has asked for one"))?;
                Ok(Report { progress, analysis: analyses::read(connection, id).await? })
            })
            .await
    }
}
