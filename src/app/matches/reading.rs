//! Reads one match: as it is, as it was, or its events.

use std::net::IpAddr;
use std::sync::Arc;

use uuid::Uuid;

use super::records::RecordReader;
use super::views::Views;
use super::write_path::WritePath;
use crate::domain::{Bearer, Denial, GameOutline, View};
use crate::matchplay::{Event, EventKind};
use crate::runtime::{Client, Limit, Limits, Result};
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
    pub address: IpAddr,
}

#[derive(Clone)]
pub(crate) struct Reading {
    pub(in crate::app) path: Arc<WritePath>,
    pub(in crate::app) views: Views,
    pub(in crate::app) limits: Arc<Limits>,
}

impl Reading {
    /// The match as it stood at version `at`, or as it is; with its events after `after`.
    pub async fn read(&self, reader: &Reader, at: Option<u32>, after: Option<u32>) -> Result<View> {
        let mut view = self.open(reader, at).await?;
        self.views.complete(std::slice::from_mut(&mut view)).await?;
        if let Some(after) = after {
            view.events = Some(self.views.events(&view, after, MOST_EVENTS_AT_ONCE).await?);
        }
        Ok(view)
    }

    /// The match, with up to `limit` of its events after `after`.
    pub async fn events(&self, reader: &Reader, after: u32, limit: u32) -> Result<(View, Vec<Event>)> {
        let view = self.open(reader, None).await?;
        let events = self.views.events(&view, after, limit).await?;
        Ok((view, events))
    }

    pub async fn record(&self, reader: &Reader) -> Result<RecordReader> {
        Ok(RecordReader::new(self.views.clone(), self.open(reader, None).await?))
    }

    pub async fn games(&self, reader: &Reader) -> Result<Vec<GameOutline>> {
        self.views.games(&self.open(reader, None).await?).await
    }

    /// The match as it stood at version `at`, or as it is; with the last play of that game.
    pub async fn with_last_play(&self, reader: &Reader, at: Option<u32>) -> Result<(View, Option<Event>)> {
        let view = self.open(reader, at).await?;
        let state = &view.match_.state;
        let recent = self.views.events(&view, state.version.saturating_sub(RECENT_EVENTS), RECENT_EVENTS).await?;
        let game = state.game.map(|game| game.number);
        let is_play = |event: &Event| matches!(event.kind, EventKind::Moved { .. }) && event.game == game;
        Ok((view, recent.into_iter().rfind(is_play)))
    }

    /// The match as it is, if the reader may see it.
    pub(in crate::app) async fn look(&self, reader: &Reader) -> Result<View> {
        let request = LoadRequest { id: reader.id, bearer: reader.bearer, key: None };
        let stored = self.path.loader.load(request).await?.ok_or(Denial::NO_MATCH)?;
        let loaded = self.path.refresh(stored, request).await?;
        let viewer = loaded.caller;
        if !reader.is_operator && !self.views.may_see(&loaded.match_, viewer, reader.invite_code.as_deref()).await? {
            return Err(Denial::NO_MATCH.into());
        }
        let mut view = loaded.into_view(viewer);
        view.has_invite_code = view.match_.has_code(reader.invite_code.as_deref());
        Ok(view)
    }

    /// Begins a request, which counts against its player's rate limit.
    pub(in crate::app) async fn open(&self, reader: &Reader, at: Option<u32>) -> Result<View> {
        let view = self.look(reader).await?;
        if let Some(viewer) = view.viewer {
            self.limits.spend(Limit::Player, Client::Player(viewer))?;
        }
        let latest = view.match_.state.version;
        match at {
            None => Ok(view),
            Some(at) if (1..=latest).contains(&at) => self.views.rewind(view, at).await,
            Some(_) => Err(Denial::invalid("at", format!("must be a version from 1 to {latest}")).into()),
        }
    }
}
