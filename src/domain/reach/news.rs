//! What a notice has to say by the time that it is sent, which may be nothing.

use uuid::Uuid;

use super::links::Links;
use super::phrases::{Language, Phrase};
use crate::domain::lobby::Pace;
use crate::domain::notice::{MatchNews, TournamentNews};
use crate::domain::words::Named;
use crate::domain::{Match, MatchNotice, Notice, Subject};
use crate::matchplay::{MatchEnd, Phase, Status, Time};
use crate::rules::{Side, Variant};

#[derive(Clone, Debug)]
pub(crate) struct News {
    pub(super) headline: Phrase,
    pub(super) about: About,
    pub(super) variant: Variant,
    /// The opponent's, which the rules for names make fit for a header.
    pub(super) name: Option<String>,
    /// The opponent's display name or the tournament's name, which is free text.
    pub(super) title: Option<String>,
    pub(super) last_play: Option<String>,
    /// Whether the game is waiting for the player.
    pub(super) is_their_turn: bool,
    /// By when the player must act.
    pub(super) deadline: Option<Time>,
    pub(super) is_live: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum About {
    Match(Uuid),
    Tournament(Uuid),
}

impl News {
    /// `None` if the match has moved past the notice.
    pub fn of_match(notice: &Notice, match_: &Match) -> Option<News> {
        let player = notice.recipient()?;
        let side = Side::BOTH.into_iter().find(|&side| match_.claimant(side).is_some_and(|own| own.id == player))?;
        let (headline, last_play) = match &notice.subject {
            Subject::Match(told) => {
                let is_latest = told.version == Some(match_.state.version);
                (headline(told, match_, side)?, told.last_play.clone().filter(|_| is_latest))
            }
            _ if match_.chat.unread[side] > 0 => (Phrase::Message, None),
            _ => return None,
        };
        Some(News { last_play, ..News::for_side(headline, match_, side) })
    }

    /// For a letter that lists the turns which wait. `None` unless this match has one.
    pub fn of_waiting_turn(match_: &Match, player: Uuid) -> Option<News> {
        let side = match_.state.waiting_for().filter(|_| match_.waits_for(player) && !match_.is_casual())?;
        Some(News::for_side(what_waits(match_), match_, side)).filter(News::suits_mail)
    }

    fn for_side(headline: Phrase, match_: &Match, side: Side) -> News {
        let (state, opponent) = (&match_.state, match_.claimant(!side));
        let is_their_turn = state.waiting_for() == Some(side);
        News {
            headline,
            about: About::Match(match_.id),
            variant: state.variant(),
            name: opponent.and_then(|opponent| opponent.name.clone()),
            title: opponent.and_then(|opponent| opponent.display_name.clone()),
            last_play: None,
            is_their_turn,
            deadline: state.lapses_at().filter(|_| is_their_turn || state.status == Status::Open),
            is_live: Pace::of(&state.settings) == Pace::Live,
        }
    }

    pub fn of_tournament(kind: TournamentNews, id: Uuid, variant: Variant, name: Option<String>) -> News {
        News {
            headline: match kind {
                TournamentNews::Started => Phrase::TournamentStarted,
                TournamentNews::Finished => Phrase::TournamentFinished,
                TournamentNews::Cancelled => Phrase::TournamentCancelled,
            },
            about: About::Tournament(id),
            variant,
            name: None,
            title: name,
            last_play: None,
            is_their_turn: false,
            deadline: None,
            is_live: false,
        }
    }

    /// A letter about a live match would come too late.
    pub fn suits_mail(&self) -> bool {
        !self.is_live
    }

    /// Such as "Маша (Мария К.) · Backgammon".
    pub(super) fn description(&self, language: Language) -> String {
        let game = language.say(Phrase::Game(self.variant));
        match (&self.name, &self.title) {
            (Some(name), Some(title)) => format!("{name} ({title}) · {game}"),
            (Some(name), None) | (None, Some(name)) => format!("{name} · {game}"),
            (None, None) => game.to_owned(),
        }
    }

    pub(super) fn link(&self, links: &Links) -> String {
        match self.about {
            About::Match(id) => links.to_match(id),
            About::Tournament(id) => links.to_tournament(id),
        }
    }
}

fn headline(told: &MatchNotice, match_: &Match, side: Side) -> Option<Phrase> {
    let state = &match_.state;
    let is_their_turn = state.waiting_for() == Some(side);
    match told.kind.0 {
        MatchNews::Challenge => (state.status == Status::Open).then_some(Phrase::Challenge),
        MatchNews::Started => (state.status == Status::Playing).then_some(Phrase::Started),
        MatchNews::Turn => is_their_turn.then(|| what_waits(match_)),
        MatchNews::Deadline => (is_their_turn && told.deadline == state.lapses_at()).then_some(Phrase::TimeIsShort),
        MatchNews::Cancelled => Some(Phrase::Cancelled),
        MatchNews::Finished if state.result?.winner == side => Some(Phrase::Won),
        MatchNews::Finished if told.reason.as_deref() == Some(MatchEnd::Timeout.name()) => Some(Phrase::LostOnTime),
        MatchNews::Finished => Some(Phrase::Lost),
    }
}

fn what_waits(match_: &Match) -> Phrase {
    match match_.state.game.map(|game| game.phase) {
        Some(Phase::Double) => Phrase::Doubled,
        Some(Phase::Resignation(_)) => Phrase::Resignation,
        _ => Phrase::Turn,
    }
}
