//! The one write path: load a match, bring it up to date, decide, append, and tell the waiters.
//!
//! Everything that a change causes commits together or not at all. A writer that loses the race for
//! a version loads the match and decides again.

use chrono::TimeDelta;
use uuid::Uuid;

use super::hub::Topic;
use super::identity::BAD_TOKEN;
use super::{App, Bearer, Error, Match, RequestKey, Result, View, notices};
use crate::matchplay::{Command, Event, Status, Time};
use crate::rules::Side;
use crate::store::matches::{self, Loaded};
use crate::store::{Connection, events, outbox, ratings, seats, tokens, transaction};

/// A race is lost only when another writer wins, so this is far more than play ever needs.
pub(super) const MOST_ATTEMPTS: usize = 64;

/// How long a bot's turn is left to the server that caused it, before any server takes it up.
const BOT_GRACE: TimeDelta = TimeDelta::seconds(2);

/// A match with events that have yet to be saved.
pub(super) struct Change {
    pub game: Match,
    pub events: Vec<Event>,
    pub now: Time,
    /// `None` for a new match.
    pub status_before: Option<Status>,
    pub awaited_before: Option<Uuid>,
}

impl Change {
    pub fn to(game: Match, now: Time) -> Change {
        let (status_before, awaited_before) = (Some(game.state.status), game.awaited().map(|player| player.id));
        Change { game, events: Vec::new(), now, status_before, awaited_before }
    }

    /// A new match, whose state already follows from `events`.
    pub fn creating(game: Match, events: Vec<Event>, now: Time) -> Change {
        Change { game, events, now, status_before: None, awaited_before: None }
    }

    pub fn apply(&mut self, side: Side, command: &Command) -> Result<()> {
        let events = self.game.decide(side, command, self.now)?;
        self.add(events);
        Ok(())
    }

    fn add(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.game.state.evolve(&event);
            self.events.push(event);
        }
    }

    /// Makes the match agree with its players' accounts: their vacations, or their deletion.
    pub fn follow_accounts(&mut self) -> Result<()> {
        for side in Side::BOTH {
            let Some(player) = self.game.claimant(side) else { continue };
            let command = match (self.game.state.status, player.name.is_some()) {
                (Status::Open, false) => Command::Cancel,
                (Status::Playing, false) => Command::Forfeit,
                (Status::Playing, true) => Command::Vacation(player.vacation_until),
                _ => continue,
            };
            self.apply(side, &command)?;
        }
        Ok(())
    }

    /// The answer to whoever made the change.
    pub fn into_view(self, viewer: Uuid) -> View {
        View::new(self.game, Some(viewer), self.now).with_events(self.events)
    }

    pub fn changes_status(&self) -> bool {
        self.status_before != Some(self.game.state.status)
    }
}

/// When a match next needs looking at with nobody asking.
pub(super) fn next_timer(game: &Match, now: Time) -> Option<Time> {
    let bot_turn = game.awaited().filter(|player| player.bot).map(|_| now + BOT_GRACE);
    let warning = notices::warning_time(game).filter(|&time| time > now);
    [game.state.lapses_at(), warning, bot_turn].into_iter().flatten().min()
}

impl App {
    /// Loads a match after saving whatever has happened to it by itself. Any token must be good.
    pub(super) async fn load(
        &self,
        connection: &mut Connection,
        id: Uuid,
        bearer: Option<Bearer>,
        key: Option<RequestKey>,
    ) -> Result<Option<Loaded>> {
        let token = bearer.as_ref().map(|bearer| &bearer.0);
        for _ in 0..MOST_ATTEMPTS {
            let Some(loaded) = matches::load(connection, id, token, key).await? else {
                return match token {
                    Some(token) if tokens::owner(connection, token).await?.is_none() => Err(BAD_TOKEN),
                    _ => Ok(None),
                };
            };
            if token.is_some() && loaded.caller.is_none() {
                return Err(BAD_TOKEN);
            }
            let upkeep = self.upkeep(connection, loaded.game, loaded.now).await?;
            if upkeep.events.is_empty() {
                return Ok(Some(Loaded { game: upkeep.game, ..loaded }));
            }
            self.save(connection, &upkeep, None).await?;
        }
        Err(Error::Busy)
    }

    /// What has happened to a match since its last event: outages, deadlines, and changes of account.
    pub(super) async fn upkeep(&self, connection: &mut Connection, game: Match, now: Time) -> Result<Change> {
        let mut change = Change::to(game, now);
        if change.game.state.deadline().is_some() {
            for (from, to) in self.shared.outages.between(connection, change.game.state.updated_at, now).await? {
                change.add(change.game.state.refund(from, to));
            }
        }
        change.now = now.max(change.game.state.updated_at);
        change.add(change.game.state.lapse(change.now));
        change.follow_accounts()?;
        Ok(change)
    }

    /// Commits a change. False if another writer got there first.
    pub(super) async fn save(
        &self,
        connection: &mut Connection,
        change: &Change,
        key: Option<RequestKey>,
    ) -> Result<bool> {
        let saved = if change.changes_status() || !self.notices(change).is_empty() {
            transaction(connection, async |connection| self.write(connection, change, key).await).await?
        } else {
            // An ordinary move is one statement, which needs no transaction round it.
            self.write(connection, change, key).await?
        };
        if saved {
            self.announce(change);
        } else {
            self.metrics().write_conflicts.inc();
        }
        Ok(saved)
    }

    /// Writes a change within the caller's transaction. If false, it has written nothing.
    pub(super) async fn write(
        &self,
        connection: &mut Connection,
        change: &Change,
        key: Option<RequestKey>,
    ) -> Result<bool> {
        let game = &change.game;
        let timer = next_timer(game, change.now);
        if change.status_before.is_none() && !matches::reserve(connection, game).await? {
            return Ok(false);
        }
        if !matches::append(connection, game, &change.events, key, timer).await? {
            return Ok(false);
        }
        if change.changes_status() {
            matches::rewrite(connection, game, timer).await?;
            let history = if seats::is_counted(game) { events::all(connection, game.id).await? } else { Vec::new() };
            seats::replace(connection, game.id, &seats::derive(game, &history)).await?;
            if let Some(result) = game.state.result.filter(|_| game.rated)
                && let Some((winner, loser)) = game.player_id(result.winner).zip(game.player_id(!result.winner))
            {
                ratings::settle(connection, game, winner, loser).await?;
            }
        }
        for notice in self.notices(change) {
            outbox::add(connection, &notice).await?;
        }
        Ok(true)
    }

    /// Tells everyone who may be waiting for a change that has been committed.
    pub(super) fn announce(&self, change: &Change) {
        let game = &change.game;
        self.metrics().events.inc_by(change.events.len() as u64);
        self.publish(game.members().map(Topic::MatchesOf).chain([Topic::Match(game.id)]));
        self.wake_bot(game);
        if self.shared.policy.webhooks {
            self.shared.outbox_filled.notify_one();
        }
    }
}
