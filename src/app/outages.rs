//! Knows when no server was running, so that clocks can get that time back.
//!
//! Servers share a heartbeat, and whoever finds a gap in it records an outage. A server judges a
//! clock only while its own heartbeat is fresh, so it never misses one.

use std::sync::{PoisonError, RwLock};

use chrono::TimeDelta;

use super::{App, Result};
use crate::matchplay::Time;
use crate::store::Connection;
use crate::store::installation::{self, Outage};

/// A server that starts after this much silence finds an outage. Beats come three times as often.
const GAP_AT_START: TimeDelta = TimeDelta::milliseconds(1500);
/// A running server may merely have been busy, so it allows more.
const GAP_WHILE_RUNNING: TimeDelta = TimeDelta::seconds(5);

#[derive(Default)]
pub(super) struct Outages(RwLock<Known>);

#[derive(Default)]
struct Known {
    last_beat: Option<Time>,
    /// Oldest first.
    outages: Vec<Outage>,
}

impl Outages {
    fn read<T>(&self, look: impl FnOnce(&Known) -> T) -> T {
        look(&self.0.read().unwrap_or_else(PoisonError::into_inner))
    }

    async fn beat(&self, connection: &mut Connection) -> Result<()> {
        let latest = |known: &Known| known.outages.last().map(|outage| outage.0);
        let gap = if self.read(|known| known.last_beat.is_some()) { GAP_WHILE_RUNNING } else { GAP_AT_START };
        let (now, mut found) = installation::beat(connection, gap, self.read(latest)).await?;
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        found.retain(|outage| Some(outage.0) > latest(&known));
        known.outages.append(&mut found);
        known.last_beat = known.last_beat.max(Some(now));
        Ok(())
    }

    /// The outages that ended after `since`, as known at `now` or later.
    pub async fn between(&self, connection: &mut Connection, since: Time, now: Time) -> Result<Vec<Outage>> {
        if self.read(|known| known.last_beat.is_none_or(|beat| now - beat > GAP_AT_START)) {
            self.beat(connection).await?;
        }
        Ok(self.read(|known| known.outages[known.outages.partition_point(|outage| outage.1 <= since)..].to_vec()))
    }
}

impl App {
    pub async fn beat(&self) -> Result<()> {
        self.database.with(async |connection| self.shared.outages.beat(connection).await).await
    }
}
