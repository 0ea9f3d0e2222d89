//! A knockout: one bracket, seeded by rating, in which a loser is out.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::rules::{FormatRules, Merit, Rounds, seed_by_rating};
use crate::domain::tournament::facts::Facts;
use crate::domain::tournament::model::{Entrant, Pairing, Tournament};
use crate::domain::tournament::placing::Placing;
use crate::rules::BySide;

pub(super) struct Knockout;

impl FormatRules for Knockout {
    fn title(&self) -> &'static str {
        "a knockout"
    }

    fn most_players(&self) -> u32 {
        512
    }

    fn rounds_for(&self, _: usize) -> Option<Rounds> {
        None
    }

    fn takes_latecomers(&self, _: bool) -> bool {
        false
    }

    fn pairings_for_latecomer(&self, _: &Tournament, _: Uuid) -> Option<Vec<Pairing>> {
        None
    }

    fn seed(&self, entrants: &mut [Entrant], facts: &Facts) {
        seed_by_rating(entrants, facts);
    }

    fn draw(&self, tournament: &Tournament) -> Vec<Pairing> {
        if tournament.pairings.is_empty() { bracket(&tournament.entrants) } else { Vec::new() }
    }

    fn feeders_of(&self, pairings: &[Pairing], index: usize) -> Option<BySide<usize>> {
        let first = 2 * index.checked_sub(size_of_first_round(pairings))?;
        Some(BySide::new(first, first + 1))
    }

    fn resting_on(&self, pairings: &[Pairing], index: usize) -> Option<usize> {
        way_to_the_final(pairings, index).into_iter().find(|&later| pairings[later].has_begun())
    }

    fn undo_after(&self, pairings: &mut Vec<Pairing>, index: usize) {
        for later in way_to_the_final(pairings, index) {
            let Pairing { round, attempts, .. } = pairings[later];
            pairings[later] = Pairing { round, attempts, ..Pairing::default() };
        }
    }

    fn eliminated(&self, pairings: &[Pairing]) -> HashSet<Uuid> {
        let decided = pairings.iter().filter(|pairing| pairing.decided.is_some());
        decided.flat_map(|pairing| pairing.player_ids().filter(|&id| Some(id) != pairing.winner_id())).collect()
    }

    fn bye_is_a_win(&self) -> bool {
        false
    }

    fn uncounted(&self, _: &Tournament) -> HashSet<Uuid> {
        HashSet::new()
    }

    /// The last round survived, and then whether one is still in.
    fn merits(&self, tournament: &Tournament, _: &HashMap<Uuid, Placing>) -> HashMap<Uuid, Merit> {
        let mut merits = HashMap::new();
        for pairing in &tournament.pairings {
            for player in pairing.player_ids() {
                let has_won = pairing.winner_id() == Some(player);
                let is_in = has_won || pairing.decided.is_none();
                merits.insert(player, [i64::from(pairing.round) + i64::from(has_won), is_in.into(), 0]);
            }
        }
        merits
    }

    fn winner(&self, pairings: &[Pairing], _: &[Placing]) -> Option<Uuid> {
        pairings.last()?.winner_id()
    }
}

/// Every round, for players in the order of their seeds. The best get the byes, and the better seed is White.
fn bracket(seeds: &[Entrant]) -> Vec<Pairing> {
    let mut lines = vec![0];
    while lines.len() < seeds.len() {
        let last = 2 * lines.len() - 1;
        lines = lines.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    let player = |seed: usize| seeds.get(seed).map(|entrant| entrant.player);
    let mut pairings: Vec<_> = lines.chunks(2).map(|pair| Pairing::new(1, player(pair[0]), player(pair[1]))).collect();
    for round in 2..=lines.len().ilog2() {
        pairings.extend(vec![Pairing::new(round, None, None); lines.len() >> round]);
    }
    pairings
}

/// The later pairings that the winner at `index` would go through.
fn way_to_the_final(bracket: &[Pairing], index: usize) -> Vec<usize> {
    let next = |index: &usize| Some(size_of_first_round(bracket) + index / 2).filter(|&next| next < bracket.len());
    std::iter::successors(next(&index), next).collect()
}

fn size_of_first_round(bracket: &[Pairing]) -> usize {
    bracket.len().div_ceil(2)
}
