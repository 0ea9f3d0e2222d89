//! Knows when commands could not be saved, so that clocks can get that time back.
//!
//! Servers share a heartbeat, which beats only while a command could be saved. Whoever finds a gap in it
//! records an outage. A server judges a clock only while its own heartbeat is fresh, so it never misses one.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use chrono::TimeDelta;
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::holdups::Holdups;
use super::{Error, Health, Result};
use crate::domain::plan::Outage;
use crate::matchplay::{State, Time};
use crate::store::{self, Connection, Database, heartbeat};

const BEAT_EVERY: Duration = Duration::from_millis(500);
/// However many requests ask for a beat, they come no closer than this.
const SHORTEST_PAUSE: Duration = Duration::from_millis(20);
/// Silence for this long is an outage, to a server that has just started or whose last beat failed.
const SHORT_GAP: TimeDelta = TimeDelta::milliseconds(1500);
/// A server whose beats succeed may merely have been busy, so it allows more.
const LONG_GAP: TimeDelta = TimeDelta::seconds(5);

pub(crate) struct Outages {
    known: watch::Sender<Known>,
    holdups: Holdups,
    beats_begun: AtomicU64,
    beat_wanted: Notify,
    writes_doubted: AtomicBool,
    patience: Duration,
}

struct Known {
    beats_ended: u64,
    last_beat: Result<Time>,
    /// Oldest first.
    outages: Vec<Outage>,
}

impl Outages {
    pub fn new(patience: Duration) -> Outages {
        Outages {
            known: watch::Sender::new(Known { beats_ended: 0, last_beat: Err(Error::Busy), outages: Vec::new() }),
            holdups: Holdups::default(),
            beats_begun: AtomicU64::new(0),
            beat_wanted: Notify::new(),
            writes_doubted: AtomicBool::new(false),
            patience,
        }
    }

    /// Succeeds if a command could be saved now.
    pub async fn check_writes(&self) -> Result<()> {
        let wanted = self.beats_begun.load(Ordering::SeqCst) + 1;
        self.beat_wanted.notify_one();
        let mut known = self.known.subscribe();
        match timeout(self.patience, known.wait_for(|known| known.beats_ended >= wanted)).await {
            Ok(Ok(known)) => known.last_beat.clone().map(drop),
            _ => Err(store::Error::silent().into()),
        }
    }

    /// Whether the latest beat found that commands cannot be saved.
    pub fn are_writes_failing(&self) -> bool {
        self.known.borrow().last_beat.is_err()
    }

    /// Stops every server's heartbeat until a trial write has worked.
    pub(super) fn doubt_writes(&self) {
        self.writes_doubted.store(true, Ordering::SeqCst);
        self.beat_wanted.notify_one();
    }

    /// Notes that a commit to a match, which was decided at `since`, is not being saved.
    pub(super) fn note_holdup(&self, id: Uuid, since: Time) {
        self.holdups.begin(id, since);
        self.beat_wanted.notify_one();
    }

    pub fn is_held_up(&self, id: Uuid) -> bool {
        self.holdups.ended(id).is_none()
    }

    /// The outages that a running clock has yet to get back, as the database's time was `now`.
    pub async fn owed_to(&self, id: Uuid, state: &State, now: Time) -> Result<Vec<Outage>> {
        let Some(deadline) = state.deadline() else { return Ok(Vec::new()) };
        // Nobody loses on time unless a command could still be saved at the deadline.
        let is_fresh = |&beat: &Time| (now - beat).abs() <= SHORT_GAP && (now < deadline || deadline <= beat);
        if !self.known.borrow().last_beat.as_ref().is_ok_and(is_fresh) {
            self.check_writes().await?;
        }
        let mut owed = self.holdups_once_ended(id).await?;
        owed.retain(|holdup| holdup.ended_at > state.updated_at);
        let outages = &self.known.borrow().outages;
        owed.extend(&outages[outages.partition_point(|outage| outage.ended_at <= state.updated_at)..]);
        owed.sort_by_key(|outage| outage.started_at);
        Ok(owed)
    }

    /// A clock cannot be judged before it is known how much it is owed.
    async fn holdups_once_ended(&self, id: Uuid) -> Result<Vec<Outage>> {
        if let Some(holdups) = self.holdups.ended(id) {
            return Ok(holdups);
        }
        let mut beats = self.known.subscribe();
        self.beat_wanted.notify_one();
        let _ = timeout(self.patience, beats.wait_for(|_| !self.is_held_up(id))).await;
        self.holdups.ended(id).ok_or_else(|| Error::Unavailable("the match is locked".to_owned()))
    }

    pub async fn beat_for_ever(&self, database: Database) {
        let mut health = Health::of("heartbeat");
        loop {
            let number = self.beats_begun.fetch_add(1, Ordering::SeqCst) + 1;
            let beat = database.with(async |connection| self.beat(connection).await).await;
            let beat = beat.map_err(|cause| Error::Unavailable(cause.to_string()));
            health.note(&beat);
            self.known.send_modify(|known| (known.beats_ended, known.last_beat) = (number, beat));
            sleep(SHORTEST_PAUSE).await;
            let _ = timeout(BEAT_EVERY - SHORTEST_PAUSE, self.beat_wanted.notified()).await;
        }
    }

    async fn beat(&self, connection: &mut Connection) -> Result<Time> {
        if self.writes_doubted.load(Ordering::SeqCst) {
            heartbeat::set_writes_in_doubt(connection, true).await?;
            self.writes_doubted.store(false, Ordering::SeqCst);
        }
        heartbeat::check_tables(connection).await?;
        let gap = if self.are_writes_failing() { SHORT_GAP } else { LONG_GAP };
        let now = loop {
            if let Some(now) = heartbeat::beat(connection, gap).await? {
                break now;
            }
            heartbeat::try_writing(connection).await?;
            heartbeat::set_writes_in_doubt(connection, false).await?;
        };
        self.learn_outages(connection, now).await?;
        self.holdups.follow(connection, now).await?;
        Ok(now)
    }

    /// An outage that ends in the future was recorded while the clock had jumped ahead, and is cut short.
    async fn learn_outages(&self, connection: &mut Connection, beat: Time) -> Result<()> {
        self.known.send_modify(|known| known.outages.retain(|outage| outage.ended_at <= beat));
        let latest = self.known.borrow().outages.last().map(|outage| outage.started_at);
        let mut found = heartbeat::outages_after(connection, latest).await?;
        if found.iter().any(|outage| outage.ended_at > beat) {
            let now = store::installation::now(connection).await?;
            heartbeat::cut_outages_at(connection, now).await?;
            found = heartbeat::outages_after(connection, latest).await?;
        }
        self.known.send_modify(|known| known.outages.append(&mut found));
        Ok(())
    }
}
