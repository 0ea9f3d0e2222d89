//! A league: everybody meets everybody once.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::rules::{FormatRules, Merit, Rounds, first_alone};
use crate::domain::tournament::facts::Facts;
use crate::domain::tournament::model::{Entrant, Outcome, Pairing, Presence, Tournament};
use crate::domain::tournament::placing::Placing;
use crate::rules::{BySide, Side};

const BELOW_ALL: Merit = [-1, 0, 0];

pub(super) struct RoundRobin;

impl FormatRules for RoundRobin {
    fn title(&self) -> &'static str {
        "a round robin"
    }

    fn most_players(&self) -> u32 {
        32
    }

    fn rounds_for(&self, _: usize) -> Option<Rounds> {
        None
    }

    /// Here a latecomer's matches would all start at once, with the others' half over.
    fn takes_latecomers(&self, over_the_board: bool) -> bool {
        over_the_board
    }

    /// They meet each who is still there, in the first round from the present one on in which both are free.
    fn pairings_for_latecomer(&self, tournament: &Tournament, latecomer: Uuid) -> Option<Vec<Pairing>> {
        let undecided = tournament.pairings.iter().filter(|pairing| pairing.decided.is_none());
        let present_round = undecided.map(|pairing| pairing.round).min()?;
        let mut pairings = tournament.pairings.clone();
        for opponent in tournament.players().filter(|entrant| !entrant.has_left()).map(|entrant| entrant.player) {
            let has_either = |pairing: &&Pairing| pairing.side_of(opponent).or(pairing.side_of(latecomer)).is_some();
            let taken: HashSet<u32> = pairings.iter().filter(has_either).map(|pairing| pairing.round).collect();
            let round = (present_round..).find(|round| !taken.contains(round))?;
            let whites_less_blacks = |player| {
                let sides = pairings.iter().filter_map(|pairing| pairing.side_of(player));
                sides.map(|side| if side == Side::White { 1 } else { -1 }).sum::<i32>()
            };
            let mut players = [latecomer, opponent];
            players.sort_by_key(|&player| whites_less_blacks(player));
            pairings.push(Pairing::new(round, Some(players[0]), Some(players[1])));
        }
        Some(pairings.split_off(tournament.pairings.len()))
    }

    fn seed(&self, _: &mut [Entrant], _: &Facts) {}

    fn draw(&self, tournament: &Tournament) -> Vec<Pairing> {
        let players: Vec<Uuid> = tournament.players().map(|entrant| entrant.player).collect();
        if tournament.pairings.is_empty() { all_rounds(&players) } else { Vec::new() }
    }

    fn feeders_of(&self, _: &[Pairing], _: usize) -> Option<BySide<usize>> {
        None
    }

    fn resting_on(&self, _: &[Pairing], _: usize) -> Option<usize> {
        None
    }

    fn undo_after(&self, _: &mut Vec<Pairing>, _: usize) {}

    fn eliminated(&self, _: &[Pairing]) -> HashSet<Uuid> {
        HashSet::new()
    }

    fn bye_is_a_win(&self) -> bool {
        false
    }

    /// Those who left with under half of their matches played.
    fn uncounted(&self, tournament: &Tournament) -> HashSet<Uuid> {
        let has_played_little = |&player: &Uuid| {
            let own = tournament.pairings.iter().filter(|it| it.side_of(player).is_some());
            let is_played = |it: &&Pairing| matches!(it.outcome(), Some(Outcome::Played | Outcome::Reported));
            let walked_out = |it: &&Pairing| it.is_abandoned && it.winner_id() != Some(player);
            2 * own.clone().filter(|it| is_played(it) && !walked_out(it)).count() < own.count()
        };
        tournament.leavers().map(|entrant| entrant.player).filter(has_played_little).collect()
    }

    /// Wins, then wins against those with as many, then the difference in points.
    fn merits(&self, tournament: &Tournament, _: &HashMap<Uuid, Placing>) -> HashMap<Uuid, Merit> {
        let (uncounted, mut counted) = (self.uncounted(tournament), tournament.pairings.clone());
        counted.retain(|pairing| pairing.player_ids().all(|player| !uncounted.contains(&player)));
        let placings = Placing::tally(tournament, &counted);
        let leavers: HashSet<Uuid> = tournament.leavers().map(|entrant| entrant.player).collect();
        let level = |player: Option<Uuid>| Some((leavers.contains(&player?), placings.get(&player?)?.wins));
        let among_the_tied = counted.iter().filter(|it| level(it.players.white) == level(it.players.black));
        let merit = |placing: &Placing| {
            let tied_wins = among_the_tied.clone().filter(|it| it.winner_id() == Some(placing.player)).count();
            [placing.wins.into(), tied_wins as i64, placing.points_difference()]
        };
        let mut merits: HashMap<_, _> = placings.values().map(|placing| (placing.player, merit(placing))).collect();
        // Where leavers are ranked among the rest, those who were removed are not.
        let is_last = |entrant: &&Entrant| tournament.ranks_leavers && entrant.presence == Presence::Removed;
        merits.extend(tournament.players().filter(is_last).map(|removed| (removed.player, BELOW_ALL)));
        merits
    }

    fn winner(&self, _: &[Pairing], standings: &[Placing]) -> Option<Uuid> {
        first_alone(standings)
    }
}

/// An odd number of players sit in a ring, and in each round those at equal distances either side of one of them meet.
/// That one rests or, if the players are even, meets the last, who sits outside the ring.
///
/// Everyone is once on each side at each distance, so the ring's sides come out even.
fn all_rounds(players: &[Uuid]) -> Vec<Pairing> {
    let (ring, outsider) = players.split_at((players.len() - 1) | 1);
    let mut pairings = Vec::new();
    for pivot in 0..ring.len() {
        let mut add = |one: Uuid, other: Uuid, is_swapped| {
            let (white, black) = if is_swapped { (other, one) } else { (one, other) };
            pairings.push(Pairing::new(pivot as u32 + 1, Some(white), Some(black)));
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
