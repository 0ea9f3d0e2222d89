//! The job that analyses a match. It saves its place every second, so a restart loses no more than that.

use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::TimeDelta;
use uuid::Uuid;

use crate::app::Context;
use crate::app::matches::records::RecordReader;
use crate::app::matches::write_path;
use crate::domain::analysis::{Analysis, Draft, check_analysable};
use crate::engine::analysis::{self, Decision};
use crate::runtime::{Error, News, Next, Result, when_idle};
use crate::store::matches::{self, LoadRequest};
use crate::store::{self, Connection, analyses};

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
/// After this long a match makes way for other players', and goes on at its owner's next turn.
pub(super) const LONGEST_TURN: Duration = Duration::from_secs(2);

pub(in crate::app) async fn take_turn(context: &Context, id: Uuid) -> Result<Next> {
    let next = match work_on(context, id).await {
        // A later server can read a newer format, and the database comes back. Nothing else mends itself.
        Err(error) if !error.is_passing() && !matches!(error, Error::NewerFormat(_)) => {
            tracing::error!(%error, "a match cannot be analysed");
            save(context, id, async |connection| analyses::fail(connection, id).await).await.map(|_| Next::Done)
        }
        outcome => outcome,
    };
    if let Ok(Next::Done) = next {
        context.hub.publish(News::Match { id, members: [None; 2] });
    }
    next
}

async fn work_on(context: &Context, id: Uuid) -> Result<Next> {
    let started = Instant::now();
    let Some(loaded) = write_path::load(context, LoadRequest::for_nobody(id)).await? else { return Ok(Next::Done) };
    check_analysable(&loaded.match_)?;
    let (view, history) = RecordReader::new(context, loaded.into_view(None)).whole().await?;
    let decisions: Arc<[Decision]> = when_idle(move || analysis::decisions(&history).into()).await?;
    let stored = context.database.with(async |connection| analyses::draft(connection, id).await).await?;
    let mut draft = Draft::resume(stored, view.match_.state.variant(), &decisions);
    while !draft.is_complete() {
        if !save(context, id, async |connection| analyses::save_draft(connection, id, &draft).await).await? {
            return Ok(Next::Done);
        } else if started.elapsed() >= LONGEST_TURN && draft.done > 0 {
            return Ok(Next::AgainIn(TimeDelta::zero()));
        }
        let decisions = decisions.clone();
        draft = when_idle(move || advance_until_a_save_is_due(draft, &decisions)).await?;
    }
    save(context, id, async |connection| analyses::finish(connection, id, &draft.analysis).await).await?;
    Ok(Next::Done)
}

/// False, with nothing written, if the match has been removed or another job has analysed it.
async fn save(
    context: &Context,
    id: Uuid,
    write: impl AsyncFnOnce(&mut Connection) -> store::Result<()>,
) -> Result<bool> {
    let write_if_wanted = async |connection: &mut Connection| {
        let exists = matches::lock(connection, id).await?;
        if !exists || analyses::engine_of(connection, id).await?.is_some_and(Analysis::is_current) {
            return Ok(false);
        }
        write(connection).await.map(|()| true)
    };
    Ok(context.database.transaction(write_if_wanted).await?)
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
