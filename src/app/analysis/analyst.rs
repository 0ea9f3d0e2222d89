//! The job that analyses a match. It saves its place every second, so a restart loses no more than that.

use std::sync::Arc;
use std::time::{Duration, Instant};

use uuid::Uuid;

use crate::app::matches::{RecordReader, Views};
use crate::domain::analysis::{Analysis, Draft, Request, check_analysable};
use crate::engine::analysis::{self, Decision};
use crate::runtime::{Error, Hub, News, Next, Result, when_idle};
use crate::store::matches::{self, LoadRequest};
use crate::store::{self, Connection, Database, analyses};

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
/// After this long a match makes way for other players', and goes on at its owner's next turn.
const LONGEST_TURN: Duration = Duration::from_secs(5);

pub(in crate::app) struct Analyst {
    pub database: Database,
    pub views: Views,
    pub hub: Arc<Hub>,
}

impl Analyst {
    pub async fn take_turn(&self, id: Uuid) -> Result<Next> {
        let next = match self.work_on(id).await {
            // A later server can read a newer format, and the database comes back. Nothing else mends itself.
            Err(error) if !error.is_passing() && !matches!(error, Error::NewerFormat(_)) => {
                tracing::error!(%error, "a match cannot be analysed");
                self.save(id, async |connection| analyses::fail(connection, id).await).await.map(|_| Next::Done)
            }
            outcome => outcome,
        };
        if let Ok(Next::Done) = next {
            self.hub.publish(News::Match { id, members: [None; 2] });
        }
        next
    }

    async fn work_on(&self, id: Uuid) -> Result<Next> {
        let started = Instant::now();
        let Some(loaded) = self.views.path.load(LoadRequest::for_nobody(id)).await? else { return Ok(Next::Done) };
        check_analysable(&loaded.match_)?;
        let (view, history) = RecordReader::new(self.views.clone(), loaded.into_view(None)).whole().await?;
        let decisions: Arc<[Decision]> = when_idle(move || analysis::decisions(&history).into()).await?;
        let stored = self.database.with(async |connection| analyses::draft(connection, id).await).await?;
        let mut draft = Draft::resume(stored, view.match_.state.settings.variant, &decisions);
        while !draft.is_complete() {
            if !self.save(id, async |connection| analyses::save_draft(connection, id, &draft).await).await? {
                return Ok(Next::Done);
            } else if started.elapsed() >= LONGEST_TURN && draft.done > 0 {
                return Ok(Next::AgainIn(Request::AHEAD));
            }
            let decisions = decisions.clone();
            draft = when_idle(move || advance_until_a_save_is_due(draft, &decisions)).await?;
        }
        self.save(id, async |connection| analyses::finish(connection, id, &draft.analysis).await).await?;
        Ok(Next::Done)
    }

    /// False, with nothing written, if the match has been removed or another job has analysed it.
    async fn save(&self, id: Uuid, write: impl AsyncFnOnce(&mut Connection) -> store::Result<()>) -> Result<bool> {
        let write_if_wanted = async |connection: &mut Connection| {
            let exists = matches::lock(connection, id).await?;
            if !exists || analyses::engine_of(connection, id).await?.is_some_and(Analysis::is_current) {
                return Ok(false);
            }
            write(connection).await.map(|()| true)
        };
        Ok(self.database.transaction(write_if_wanted).await?)
    }
}

fn advance_until_a_save_is_due(mut draft: Draft, decisions: &[Decision]) -> Draft {
    let started = Instant::now();
    loop {
        draft.advance(decisions);
        if draft.is_complete() || started.elapsed() >= BETWEEN_SAVES {
            return draft;
        }
    }
}
