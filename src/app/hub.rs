//! Wakes streams and waiting reads, on this server at once and on the others by `NOTIFY`.
//!
//! A wake-up is only a hint to look at the database again. One that is lost costs time and nothing
//! else, since every waiter also polls.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;
use uuid::Uuid;

use super::{App, Client, Error, Result};
use crate::store::installation::{self, Listener};

const MOST_WAITERS: i64 = 50_000;
const MOST_WAITERS_A_CLIENT: usize = 200;
/// With the server's id, this many topics fit in the 8,000 bytes of a `NOTIFY`.
const TOPICS_A_MESSAGE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Match(Uuid),
    /// Any match of a player.
    MatchesOf(Uuid),
    /// A player's tokens, some of which may have been revoked.
    TokensOf(Uuid),
}

impl Topic {
    fn write(self) -> String {
        match self {
            Topic::Match(id) => format!("m{}", id.simple()),
            Topic::MatchesOf(id) => format!("p{}", id.simple()),
            Topic::TokensOf(id) => format!("t{}", id.simple()),
        }
    }

    fn read(text: &str) -> Option<Topic> {
        let (kind, id) = text.split_at_checked(1)?;
        let topic = match kind {
            "m" => Topic::Match,
            "p" => Topic::MatchesOf,
            _ => Topic::TokensOf,
        };
        Some(topic(id.parse().ok()?))
    }
}

pub(super) struct Hub {
    /// Heads this server's messages, so that it can skip its own.
    server_id: String,
    inner: Mutex<Inner>,
    has_outgoing: Notify,
    closed: AtomicBool,
}

#[derive(Default)]
struct Inner {
    waiters: HashMap<Topic, Vec<Arc<Notify>>>,
    held_by: HashMap<Client, usize>,
    outgoing: HashSet<Topic>,
}

impl Default for Hub {
    fn default() -> Hub {
        let server_id = Uuid::new_v4().to_string();
        Hub { server_id, inner: Mutex::default(), has_outgoing: Notify::new(), closed: AtomicBool::new(false) }
    }
}

impl Hub {
    fn lock(&self) -> MutexGuard<'_, Inner> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake_all(&self) {
        self.lock().waiters.values().flatten().for_each(|waiter| waiter.notify_one());
    }
}

impl Inner {
    fn wake(&self, topic: Topic) {
        self.waiters.get(&topic).into_iter().flatten().for_each(|waiter| waiter.notify_one());
    }
}

/// A place among the waiters, given up when dropped.
pub(super) struct Subscription {
    app: App,
    client: Client,
    topics: Vec<Topic>,
    wake: Arc<Notify>,
}

impl Subscription {
    /// Waits until it is worth looking again. False once the server is shutting down.
    pub async fn wait(&self) -> bool {
        let shared = &self.app.shared;
        if !shared.hub.closed.load(Ordering::SeqCst) {
            // The jitter spreads out the polls of streams that all reconnected at once.
            let interval = shared.policy.poll_interval.mul_f64(rand::random_range(0.5..1.0));
            let _ = tokio::time::timeout(interval, self.wake.notified()).await;
        }
        !shared.hub.closed.load(Ordering::SeqCst)
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let Inner { waiters, held_by, .. } = &mut *self.app.shared.hub.lock();
        for topic in &self.topics {
            let others = waiters.entry(*topic).or_default();
            others.retain(|waiter| !Arc::ptr_eq(waiter, &self.wake));
            if others.is_empty() {
                waiters.remove(topic);
            }
        }
        match held_by.get_mut(&self.client) {
            Some(held @ 2..) => *held -= 1,
            _ => _ = held_by.remove(&self.client),
        }
        self.app.metrics().waiters.dec();
    }
}

impl App {
    pub(super) fn subscribe(&self, client: Client, topic: Topic) -> Result<Subscription> {
        let mut inner = self.shared.hub.lock();
        if self.metrics().waiters.get() >= MOST_WAITERS {
            return Err(Error::Busy);
        }
        let held = inner.held_by.entry(client.clone()).or_default();
        if self.shared.policy.rate_limit && *held >= MOST_WAITERS_A_CLIENT {
            return Err(Error::limit_reached("you may have 200 streams and waiting reads open at once"));
        }
        *held += 1;
        let topics = if let Client::Player(id) = client { vec![topic, Topic::TokensOf(id)] } else { vec![topic] };
        let wake = Arc::new(Notify::new());
        topics.iter().for_each(|topic| inner.waiters.entry(*topic).or_default().push(wake.clone()));
        self.metrics().waiters.inc();
        Ok(Subscription { app: self.clone(), client, topics, wake })
    }

    /// Call after the commit.
    pub(super) fn publish(&self, topics: impl IntoIterator<Item = Topic>) {
        let hub = &self.shared.hub;
        let mut inner = hub.lock();
        for topic in topics {
            inner.wake(topic);
            if self.shared.policy.notify_other_servers {
                inner.outgoing.insert(topic);
            }
        }
        hub.has_outgoing.notify_one();
    }

    /// Waits for wake-ups to pass on, and sends all that have gathered.
    pub async fn send_wake_ups(&self) -> Result<()> {
        let hub = &self.shared.hub;
        hub.has_outgoing.notified().await;
        let outgoing = std::mem::take(&mut hub.lock().outgoing);
        let topics: Vec<String> = outgoing.into_iter().map(Topic::write).collect();
        for chunk in topics.chunks(TOPICS_A_MESSAGE) {
            let payload = format!("{} {}", hub.server_id, chunk.join(" "));
            self.database.with(async |connection| installation::notify(connection, &payload).await).await?;
        }
        Ok(())
    }

    /// Passes on other servers' wake-ups until the connection is lost.
    pub async fn receive_wake_ups(&self) -> Result<()> {
        let hub = &self.shared.hub;
        let mut listener = Listener::connect(&self.database).await?;
        // Anything may have happened while nobody listened.
        hub.wake_all();
        while let Some(payload) = listener.next().await {
            if !payload.starts_with(&hub.server_id) {
                let inner = hub.lock();
                payload.split(' ').skip(1).filter_map(Topic::read).for_each(|topic| inner.wake(topic));
            }
        }
        Ok(())
    }

    /// Ends every stream and waiting read, so that the server can drain.
    pub fn release_waiters(&self) {
        self.shared.hub.closed.store(true, Ordering::SeqCst);
        self.shared.hub.wake_all();
    }
}
