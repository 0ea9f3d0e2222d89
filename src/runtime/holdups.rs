//! Knows when one match's commands could not be saved though others' could, as when its row was locked.
//!
//! The server whose commit waits notes that. The heartbeat tells every server, and finds out when it is over.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use rand::seq::SliceRandom;
use uuid::Uuid;

use super::Result;
use crate::domain::plan::Outage;
use crate::matchplay::Time;
use crate::store::Connection;
use crate::store::holdups::{self, Holdup};

/// Each takes two statements, and a beat must be quick.
const MOST_TRIED_A_BEAT: usize = 100;

#[derive(Default)]
pub(super) struct Holdups(Mutex<Known>);

#[derive(Default)]
struct Known {
    /// When each began that only this server knows of.
    unsaved: HashMap<Uuid, Time>,
    saved: HashMap<Uuid, Vec<Holdup>>,
}

impl Holdups {
    pub fn begin(&self, id: Uuid, since: Time) {
        self.known().unsaved.entry(id).or_insert(since);
    }

    /// All of a match's, unless one still lasts.
    pub fn ended(&self, id: Uuid) -> Option<Vec<Outage>> {
        let known = self.known();
        if known.unsaved.contains_key(&id) {
            return None;
        }
        let as_outage = |holdup: &Holdup| Some(Outage { started_at: holdup.started_at, ended_at: holdup.ended_at? });
        known.saved.get(&id).into_iter().flatten().map(as_outage).collect()
    }

    /// Shares what this server knows, and learns the rest. Commands can be saved `now`.
    pub async fn follow(&self, connection: &mut Connection, now: Time) -> Result<()> {
        let begun: Vec<(Uuid, Time)> = self.known().unsaved.iter().map(|(&id, &since)| (id, since)).collect();
        if !begun.is_empty() {
            holdups::begin(connection, &begun).await?;
        }
        let mut all = holdups::all(connection).await?;
        if !all.is_empty() {
            all.shuffle(&mut rand::rng());
            for lasting in all.iter().filter(|holdup| holdup.ended_at.is_none()).take(MOST_TRIED_A_BEAT) {
                holdups::end_if_free(connection, lasting.match_id, now).await?;
            }
            holdups::remove_settled(connection, &Vec::from_iter(all.iter().map(|holdup| holdup.match_id))).await?;
            all = holdups::all(connection).await?;
        }
        let mut known = self.known();
        begun.iter().for_each(|(id, _)| _ = known.unsaved.remove(id));
        known.saved = all.into_iter().into_group_map_by(|holdup| holdup.match_id);
        Ok(())
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
