//! How a tournament goes on by itself: it starts, takes its matches' results, and ends.

use super::facts::{Facts, MatchFacts};
use super::model::{Decided, Entrant, Outcome, Pairing, Presence, Tournament, TournamentStatus};
use crate::matchplay::Time;
use crate::rules::{BySide, Side};

impl Tournament {
    pub fn follow(&mut self, facts: &Facts) {
        self.note_matches_made(facts);
        if self.status == TournamentStatus::Open {
            self.start_if_due(facts);
        }
        if self.status == TournamentStatus::Finished && !self.ranks_leavers {
            // A correction may have left something to play.
            self.go_on_to_play(facts);
        }
        if self.status != TournamentStatus::Running {
            return;
        }
        for entrant in self.entrants.iter_mut().filter(|entrant| !entrant.has_left() && entrant.name.is_none()) {
            if !facts.people.contains_key(&entrant.player) {
                entrant.presence = Presence::Withdrawn;
            }
        }
        self.go_on_to_play(facts);
        if self.status == TournamentStatus::Running && !facts.people.contains_key(&self.organiser) {
            self.pass_on(facts);
        }
        if self.status == TournamentStatus::Running && !self.settings.over_the_board {
            self.give_matches(facts);
        }
    }

    /// Decides what needs no match, and draws further pairings, until one is left to play or there are no more.
    fn go_on_to_play(&mut self, facts: &Facts) {
        // A result that is taken back may take later pairings with it.
        let mut index = 0;
        while index < self.pairings.len() {
            self.take_result(index, facts);
            index += 1;
        }
        loop {
            (0..self.pairings.len()).for_each(|index| self.settle_unplayed(index));
            if self.pairings.iter().any(|pairing| pairing.decided.is_none()) {
                (self.status, self.ended_at) = (TournamentStatus::Running, None);
                return;
            }
            let drawn = self.settings.rules().draw(self);
            if drawn.is_empty() {
                return self.end(TournamentStatus::Finished, self.ended_at.unwrap_or(facts.now));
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
        let may_stay =
            |entrant: &Entrant| entrant.has_left() || entrant.name.is_some() || facts.may_take_part(entrant.player);
        self.entrants.retain(may_stay);
        let (players, is_time) = (self.players().count(), self.settings.starts_at.is_some_and(|at| at <= facts.now));
        if !facts.may_take_part(self.organiser) || (is_time && players < 2) {
            self.end(TournamentStatus::Cancelled, facts.now);
        } else if is_time || (players >= self.settings.capacity() && !self.settings.starts_only_on_time()) {
            self.start(facts);
        }
    }

    /// The first pairings are drawn when the tournament next follows the facts.
    pub(super) fn start(&mut self, facts: &Facts) {
        let rules = self.settings.rules();
        self.entrants.retain(|entrant| !entrant.has_left() || self.settings.late_entry);
        rules.seed(&mut self.entrants, facts);
        let usual_rounds = rules.rounds_for(self.players().count()).map(|rounds| rounds.usual);
        self.settings.rounds = self.settings.rounds.or(usual_rounds);
        (self.status, self.started_at) = (TournamentStatus::Running, Some(facts.now));
    }

    pub(super) fn end(&mut self, status: TournamentStatus, now: Time) {
        (self.status, self.ended_at) = (status, Some(now));
    }

    /// Finds a new organiser for one who has been deleted. With none, nobody could report another result.
    fn pass_on(&mut self, facts: &Facts) {
        let is_fit =
            |entrant: &&Entrant| entrant.presence != Presence::Removed && facts.people.contains_key(&entrant.player);
        match self.players().filter(is_fit).min_by_key(|it| (!facts.may_take_part(it.player), it.has_left())) {
            Some(heir) => self.organiser = heir.player,
            None if self.settings.over_the_board => self.end(TournamentStatus::Cancelled, facts.now),
            None => {}
        }
    }

    fn take_result(&mut self, index: usize, facts: &Facts) {
        let pairing = self.pairings[index];
        // A removal's walkover stands whatever becomes of the match.
        let is_overruled = || pairing.outcome() == Some(Outcome::Walkover) && self.has_removed_player(&pairing);
        match (pairing.match_id.and_then(|id| facts.matches.get(&id)), pairing.outcome()) {
            (Some(&MatchFacts::Won { winner, score }), None) => self.note_win(index, Outcome::Played, winner, score),
            (Some(&MatchFacts::Walkover { winner }), None) => {
                self.note_win(index, Outcome::Walkover, winner, BySide::default())
            }
            (Some(MatchFacts::Annulled), None | Some(Outcome::Played | Outcome::Walkover)) if !is_overruled() => {
                self.annul(index);
            }
            _ => {}
        }
    }

    fn note_win(&mut self, index: usize, outcome: Outcome, winner: Side, mut score: BySide<u32>) {
        let is_there = BySide::from_fn(|side| self.is_present(self.pairings[index].players[side]));
        // A forfeit or a loss on time must cost as much as playing on and losing would have.
        score[winner] = score[winner].max(self.settings.terms.length.number());
        let pairing = &mut self.pairings[index];
        pairing.is_abandoned = !is_there[!winner];
        pairing.decided = Some(match (is_there.white, is_there.black) {
            (false, false) => Decided { outcome: Outcome::Walkover, winner: None, score: None },
            _ => Decided { outcome, winner: Some(winner), score: Some(score) },
        });
    }

    /// Has a pairing whose match was cancelled or voided played again, or counted for nobody if it is too late for that.
    fn annul(&mut self, index: usize) {
        let rules = self.settings.rules();
        if self.pairings[index].decided.is_none()
            || (self.status == TournamentStatus::Running && rules.resting_on(&self.pairings, index).is_none())
        {
            rules.undo_after(&mut self.pairings, index);
            let Pairing { round, players, attempts, .. } = self.pairings[index];
            self.pairings[index] = Pairing { round, players, attempts, ..Pairing::default() };
        } else if !self.feeds_another(index) {
            self.pairings[index].decided = Some(Decided { outcome: Outcome::Voided, winner: None, score: None });
        }
    }

    /// Whether its winner's place in a later pairing is theirs by it.
    fn feeds_another(&self, index: usize) -> bool {
        let mut feeders =
            (0..self.pairings.len()).filter_map(|later| self.settings.rules().feeders_of(&self.pairings, later));
        feeders.any(|feeders| feeders.white == index || feeders.black == index)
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
        let is_there = |side: &Side| self.is_present(pairing.players[*side]);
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

    fn has_removed_player(&self, pairing: &Pairing) -> bool {
        pairing.player_ids().any(|player| self.presence_of(player) == Some(Presence::Removed))
    }
}
