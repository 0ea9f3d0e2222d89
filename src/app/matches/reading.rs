//! Reads one match: as it is, as it was, or its events.

use uuid::Uuid;

use super::records::RecordReader;
use super::{past, views, write_path};
use crate::app::Context;
use crate::domain::{Bearer, Denial, GameOutline, View};
use crate::matchplay::{Event, EventKind};
use crate::runtime::Result;
use crate::store::matches::LoadRequest;

/// The most events that one reply or one batch of a stream carries.
pub(super) const MOST_EVENTS_AT_ONCE: u32 = 1000;
/// How far back the last play is looked for, past rolls that had none.
const RECENT_EVENTS: u32 = 200;

/// Somebody asking about a match, with whatever they have to show.
#[derive(Clone)]
pub(crate) struct Reader {
    pub id: Uuid,
    pub bearer: Option<Bearer>,
    /// Whether they showed the operator's key, in place of a token. It opens any match, as to a spectator.
    pub is_operator: bool,
    pub invite_code: Option<String>,
}

/// The match as it stood at version `at`, or as it is; with its events after `after`.
pub(crate) async fn read(context: &Context, reader: &Reader, at: Option<u32>, after: Option<u32>) -> Result<View> {
    let mut view = open(context, reader, at).await?;
    views::complete(context, std::slice::from_mut(&mut view)).await?;
    if let Some(after) = after {
        view.events = Some(past::events(context, &view, after, MOST_EVENTS_AT_ONCE).await?);
    }
    Ok(view)
}

/// The match, with up to `limit` of its events after `after`.
pub(crate) async fn events(context: &Context, reader: &Reader, after: u32, limit: u32) -> Result<(View, Vec<Event>)> {
    let view = open(context, reader, None).await?;
    let events = past::events(context, &view, after, limit).await?;
    Ok((view, events))
}

pub(crate) async fn record(context: &Context, reader: &Reader) -> Result<RecordReader> {
    Ok(RecordReader::new(context, open(context, reader, None).await?))
}

pub(crate) async fn games(context: &Context, reader: &Reader) -> Result<Vec<GameOutline>> {
    past::games(context, &open(context, reader, None).await?).await
}

/// The match as it stood at version `at`, or as it is; with the last play of that game.
pub(crate) async fn with_last_play(
    context: &Context,
    reader: &Reader,
    at: Option<u32>,
) -> Result<(View, Option<Event>)> {
    let view = open(context, reader, at).await?;
    let state = &view.match_.state;
    let recent = past::events(context, &view, state.version.saturating_sub(RECENT_EVENTS), RECENT_EVENTS).await?;
    let game = state.game.map(|game| game.number);
    let is_play = |event: &Event| matches!(event.kind, EventKind::Moved { .. }) && event.game == game;
    Ok((view, recent.into_iter().rfind(is_play)))
}

/// The match as it is, if the reader may see it.
pub(in crate::app) async fn look(context: &Context, reader: &Reader) -> Result<View> {
    let request = LoadRequest { id: reader.id, bearer: reader.bearer, key: None };
    let stored = context.loader.load(request).await?.ok_or(Denial::NO_MATCH)?;
    let loaded = write_path::refresh(context, stored, request).await?;
    let (viewer, invite_code) = (loaded.caller, reader.invite_code.as_deref());
    if !reader.is_operator && !views::may_see(context, &loaded.match_, viewer, invite_code).await? {
        return Err(Denial::NO_MATCH.into());
    }
    let mut view = loaded.into_view(viewer);
    view.has_invite_code = view.match_.has_code(invite_code);
    Ok(view)
}

/// Begins a request, which counts against its player's rate limit.
pub(in crate::app) async fn open(context: &Context, reader: &Reader, at: Option<u32>) -> Result<View> {
    let view = look(context, reader).await?;
    if let Some(viewer) = view.viewer {
        context.charge(viewer)?;
    }
    let latest = view.match_.state.version;
    match at {
        None => Ok(view),
        Some(at) if (1..=latest).contains(&at) => past::rewind(context, view, at).await,
        Some(_) => Err(Denial::invalid("at", format!("must be a version from 1 to {latest}")).into()),
    }
}
