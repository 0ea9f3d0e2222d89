//! How a tournament goes on by itself: it starts, takes its matches' results, and ends.

use std::collections::HashSet;

use super::facts::{Facts, MatchFacts};
use super::model::{Decided, Outcome, Pairing, Presence, Tournament, TournamentStatus};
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
        self.go_on_to_play(facts.now);
        if !self.settings.over_the_board {
            self.give_matches(facts);
        }
    }

    /// Decides what needs no match, and draws further pairings, until one is left to play or there are no more.
    fn go_on_to_play(&mut self, now: Time) {
        loop {
            (0..self.pairings.len()).for_each(|index| self.settle_unplayed(index));
            if self.pairings.iter().any(|pairing| pairing.decided.is_none()) {
                return;
            }
            let drawn = self.settings.rules().draw(self);
            if drawn.is_empty() {
                return self.end(TournamentStatus::Finished, now);
            }
            self.pairings.extend(drawn);
        }
    }

    fn note_matches_made(&mut self, facts: &Facts) {
        for pairing in &mut self.pairings {
            pairing.is_match_made = pairing.match_id.is_some_and(|id| facts.matches.contains_key(&id));
        }
    }

    fn start_if_due(&mut self, facts: &Facts) {
        let may_take_part = |player| facts.people.get(&player).is_some_and(|person| person.suspended_until.is_none());
        self.entrants.retain(|entrant| entrant.presence == Presence::Barred || may_take_part(entrant.player));
        let (players, is_time) = (self.players().count(), self.settings.starts_at.is_some_and(|at| at <= facts.now));
        if !may_take_part(self.organiser) || (is_time && players < 2) {
            self.end(TournamentStatus::Cancelled, facts.now);
        } else if is_time || (players >= self.settings.capacity() && !self.settings.starts_only_on_time()) {
            self.start(facts);
        }
    }

    /// The first pairings are drawn when the tournament next follows the facts.
    pub(super) fn start(&mut self, facts: &Facts) {
        self.entrants.retain(|entrant| entrant.presence == Presence::Present);
        self.settings.rules().seed(&mut self.entrants, facts);
        (self.status, self.started_at) = (TournamentStatus::Running, Some(facts.now));
    }

    pub(super) fn end(&mut self, status: TournamentStatus, now: Time) {
        (self.status, self.ended_at) = (status, Some(now));
    }

    fn take_result(&mut self, index: usize, facts: &Facts) {
        let is_built_upon = self.settings.rules().is_built_upon(&self.pairings, index);
        let outcome = self.pairings[index].decided.map(|decided| decided.outcome);
        // A removal's walkover stands whatever becomes of the match.
        let is_overruled = outcome == Some(Outcome::Walkover) && self.has_removed_player(&self.pairings[index]);
        let pairing = &mut self.pairings[index];
        match (pairing.match_id.and_then(|id| facts.matches.get(&id)), outcome) {
            (Some(&MatchFacts::Won { winner, score }), None) => {
                // One who was ahead, and then forfeited or ran out of time, must not gain points on the winner.
                let score = Some(score).filter(|score| score[winner] >= score[!winner]);
                pairing.decided = Some(Decided { outcome: Outcome::Played, winner: Some(winner), score });
            }
            (Some(&MatchFacts::Walkover { winner }), None) => {
                pairing.decided = Some(Decided { outcome: Outcome::Walkover, winner: Some(winner), score: None });
            }
            (Some(MatchFacts::Annulled), None | Some(Outcome::Played | Outcome::Walkover))
                if !is_built_upon && !is_overruled =>
            {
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
        let feeders = self.settings.rules().feeders_of(&self.pairings, index);
        if let Some(feeders) = feeders {
            self.pairings[index].players = BySide::from_fn(|side| self.pairings[feeders[side]].winner_id());
            if Side::BOTH.into_iter().any(|side| self.pairings[feeders[side]].decided.is_none()) {
                return;
            }
        }
        let pairing = self.pairings[index];
        let presence = BySide::from_fn(|side| pairing.players[side].and_then(|player| self.presence_of(player)));
        let is_there = |side: &Side| presence[*side] == Some(Presence::Present);
        // One who withdraws from a running match forfeits it, and that is its result.
        if Side::BOTH.iter().all(is_there) || (pairing.is_match_made && !self.has_removed_player(&pairing)) {
            return;
        }
        let decided = if feeders.is_none() && pairing.players.black.is_none() {
            Decided { outcome: Outcome::Bye, winner: Some(Side::White), score: None }
        } else {
            Decided { outcome: Outcome::Walkover, winner: Side::BOTH.into_iter().find(is_there), score: None }
        };
        self.pairings[index].decided = Some(decided);
    }

    /// Whether its match outlives the pairing. Otherwise an organiser could save a friend's rating.
    pub(super) fn must_be_played_out(&self, pairing: &Pairing) -> bool {
        self.settings.rated && !pairing.is_annulled
    }

    fn has_removed_player(&self, pairing: &Pairing) -> bool {
        pairing.player_ids().any(|player| self.presence_of(player) == Some(Presence::Removed))
    }

    /// Chooses the id of each match that can start now.
    fn give_matches(&mut self, facts: &Facts) {
        let is_playing =
            |pairing: &Pairing| pairing.match_id.and_then(|id| facts.matches.get(&id)) == Some(&MatchFacts::Playing);
        let plays_on = |pairing: &Pairing| self.must_be_played_out(pairing) && is_playing(pairing);
        let under_way = self.pairings.iter().filter(|pairing| pairing.awaited_match().is_some() || plays_on(pairing));
        let mut busy: HashSet<_> = under_way.flat_map(Pairing::player_ids).collect();
        for (number, pairing) in (1..).zip(&mut self.pairings) {
            let BySide { white: Some(white), black: Some(black) } = pairing.players else { continue };
            let must_wait = self.settings.is_live() && (busy.contains(&white) || busy.contains(&black));
            if pairing.decided.is_none() && pairing.match_id.is_none() && !must_wait {
                pairing.attempts += 1;
                pairing.match_id = Some(facts.ids.tournament_match(self.id, number, pairing.attempts));
                busy.extend([white, black]);
            }
        }
    }
}
