//! Wakes this server's streams and waiting reads.
//!
//! A wake-up is only a hint to look at the database again. One that is lost costs time and nothing
//! else, since every waiter also polls.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::Instant;
use uuid::Uuid;

use super::{Error, Metrics, Result};
use crate::domain::{Denial, Match};
use crate::sharing::{Holdings, Party, Payer};

const MOST_WAITERS: i64 = 50_000;
const MOST_WAITERS_A_PARTY: usize = 200;
/// Whatever its players, so that one address cannot take all the places.
const MOST_WAITERS_AN_ADDRESS: usize = 10_000;
/// A waiter that has not looked for longer than this many matches took to change looks at everything.
const MOST_CHANGES_KEPT: usize = 32;
/// Beyond this the relay is stuck, and other servers are left to their polls.
const MOST_UNSENT: usize = 100_000;

/// Something that has been committed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum News {
    Match {
        id: Uuid,
        members: [Option<Uuid>; 2],
    },
    /// One of a match's players has sent a message.
    Chat {
        id: Uuid,
        players: [Uuid; 2],
    },
    /// Some of a player's tokens may have been revoked.
    TokensOf(Uuid),
}

impl News {
    pub(super) fn of_match(match_: &Match) -> News {
        let mut members = match_.members();
        News::Match { id: match_.id, members: [members.next(), members.next()] }
    }
}

/// What a waiter follows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Match(Uuid),
    /// Any match of a player.
    MatchesOf(Uuid),
    TokensOf(Uuid),
}

/// Why a waiter should look again.
pub(crate) enum Wake {
    Changed(Vec<Uuid>),
    /// Anything may have happened.
    Unknown,
    ShuttingDown,
}

pub(crate) struct Hub {
    inner: Mutex<Inner>,
    has_unsent: Notify,
    is_closed: AtomicBool,
    poll_interval: Duration,
    limits_clients: bool,
    metrics: Arc<Metrics>,
}

#[derive(Default)]
struct Inner {
    waiters: HashMap<Topic, Vec<Arc<Waiter>>>,
    held_by: Holdings<Party>,
    held_at: Holdings<Option<IpAddr>>,
    /// For other servers; `None` unless a relay passes it on.
    unsent: Option<HashSet<News>>,
}

struct Waiter {
    woken: Notify,
    /// `None` if anything may have.
    changed: Mutex<Option<Vec<Uuid>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Waiter {
    fn wake(&self, match_id: Option<Uuid>) {
        let mut changed = lock(&self.changed);
        match (changed.as_mut(), match_id) {
            (Some(ids), Some(id)) if ids.contains(&id) => {}
            (Some(ids), Some(id)) if ids.len() < MOST_CHANGES_KEPT => ids.push(id),
            _ => *changed = None,
        }
        self.woken.notify_one();
    }
}

impl Inner {
    fn wake_for(&self, news: News) {
        let wake = |topic, id| self.waiters.get(&topic).into_iter().flatten().for_each(|waiter| waiter.wake(id));
        match news {
            News::Match { id, members } => {
                wake(Topic::Match(id), Some(id));
                members.into_iter().flatten().for_each(|member| wake(Topic::MatchesOf(member), Some(id)));
            }
            News::Chat { id, players } => {
                wake(Topic::Match(id), Some(id));
                players.into_iter().for_each(|player| wake(Topic::MatchesOf(player), None));
            }
            News::TokensOf(player) => wake(Topic::TokensOf(player), None),
        }
    }
}

impl Hub {
    pub fn new(poll_interval: Duration, limits_clients: bool, metrics: Arc<Metrics>) -> Hub {
        let (inner, has_unsent, is_closed) = Default::default();
        Hub { inner, has_unsent, is_closed, poll_interval, limits_clients, metrics }
    }

    /// For the current payer. A player's subscription is also woken when their tokens change.
    pub fn subscribe(self: &Arc<Self>, topic: Topic) -> Result<Subscription> {
        let (payer, mut inner) = (Payer::current(), lock(&self.inner));
        let is_address_full = inner.held_at.of(payer.address) >= MOST_WAITERS_AN_ADDRESS;
        if self.metrics.waiters.get() >= MOST_WAITERS || (self.limits_clients && is_address_full) {
            return Err(Error::Busy);
        }
        if self.limits_clients && inner.held_by.of(payer.party()) >= MOST_WAITERS_A_PARTY {
            return Err(Denial::limit_reached("you may have 200 streams and waiting reads open at once").into());
        }
        inner.held_by.add(payer.party(), 1);
        inner.held_at.add(payer.address, 1);
        let topics: Vec<Topic> = [topic].into_iter().chain(payer.player.map(Topic::TokensOf)).collect();
        let waiter = Arc::new(Waiter { woken: Notify::new(), changed: Mutex::new(Some(Vec::new())) });
        topics.iter().for_each(|topic| inner.waiters.entry(*topic).or_default().push(waiter.clone()));
        self.metrics.waiters.inc();
        Ok(Subscription { hub: self.clone(), payer, topics, waiter, next_poll: self.next_poll() })
    }

    /// Call after the commit.
    pub fn publish(&self, news: News) {
        let mut inner = lock(&self.inner);
        inner.wake_for(news);
        if let Some(unsent) = inner.unsent.as_mut().filter(|unsent| unsent.len() < MOST_UNSENT) {
            unsent.insert(news);
            self.has_unsent.notify_one();
        }
    }

    /// Ends every stream and waiting read, so that the server can drain.
    pub fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
        self.wake_all();
    }

    pub(super) fn keep_news_for_relay(&self) {
        lock(&self.inner).unsent = Some(HashSet::new());
    }

    /// Waits for news that other servers have yet to hear, and takes all that has gathered.
    pub(super) async fn take_unsent(&self) -> HashSet<News> {
        self.has_unsent.notified().await;
        lock(&self.inner).unsent.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Passes on another server's news.
    pub(super) fn hear(&self, news: impl IntoIterator<Item = News>) {
        let inner = lock(&self.inner);
        news.into_iter().for_each(|news| inner.wake_for(news));
    }

    pub(super) fn wake_all(&self) {
        lock(&self.inner).waiters.values().flatten().for_each(|waiter| waiter.wake(None));
    }

    /// The jitter spreads out the polls of streams that all reconnected at once.
    fn next_poll(&self) -> Instant {
        Instant::now() + self.poll_interval.mul_f64(rand::random_range(0.5..1.0))
    }
}

/// A place among the waiters, given up when dropped.
pub(crate) struct Subscription {
    hub: Arc<Hub>,
    payer: Payer,
    topics: Vec<Topic>,
    waiter: Arc<Waiter>,
    next_poll: Instant,
}

impl Subscription {
    /// Waits until it is worth looking again.
    pub async fn wait(&mut self) -> Wake {
        let is_closed = || self.hub.is_closed.load(Ordering::SeqCst);
        if !is_closed() {
            let _ = tokio::time::timeout_at(self.next_poll, self.waiter.woken.notified()).await;
        }
        match lock(&self.waiter.changed).replace(Vec::new()) {
            _ if is_closed() => Wake::ShuttingDown,
            Some(ids) if Instant::now() < self.next_poll => Wake::Changed(ids),
            _ => {
                self.next_poll = self.hub.next_poll();
                Wake::Unknown
            }
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let Inner { waiters, held_by, held_at, .. } = &mut *lock(&self.hub.inner);
        for topic in &self.topics {
            let others = waiters.entry(*topic).or_default();
            others.retain(|waiter| !Arc::ptr_eq(waiter, &self.waiter));
            if others.is_empty() {
                waiters.remove(topic);
            }
        }
        held_by.take_back(self.payer.party(), 1);
        held_at.take_back(self.payer.address, 1);
        self.hub.metrics.waiters.dec();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_players_at_one_address_leave_places_for_other_addresses() {
        let hub = Arc::new(Hub::new(Duration::from_secs(1), true, Arc::new(Metrics::new())));
        let subscribe = |address: u8| {
            let (address, player) = (Some([10, 0, 0, address].into()), Uuid::new_v4());
            Payer { address, player: Some(player) }.pays_for_step(|| hub.subscribe(Topic::MatchesOf(player))).ok()
        };
        let mut held: Vec<Subscription> = (0..20_000).map_while(|_| subscribe(1)).collect();
        assert_eq!((held.len(), subscribe(2).is_some()), (10_000, true));
        held.pop();
        assert!(subscribe(1).is_some());
    }
}
