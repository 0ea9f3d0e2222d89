//! Saves every change to a match, and then wakes whoever waits for it.
//!
//! Appends that are waiting go as one statement. Any other commit, and an append that its group could not
//! save, goes alone in a task of its own, where it holds up no other match. Only a share of the connections may wait
//! for locks. While locked rows have all of that share, the other commits go round it, one at a time.

use std::cell::RefCell;
use std::collections::HashMap;
use std::pin::pin;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::Either;
use tokio::sync::{Mutex, Semaphore};
use uuid::Uuid;

use super::grouping::{Answer, Grouper};
use super::lanes::{Lane, Lanes};
use super::{Cluster, Error, Hub, JobSignals, Metrics, News, Outages, Result};
use crate::domain::{Commit, Outcome, Write};
use crate::store::{Database, commits, matches};

/// A commit that waits longer for its row is held up, and its clock gets the time back.
const LONGEST_USUAL_WAIT: Duration = Duration::from_secs(1);
/// How long a commit waits for a place in the share before it tries to go round. It doubles each time a lock is met.
const FIRST_PAUSE: Duration = Duration::from_millis(50);

type Waiting = (Commit, Answer<(Outcome, Commit)>);

pub(crate) struct Committer(Lanes<Commit, (Outcome, Commit)>);

/// All that must hear what became of a commit.
#[derive(Clone)]
pub(crate) struct Observers {
    pub hub: Arc<Hub>,
    pub jobs: Arc<JobSignals>,
    pub outages: Arc<Outages>,
    pub metrics: Arc<Metrics>,
}

impl Committer {
    /// Groups go by `for_groups`, so that nothing else that waits for `database` holds them up.
    pub fn start(
        cluster: Arc<Cluster>,
        for_groups: Database,
        database: Database,
        observers: Observers,
    ) -> Arc<Committer> {
        let connections = Arc::new(Semaphore::new((database.connections() * 3 / 4).max(1)));
        let way_round = Arc::new(Mutex::new(()));
        let start_lane = move |lane| {
            let saver = Rc::new(Saver {
                lane,
                database: database.clone(),
                observers: observers.clone(),
                turns: RefCell::default(),
                connections: connections.clone(),
                way_round: way_round.clone(),
            });
            Grouper::start(database.patience(), async move |group| saver.save_group(group).await)
        };
        Arc::new(Committer(Lanes::new(cluster, for_groups, start_lane)))
    }

    /// Gives the commit back with what became of it. After an error it may or may not have been saved.
    pub async fn save(&self, commit: Commit) -> Result<(Outcome, Commit)> {
        self.0.ask(commit.match_.id, commit).await
    }
}

struct Saver {
    lane: Lane,
    database: Database,
    observers: Observers,
    /// One match's commits go alone one at a time, so that a locked row takes one connection and not all of them.
    turns: RefCell<HashMap<Uuid, Weak<Mutex<()>>>>,
    /// The share of the pool in which commits may wait for locks, so that many locked rows leave some for everything else.
    connections: Arc<Semaphore>,
    /// One more connection, for a commit that waits for no lock.
    way_round: Arc<Mutex<()>>,
}

impl Saver {
    async fn save_group(self: &Rc<Self>, group: Vec<Waiting>) {
        let mut together: Vec<Waiting> = Vec::with_capacity(group.len());
        for (commit, answer) in group {
            let is_first_for_match = together.iter().all(|(other, _)| other.match_.id != commit.match_.id);
            if commit.write == Write::Append && is_first_for_match {
                together.push((commit, answer));
            } else {
                self.save_alone((commit, answer));
            }
        }
        if together.is_empty() {
            return;
        }
        self.observers.metrics.group_size.observe(together.len() as f64);
        let commits: Vec<&Commit> = together.iter().map(|(commit, _)| commit).collect();
        let Lane { database, layout } = &self.lane;
        let saved = database.with(async |connection| matches::append_group(connection, *layout, &commits).await).await;
        let saved = saved.map_err(Error::from);
        for waiting in together {
            match &saved {
                Ok(saved) if saved.contains(&waiting.0.match_.id) => self.conclude(waiting, Ok(Outcome::Saved)),
                Err(error) if error.is_passing() => self.conclude(waiting, Err(error.clone())),
                // It was locked or out of date, or one commit's fault failed the statement. Alone, each finds out.
                _ => self.save_alone(waiting),
            }
        }
    }

    fn save_alone(self: &Rc<Self>, waiting: Waiting) {
        let (saver, commit) = (self.clone(), &waiting.0);
        let (id, timed_from) = (commit.match_.id, commit.is_against_the_clock().then_some(commit.now));
        let turn = self.turn_of(id);
        tokio::task::spawn_local(async move {
            let mut saving = pin!(saver.save_in_turn(&turn, waiting));
            // It is noted again and again, since the heartbeat can tell only whether the match's own row is free.
            while tokio::time::timeout(LONGEST_USUAL_WAIT, &mut saving).await.is_err() {
                timed_from.inspect(|&since| saver.observers.outages.note_holdup(id, since));
            }
        });
    }

    async fn save_in_turn(&self, turn: &Mutex<()>, waiting: Waiting) {
        let _turn = turn.lock().await;
        let (layout, commit) = (self.lane.layout, &waiting.0);
        let (mut place_in_share, mut pause) = (pin!(self.connections.acquire()), FIRST_PAUSE);
        loop {
            let way_round = tokio::time::sleep(pause).then(|()| self.way_round.lock());
            let way = tokio::select! {
                biased;
                place = &mut place_in_share => Either::Left(place),
                way_round = way_round => Either::Right(way_round),
            };
            if waiting.1.is_abandoned() {
                return;
            }
            let save = async |connection: &mut _| match way {
                Either::Left(_) => commits::save(connection, layout, commit).await.map(Some),
                Either::Right(_) => commits::save_unless_locked(connection, layout, commit).await,
            };
            match self.database.with(save).await.transpose() {
                Some(outcome) => return self.conclude(waiting, outcome.map_err(Error::from)),
                None => pause *= 2,
            }
        }
    }

    fn turn_of(&self, id: Uuid) -> Rc<Mutex<()>> {
        let mut turns = self.turns.borrow_mut();
        turns.retain(|_, turn| turn.strong_count() > 0);
        let turn = turns.get(&id).and_then(Weak::upgrade).unwrap_or_default();
        turns.insert(id, Rc::downgrade(&turn));
        turn
    }

    fn conclude(&self, (commit, answer): Waiting, outcome: Result<Outcome>) {
        self.observers.tell(&commit, &outcome);
        answer.send(outcome.map(|outcome| (outcome, commit)));
    }
}

impl Observers {
    fn tell(&self, commit: &Commit, outcome: &Result<Outcome>) {
        match outcome {
            Ok(Outcome::Saved) => {
                self.metrics.events.inc_by(commit.events.len() as u64);
                self.wake_waiters(commit);
            }
            Ok(Outcome::Conflict | Outcome::Duplicate) => _ = self.metrics.write_conflicts.inc(),
            // The commit may have been saved all the same, and a needless wake-up does no harm.
            Err(Error::Unavailable(_)) => {
                if commit.is_against_the_clock() {
                    self.outages.note_holdup(commit.match_.id, commit.now);
                }
                self.outages.doubt_writes();
                self.wake_waiters(commit);
            }
            Err(_) => {}
        }
    }

    fn wake_waiters(&self, commit: &Commit) {
        if !commit.events.is_empty() && commit.match_.import.is_none() {
            self.hub.publish(News::of_match(&commit.match_));
        }
        commit.jobs.iter().for_each(|job| self.jobs.added(job));
        commit.withdrawal.iter().for_each(|withdrawal| self.wake_waiters(withdrawal));
    }
}
