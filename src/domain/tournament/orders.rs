//! Which pairings get matches, and what must be done to a tournament's matches for them to agree with it.

use std::collections::HashSet;

use chrono::TimeDelta;
use uuid::Uuid;

use super::facts::{Facts, MatchFacts};
use super::model::{Pairing, Presence, Tournament, TournamentStatus};
use crate::domain::Occupant;
use crate::rules::{BySide, Side};

/// How long a live match waits for a player who is in another, so that nobody can hold a tournament up.
const LONGEST_WAIT: TimeDelta = TimeDelta::minutes(30);
/// Nothing tells a tournament when such a match ends.
const LOOK_AGAIN_AFTER: TimeDelta = TimeDelta::seconds(3);

#[derive(Clone, Debug)]
pub(crate) enum Order {
    /// With `may_wait`, it is not made if either player has started a live match meanwhile.
    Create {
        match_id: Uuid,
        round: u32,
        players: BySide<Occupant>,
        may_wait: bool,
    },
    Forfeit {
        match_id: Uuid,
        side: Side,
    },
    CallOff {
        match_id: Uuid,
    },
}

impl Tournament {
    /// The tournament must have followed `facts`. Matches are ended first, so that nobody has two live ones at once.
    pub fn orders(&self, facts: &Facts) -> Vec<Order> {
        let is_running = self.status == TournamentStatus::Running;
        let plays_on =
            |pairing: &&Pairing| (is_running && pairing.decided.is_none()) || self.must_be_played_out(pairing);
        let wanted: HashSet<Uuid> = self.pairings.iter().filter(plays_on).filter_map(|it| it.match_id).collect();
        let unwanted =
            facts.matches.iter().filter(|&(id, &match_)| match_ == MatchFacts::Playing && !wanted.contains(id));
        let mut orders: Vec<Order> = unwanted.map(|(&match_id, _)| Order::CallOff { match_id }).collect();
        if is_running {
            orders.extend(self.pairings.iter().filter_map(|pairing| self.order_for(pairing, facts)));
        }
        orders
    }

    /// How soon it must follow the facts again with nothing to prompt it, once there are no orders.
    pub fn next_look(&self, facts: &Facts) -> Option<TimeDelta> {
        match self.status {
            TournamentStatus::Open => Some(self.settings.starts_at? - facts.now),
            TournamentStatus::Running => self.pairings.iter().any(|it| waits(it, facts)).then_some(LOOK_AGAIN_AFTER),
            TournamentStatus::Finished | TournamentStatus::Cancelled => None,
        }
    }

    /// Chooses the id of each match that can start now.
    pub(super) fn give_matches(&mut self, facts: &Facts) {
        let is_playing =
            |pairing: &Pairing| pairing.match_id.and_then(|id| facts.matches.get(&id)) == Some(&MatchFacts::Playing);
        let plays_on = |pairing: &Pairing| self.must_be_played_out(pairing) && is_playing(pairing);
        let under_way = self.pairings.iter().filter(|pairing| pairing.awaited_match().is_some() || plays_on(pairing));
        let mut playing: HashSet<_> = under_way.flat_map(Pairing::player_ids).collect();
        for (number, pairing) in (1..).zip(&mut self.pairings) {
            let BySide { white: Some(white), black: Some(black) } = pairing.players else { continue };
            if pairing.decided.is_some() || pairing.match_id.is_some() {
                continue;
            }
            if self.settings.is_live() {
                let is_ready = !playing.contains(&white) && !playing.contains(&black);
                pairing.ready_since = is_ready.then(|| pairing.ready_since.unwrap_or(facts.now));
                if !is_ready || waits(pairing, facts) {
                    continue;
                }
            }
            // A pairing that was drawn again has forgotten the matches that its number had.
            while pairing.match_id.is_none_or(|id| facts.matches.contains_key(&id)) {
                pairing.attempts += 1;
                pairing.match_id = Some(facts.ids.tournament_match(self.id, number, pairing.attempts));
            }
            pairing.is_annulled = false;
            playing.extend([white, black]);
        }
    }

    /// Whether its match outlives the pairing. Otherwise an organiser could save a friend's rating.
    fn must_be_played_out(&self, pairing: &Pairing) -> bool {
        self.settings.rated && !pairing.is_annulled
    }

    fn order_for(&self, pairing: &Pairing, facts: &Facts) -> Option<Order> {
        let match_id = pairing.awaited_match()?;
        let players = BySide::new(pairing.players.white?, pairing.players.black?);
        match facts.matches.get(&match_id) {
            None if waits(pairing, facts) => None,
            None => {
                let [white, black] = [players.white, players.black].map(|player| facts.people.get(&player).cloned());
                let (players, may_wait) = (BySide::new(white?, black?), may_wait(pairing, facts));
                Some(Order::Create { match_id, round: pairing.round, players, may_wait })
            }
            Some(MatchFacts::Playing) => {
                let has_left = |&side: &Side| self.presence_of(players[side]) == Some(Presence::Withdrawn);
                Side::BOTH.into_iter().find(has_left).map(|side| Order::Forfeit { match_id, side })
            }
            Some(_) => None,
        }
    }
}

fn may_wait(pairing: &Pairing, facts: &Facts) -> bool {
    let is_unplayed = pairing.decided.is_none() && !pairing.is_match_made;
    is_unplayed && pairing.ready_since.is_some_and(|since| facts.now < since + LONGEST_WAIT)
}

fn waits(pairing: &Pairing, facts: &Facts) -> bool {
    may_wait(pairing, facts) && pairing.player_ids().any(|player| facts.busy.contains(&player))
}
