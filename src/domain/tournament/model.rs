//! A tournament as it stands.

use uuid::Uuid;

use super::settings::TournamentSettings;
use crate::domain::words::named;
use crate::matchplay::Time;
use crate::rules::{BySide, Side};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tournament {
    pub id: Uuid,
    pub organiser: Uuid,
    /// Unless the tournament has started, it goes with the organiser's account, as does the description.
    pub name: Option<String>,
    pub description: Option<String>,
    pub settings: TournamentSettings,
    /// Of a private tournament.
    pub invite_code: Option<String>,
    pub created_at: Time,
    pub status: TournamentStatus,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
    /// In the order of joining and, from the start, of seeding.
    pub entrants: Vec<Entrant>,
    /// As they were drawn. A pairing's number is its place here, from 1.
    pub pairings: Vec<Pairing>,
    /// Whether it ended under release 0.2.0, which ranked those who had left among the rest, and could crown one.
    pub ranks_leavers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TournamentStatus {
    Open,
    Running,
    Finished,
    Cancelled,
}
named!(TournamentStatus { Open = "open", Running = "running", Finished = "finished", Cancelled = "cancelled" });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entrant {
    pub player: Uuid,
    /// Only of somebody who has no account, whose id then holds in this tournament only.
    pub name: Option<String>,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    Present,
    /// After the start, by choice or by deleting the account.
    Withdrawn,
    /// After the start.
    Removed,
    /// Removed before the start: no player, and remembered only so as not to be let in again.
    Barred,
}
named!(Presence { Present = "present", Withdrawn = "withdrawn", Removed = "removed", Barred = "barred" });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pairing {
    pub round: u32,
    pub players: BySide<Option<Uuid>>,
    /// How many matches it has been given. A voided one is followed by another.
    pub attempts: u32,
    pub match_id: Option<Uuid>,
    /// Whether that match is known to exist.
    pub is_match_made: bool,
    pub decided: Option<Decided>,
    /// Whether the operator has overruled it, which stops its match even if that is rated.
    pub is_annulled: bool,
    /// Whether its match was forfeited by leaving the tournament.
    pub is_abandoned: bool,
    /// Since when its live match could start, but for its players' matches outside the tournament.
    pub ready_since: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decided {
    pub outcome: Outcome,
    /// `None` if neither player was there, or it was voided.
    pub winner: Option<Side>,
    pub score: Option<BySide<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Played,
    Reported,
    Bye,
    Walkover,
    /// Its match was voided too late to be played again. It counts for nobody.
    Voided,
}
named!(Outcome { Played = "played", Reported = "reported", Bye = "bye", Walkover = "walkover", Voided = "voided" });

/// A match's place in a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    pub tournament_id: Uuid,
    pub round: u32,
}

impl Pairing {
    pub(super) fn new(round: u32, white: Option<Uuid>, black: Option<Uuid>) -> Pairing {
        Pairing { round, players: BySide::new(white, black), ..Pairing::default() }
    }

    /// Those of its players who are known.
    pub(super) fn player_ids(&self) -> impl Iterator<Item = Uuid> + use<> {
        [self.players.white, self.players.black].into_iter().flatten()
    }

    pub fn winner_id(&self) -> Option<Uuid> {
        self.players[self.decided?.winner?]
    }

    /// The match that is to decide it.
    pub(super) fn awaited_match(&self) -> Option<Uuid> {
        self.match_id.filter(|_| self.decided.is_none())
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.decided.map(|decided| decided.outcome)
    }

    pub(super) fn side_of(&self, player: Uuid) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.players[side] == Some(player))
    }

    /// Whether it has a match or a reported result, which unlike a bye or a walkover cannot be taken back unasked.
    pub(super) fn has_begun(&self) -> bool {
        self.match_id.is_some() || self.outcome() == Some(Outcome::Reported)
    }
}

impl Entrant {
    pub(super) fn new(player: Uuid) -> Entrant {
        Entrant { player, name: None, presence: Presence::Present }
    }

    pub fn has_left(&self) -> bool {
        self.presence != Presence::Present
    }
}

impl Tournament {
    pub fn new(
        id: Uuid,
        organiser: Uuid,
        name: String,
        settings: TournamentSettings,
        invite_code: String,
        now: Time,
    ) -> Tournament {
        Tournament {
            id,
            organiser,
            name: Some(name),
            description: None,
            settings,
            invite_code: (!settings.public).then_some(invite_code),
            created_at: now,
            status: TournamentStatus::Open,
            started_at: None,
            ended_at: None,
            entrants: Vec::new(),
            pairings: Vec::new(),
            ranks_leavers: false,
        }
    }

    pub fn players(&self) -> impl Iterator<Item = &Entrant> {
        self.entrants.iter().filter(|entrant| entrant.presence != Presence::Barred)
    }

    /// Those who rank below the rest for having left.
    pub(super) fn leavers(&self) -> impl Iterator<Item = &Entrant> {
        self.players().filter(|entrant| entrant.has_left() && !self.ranks_leavers)
    }

    /// The organiser and the players who have accounts, each once.
    pub fn members(&self) -> impl Iterator<Item = Uuid> {
        let players = self.players().filter(|entrant| entrant.name.is_none()).map(|entrant| entrant.player);
        players.filter(|&player| player != self.organiser).chain([self.organiser])
    }

    pub fn is_over(&self) -> bool {
        matches!(self.status, TournamentStatus::Finished | TournamentStatus::Cancelled)
    }

    /// For each entrant, whether the tournament counts against their limit.
    pub fn keeps_busy(&self) -> Vec<bool> {
        let eliminated = self.settings.rules().eliminated(&self.pairings);
        let is_in = |entrant: &Entrant| entrant.presence == Presence::Present && !eliminated.contains(&entrant.player);
        self.entrants.iter().map(|entrant| !self.is_over() && is_in(entrant)).collect()
    }

    pub(super) fn presence_of(&self, player: Uuid) -> Option<Presence> {
        self.entrant(player).map(|entrant| entrant.presence)
    }

    pub fn entrant(&self, player: Uuid) -> Option<&Entrant> {
        self.entrants.iter().find(|entrant| entrant.player == player)
    }

    pub(super) fn is_present(&self, player: Option<Uuid>) -> bool {
        player.is_some_and(|player| self.presence_of(player) == Some(Presence::Present))
    }

    /// Whether it may have room for somebody new.
    pub fn takes_entries(&self) -> bool {
        self.status == TournamentStatus::Open || (self.status == TournamentStatus::Running && self.settings.late_entry)
    }
}
