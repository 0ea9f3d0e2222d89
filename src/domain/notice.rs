//! What players and the operator are told, and when.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::message::Message;
use super::tournament::{Tournament, TournamentStatus};
use super::words::{Named, Word, named, phase_name};
use super::{Job, JobKind, Match, Player};
use crate::formats::notation;
use crate::matchplay::{Event, EventKind, MatchEnd, Status, Time};
use crate::rules::{Side, Variant};

/// News yet to be sent. It holds no name and no message's text, so that none outlives its account.
///
/// It waits in a job as one flat JSON object, so a field is never renamed, and a new one is optional.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Notice {
    pub at: Time,
    #[serde(flatten)]
    pub subject: Subject,
    /// Whether its player is looking on or did it themselves, so that only the webhook is told.
    #[serde(skip)]
    pub is_expected: bool,
}

const MESSAGE: &str = "message.received";

/// What a notice is about. `player_id` is whoever is to be told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub(crate) enum Subject {
    #[serde(rename = "message.received")]
    Message {
        player_id: Uuid,
        match_id: Uuid,
        opponent_id: Option<Uuid>,
        variant: Word<Variant>,
        message_id: Uuid,
        tournament_id: Option<Uuid>,
    },
    /// For the operator alone.
    #[serde(rename = "report.filed")]
    Report { report_id: Uuid },
    #[serde(rename = "player.deleted")]
    Deletion { player_id: Uuid, deleted_external_id: Option<String> },
    #[serde(untagged)]
    Match(MatchNotice),
    #[serde(untagged)]
    Tournament { kind: Word<TournamentNews>, player_id: Uuid, tournament_id: Uuid, variant: Word<Variant> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MatchNotice {
    pub kind: Word<MatchNews>,
    pub player_id: Uuid,
    pub match_id: Uuid,
    pub opponent_id: Option<Uuid>,
    pub version: Option<u32>,
    pub variant: Option<Word<Variant>>,
    pub phase: Option<String>,
    pub deadline: Option<Time>,
    pub last_play: Option<String>,
    pub result: Option<String>,
    pub reason: Option<String>,
    pub tournament_id: Option<Uuid>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MatchNews {
    Challenge,
    Started,
    Finished,
    Cancelled,
    Turn,
    Deadline,
}
named!(MatchNews {
    Challenge = "challenge.received",
    Started = "match.started",
    Finished = "match.finished",
    Cancelled = "match.cancelled",
    Turn = "turn.started",
    Deadline = "deadline.approaching",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TournamentNews {
    Started,
    Finished,
    Cancelled,
}
named!(TournamentNews {
    Started = "tournament.started",
    Finished = "tournament.finished",
    Cancelled = "tournament.cancelled",
});

impl Notice {
    fn new(at: Time, subject: Subject) -> Notice {
        Notice { at, subject, is_expected: false }
    }

    /// Those that a player can choose among.
    pub fn types_for_players() -> impl Iterator<Item = &'static str> {
        let of_matches = MatchNews::VALUES.iter().map(|news| news.name());
        of_matches.chain([MESSAGE]).chain(TournamentNews::VALUES.iter().map(|news| news.name()))
    }

    /// A job on its account, beside its match.
    pub(super) fn job(&self, kind: JobKind) -> Job {
        Job::new(kind, self.match_id().unwrap_or(self.owner()), self.owner())
    }

    pub fn is(&self, news: MatchNews) -> bool {
        self.kind() == news.name()
    }

    pub fn kind(&self) -> &'static str {
        match &self.subject {
            Subject::Message { .. } => MESSAGE,
            Subject::Report { .. } => "report.filed",
            Subject::Deletion { .. } => "player.deleted",
            Subject::Match(news) => news.kind.0.name(),
            Subject::Tournament { kind, .. } => kind.0.name(),
        }
    }

    pub fn recipient(&self) -> Option<Uuid> {
        match self.subject {
            Subject::Report { .. } => None,
            _ => Some(self.owner()),
        }
    }

    /// On whose account it is delivered.
    pub fn owner(&self) -> Uuid {
        match self.subject {
            Subject::Report { report_id } => report_id,
            Subject::Message { player_id, .. }
            | Subject::Deletion { player_id, .. }
            | Subject::Match(MatchNotice { player_id, .. })
            | Subject::Tournament { player_id, .. } => player_id,
        }
    }

    pub fn opponent(&self) -> Option<Uuid> {
        match self.subject {
            Subject::Message { opponent_id, .. } | Subject::Match(MatchNotice { opponent_id, .. }) => opponent_id,
            Subject::Report { .. } | Subject::Deletion { .. } | Subject::Tournament { .. } => None,
        }
    }

    pub fn match_id(&self) -> Option<Uuid> {
        match self.subject {
            Subject::Message { match_id, .. } | Subject::Match(MatchNotice { match_id, .. }) => Some(match_id),
            Subject::Report { .. } | Subject::Deletion { .. } | Subject::Tournament { .. } => None,
        }
    }

    pub fn of_deletion(player: &Player, at: Time) -> Notice {
        Notice::new(at, Subject::Deletion { player_id: player.id, deleted_external_id: player.external_id.clone() })
    }

    pub fn of_report(report_id: Uuid, at: Time) -> Notice {
        Notice::new(at, Subject::Report { report_id })
    }

    pub fn of_message(match_: &Match, message: &Message) -> Option<Notice> {
        let subject = Subject::Message {
            player_id: match_.person_id(!message.side)?,
            match_id: match_.id,
            opponent_id: match_.player_id(message.side),
            variant: Word(match_.state.variant()),
            message_id: message.id,
            tournament_id: match_.fixture.map(|fixture| fixture.tournament_id),
        };
        Some(Notice::new(message.at, subject))
    }

    /// For the organiser and each player, about the status that a tournament has come to.
    pub fn of_tournament(tournament: &Tournament, at: Time) -> Vec<Notice> {
        let kind = Word(match tournament.status {
            TournamentStatus::Open => return Vec::new(),
            TournamentStatus::Running => TournamentNews::Started,
            TournamentStatus::Finished => TournamentNews::Finished,
            TournamentStatus::Cancelled => TournamentNews::Cancelled,
        });
        let (tournament_id, variant) = (tournament.id, Word(tournament.settings.terms.variant));
        let notice = |player_id| Notice::new(at, Subject::Tournament { kind, player_id, tournament_id, variant });
        tournament.members().map(notice).collect()
    }

    pub(super) fn of_near_deadline(match_: &Match, now: Time) -> Option<Notice> {
        Notice::for_side(match_, MatchNews::Deadline, match_.state.waiting_for()?, &[], now)
    }

    /// For those who must hear that a match has come to its present status.
    pub(super) fn of_new_status(match_: &Match, events: &[Event], now: Time) -> Vec<Notice> {
        let everyone: &[Side] = if match_.is_pass_and_play() { &[Side::White] } else { &Side::BOTH };
        let (kind, sides) = match match_.state.status {
            Status::Open => (MatchNews::Challenge, &[!match_.state.creator][..]),
            Status::Playing => (MatchNews::Started, everyone),
            Status::Finished => (MatchNews::Finished, everyone),
            Status::Cancelled => (MatchNews::Cancelled, everyone),
        };
        sides.iter().filter_map(|&side| Notice::for_side(match_, kind, side, events, now)).collect()
    }

    pub(super) fn of_new_turn(match_: &Match, events: &[Event], now: Time) -> Option<Notice> {
        let side = match_.state.waiting_for().filter(|_| is_slow(match_) && !match_.is_pass_and_play())?;
        Notice::for_side(match_, MatchNews::Turn, side, events, now)
    }

    /// `None` unless a person is on `side`. `events` are the news.
    fn for_side(match_: &Match, kind: MatchNews, side: Side, events: &[Event], at: Time) -> Option<Notice> {
        let state = &match_.state;
        let player = match_.claimant(side).filter(|player| !player.bot && !player.is_deleted())?;
        let news = MatchNotice {
            kind: Word(kind),
            player_id: player.id,
            match_id: match_.id,
            opponent_id: match_.claimant(!side).map(|opponent| opponent.id),
            version: Some(state.version),
            variant: Some(Word(state.variant())),
            phase: state.game.map(|game| phase_name(game.phase).to_owned()),
            deadline: state.lapses_at(),
            last_play: last_play(match_, !side, events),
            result: state.result.map(|result| if result.winner == side { "won" } else { "lost" }.to_owned()),
            reason: reason(events).map(str::to_owned),
            tournament_id: match_.fixture.map(|fixture| fixture.tournament_id),
        };
        let is_expected = match_.is_casual() || (state.is_over() && has_ended_it(side, events));
        Some(Notice { at, subject: Subject::Match(news), is_expected })
    }
}

/// Whether the `events` that ended a match began with a command from `side`.
fn has_ended_it(side: Side, events: &[Event]) -> bool {
    events.first().filter(|event| !event.automatic).is_some_and(|event| match event.kind {
        EventKind::Cancelled { side: Some(actor), .. }
        | EventKind::Rolled { side: actor, .. }
        | EventKind::Moved { side: actor, .. }
        | EventKind::Dropped { side: actor, .. }
        | EventKind::ResignationAccepted { side: actor, .. } => actor == side,
        EventKind::MatchEnded(Some(result)) => result.reason == MatchEnd::Forfeit && result.winner != side,
        _ => false,
    })
}

/// The last play that `side` made among `events`, unless the game has changed since.
fn last_play(match_: &Match, side: Side, events: &[Event]) -> Option<String> {
    let mut of_this_game = events.iter().rev().take_while(|event| !matches!(event.kind, EventKind::GameStarted { .. }));
    of_this_game.find_map(|event| match event.kind {
        EventKind::Moved { side: mover, ref play, .. } if mover == side => {
            Some(notation::write(match_.state.variant(), side, play.steps()))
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
    match_.state.settings.terms.clock.is_none_or(|clock| clock.delay_seconds >= 60)
}

/// When the side awaited has a fifth of its time left.
pub(super) fn warning_time(match_: &Match) -> Option<Time> {
    let state = &match_.state;
    let allowed = state.settings.terms.clock?.delay() + state.clock?.reserve[state.waiting_for()?];
    let fifth = TimeDelta::milliseconds(allowed.num_milliseconds() / 5);
    state.deadline().filter(|_| is_slow(match_)).map(|deadline| deadline - fifth)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn each_kind_reads_as_it_was_stored_with_null_for_all_that_it_lacks() {
        let id = json!(Uuid::from_u128(7));
        let stored = |kind: &str, fields: &[&str]| {
            let mut notice = json!({ "kind": kind, "at": "2026-06-17T12:00:00Z", "variant": "backgammon" });
            for field in ["player_id", "match_id", "opponent_id", "message_id", "tournament_id", "report_id"] {
                notice[field] = if fields.contains(&field) { id.clone() } else { Value::Null };
            }
            notice
        };
        let of_matches = MatchNews::VALUES.iter().map(|news| stored(news.name(), &["player_id", "match_id"]));
        let of_tournaments =
            TournamentNews::VALUES.iter().map(|news| stored(news.name(), &["player_id", "tournament_id"]));
        let others = [
            stored("message.received", &["player_id", "match_id", "opponent_id", "message_id"]),
            stored("report.filed", &["report_id"]),
            stored("player.deleted", &["player_id"]),
        ];
        for stored in of_matches.chain(of_tournaments).chain(others) {
            let notice: Notice = serde_json::from_value(stored.clone()).unwrap();
            assert_eq!(notice.kind(), stored["kind"]);
            assert_eq!(json!(notice.recipient()), stored["player_id"]);
            assert_eq!(json!(notice.match_id()), stored["match_id"]);
            assert_eq!(serde_json::from_value::<Notice>(json!(notice)).unwrap(), notice);
        }
    }
}
