//! What must be done to a tournament's matches for them to agree with it.

use std::collections::HashSet;

use uuid::Uuid;

use super::facts::{Facts, MatchFacts};
use super::model::{Pairing, Presence, Tournament, TournamentStatus};
use crate::domain::Occupant;
use crate::rules::{BySide, Side};

#[derive(Clone, Debug)]
pub(crate) enum Order {
    Create { match_id: Uuid, round: u32, players: BySide<Occupant> },
    Forfeit { match_id: Uuid, side: Side },
    CallOff { match_id: Uuid },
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

    fn order_for(&self, pairing: &Pairing, facts: &Facts) -> Option<Order> {
        let match_id = pairing.awaited_match()?;
        let players = BySide::new(pairing.players.white?, pairing.players.black?);
        match facts.matches.get(&match_id) {
            None => {
                let [white, black] = [players.white, players.black].map(|player| facts.people.get(&player).cloned());
                Some(Order::Create { match_id, round: pairing.round, players: BySide::new(white?, black?) })
            }
            Some(MatchFacts::Playing) => {
                let has_left = |&side: &Side| self.presence_of(players[side]) == Some(Presence::Withdrawn);
                Side::BOTH.into_iter().find(has_left).map(|side| Order::Forfeit { match_id, side })
            }
            Some(_) => None,
        }
    }
}
