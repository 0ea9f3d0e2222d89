//! Follows one match, or all of a player's. A feed holds no connection while it waits, and checks
//! its token every time it looks.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use chrono::TimeDelta;
use uuid::Uuid;

use super::hub::{Subscription, Topic};
use super::identity::BAD_TOKEN;
use super::reading::{MOST_EVENTS_AT_ONCE, add_events};
use super::{App, Bearer, Caller, Client, Reader, Result, View};
use crate::matchplay::Time;
use crate::store::{Connection, installation, seats, tokens};

/// Longer than any write takes to commit, so a match that ended just before a look is still found.
const COMMIT_MARGIN: TimeDelta = TimeDelta::seconds(30);

pub(crate) struct MatchFeed {
    app: App,
    reader: Reader,
    subscription: Subscription,
    after: u32,
}

impl MatchFeed {
    /// The match with its next events, once there are any; `None` if none will come here.
    pub async fn next(&mut self) -> Result<Option<View>> {
        loop {
            let look = async |connection: &mut Connection| {
                let view = self.app.look(connection, &self.reader).await?;
                add_events(connection, view, self.after, MOST_EVENTS_AT_ONCE).await
            };
            match self.app.database.with(look).await {
                Ok(view) if view.game.state.version > self.after => {
                    self.advance(&view);
                    return Ok(Some(view));
                }
                Ok(view) if view.game.state.is_over() => return Ok(None),
                Err(error) if !error.is_passing() => return Err(error),
                _ if !self.subscription.wait().await => return Ok(None),
                _ => {}
            }
        }
    }

    fn advance(&mut self, view: &View) {
        self.after = view.events.iter().flatten().last().map_or(self.after, |event| event.seq);
    }
}

pub(crate) struct PlayerFeed {
    app: App,
    player: Uuid,
    bearer: Bearer,
    subscription: Subscription,
    looked_at: Time,
    /// The last event sent of each live or lately ended match.
    sent: HashMap<Uuid, u32>,
    ready: VecDeque<View>,
}

impl PlayerFeed {
    /// The next match to change, with its new events; `None` once the server is shutting down.
    pub async fn next(&mut self) -> Result<Option<View>> {
        while self.ready.is_empty() {
            if !self.subscription.wait().await {
                return Ok(None);
            }
            match self.app.clone().database.with(async |connection| self.look(connection).await).await {
                Err(error) if !error.is_passing() => return Err(error),
                _ => {}
            }
        }
        Ok(self.ready.pop_front())
    }

    async fn look(&mut self, connection: &mut Connection) -> Result<()> {
        tokens::owner(connection, &self.bearer.0).await?.ok_or(BAD_TOKEN)?;
        let (now, versions) = versions(connection, self.player, Some(self.looked_at)).await?;
        self.sent.retain(|id, _| versions.contains_key(id));
        for (id, version) in versions {
            while let after = self.sent.get(&id).copied().unwrap_or(0)
                && after < version
                && let Some(loaded) = self.app.load(connection, id, None, None).await?
            {
                let view = View::new(loaded.game, Some(self.player), loaded.now);
                let last = view.game.state.version.min(after + MOST_EVENTS_AT_ONCE);
                self.ready.push_back(add_events(connection, view, after, MOST_EVENTS_AT_ONCE).await?);
                self.sent.insert(id, last);
            }
        }
        self.looked_at = now;
        Ok(())
    }
}

async fn versions(
    connection: &mut Connection,
    player: Uuid,
    since: Option<Time>,
) -> Result<(Time, HashMap<Uuid, u32>)> {
    let now = installation::now(connection).await?;
    let versions = seats::versions(connection, player, since.unwrap_or(now) - COMMIT_MARGIN).await?;
    Ok((now, versions.into_iter().map(|(id, version)| (id, version.cast_unsigned())).collect()))
}

impl App {
    /// The match with its events after `after`, and a feed of those that follow.
    pub async fn follow_match(&self, reader: Reader, after: u32) -> Result<(View, MatchFeed)> {
        let view = self.read(&reader, None, Some(after), None).await?;
        let client = view.viewer.map_or(Client::Address(reader.address), Client::Player);
        // The feed looks again before it first waits, so nothing falls between the read and this.
        let subscription = self.subscribe(client, Topic::Match(reader.id))?;
        let mut feed = MatchFeed { app: self.clone(), reader, subscription, after };
        feed.advance(&view);
        Ok((view, feed))
    }

    /// The match with its events after `after`, waiting up to `patience` for there to be one.
    pub async fn wait_for_events(&self, reader: Reader, after: u32, patience: Duration) -> Result<View> {
        let (view, mut feed) = self.follow_match(reader, after).await?;
        if view.game.state.version > after {
            return Ok(view);
        }
        match tokio::time::timeout(patience, feed.next()).await.unwrap_or(Ok(None))? {
            Some(view) => Ok(view),
            None => self.read(&feed.reader, None, Some(after), None).await,
        }
    }

    /// A feed of the caller's matches that opens with the inbox.
    pub async fn follow_player(&self, caller: &Caller) -> Result<PlayerFeed> {
        let (player, bearer) = (caller.id(), caller.bearer);
        let subscription = self.subscribe(Client::Player(player), Topic::MatchesOf(player))?;
        let (looked_at, mut sent) =
            self.database.with(async |connection| versions(connection, player, None).await).await?;
        let inbox = self.waiting_for(player).await?;
        let mut ready = VecDeque::new();
        for view in inbox {
            sent.insert(view.game.id, view.game.state.version);
            ready.push_back(view);
        }
        Ok(PlayerFeed { app: self.clone(), player, bearer, subscription, looked_at, sent, ready })
    }
}
