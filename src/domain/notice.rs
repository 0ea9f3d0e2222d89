//! What the operator's webhook is told, and when.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::words::phase_name;
use super::{Match, Player};
use crate::matchplay::{Status, Time};
use crate::rules::Side;

/// A webhook yet to be sent. Names are looked up on delivery, so that none outlives its account.
///
/// It waits in a job as JSON, so a field is never renamed, and a new one is optional.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Notice {
    pub kind: String,
    pub at: Time,
    pub player_id: Uuid,
    pub match_id: Option<Uuid>,
    pub opponent_id: Option<Uuid>,
    pub version: Option<u32>,
    pub phase: Option<String>,
    pub deadline: Option<Time>,
    pub deleted_external_id: Option<String>,
}

impl Notice {
    pub fn of_deletion(player: &Player, now: Time) -> Notice {
        Notice { deleted_external_id: player.external_id.clone(), ..Notice::bare("player.deleted", player.id, now) }
    }

    pub(super) fn of_near_deadline(match_: &Match, now: Time) -> Option<Notice> {
        Notice::for_side(match_, "deadline.approaching", match_.state.waiting_for()?, now)
    }

    /// For those who must hear that a match has come to its present status.
    pub(super) fn of_new_status(match_: &Match, now: Time) -> Vec<Notice> {
        let everyone: &[Side] = if match_.is_pass_and_play() { &[Side::White] } else { &Side::BOTH };
        let (kind, sides) = match match_.state.status {
            Status::Open => ("challenge.received", &[!match_.state.creator][..]),
            Status::Playing => ("match.started", everyone),
            Status::Finished => ("match.finished", everyone),
            Status::Cancelled => ("match.cancelled", everyone),
        };
        sides.iter().filter_map(|&side| Notice::for_side(match_, kind, side, now)).collect()
    }

    pub(super) fn of_new_turn(match_: &Match, now: Time) -> Option<Notice> {
        let side = match_.state.waiting_for().filter(|_| is_slow(match_) && !match_.is_pass_and_play())?;
        Notice::for_side(match_, "turn.started", side, now)
    }

    /// `None` unless a person is on `side`.
    fn for_side(match_: &Match, kind: &str, side: Side, now: Time) -> Option<Notice> {
        let state = &match_.state;
        let player = match_.claimant(side).filter(|player| !player.bot && !player.is_deleted())?;
        Some(Notice {
            match_id: Some(match_.id),
            opponent_id: match_.claimant(!side).map(|opponent| opponent.id),
            version: Some(state.version),
            phase: state.game.map(|game| phase_name(game.phase).to_owned()),
            deadline: state.lapses_at(),
            ..Notice::bare(kind, player.id, now)
        })
    }

    fn bare(kind: &str, player_id: Uuid, at: Time) -> Notice {
        Notice {
            kind: kind.to_owned(),
            at,
            player_id,
            match_id: None,
            opponent_id: None,
            version: None,
            phase: None,
            deadline: None,
            deleted_external_id: None,
        }
    }
}

/// Turn-by-turn notices would only be noise in live play.
fn is_slow(match_: &Match) -> bool {
    match_.state.settings.clock.is_none_or(|clock| clock.delay_seconds >= 60)
}

/// When the side awaited has a fifth of its time left.
pub(super) fn warning_time(match_: &Match) -> Option<Time> {
    let state = &match_.state;
    let allowed = state.settings.clock?.delay() + state.clock?.reserve[state.waiting_for()?];
    let fifth = TimeDelta::milliseconds(allowed.num_milliseconds() / 5);
    state.deadline().filter(|_| is_slow(match_)).map(|deadline| deadline - fifth)
}
