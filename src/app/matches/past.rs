//! Reads the history behind a view.

use uuid::Uuid;

use crate::app::Context;
use crate::domain::{Denial, GameOutline, Receipt, View};
use crate::matchplay::Event;
use crate::runtime::{Error, Result};
use crate::store::matches::LoadRequest;
use crate::store::{self, Connection, checkpoints, events};

/// The match as it stood at an earlier version.
pub(super) async fn rewind(context: &Context, view: View, version: u32) -> Result<View> {
    let id = view.match_.id;
    if version >= view.match_.state.version {
        return Ok(view);
    }
    let state = read(context, id, async |connection| checkpoints::state_at(connection, id, version).await).await?;
    Ok(view.rewound_to(state))
}

/// Up to `limit` of the events after `after` that the view's state follows from.
pub(super) async fn events(context: &Context, view: &View, after: u32, limit: u32) -> Result<Vec<Event>> {
    let (id, last) = (view.match_.id, view.match_.state.version.min(after.saturating_add(limit)));
    read(context, id, async |connection| events::between(connection, id, after, last).await).await
}

pub(super) async fn games(context: &Context, view: &View) -> Result<Vec<GameOutline>> {
    let (id, version) = (view.match_.id, view.match_.state.version);
    read(context, id, async |connection| checkpoints::games_at(connection, id, version).await).await
}

/// The answer to a request whose idempotency key is already known.
pub(in crate::app) async fn replay(context: &Context, view: View, receipt: Receipt) -> Result<View> {
    let added = events(context, &view, receipt.after, receipt.version - receipt.after).await?;
    Ok(rewind(context, view, receipt.version).await?.replaying(added))
}

async fn read<T>(
    context: &Context,
    id: Uuid,
    query: impl AsyncFnOnce(&mut Connection) -> store::Result<T>,
) -> Result<T> {
    let outcome = context.database.with(query).await.map_err(Error::from);
    // An import may have been removed since it was loaded.
    if let Err(Error::Damaged(_)) = outcome
        && let Ok(None) = context.loader.load(LoadRequest::for_nobody(id)).await
    {
        return Err(Denial::NO_MATCH.into());
    }
    outcome.inspect_err(|error| context.metrics.note_unreadable(id, error))
}
