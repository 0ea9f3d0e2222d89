//! What the operator's webhook is told, and when.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::message::Message;
use super::tournament::{Tournament, TournamentStatus};
use super::words::{Named, phase_name};
use super::{Match, Player};
use crate::formats::notation;
use crate::matchplay::{Event, EventKind, Status, Time};
use crate::rules::Side;

/// A webhook yet to be sent. Names are looked up on delivery, so that none outlives its account.
///
/// It waits in a job as JSON, so a field is never renamed, and a new one is optional.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Notice {
    pub kind: String,
    pub at: Time,
    pub player_id: Option<Uuid>,
    pub match_id: Option<Uuid>,
    pub opponent_id: Option<Uuid>,
    pub version: Option<u32>,
    pub phase: Option<String>,
    pub deadline: Option<Time>,
    pub deleted_external_id: Option<String>,
    pub variant: Option<String>,
    pub last_play: Option<String>,
    pub result: Option<String>,
    pub reason: Option<String>,
    pub message_id: Option<Uuid>,
    pub tournament_id: Option<Uuid>,
    pub report_id: Option<Uuid>,
}

impl Notice {
    pub fn of_deletion(player: &Player, now: Time) -> Notice {
        Notice { deleted_external_id: player.external_id.clone(), ..Notice::bare("player.deleted", player.id, now) }
    }

    pub fn of_report(id: Uuid, at: Time) -> Notice {
        Notice { kind: "report.filed".to_owned(), at, report_id: Some(id), ..Notice::default() }
    }

    /// It does not hold the text, which must be erasable.
    pub fn of_message(match_: &Match, message: &Message) -> Option<Notice> {
        Some(Notice {
            match_id: Some(match_.id),
            opponent_id: match_.player_id(message.side),
            variant: Some(match_.state.settings.variant.name().to_owned()),
            message_id: Some(message.id),
            tournament_id: match_.fixture.map(|fixture| fixture.tournament_id),
            ..Notice::bare("message.received", match_.person_id(!message.side)?, message.at)
        })
    }

    /// For the organiser and each player, about the status that a tournament has come to.
    pub fn of_tournament(tournament: &Tournament, now: Time) -> Vec<Notice> {
        let kind = match tournament.status {
            TournamentStatus::Open => return Vec::new(),
            TournamentStatus::Running => "tournament.started",
            TournamentStatus::Finished => "tournament.finished",
            TournamentStatus::Cancelled => "tournament.cancelled",
        };
        let notice = |member| Notice {
            tournament_id: Some(tournament.id),
            variant: Some(tournament.terms.settings.variant.name().to_owned()),
            ..Notice::bare(kind, member, now)
        };
        tournament.members().map(notice).collect()
    }

    pub(super) fn of_near_deadline(match_: &Match, now: Time) -> Option<Notice> {
        Notice::for_side(match_, "deadline.approaching", match_.state.waiting_for()?, &[], now)
    }

    /// For those who must hear that a match has come to its present status.
    pub(super) fn of_new_status(match_: &Match, events: &[Event], now: Time) -> Vec<Notice> {
        let everyone: &[Side] = if match_.is_pass_and_play() { &[Side::White] } else { &Side::BOTH };
        let (kind, sides) = match match_.state.status {
            Status::Open => ("challenge.received", &[!match_.state.creator][..]),
            Status::Playing => ("match.started", everyone),
            Status::Finished => ("match.finished", everyone),
            Status::Cancelled => ("match.cancelled", everyone),
        };
        sides.iter().filter_map(|&side| Notice::for_side(match_, kind, side, events, now)).collect()
    }

    pub(super) fn of_new_turn(match_: &Match, events: &[Event], now: Time) -> Option<Notice> {
        let side = match_.state.waiting_for().filter(|_| is_slow(match_) && !match_.is_pass_and_play())?;
        Notice::for_side(match_, "turn.started", side, events, now)
    }

    /// `None` unless a person is on `side`. `events` are the news.
    fn for_side(match_: &Match, kind: &str, side: Side, events: &[Event], now: Time) -> Option<Notice> {
        let state = &match_.state;
        let player = match_.claimant(side).filter(|player| !player.bot && !player.is_deleted())?;
        Some(Notice {
            match_id: Some(match_.id),
            opponent_id: match_.claimant(!side).map(|opponent| opponent.id),
            version: Some(state.version),
            phase: state.game.map(|game| phase_name(game.phase).to_owned()),
            deadline: state.lapses_at(),
            variant: Some(state.settings.variant.name().to_owned()),
            last_play: last_play(match_, !side, events),
            result: state.result.map(|result| if result.winner == side { "won" } else { "lost" }.to_owned()),
            reason: reason(events).map(str::to_owned),
            tournament_id: match_.fixture.map(|fixture| fixture.tournament_id),
            ..Notice::bare(kind, player.id, now)
        })
    }

    fn bare(kind: &str, player_id: Uuid, at: Time) -> Notice {
        Notice { kind: kind.to_owned(), at, player_id: Some(player_id), ..Notice::default() }
    }
}

/// The last play that `side` made among `events`, unless the game has changed since.
fn last_play(match_: &Match, side: Side, events: &[Event]) -> Option<String> {
    let mut of_this_game = events.iter().rev().take_while(|event| !matches!(event.kind, EventKind::GameStarted { .. }));
    of_this_game.find_map(|event| match event.kind {
        EventKind::Moved { side: mover, ref play, .. } if mover == side => {
            Some(notation::write(match_.state.settings.variant, side, play.steps()))
        }
        _ => None,
    })
}

/// Why `events` ended the match, if they did.
fn reason(events: &[Event]) -> Option<&'static str> {
    events.iter().rev().find_map(|event| match event.kind {
        EventKind::MatchEnded(result) => Some(result?.reason.name()),
        EventKind::Cancelled { reason, .. } => Some(reason.name()),
        _ => None,
    })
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
