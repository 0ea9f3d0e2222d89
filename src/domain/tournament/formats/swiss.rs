//! A Swiss: a set number of rounds, in each of which players meet somebody new who has about as many wins.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::rules::{FormatRules, Merit, Rounds, first_alone, seed_by_rating};
use super::swiss_pairing::{Contender, pair};
use crate::domain::tournament::facts::Facts;
use crate::domain::tournament::model::{Entrant, Pairing, Tournament};
use crate::domain::tournament::placing::Placing;
use crate::rules::{BySide, Side};

const MOST_ROUNDS: u32 = 20;

pub(super) struct Swiss;

impl FormatRules for Swiss {
    fn title(&self) -> &'static str {
        "a Swiss"
    }

    fn most_players(&self) -> u32 {
        512
    }

    /// Usually as many as leave one player unbeaten, and at most as many as a round robin has.
    fn rounds_for(&self, players: usize) -> Option<Rounds> {
        let of_a_round_robin = (players as u32 - 1) | 1;
        Some(Rounds { usual: players.next_power_of_two().ilog2(), most: of_a_round_robin.min(MOST_ROUNDS) })
    }

    fn takes_latecomers(&self, _: bool) -> bool {
        true
    }

    /// They are in the next draw, if there is to be one.
    fn pairings_for_latecomer(&self, tournament: &Tournament, _: Uuid) -> Option<Vec<Pairing>> {
        next_round(tournament).map(|_| Vec::new())
    }

    fn seed(&self, entrants: &mut [Entrant], facts: &Facts) {
        seed_by_rating(entrants, facts);
    }

    fn draw(&self, tournament: &Tournament) -> Vec<Pairing> {
        let Some(round) = next_round(tournament) else { return Vec::new() };
        let drawn = pair(&contenders(tournament)).unwrap_or_default();
        drawn.into_iter().map(|(white, black)| Pairing::new(round, Some(white), black)).collect()
    }

    fn feeders_of(&self, _: &[Pairing], _: usize) -> Option<BySide<usize>> {
        None
    }

    /// The latest, since that is the one to clear first.
    fn resting_on(&self, pairings: &[Pairing], index: usize) -> Option<usize> {
        let (round, winner) = (pairings[index].round, pairings[index].winner_id()?);
        pairings.iter().rposition(|later| later.round > round && later.side_of(winner).is_some() && later.has_begun())
    }

    /// A round in which anything has begun stays whole, since its other players are at their boards too.
    fn undo_after(&self, pairings: &mut Vec<Pairing>, index: usize) {
        let last_begun = pairings.iter().rfind(|pairing| pairing.has_begun()).map_or(0, |pairing| pairing.round);
        let last_kept = last_begun.max(pairings[index].round);
        pairings.retain(|pairing| pairing.round <= last_kept);
    }

    fn eliminated(&self, _: &[Pairing]) -> HashSet<Uuid> {
        HashSet::new()
    }

    fn bye_is_a_win(&self) -> bool {
        true
    }

    /// Only some have met one who leaves, and striking out their wins would put them behind those who have not.
    fn uncounted(&self, _: &Tournament) -> HashSet<Uuid> {
        HashSet::new()
    }

    fn merits(&self, _: &Tournament, placings: &HashMap<Uuid, Placing>) -> HashMap<Uuid, Merit> {
        placings.values().map(|placing| (placing.player, merit(placing))).collect()
    }

    fn winner(&self, _: &[Pairing], standings: &[Placing]) -> Option<Uuid> {
        first_alone(standings)
    }
}

fn merit(placing: &Placing) -> Merit {
    [placing.wins.into(), placing.opponents_wins.into(), placing.points_difference()]
}

fn next_round(tournament: &Tournament) -> Option<u32> {
    let round = tournament.pairings.last().map_or(0, |pairing| pairing.round) + 1;
    (Some(round) <= tournament.settings.rounds).then_some(round)
}

/// Those who are there, in the order of the standings.
fn contenders(tournament: &Tournament) -> Vec<Contender> {
    let placings = Placing::tally(tournament, &tournament.pairings);
    let present = tournament.players().filter(|entrant| !entrant.has_left());
    let mut contenders: Vec<Contender> =
        present.map(|entrant| Contender::new(entrant.player, placings[&entrant.player].wins)).collect();
    contenders.sort_by_key(|contender| Reverse(merit(&placings[&contender.player])));
    let mut by_id: HashMap<Uuid, &mut Contender> = contenders.iter_mut().map(|it| (it.player, it)).collect();
    for pairing in &tournament.pairings {
        for side in Side::BOTH {
            if let Some(contender) = pairing.players[side].and_then(|player| by_id.get_mut(&player)) {
                contender.note(side, pairing.players[!side]);
            }
        }
    }
    contenders
}
