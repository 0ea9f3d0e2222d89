//! Who is ahead.

use std::cmp::Reverse;
use std::collections::HashMap;

use uuid::Uuid;

use super::model::{Outcome, Tournament, TournamentStatus};
use super::placing::Placing;
use crate::rules::Side;

impl Tournament {
    /// Best first. There are none before the start.
    pub fn standings(&self) -> Vec<Placing> {
        if self.pairings.is_empty() {
            return Vec::new();
        }
        let unranked = self.unranked_placings();
        let merits = self.settings.rules().merits(self, &unranked);
        let merit = |placing: &Placing| merits.get(&placing.player).copied().unwrap_or_default();
        let mut standings: Vec<Placing> = self.players().map(|entrant| unranked[&entrant.player]).collect();
        standings.sort_by_cached_key(|placing| Reverse(merit(placing)));
        let mut ahead = 0;
        for tied in standings.chunk_by_mut(|one, other| merit(one) == merit(other)) {
            tied.iter_mut().for_each(|placing| placing.rank = ahead + 1);
            ahead += tied.len() as u32;
        }
        standings
    }

    /// The player who ended first alone.
    pub fn winner_among(&self, standings: &[Placing]) -> Option<Uuid> {
        self.settings.rules().winner(&self.pairings, standings).filter(|_| self.status == TournamentStatus::Finished)
    }

    fn unranked_placings(&self) -> HashMap<Uuid, Placing> {
        let blank = |player| (player, Placing { player, ..Placing::default() });
        let mut placings: HashMap<_, _> = self.players().map(|entrant| blank(entrant.player)).collect();
        for pairing in &self.pairings {
            let Some(decided) = pairing.decided else { continue };
            if decided.outcome == Outcome::Bye && !self.settings.rules().bye_is_a_win() {
                continue;
            }
            let score = decided.score.unwrap_or_default();
            for side in Side::BOTH {
                let Some(placing) = pairing.players[side].and_then(|id| placings.get_mut(&id)) else { continue };
                if decided.winner == Some(side) {
                    placing.wins += 1;
                } else {
                    placing.losses += 1;
                }
                placing.points_for += score[side];
                placing.points_against += score[!side];
            }
        }
        placings
    }
}
