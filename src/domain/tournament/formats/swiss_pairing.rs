//! Pairs one round of a Swiss, as the cheapest matching of those who have not met.

use std::collections::HashSet;

use itertools::Itertools;
use mwmatching::{Matching, SENTINEL};
use uuid::Uuid;

use crate::rules::Side;

/// What a table costs for each win between its players, and for the square of that. Among up to ten players each cost
/// outweighs all below it, and 20 wins apart still fit the library's 32 bits.
const COST_OF_A_GAP: i32 = 4_000_000;
const COST_OF_ITS_SQUARE: i32 = 2_000;
/// By how many matches the one who must repeat a side is already over on it.
const COST_OF_A_SIDE: [i32; 4] = [0, 10, 80, 390];
const MORE_THAN_ANY_COST: i32 = 21 * COST_OF_A_GAP;

pub(super) struct Contender {
    pub player: Uuid,
    wins: u32,
    byes: u32,
    met: HashSet<Uuid>,
    whites_less_blacks: i32,
    last_side: Option<Side>,
}

impl Contender {
    pub fn new(player: Uuid, wins: u32) -> Contender {
        Contender { player, wins, byes: 0, met: HashSet::new(), whites_less_blacks: 0, last_side: None }
    }

    /// An earlier pairing of theirs, which with no opponent was a bye.
    pub fn note(&mut self, side: Side, opponent: Option<Uuid>) {
        let Some(opponent) = opponent else {
            self.byes += 1;
            return;
        };
        self.met.insert(opponent);
        self.whites_less_blacks += if side == Side::White { 1 } else { -1 };
        self.last_side = Some(side);
    }
}

/// Each table's White and Black, and last any bye. `contenders` come best first. `None` if they cannot all be paired.
pub(super) fn pair(contenders: &[Contender]) -> Option<Vec<(Uuid, Option<Uuid>)>> {
    if contenders.len().is_multiple_of(2) {
        return pair_all(&contenders.iter().collect_vec());
    }
    contenders.iter().rev().sorted_by_key(|contender| contender.byes).find_map(|resting| {
        let mut tables = pair_all(&contenders.iter().filter(|other| other.player != resting.player).collect_vec())?;
        tables.push((resting.player, None));
        Some(tables)
    })
}

fn pair_all(contenders: &[&Contender]) -> Option<Vec<(Uuid, Option<Uuid>)>> {
    let with_as_many = contenders.iter().counts_by(|contender| contender.wins);
    let mut meetings = (0..contenders.len()).array_combinations().collect_vec();
    meetings.retain(|&[one, other]| !contenders[one].met.contains(&contenders[other].player));
    // Of meetings that cost the same the library tends to take the first, so a group's top half meets its bottom half.
    meetings.sort_by_cached_key(|&[one, other]| (other - one).abs_diff(with_as_many[&contenders[one].wins] / 2));
    let edge = |[one, other]: [usize; 2]| (one, other, MORE_THAN_ANY_COST - cost(contenders[one], contenders[other]));
    let partners = Matching::new(meetings.into_iter().map(edge).collect()).max_cardinality().solve();
    if partners.is_empty() || partners.len() < contenders.len() || partners.contains(&SENTINEL) {
        return None;
    }
    let tables = partners.into_iter().enumerate().filter(|(one, other)| one < other).enumerate();
    Some(tables.map(|(table, (one, other))| seat(contenders[one], contenders[other], table)).collect())
}

fn cost(one: &Contender, other: &Contender) -> i32 {
    let gap = one.wins.abs_diff(other.wins).cast_signed();
    let (first, second) = (one.whites_less_blacks, other.whites_less_blacks);
    let over_on_a_side = if first * second > 0 { first.abs().min(second.abs()).min(3) } else { 0 };
    gap * COST_OF_A_GAP + gap * gap * COST_OF_ITS_SQUARE + COST_OF_A_SIDE[over_on_a_side as usize]
}

/// White goes to whoever has had it less, or else less lately. Beyond that, the tables alternate.
fn seat(better: &Contender, worse: &Contender, table: usize) -> (Uuid, Option<Uuid>) {
    let mut players = if table.is_multiple_of(2) { [better, worse] } else { [worse, better] };
    players.sort_by_key(|player| (player.whites_less_blacks, player.last_side == Some(Side::White)));
    (players[0].player, Some(players[1].player))
}
