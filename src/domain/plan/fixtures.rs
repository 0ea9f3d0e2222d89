//! What a tournament does to its matches.

use chrono::TimeDelta;
use uuid::Uuid;

use super::change::{Change, Policy};
use super::creation::{Draw, Offer, Opponent, open};
use super::loaded::Loaded;
use crate::domain::tournament::{Fixture, TournamentSettings};
use crate::domain::{Commit, Denial, Job, Occupant};
use crate::matchplay::{Automation, CancelReason, Command};
use crate::rules::{BySide, Side};

const SECOND_LOOK_AFTER: TimeDelta = TimeDelta::seconds(5);

/// A match that starts at once. No limit or block applies: its players were admitted when they joined.
pub(crate) fn fixture(
    draw: Draw,
    settings: &TournamentSettings,
    fixture: Fixture,
    players: BySide<Occupant>,
    policy: Policy,
) -> Result<Commit, Denial> {
    let offer = Offer {
        public: settings.public,
        rated: settings.rated,
        fixture: Some(fixture),
        ..Offer::new(settings.terms.into(), Side::White)
    };
    let mut commit = open(draw, offer, players.white, Opponent::Seated(players.black, Automation::default()), policy)?;
    // The pairing may be decided while this is saved, and this server die before it has seen that. The job has a key
    // of its own, so as not to take the lease from the one that is making the matches.
    commit.jobs.push(Job { key: Uuid::max(), ..Job::tournament(fixture.tournament_id) }.after(SECOND_LOOK_AFTER));
    Ok(commit)
}

/// Forfeits for a side that has withdrawn or, with none, cancels. `None` if the match is over.
pub(crate) fn stop(loaded: Loaded, withdrawn: Option<Side>, policy: Policy) -> Result<Option<Commit>, Denial> {
    if loaded.match_.state.is_over() {
        return Ok(None);
    }
    let now = loaded.now();
    let mut change = Change::to(loaded.match_, now);
    match withdrawn {
        Some(side) => change.apply(side, &Command::Forfeit)?,
        None => change.add(change.match_.state.call_off(CancelReason::Overruled, now)),
    }
    Ok(Some(change.commit(None, policy)))
}
