//! Follows one match, or all of a player's. A feed holds no connection and no backlog while it waits,
//! and checks its token every time it looks.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;
use std::time::Duration;

use chrono::TimeDelta;
use uuid::Uuid;

use super::reading::{self, MOST_EVENTS_AT_ONCE, Reader};
use super::{views, write_path};
use crate::app::Context;
use crate::domain::message::Message;
use crate::domain::{Bearer, Caller, Denial, View};
use crate::matchplay::Time;
use crate::runtime::{Result, Subscription, Topic, Wake};
use crate::store::matches::LoadRequest;
use crate::store::{Connection, installation, messages, seats, tokens};

/// Longer than any write takes to commit, so a match that ended just before a look is still found.
const COMMIT_MARGIN: TimeDelta = TimeDelta::seconds(30);

const MOST_MESSAGES_AT_ONCE: usize = 20;

/// What a feed gives.
pub(crate) enum Update {
    Match(Box<View>),
    /// Only the match's two players get these.
    Chat(Vec<Message>),
}

/// The match with its events after `after`, and a feed of those that follow.
pub(crate) async fn follow_match(context: &Context, reader: Reader, after: u32) -> Result<(View, MatchFeed)> {
    let view = reading::read(context, &reader, None, Some(after)).await?;
    // The feed looks again before it first waits, so nothing falls between the read and this.
    let subscription = context.hub.subscribe(Topic::Match(reader.id))?;
    let (sent, heard) = (last_seq(&view).unwrap_or(after), Some(view.match_.chat.last_number));
    let feed = MatchFeed { context: context.clone(), reader, subscription, sent, heard };
    Ok((view, feed))
}

/// The match with its events after `after`, waiting up to `patience` for there to be one.
pub(crate) async fn wait_for_events(context: &Context, reader: Reader, after: u32, patience: Duration) -> Result<View> {
    let (view, mut feed) = follow_match(context, reader, after).await?;
    if view.match_.state.version > after {
        return Ok(view);
    }
    feed.heard = None;
    match tokio::time::timeout(patience, feed.next()).await.unwrap_or(Ok(None))? {
        Some(Update::Match(view)) => Ok(*view),
        _ => reading::read(context, &feed.reader, None, Some(after)).await,
    }
}

/// A feed of the caller's matches that opens with those of `inbox`, which is asked once no change can be missed.
pub(crate) async fn follow_player(
    context: &Context,
    caller: &Caller,
    inbox: impl AsyncFnOnce() -> Result<Vec<Uuid>>,
) -> Result<PlayerFeed> {
    let (player, bearer) = (caller.id(), caller.bearer);
    let subscription = context.hub.subscribe(Topic::MatchesOf(player))?;
    let found = context.database.with(async |connection| survey(connection, player, None).await).await?;
    let Survey { at: surveyed_at, versions: sent, exchanges } = found;
    let heard = exchanges.into_iter().map(|(id, numbers)| (id, *numbers.end())).collect();
    let to_visit = inbox().await?.into_iter().map(Visit::Whole).collect();
    Ok(PlayerFeed { context: context.clone(), player, bearer, subscription, surveyed_at, sent, heard, to_visit })
}

/// A match's next messages after the one numbered `after`.
async fn messages_after(context: &Context, id: Uuid, after: u32) -> Result<Vec<Message>> {
    let list = async |connection: &mut Connection| messages::list(connection, id, after, MOST_MESSAGES_AT_ONCE).await;
    Ok(context.database.with(list).await?)
}

/// The view with its next events after `after`.
async fn with_news(context: &Context, mut view: View, after: u32) -> Result<View> {
    let last = view.match_.state.version.min(after.saturating_add(MOST_EVENTS_AT_ONCE));
    view.events = Some(context.loader.events(view.match_.id, after, last).await?);
    views::complete(context, std::slice::from_mut(&mut view)).await?;
    Ok(view)
}

fn last_seq(view: &View) -> Option<u32> {
    view.events.as_ref()?.last().map(|event| event.seq)
}

/// Where a player's matches stand.
struct Survey {
    at: Time,
    /// Of each that is live or has ended lately.
    versions: HashMap<Uuid, u32>,
    /// The numbers of the messages that were lately sent in any.
    exchanges: HashMap<Uuid, RangeInclusive<u32>>,
}

async fn survey(connection: &mut Connection, player: Uuid, last: Option<Time>) -> Result<Survey> {
    let at = installation::now(connection).await?;
    let since = last.unwrap_or(at) - COMMIT_MARGIN;
    let exchanges = messages::exchanges(connection, player, since).await?.into_iter();
    let exchanges = exchanges.map(|exchange| (exchange.match_id, exchange.first..=exchange.last)).collect();
    Ok(Survey { at, versions: seats::versions(connection, player, since).await?, exchanges })
}

pub(crate) struct MatchFeed {
    context: Context,
    reader: Reader,
    subscription: Subscription,
    /// The last event sent.
    sent: u32,
    /// The last message sent, unless none is wanted.
    heard: Option<u32>,
}

impl MatchFeed {
    /// The next messages or events, once there are any; `None` if none will come here.
    pub async fn next(&mut self) -> Result<Option<Update>> {
        loop {
            match Box::pin(self.look()).await {
                Ok(Update::Match(view)) if view.events.is_none() && view.match_.state.is_over() => return Ok(None),
                Ok(Update::Match(view)) if view.events.is_none() => {}
                Err(error) if error.is_passing() => {}
                news => return news.map(Some),
            }
            if let Wake::ShuttingDown = self.subscription.wait().await {
                return Ok(None);
            }
        }
    }

    /// Messages come first, since the last event ends the feed.
    async fn look(&mut self) -> Result<Update> {
        let mut view = reading::look(&self.context, &self.reader).await?;
        let is_player = view.viewer.is_some_and(|viewer| view.match_.side_of(viewer).is_some());
        let latest = view.match_.chat.last_number;
        if let Some(heard) = self.heard.filter(|&heard| is_player && heard < latest) {
            let messages = messages_after(&self.context, view.match_.id, heard).await?;
            self.heard = Some(messages.last().map_or(latest, |message| message.number));
            return Ok(Update::Chat(messages));
        }
        if view.match_.state.version > self.sent {
            view = with_news(&self.context, view, self.sent).await?;
            self.sent = last_seq(&view).unwrap_or(self.sent);
        }
        Ok(Update::Match(Box::new(view)))
    }
}

pub(crate) struct PlayerFeed {
    context: Context,
    player: Uuid,
    bearer: Bearer,
    subscription: Subscription,
    surveyed_at: Time,
    /// The last event sent of each live or lately ended match.
    sent: HashMap<Uuid, u32>,
    /// The last message sent of each match in which any was written lately.
    heard: HashMap<Uuid, u32>,
    to_visit: VecDeque<Visit>,
}

/// What is to be sent of a match.
#[derive(Clone, Copy)]
enum Visit {
    /// The match as it is, with no events.
    Whole(Uuid),
    /// The match with its new events, if it has any.
    News(Uuid),
    /// Its new messages.
    Chat(Uuid),
}

impl PlayerFeed {
    /// The next match to change, with its new events, or the next messages; `None` once the server is shutting down.
    pub async fn next(&mut self) -> Result<Option<Update>> {
        loop {
            // After a passing failure the next survey finds what was missed.
            let step = match self.to_visit.pop_front() {
                Some(Visit::Chat(id)) => Box::pin(self.listen(id)).await,
                Some(Visit::Whole(id)) => Box::pin(self.visit(id, true)).await,
                Some(Visit::News(id)) => Box::pin(self.visit(id, false)).await,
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

    async fn listen(&mut self, id: Uuid) -> Result<Option<Update>> {
        let Some(heard) = self.heard.get_mut(&id) else { return Ok(None) };
        let messages = messages_after(&self.context, id, *heard).await?;
        *heard = messages.last().map_or(*heard, |message| message.number);
        if messages.len() == MOST_MESSAGES_AT_ONCE {
            self.to_visit.push_front(Visit::Chat(id));
        }
        Ok(Some(Update::Chat(messages)))
    }

    async fn visit(&mut self, id: Uuid, is_whole: bool) -> Result<Option<Update>> {
        let (context, request) = (&self.context, LoadRequest { id, bearer: Some(self.bearer), key: None });
        let Some(stored) = context.loader.load(request).await? else { return Ok(None) };
        let mut view = write_path::refresh(context, stored, request).await?.into_view(Some(self.player));
        let (version, voided) = (view.match_.state.version, view.match_.state.voided);
        // A match that the feed does not know is new, or else long over and has just been voided.
        let sent = self.sent.get(&id).copied().unwrap_or(if voided { version - 1 } else { 0 });
        if is_whole {
            views::complete(context, std::slice::from_mut(&mut view)).await?;
        } else if version <= sent || !view.match_.is_visible_to(view.viewer, None) {
            return Ok(None);
        } else {
            view = with_news(context, view, sent).await?;
        }
        let sent = last_seq(&view).unwrap_or(version);
        self.sent.insert(id, sent);
        if sent < version {
            self.to_visit.push_front(Visit::News(id));
        }
        Ok(Some(Update::Match(Box::new(view))))
    }

    async fn find_changes(&mut self) -> Result<()> {
        let look = async |connection: &mut Connection| {
            tokens::owner(connection, self.bearer).await?.ok_or(Denial::BAD_TOKEN)?;
            survey(connection, self.player, Some(self.surveyed_at)).await
        };
        let Survey { at, versions, exchanges } = self.context.database.with(look).await?;
        self.surveyed_at = at;
        self.heard.retain(|id, _| exchanges.contains_key(id));
        for (id, numbers) in exchanges {
            if *self.heard.entry(id).or_insert(numbers.start() - 1) < *numbers.end() {
                self.to_visit.push_back(Visit::Chat(id));
            }
        }
        self.sent.retain(|id, _| versions.contains_key(id));
        let changed = versions.into_iter().filter(|(id, version)| self.sent.get(id) < Some(version));
        self.to_visit.extend(changed.map(|(id, _)| Visit::News(id)));
        Ok(())
    }
}
