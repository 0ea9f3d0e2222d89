//! Follows one match, or all of a player's. A feed holds no connection and no backlog while it waits,
//! and checks its token every time it looks.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use chrono::TimeDelta;
use uuid::Uuid;

use super::reading::{MOST_EVENTS_AT_ONCE, Reader, Reading};
use super::views::Views;
use crate::domain::{Bearer, Caller, Denial, View};
use crate::matchplay::Time;
use crate::runtime::{Client, Hub, Result, Subscription, Topic, Wake};
use crate::store::matches::LoadRequest;
use crate::store::{Connection, Database, installation, seats, tokens};

/// Longer than any write takes to commit, so a match that ended just before a look is still found.
const COMMIT_MARGIN: TimeDelta = TimeDelta::seconds(30);

pub(crate) struct Feeds {
    pub(in crate::app) database: Database,
    pub(in crate::app) hub: Arc<Hub>,
    pub(in crate::app) reading: Reading,
    pub(in crate::app) views: Views,
}

impl Feeds {
    /// The match with its events after `after`, and a feed of those that follow.
    pub async fn follow_match(self: Arc<Self>, reader: Reader, after: u32) -> Result<(View, MatchFeed)> {
        let view = self.reading.read(&reader, None, Some(after)).await?;
        let client = view.viewer.map_or(Client::Address(reader.address), Client::Player);
        // The feed looks again before it first waits, so nothing falls between the read and this.
        let subscription = self.hub.subscribe(client, Topic::Match(reader.id))?;
        let feed = MatchFeed { feeds: self, reader, subscription, sent: last_seq(&view).unwrap_or(after) };
        Ok((view, feed))
    }

    /// The match with its events after `after`, waiting up to `patience` for there to be one.
    pub async fn wait_for_events(self: Arc<Self>, reader: Reader, after: u32, patience: Duration) -> Result<View> {
        let (view, mut feed) = self.follow_match(reader, after).await?;
        if view.match_.state.version > after {
            return Ok(view);
        }
        match tokio::time::timeout(patience, feed.next()).await.unwrap_or(Ok(None))? {
            Some(view) => Ok(view),
            None => feed.feeds.reading.read(&feed.reader, None, Some(after)).await,
        }
    }

    /// A feed of the caller's matches that opens with those of `inbox`, which is asked once no change can be missed.
    pub async fn follow_player(
        self: Arc<Self>,
        caller: &Caller,
        inbox: impl AsyncFnOnce() -> Result<Vec<Uuid>>,
    ) -> Result<PlayerFeed> {
        let (player, bearer) = (caller.id(), caller.bearer);
        let subscription = self.hub.subscribe(Client::Player(player), Topic::MatchesOf(player))?;
        let (surveyed_at, sent) = self.database.with(async |connection| survey(connection, player, None).await).await?;
        let to_visit = inbox().await?.into_iter().map(Visit::Whole).collect();
        Ok(PlayerFeed { feeds: self, player, bearer, subscription, surveyed_at, sent, to_visit })
    }

    /// The view with its next events after `after`.
    async fn with_news(&self, mut view: View, after: u32) -> Result<View> {
        let last = view.match_.state.version.min(after.saturating_add(MOST_EVENTS_AT_ONCE));
        view.events = Some(self.views.path.loader.events(view.match_.id, after, last).await?);
        self.views.mark_barred(std::slice::from_mut(&mut view)).await?;
        Ok(view)
    }
}

fn last_seq(view: &View) -> Option<u32> {
    view.events.as_ref()?.last().map(|event| event.seq)
}

/// The time, and the version of each of a player's matches that is live or has ended lately.
async fn survey(connection: &mut Connection, player: Uuid, since: Option<Time>) -> Result<(Time, HashMap<Uuid, u32>)> {
    let now = installation::now(connection).await?;
    Ok((now, seats::versions(connection, player, since.unwrap_or(now) - COMMIT_MARGIN).await?))
}

pub(crate) struct MatchFeed {
    feeds: Arc<Feeds>,
    reader: Reader,
    subscription: Subscription,
    /// The last event sent.
    sent: u32,
}

impl MatchFeed {
    /// The match with its next events, once there are any; `None` if none will come here.
    pub async fn next(&mut self) -> Result<Option<View>> {
        loop {
            match Box::pin(self.look()).await {
                Ok(view) if view.events.is_some() => {
                    self.sent = last_seq(&view).unwrap_or(self.sent);
                    return Ok(Some(view));
                }
                Ok(view) if view.match_.state.is_over() => return Ok(None),
                Err(error) if !error.is_passing() => return Err(error),
                _ => {}
            }
            if let Wake::ShuttingDown = self.subscription.wait().await {
                return Ok(None);
            }
        }
    }

    async fn look(&self) -> Result<View> {
        let view = self.feeds.reading.look(&self.reader).await?;
        if view.match_.state.version > self.sent { self.feeds.with_news(view, self.sent).await } else { Ok(view) }
    }
}

pub(crate) struct PlayerFeed {
    feeds: Arc<Feeds>,
    player: Uuid,
    bearer: Bearer,
    subscription: Subscription,
    surveyed_at: Time,
    /// The last event sent of each live or lately ended match.
    sent: HashMap<Uuid, u32>,
    to_visit: VecDeque<Visit>,
}

/// What is to be sent of a match.
#[derive(Clone, Copy)]
enum Visit {
    /// The match as it is, with no events.
    Whole(Uuid),
    /// The match with its new events, if it has any.
    News(Uuid),
}

impl PlayerFeed {
    /// The next match to change, with its new events; `None` once the server is shutting down.
    pub async fn next(&mut self) -> Result<Option<View>> {
        loop {
            // After a passing failure the next survey finds what was missed.
            let step = match self.to_visit.pop_front() {
                Some(visit) => Box::pin(self.visit(visit)).await,
                None => match self.subscription.wait().await {
                    Wake::ShuttingDown => return Ok(None),
                    Wake::Unknown => Box::pin(self.find_changes()).await.map(|()| None),
                    Wake::Changed(ids) => {
                        self.to_visit.extend(ids.into_iter().map(Visit::News));
                        Ok(None)
                    }
                },
            };
            match step {
                Ok(None) => {}
                Err(error) if error.is_passing() || error.is_of_one_match() => {}
                ended => return ended,
            }
        }
    }

    async fn visit(&mut self, visit: Visit) -> Result<Option<View>> {
        let (Visit::Whole(id) | Visit::News(id)) = visit;
        let (feeds, request) = (&self.feeds, LoadRequest { id, bearer: Some(self.bearer), key: None });
        let Some(stored) = feeds.views.path.loader.load(request).await? else { return Ok(None) };
        let mut view = feeds.views.path.refresh(stored, request).await?.into_view(Some(self.player));
        let (version, sent) = (view.match_.state.version, self.sent.get(&id).copied().unwrap_or(0));
        match visit {
            Visit::Whole(_) => feeds.views.mark_barred(std::slice::from_mut(&mut view)).await?,
            Visit::News(_) if version <= sent || !view.match_.is_visible_to(view.viewer, None) => return Ok(None),
            Visit::News(_) => view = feeds.with_news(view, sent).await?,
        }
        let sent = last_seq(&view).unwrap_or(version);
        self.sent.insert(id, sent);
        if sent < version {
            self.to_visit.push_front(Visit::News(id));
        }
        Ok(Some(view))
    }

    async fn find_changes(&mut self) -> Result<()> {
        let look = async |connection: &mut Connection| {
            tokens::owner(connection, self.bearer).await?.ok_or(Denial::BAD_TOKEN)?;
            survey(connection, self.player, Some(self.surveyed_at)).await
        };
        let (now, versions) = self.feeds.database.with(look).await?;
        self.surveyed_at = now;
        self.sent.retain(|id, _| versions.contains_key(id));
        let changed = versions.into_iter().filter(|(id, version)| self.sent.get(id) < Some(version));
        self.to_visit.extend(changed.map(|(id, _)| Visit::News(id)));
        Ok(())
    }
}
