//! A league: everybody meets everybody once.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::rules::{FormatRules, Merit};
use crate::domain::tournament::facts::Facts;
use crate::domain::tournament::model::{Entrant, Pairing, Presence, Tournament};
use crate::domain::tournament::placing::Placing;
use crate::rules::BySide;

const BELOW_ALL: Merit = [-1, 0, 0];

pub(super) struct RoundRobin;

impl FormatRules for RoundRobin {
    fn title(&self) -> &'static str {
        "a round robin"
    }

    fn most_players(&self) -> u32 {
        32
    }

    fn seed(&self, _: &mut [Entrant], _: &Facts) {}

    fn draw(&self, tournament: &Tournament) -> Vec<Pairing> {
        if tournament.pairings.is_empty() { all_rounds(&tournament.entrants) } else { Vec::new() }
    }

    fn feeders_of(&self, _: &[Pairing], _: usize) -> Option<BySide<usize>> {
        None
    }

    fn is_built_upon(&self, _: &[Pairing], _: usize) -> bool {
        false
    }

    fn eliminated(&self, _: &[Pairing]) -> HashSet<Uuid> {
        HashSet::new()
    }

    fn bye_is_a_win(&self) -> bool {
        false
    }

    /// Wins, then wins against those with as many, then the difference in points. Those who were removed come last.
    fn merits(&self, tournament: &Tournament, placings: &HashMap<Uuid, Placing>) -> HashMap<Uuid, Merit> {
        let wins_of = |player: Option<Uuid>| Some(placings.get(&player?)?.wins);
        let among_the_tied =
            tournament.pairings.iter().filter(|it| wins_of(it.players.white) == wins_of(it.players.black));
        let merit = |placing: &Placing| {
            let tied_wins = among_the_tied.clone().filter(|it| it.winner_id() == Some(placing.player)).count();
            [placing.wins.into(), tied_wins as i64, placing.points_difference()]
        };
        let mut merits: HashMap<_, _> = placings.values().map(|placing| (placing.player, merit(placing))).collect();
        for removed in tournament.entrants.iter().filter(|entrant| entrant.presence == Presence::Removed) {
            merits.insert(removed.player, BELOW_ALL);
        }
        merits
    }

    /// Whoever is first alone.
    fn winner(&self, _: &[Pairing], standings: &[Placing]) -> Option<Uuid> {
        let [first, second, ..] = standings else { return None };
        (first.rank < second.rank).then_some(first.player)
    }
}

/// An odd number of players sit in a ring, and in each round those at equal distances either side of one of them meet.
/// That one rests or, if the players are even, meets the last, who sits outside the ring.
///
/// Everyone is once on each side at each distance, so the ring's sides come out even.
fn all_rounds(entrants: &[Entrant]) -> Vec<Pairing> {
    let (ring, outsider) = entrants.split_at((entrants.len() - 1) | 1);
    let mut pairings = Vec::new();
    for pivot in 0..ring.len() {
        let mut add = |one: Entrant, other: Entrant, is_swapped| {
            let (white, black) = if is_swapped { (other, one) } else { (one, other) };
            pairings.push(Pairing::new(pivot as u32 + 1, Some(white.player), Some(black.player)));
        };
        if let [outsider] = *outsider {
            add(ring[pivot], outsider, pivot % 2 == 1);
        }
        for distance in 1..=ring.len() / 2 {
            let [ahead, behind] = [pivot + distance, pivot + ring.len() - distance].map(|seat| ring[seat % ring.len()]);
            add(ahead, behind, distance % 2 == 1);
        }
    }
    pairings
}
