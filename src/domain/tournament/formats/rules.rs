//! The questions that every format answers. None has a default.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use crate::domain::tournament::facts::Facts;
use crate::domain::tournament::model::{Entrant, Pairing, Tournament};
use crate::domain::tournament::placing::Placing;
use crate::rules::BySide;

/// What players are ranked by, most important first.
pub(in crate::domain::tournament) type Merit = [i64; 3];

/// `pairings` are always all of a tournament's so far, round by round, and an `index` is a place among them.
pub(in crate::domain::tournament) trait FormatRules {
    /// What a sentence calls it, such as "a knockout".
    fn title(&self) -> &'static str;

    fn most_players(&self) -> u32;

    /// Orders the entrants at the start. They come in the order of joining.
    fn seed(&self, entrants: &mut [Entrant], facts: &Facts);

    /// The pairings to add. It is asked at the start, and whenever all so far are decided; with none, the tournament
    /// is finished. A player who is paired with no Black has a bye.
    fn draw(&self, tournament: &Tournament) -> Vec<Pairing>;

    /// The pairings whose winners meet in the one at `index`, unless it is drawn with its players.
    fn feeders_of(&self, pairings: &[Pairing], index: usize) -> Option<BySide<usize>>;

    /// Whether something rests on the result at `index`, so that it can no longer change.
    fn is_built_upon(&self, pairings: &[Pairing], index: usize) -> bool;

    /// Those who have lost their place in it before its end.
    fn eliminated(&self, pairings: &[Pairing]) -> HashSet<Uuid>;

    fn bye_is_a_win(&self) -> bool;

    /// Each player's, given their unranked `placings`.
    fn merits(&self, tournament: &Tournament, placings: &HashMap<Uuid, Placing>) -> HashMap<Uuid, Merit>;

    /// Who has won, once it is finished.
    fn winner(&self, pairings: &[Pairing], standings: &[Placing]) -> Option<Uuid>;
}
