//! The questions that every format answers. None has a default, but some answers are shared.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use crate::domain::rating;
use crate::domain::tournament::facts::Facts;
use crate::domain::tournament::model::{Entrant, Pairing, Tournament};
use crate::domain::tournament::placing::Placing;
use crate::rules::BySide;

/// What players are ranked by, most important first.
pub(in crate::domain::tournament) type Merit = [i64; 3];

/// How many rounds some number of players can have.
pub(in crate::domain::tournament) struct Rounds {
    pub usual: u32,
    pub most: u32,
}

/// `pairings` are always all of a tournament's so far, and an `index` is a place among them.
pub(in crate::domain::tournament) trait FormatRules {
    /// What a sentence calls it, such as "a knockout".
    fn title(&self) -> &'static str;

    fn most_players(&self) -> u32;

    /// `None` if the organiser has no say in it.
    fn rounds_for(&self, players: usize) -> Option<Rounds>;

    fn takes_latecomers(&self, over_the_board: bool) -> bool;

    /// The pairings to add for somebody who comes after the start, or `None` if it is too late.
    fn pairings_for_latecomer(&self, tournament: &Tournament, latecomer: Uuid) -> Option<Vec<Pairing>>;

    /// Orders the entrants at the start. They come in the order of joining.
    fn seed(&self, entrants: &mut [Entrant], facts: &Facts);

    /// The pairings to add. It is asked at the start, and whenever all so far are decided; with none, the tournament
    /// is finished. A player who is paired with no Black has a bye.
    fn draw(&self, tournament: &Tournament) -> Vec<Pairing>;

    /// The pairings whose winners meet in the one at `index`, unless it is drawn with its players.
    fn feeders_of(&self, pairings: &[Pairing], index: usize) -> Option<BySide<usize>>;

    /// A later pairing that has begun, and so keeps the one at `index` from getting another winner.
    fn resting_on(&self, pairings: &[Pairing], index: usize) -> Option<usize>;

    /// Takes back what has followed by itself from the result at `index`, on which nothing rests.
    fn undo_after(&self, pairings: &mut Vec<Pairing>, index: usize);

    /// Those who have lost their place in it before its end.
    fn eliminated(&self, pairings: &[Pairing]) -> HashSet<Uuid>;

    fn bye_is_a_win(&self) -> bool;

    /// Those against whom results count for nobody's rank.
    fn uncounted(&self, tournament: &Tournament) -> HashSet<Uuid>;

    /// Each player's, given their unranked `placings`.
    fn merits(&self, tournament: &Tournament, placings: &HashMap<Uuid, Placing>) -> HashMap<Uuid, Merit>;

    /// Who has won, once it is finished.
    fn winner(&self, pairings: &[Pairing], standings: &[Placing]) -> Option<Uuid>;
}

/// The best first, and otherwise in the order of joining.
pub(super) fn seed_by_rating(entrants: &mut [Entrant], facts: &Facts) {
    let rating = |player| facts.ratings.get(&player).copied().unwrap_or(rating::START);
    entrants.sort_by(|one, other| rating(other.player).total_cmp(&rating(one.player)));
}

pub(super) fn first_alone(standings: &[Placing]) -> Option<Uuid> {
    let [first, second, ..] = standings else { return None };
    (first.rank < second.rank).then_some(first.player)
}
