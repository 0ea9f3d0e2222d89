//! Changes that no player asks for: the passing of time, changes of account, timers and bots.

use uuid::Uuid;

use super::change::{Change, Policy};
use super::loaded::Loaded;
use crate::domain::notice::warning_time;
use crate::domain::{Commit, Denial, Notice, Write};
use crate::matchplay::{Command, Status, Time};
use crate::rules::Side;

/// A stretch of time in which no command could be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outage {
    pub started_at: Time,
    pub ended_at: Time,
}

/// What has happened to a match since its last event, if anything has. It is saved before all else, so a
/// late command loses whether or not a timer has fired.
pub(crate) fn upkeep(loaded: &Loaded, outages: &[Outage], policy: Policy) -> Result<Option<Commit>, Denial> {
    if !may_need_upkeep(loaded, outages) {
        return Ok(None);
    }
    let mut change = Change::to(loaded.match_.clone(), loaded.now());
    for outage in outages {
        change.add(change.match_.state.refund(outage.started_at, outage.ended_at));
    }
    change.now = change.now.max(change.match_.state.updated_at);
    change.add(change.match_.state.lapse(change.now));
    change.follow_accounts()?;
    Ok((!change.events.is_empty()).then(|| change.commit(None, policy)))
}

/// Spares nearly every request a copy of its match.
fn may_need_upkeep(loaded: &Loaded, outages: &[Outage]) -> bool {
    let (match_, state) = (&loaded.match_, &loaded.match_.state);
    let has_news = |side| {
        let is_paused = state.clock.is_some_and(|clock| clock.paused_until[side].is_some());
        is_paused || match_.claimant(side).is_some_and(|player| player.is_deleted() || player.vacation_until.is_some())
    };
    let has_lapsed = state.lapses_at().is_some_and(|due| due <= loaded.now());
    !state.is_over() && (has_lapsed || !outages.is_empty() || Side::BOTH.into_iter().any(has_news))
}

/// Moves a timer that is due on to the next, with a warning if it was time for one. `loaded` must have had its upkeep.
pub(crate) fn timer(loaded: Loaded, policy: Policy) -> Option<Commit> {
    let now = loaded.now();
    let from = loaded.check_at.filter(|&check_at| check_at <= now)?;
    // Only the commit that moves the timer past the time to warn sends the warning.
    let is_time_to_warn = warning_time(&loaded.match_).is_some_and(|at| (from..=now).contains(&at));
    let warning = Notice::of_near_deadline(&loaded.match_, now).filter(|_| is_time_to_warn);
    let mut commit = Change::to(loaded.match_, now).commit_as(Write::Reschedule { from }, None, policy);
    commit.jobs.extend(policy.channels.deliveries(&commit.match_.reachable(), || warning));
    Some(commit)
}

/// The command that a bot chose when the last play was event `seen`; `None` if play has moved on since.
pub(crate) fn bot_turn(loaded: Loaded, seen: u32, command: &Command, policy: Policy) -> Result<Option<Commit>, Denial> {
    let (state, now) = (&loaded.match_.state, loaded.now());
    let Some(side) = state.waiting_for().filter(|_| state.last_play.0 == seen) else { return Ok(None) };
    let mut change = Change::to(loaded.match_, now);
    change.apply(side, command)?;
    Ok(Some(change.commit(None, policy)))
}

/// Declines or withdraws an offer on `player`'s behalf; `None` if it is no longer open.
pub(crate) fn call_off(loaded: Loaded, player: Uuid, policy: Policy) -> Result<Option<Commit>, Denial> {
    let (match_, now) = (&loaded.match_, loaded.now());
    if match_.state.status != Status::Open {
        return Ok(None);
    }
    let side = match_.side_of(player).unwrap_or(!match_.state.creator);
    let mut change = Change::to(loaded.match_, now);
    change.apply(side, &Command::Cancel)?;
    Ok(Some(change.commit(None, policy)))
}
