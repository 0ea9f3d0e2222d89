//! Who is ahead.

use std::cmp::Reverse;
use std::collections::HashMap;

use uuid::Uuid;

use super::model::{Outcome, Presence, Tournament, TournamentStatus};
use super::terms::Format;
use crate::rules::Side;

/// A walkover is a win or a loss with no points, and a bye is neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// One more than the number of players ahead.
    pub rank: u32,
    pub player: Uuid,
    pub wins: u32,
    pub losses: u32,
    pub points_for: u32,
    pub points_against: u32,
}

/// What players are ranked by, most important first.
type Merit = [i64; 3];

impl Tournament {
    /// Best first. There are none before the start.
    pub fn standings(&self) -> Vec<Place> {
        if self.pairings.is_empty() {
            return Vec::new();
        }
        let records = self.records();
        let merits = match self.terms.format {
            Format::RoundRobin => self.merits_in_a_league(&records),
            Format::Knockout => self.merits_in_a_knockout(),
        };
        let merit = |place: &Place| merits.get(&place.player).copied().unwrap_or_default();
        let mut places: Vec<Place> =
            self.players().filter_map(|entrant| records.get(&entrant.player).copied()).collect();
        places.sort_by_cached_key(|place| Reverse(merit(place)));
        let mut ahead = 0;
        for tied in places.chunk_by_mut(|one, other| merit(one) == merit(other)) {
            tied.iter_mut().for_each(|place| place.rank = ahead + 1);
            ahead += tied.len() as u32;
        }
        places
    }

    /// The player who ended first alone.
    pub fn winner_among(&self, standings: &[Place]) -> Option<Uuid> {
        let winner = match (self.terms.format, standings) {
            (Format::Knockout, _) => self.pairings.last()?.winner_id(),
            (Format::RoundRobin, [first, second, ..]) => (first.rank < second.rank).then_some(first.player),
            (Format::RoundRobin, _) => None,
        };
        winner.filter(|_| self.status == TournamentStatus::Finished)
    }

    fn records(&self) -> HashMap<Uuid, Place> {
        let blank = |player| (player, Place { player, ..Place::default() });
        let mut records: HashMap<_, _> = self.players().map(|entrant| blank(entrant.player)).collect();
        for pairing in &self.pairings {
            let Some(decided) = pairing.decided.filter(|decided| decided.outcome != Outcome::Bye) else { continue };
            for side in Side::BOTH {
                let Some(record) = pairing.players[side].and_then(|player| records.get_mut(&player)) else { continue };
                *if decided.winner == Some(side) { &mut record.wins } else { &mut record.losses } += 1;
                let score = decided.score.unwrap_or_default();
                record.points_for += score[side];
                record.points_against += score[!side];
            }
        }
        records
    }

    /// Wins, then wins against those with as many, then the difference in points. Those who were removed come last.
    fn merits_in_a_league(&self, records: &HashMap<Uuid, Place>) -> HashMap<Uuid, Merit> {
        let wins_of = |player: Option<Uuid>| Some(records.get(&player?)?.wins);
        let among_the_tied = self.pairings.iter().filter(|it| wins_of(it.players.white) == wins_of(it.players.black));
        let merit = |record: &Place| {
            if self.presence_of(record.player) == Some(Presence::Removed) {
                return [-1, 0, 0];
            }
            let tied_wins = among_the_tied.clone().filter(|pairing| pairing.winner_id() == Some(record.player)).count();
            [record.wins.into(), tied_wins as i64, i64::from(record.points_for) - i64::from(record.points_against)]
        };
        records.values().map(|record| (record.player, merit(record))).collect()
    }

    /// The last round survived, and then whether one is still in.
    fn merits_in_a_knockout(&self) -> HashMap<Uuid, Merit> {
        let mut merits = HashMap::new();
        for pairing in &self.pairings {
            for player in [pairing.players.white, pairing.players.black].into_iter().flatten() {
                let has_won = pairing.winner_id() == Some(player);
                let is_in = has_won || pairing.decided.is_none();
                merits.insert(player, [i64::from(pairing.round) + i64::from(has_won), is_in.into(), 0]);
            }
        }
        merits
    }
}
