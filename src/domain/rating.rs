//! Ratings, by the FIBS formula without its boost for newcomers, so that what one gains the other loses.

use uuid::Uuid;

use super::words::Named;
use crate::matchplay::Time;
use crate::rules::Variant;

/// A player's rating in one variant.
#[derive(Debug, PartialEq)]
pub(crate) struct Rating {
    pub player_id: Uuid,
    pub variant: String,
    pub rating: f64,
    /// Rated matches, less those that were voided.
    pub matches: i32,
    pub voided: i32,
}

/// An entry of the ledger. `number` counts the player's entries in the variant.
pub(crate) struct RatingChange {
    pub match_id: Uuid,
    pub player_id: Uuid,
    pub variant: String,
    pub at: Time,
    pub rating: f64,
    pub change: f64,
    pub number: i32,
    /// Whether it undoes the entry of a match that was voided.
    pub is_reversal: bool,
}

/// A player on a leaderboard.
pub(crate) struct Leader {
    pub player_id: Uuid,
    pub name: String,
    pub display_name: Option<String>,
    pub rating: f64,
    pub matches: i32,
}

/// The rating of a player with no rated match.
pub(crate) const START: f64 = 1500.0;

/// A player's rating in a variant, given all of theirs.
pub(crate) fn among(ratings: &[Rating], player: Uuid, variant: Variant) -> f64 {
    ratings.iter().find(|row| row.player_id == player && row.variant == variant.name()).map_or(START, |row| row.rating)
}

/// The points that pass from the loser to the winner of a match to `length`.
pub(crate) fn stake(winner: f64, loser: f64, length: u32) -> f64 {
    let weight = f64::from(length).sqrt();
    let chance_of_other_result = 1.0 / (1.0 + 10_f64.powf((winner - loser) * weight / 2000.0));
    4.0 * weight * chance_of_other_result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_stake_twice_the_root_of_the_length() {
        assert_eq!(stake(START, START, 1), 2.0);
        assert_eq!(stake(START, START, 9), 6.0);
    }

    #[test]
    fn an_upset_is_worth_more_than_an_expected_win() {
        // 500 points apart in a match to 16 is ten to one.
        assert!((stake(2000.0, 1500.0, 16) - 16.0 / 11.0).abs() < 1e-9);
        assert!((stake(1500.0, 2000.0, 16) - 160.0 / 11.0).abs() < 1e-9);
    }
}
