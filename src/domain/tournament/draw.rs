//! Who meets whom.

use uuid::Uuid;

use super::model::Pairing;
use crate::rules::BySide;

fn pairing(round: usize, white: Option<Uuid>, black: Option<Uuid>) -> Pairing {
    Pairing { round: round as u32, players: BySide::new(white, black), ..Pairing::default() }
}

/// An odd number of players sit in a ring, and in each round those at equal distances either side of one of them meet.
/// That one rests or, if the players are even, meets the last, who sits outside the ring.
///
/// Everyone is once on each side at each distance, so the ring's sides come out even.
pub(super) fn round_robin(players: &[Uuid]) -> Vec<Pairing> {
    let (ring, outsider) = players.split_at((players.len() - 1) | 1);
    let mut pairings = Vec::new();
    for pivot in 0..ring.len() {
        let mut add = |one, other, is_swapped| {
            let (white, black) = if is_swapped { (other, one) } else { (one, other) };
            pairings.push(pairing(pivot + 1, Some(white), Some(black)));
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

/// A whole bracket for players in the order of their seeds. The best get the byes, and the better seed is White.
pub(super) fn knockout(seeds: &[Uuid]) -> Vec<Pairing> {
    let mut lines = vec![0];
    while lines.len() < seeds.len() {
        let last = 2 * lines.len() - 1;
        lines = lines.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    let first_round = lines.chunks(2).map(|pair| pairing(1, seeds.get(pair[0]).copied(), seeds.get(pair[1]).copied()));
    let later_rounds =
        (2..=lines.len().ilog2() as usize).flat_map(|round| vec![pairing(round, None, None); lines.len() >> round]);
    first_round.chain(later_rounds).collect()
}
