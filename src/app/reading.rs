//! Reads one match: as it is, as it was, or its events.

use std::net::IpAddr;

use uuid::Uuid;

use super::view::NO_MATCH;
use super::{App, Bearer, Client, Error, Limit, Record, Result, View};
use crate::store::{Connection, events};

/// The most events that one reply or one batch of a stream carries.
pub(super) const MOST_EVENTS_AT_ONCE: u32 = 1000;

/// Somebody asking about a match, with whatever they have to show.
#[derive(Clone)]
pub(crate) struct Reader {
    pub id: Uuid,
    pub bearer: Option<Bearer>,
    pub invite_code: Option<String>,
    pub address: IpAddr,
}

impl App {
    pub(super) async fn look(&self, connection: &mut Connection, reader: &Reader) -> Result<View> {
        let loaded = self.load(connection, reader.id, reader.bearer, None).await?.ok_or(NO_MATCH)?;
        let view = View::new(loaded.game, loaded.caller, loaded.now);
        view.check_visible(reader.invite_code.as_deref())?;
        Ok(view)
    }

    /// The match as it stood at version `at`, or as it is; with up to `limit` of its events after `after`.
    pub async fn read(&self, reader: &Reader, at: Option<u32>, after: Option<u32>, limit: Option<u32>) -> Result<View> {
        self.database
            .with(async |connection| {
                let mut view = self.look(connection, reader).await?;
                if let Some(viewer) = view.viewer {
                    self.spend(Limit::Player, Client::Player(viewer))?;
                }
                if let Some(at) = at {
                    let latest = view.game.state.version;
                    if !(1..=latest).contains(&at) {
                        return Err(Error::invalid("at", format!("must be a version from 1 to {latest}")));
                    }
                    view = view.rewind(connection, at).await?;
                }
                match after {
                    Some(after) => add_events(connection, view, after, limit.unwrap_or(MOST_EVENTS_AT_ONCE)).await,
                    None => Ok(view),
                }
            })
            .await
    }

    /// The match with its whole history.
    pub async fn read_history(&self, reader: &Reader) -> Result<Record> {
        let mut view = self.read(reader, None, Some(0), Some(u32::MAX)).await?;
        let history = view.events.take().unwrap_or_default();
        Ok((view, history))
    }
}

pub(super) async fn add_events(connection: &mut Connection, view: View, after: u32, limit: u32) -> Result<View> {
    let last = view.game.state.version.min(after.saturating_add(limit));
    let events = events::between(connection, view.game.id, after, last).await?;
    Ok(view.with_events(events))
}
