//! Gathers a match's new events, and works out all that must be saved with them.

use chrono::TimeDelta;
use uuid::Uuid;

use crate::domain::analysis::AnalysisMode;
use crate::domain::notice::warning_time;
use crate::domain::{
    Channels, Checkpoint, Commit, Denial, Job, JobKind, Match, NewJob, Notice, RequestKey, Settlement, Write,
};
use crate::matchplay::{Automation, Command, Event, EventKind, MatchEnd, MatchResult, Status, Time};
use crate::rules::Side;

/// The operator's choices that decide which jobs a change causes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    pub channels: Channels,
    /// How long after a match ends its events are folded.
    pub fold_after: TimeDelta,
    pub analysis: AnalysisMode,
}

/// A match with events that have yet to be saved.
pub(super) struct Change {
    pub match_: Match,
    pub events: Vec<Event>,
    pub now: Time,
    /// `None` for a new match.
    before: Option<Before>,
}

#[derive(Clone, Copy)]
struct Before {
    status: Status,
    awaited: Option<Uuid>,
    last_play: u32,
}

impl Change {
    pub fn to(match_: Match, now: Time) -> Change {
        let awaited = match_.awaited().map(|player| player.id);
        let before = Before { status: match_.state.status, awaited, last_play: match_.state.last_play.0 };
        Change { match_, events: Vec::new(), now, before: Some(before) }
    }

    /// A new match, whose state already follows from `events`.
    pub fn creating(match_: Match, events: Vec<Event>, now: Time) -> Change {
        Change { match_, events, now, before: None }
    }

    pub fn apply(&mut self, side: Side, command: &Command) -> Result<(), Denial> {
        let events = self.match_.decide(side, command, self.now)?;
        self.add(events);
        Ok(())
    }

    /// Adds the events, and after them any roll that was asked for ahead.
    pub fn add(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            if let EventKind::MatchEnded(Some(MatchResult { winner, reason })) = event.kind {
                let never_came = self.match_.state.seats[!winner].is_yet_to_play;
                self.match_.is_walkover = never_came && reason != MatchEnd::Score;
            }
            self.match_.state.evolve(&event);
            self.match_.rolls_next.observe(&event);
            self.events.push(event);
        }
        let rolled = self.match_.roll_ahead(self.now);
        if !rolled.is_empty() {
            self.add(rolled);
        }
    }

    /// Takes the free seat.
    pub fn join(&mut self, side: Side, automation: Automation, entropy: Option<String>) -> Result<(), Denial> {
        self.apply(side, &Command::Join { automation: Automation { bearoff: false, ..automation }, entropy })?;
        self.start_bearoff(side, automation)
    }

    /// The events that seat a side are stored and shown without `bearoff`, so it takes an event of its own.
    pub fn start_bearoff(&mut self, side: Side, automation: Automation) -> Result<(), Denial> {
        if automation.bearoff && !self.match_.state.is_over() {
            self.apply(side, &Command::Automate(automation))?;
        }
        Ok(())
    }

    /// Makes the match agree with its players' accounts: their vacations, or their deletion.
    pub fn follow_accounts(&mut self) -> Result<(), Denial> {
        for side in Side::BOTH {
            let Some(player) = self.match_.claimant(side) else { continue };
            let command = match self.match_.state.status {
                Status::Open if player.is_deleted() => Command::Cancel,
                Status::Playing if player.is_deleted() => Command::Forfeit,
                Status::Playing if self.match_.state.clock.is_some() => Command::Vacation(player.vacation_until),
                _ => continue,
            };
            self.apply(side, &command)?;
        }
        Ok(())
    }

    /// The commit of a change that seats nobody.
    pub fn commit(self, key: Option<RequestKey>, policy: Policy) -> Commit {
        let write = if self.changes_status() { Write::End { settlement: self.settlement() } } else { Write::Append };
        self.commit_as(write, key, policy)
    }

    pub fn commit_as(self, write: Write, key: Option<RequestKey>, policy: Policy) -> Commit {
        let mut jobs = policy.channels.deliveries(&self.match_.reachable(), || self.notices());
        let others = [self.bot_turn(), self.checkpoint(), self.fold(policy), self.analysis(policy), self.tournament()];
        jobs.extend(others.into_iter().flatten());
        let Change { match_, events, now, .. } = self;
        let warning = warning_time(&match_).filter(|&time| time > now);
        let next_timer = match_.state.lapses_at().into_iter().chain(warning).min();
        Commit {
            match_,
            events,
            write,
            key,
            next_timer,
            jobs,
            pairing: None,
            withdrawal: None,
            waits_for_players: false,
            logged: None,
            now,
        }
    }

    fn changes_status(&self) -> bool {
        self.before.is_none_or(|before| before.status != self.match_.state.status)
    }

    fn settlement(&self) -> Option<Settlement> {
        let winner = self.match_.state.result.filter(|_| self.match_.rated && !self.match_.is_walkover)?.winner;
        Some(Settlement { winner: self.match_.player_id(winner)?, loser: self.match_.player_id(!winner)? })
    }

    fn notices(&self) -> Vec<Notice> {
        let mut notices = if self.changes_status() {
            Notice::of_new_status(&self.match_, &self.events, self.now)
        } else {
            Vec::new()
        };
        if self.match_.awaited().map(|player| player.id) != self.before.and_then(|before| before.awaited) {
            notices.extend(Notice::of_new_turn(&self.match_, &self.events, self.now));
        }
        notices
    }

    fn checkpoint(&self) -> Option<NewJob> {
        let version = self.match_.state.version;
        let is_due = Checkpoint::lies_between(version - self.events.len() as u32, version);
        self.housekeeping(JobKind::Checkpoint).filter(|_| is_due).map(Job::at_once)
    }

    fn fold(&self, policy: Policy) -> Option<NewJob> {
        // The event that voids a match comes after its end, and perhaps after its fold.
        let has_ended = !self.events.is_empty() && self.match_.state.is_over();
        self.housekeeping(JobKind::Fold).filter(|_| has_ended).map(|job| job.after(policy.fold_after))
    }

    fn analysis(&self, policy: Policy) -> Option<NewJob> {
        policy.analysis.job_for(&self.match_).filter(|_| self.changes_status())
    }

    /// Its end, and whatever happens to it afterwards, is news to a match's tournament.
    fn tournament(&self) -> Option<NewJob> {
        let fixture = self.match_.fixture.filter(|_| self.match_.state.is_over() && !self.events.is_empty())?;
        Some(Job::tournament(fixture.tournament_id).at_once())
    }

    /// An import needs none, as it is stored folded and with its checkpoints.
    fn housekeeping(&self, kind: JobKind) -> Option<Job> {
        self.match_.import.is_none().then(|| Job::new(kind, self.match_.id, self.match_.id))
    }

    /// A bot thinks on its opponent's account, so that one player's many matches slow only each other.
    fn bot_turn(&self) -> Option<NewJob> {
        let state = &self.match_.state;
        let has_moved_on = self.before.is_none_or(|before| before.last_play != state.last_play.0);
        self.match_.awaited().filter(|player| player.bot && has_moved_on)?;
        let opponent = self.match_.player_id(!state.waiting_for()?)?;
        Some(Job::new(JobKind::BotTurn, self.match_.id, opponent).at_once())
    }
}
