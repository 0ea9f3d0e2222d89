//! The lines of the standings, and how pairings add up to them.

use std::collections::HashMap;

use uuid::Uuid;

use super::model::{Outcome, Pairing, Tournament};
use crate::rules::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placing {
    /// One more than the number of players ahead.
    pub rank: u32,
    pub player: Uuid,
    pub wins: u32,
    pub losses: u32,
    /// The sum of the wins of those whom they have beaten or lost to.
    pub opponents_wins: u32,
    pub points_for: u32,
    pub points_against: u32,
    /// Whether results against them count for nobody's rank.
    pub is_uncounted: bool,
}

impl Placing {
    pub(super) fn points_difference(&self) -> i64 {
        i64::from(self.points_for) - i64::from(self.points_against)
    }

    /// Each player's by some of a tournament's `pairings`, with no rank.
    pub(super) fn tally(tournament: &Tournament, pairings: &[Pairing]) -> HashMap<Uuid, Placing> {
        let blank = |player| (player, Placing { player, ..Placing::default() });
        let mut placings: HashMap<_, _> = tournament.players().map(|entrant| blank(entrant.player)).collect();
        let mut meetings = Vec::new();
        for pairing in pairings {
            let Some(decided) = pairing.decided else { continue };
            let is_idle = decided.outcome == Outcome::Bye && !tournament.settings.rules().bye_is_a_win();
            if is_idle || decided.outcome == Outcome::Voided {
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
                meetings.extend(pairing.players[!side].map(|opponent| (placing.player, opponent)));
            }
        }
        for (player, opponent) in meetings {
            let wins = placings.get(&opponent).map_or(0, |opponent| opponent.wins);
            placings.entry(player).and_modify(|placing| placing.opponents_wins += wins);
        }
        placings
    }
}
