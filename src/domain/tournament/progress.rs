//! How a tournament goes on by itself: it starts, takes its matches' results, and ends.

use std::collections::HashSet;

use uuid::Uuid;

use super::draw;
use super::facts::{Facts, MatchFacts};
use super::model::{Decided, Outcome, Pairing, Presence, Tournament, TournamentStatus};
use super::terms::Format;
use crate::domain::rating;
use crate::matchplay::Time;
use crate::rules::{BySide, Side};

impl Tournament {
    pub fn follow(&mut self, facts: &Facts) {
        self.note_matches_made(facts);
        if self.status == TournamentStatus::Open {
            self.start_if_due(facts);
        }
        if self.status != TournamentStatus::Running {
            return;
        }
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.presence == Presence::Present) {
            if !facts.people.contains_key(&entrant.player) {
                entrant.presence = Presence::Withdrawn;
            }
        }
        (0..self.pairings.len()).for_each(|index| self.take_result(index, facts));
        (0..self.pairings.len()).for_each(|index| self.settle_unplayed(index));
        if !self.terms.over_the_board {
            self.give_matches(facts);
        }
        if self.pairings.iter().all(|pairing| pairing.decided.is_some()) {
            self.end(TournamentStatus::Finished, facts.now);
        }
    }

    fn note_matches_made(&mut self, facts: &Facts) {
        for pairing in &mut self.pairings {
            pairing.is_match_made = pairing.match_id.is_some_and(|id| facts.matches.contains_key(&id));
        }
    }

    fn start_if_due(&mut self, facts: &Facts) {
        self.entrants
            .retain(|entrant| entrant.presence == Presence::Barred || facts.people.contains_key(&entrant.player));
        let (players, is_time) = (self.players().count(), self.terms.starts_at.is_some_and(|at| at <= facts.now));
        if !facts.people.contains_key(&self.organiser) || (is_time && players < 2) {
            self.end(TournamentStatus::Cancelled, facts.now);
        } else if is_time || (players >= self.terms.capacity() && !self.terms.starts_only_on_time()) {
            self.start(facts);
        }
    }

    pub(super) fn start(&mut self, facts: &Facts) {
        self.entrants.retain(|entrant| entrant.presence == Presence::Present);
        if self.terms.format == Format::Knockout {
            let rating = |player| facts.ratings.get(&player).copied().unwrap_or(rating::START);
            self.entrants.sort_by(|one, other| rating(other.player).total_cmp(&rating(one.player)));
        }
        let players: Vec<Uuid> = self.entrants.iter().map(|entrant| entrant.player).collect();
        self.pairings = match self.terms.format {
            Format::RoundRobin => draw::round_robin(&players),
            Format::Knockout => draw::knockout(&players),
        };
        (self.status, self.started_at) = (TournamentStatus::Running, Some(facts.now));
    }

    pub(super) fn end(&mut self, status: TournamentStatus, now: Time) {
        (self.status, self.ended_at) = (status, Some(now));
    }

    fn take_result(&mut self, index: usize, facts: &Facts) {
        let (is_built_upon, pairing) = (self.is_built_upon(index), &mut self.pairings[index]);
        let outcome = pairing.decided.map(|decided| decided.outcome);
        match (pairing.match_id.and_then(|id| facts.matches.get(&id)), outcome) {
            (Some(&MatchFacts::Won { winner, score }), None) => {
                // One who was ahead, and then forfeited or ran out of time, must not gain points on the winner.
                let score = Some(score).filter(|score| score[winner] >= score[!winner]);
                pairing.decided = Some(Decided { outcome: Outcome::Played, winner: Some(winner), score });
            }
            (Some(MatchFacts::Annulled), None | Some(Outcome::Played)) if !is_built_upon => {
                (pairing.match_id, pairing.is_match_made, pairing.decided) = (None, false, None);
            }
            _ => {}
        }
    }

    /// Brings the winners into a pairing, and decides it if a player is missing.
    fn settle_unplayed(&mut self, index: usize) {
        if self.pairings[index].decided.is_some() {
            return;
        }
        if let Some(feeders) = self.feeders_of(index) {
            self.pairings[index].players = BySide::from_fn(|side| self.pairings[feeders[side]].winner_id());
            if Side::BOTH.into_iter().any(|side| self.pairings[feeders[side]].decided.is_none()) {
                return;
            }
        }
        let pairing = self.pairings[index];
        let presence = BySide::from_fn(|side| pairing.players[side].and_then(|player| self.presence_of(player)));
        let is_there = |side: &Side| presence[*side] == Some(Presence::Present);
        // One who withdraws from a running match forfeits it, and that is its result.
        let is_overruled = [presence.white, presence.black].contains(&Some(Presence::Removed));
        if Side::BOTH.iter().all(is_there) || (pairing.is_match_made && !is_overruled) {
            return;
        }
        let decided = match pairing.round == 1 && pairing.players.black.is_none() {
            true => Decided { outcome: Outcome::Bye, winner: Some(Side::White), score: None },
            false => Decided { outcome: Outcome::Walkover, winner: Side::BOTH.into_iter().find(is_there), score: None },
        };
        self.pairings[index].decided = Some(decided);
    }

    /// Chooses the id of each match that can start now.
    fn give_matches(&mut self, facts: &Facts) {
        let players_of = |pairing: &Pairing| [pairing.players.white, pairing.players.black];
        let under_way = self.pairings.iter().filter(|pairing| pairing.awaited_match().is_some());
        let mut busy: HashSet<_> = under_way.flat_map(players_of).flatten().collect();
        for (number, pairing) in (1..).zip(&mut self.pairings) {
            let [Some(white), Some(black)] = players_of(pairing) else { continue };
            let must_wait = self.terms.is_live() && (busy.contains(&white) || busy.contains(&black));
            if pairing.decided.is_none() && pairing.match_id.is_none() && !must_wait {
                pairing.attempts += 1;
                pairing.match_id = Some(facts.ids.tournament_match(self.id, number, pairing.attempts));
                busy.extend([white, black]);
            }
        }
    }
}
