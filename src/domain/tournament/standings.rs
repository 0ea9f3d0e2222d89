//! Who is ahead.

use std::cmp::Reverse;
use std::collections::HashSet;

use uuid::Uuid;

use super::model::{Entrant, Tournament, TournamentStatus};
use super::placing::Placing;

impl Tournament {
    /// Best first. There are none before the start.
    pub fn standings(&self) -> Vec<Placing> {
        if self.pairings.is_empty() {
            return Vec::new();
        }
        let (rules, placings) = (self.settings.rules(), Placing::tally(self, &self.pairings));
        let (merits, uncounted) = (rules.merits(self, &placings), rules.uncounted(self));
        let below_the_rest: HashSet<Uuid> = self.leavers().map(|entrant| entrant.player).collect();
        let merit = |placing: &Placing| {
            (!below_the_rest.contains(&placing.player), merits.get(&placing.player).copied().unwrap_or_default())
        };
        let line = |entrant: &Entrant| Placing {
            is_uncounted: uncounted.contains(&entrant.player),
            ..placings[&entrant.player]
        };
        let mut standings: Vec<Placing> = self.players().map(line).collect();
        standings.sort_by_cached_key(|placing| Reverse(merit(placing)));
        let mut ahead = 0;
        for tied in standings.chunk_by_mut(|one, other| merit(one) == merit(other)) {
            tied.iter_mut().for_each(|placing| placing.rank = ahead + 1);
            ahead += tied.len() as u32;
        }
        standings
    }

    /// The player who ended first alone, and had not left.
    pub fn winner_among(&self, standings: &[Placing]) -> Option<Uuid> {
        let winner = self.settings.rules().winner(&self.pairings, standings)?;
        let has_left = self.leavers().any(|entrant| entrant.player == winner);
        (self.status == TournamentStatus::Finished && !has_left).then_some(winner)
    }
}
