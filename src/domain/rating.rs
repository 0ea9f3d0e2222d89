//! Ratings, by the FIBS formula without its boost for newcomers, so that what one gains the other loses.

use chrono::TimeDelta;
use uuid::Uuid;

use super::words::Named;
use crate::matchplay::{Terms, Time};
use crate::rules::{Layout, Variant};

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
    pub against_newcomer: bool,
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
/// A player is a newcomer to an opponent until they have had this many rated matches with others.
pub(crate) const MATCHES_OF_A_NEWCOMER: i32 = 10;
/// Those count only after this long, or a few new accounts could first play each other.
pub(crate) const MATCHES_COUNT_AFTER: TimeDelta = TimeDelta::weeks(1);
/// Accounts cost nothing, so this is all that any number of new ones can give away.
const MOST_FROM_NEWCOMERS: f64 = 30.0;

/// Below these, or above the length, the clock or one match would decide too much.
const SHORTEST_DELAY_SECONDS: u32 = 5;
const LEAST_SECONDS: u32 = 60;
const MOST_POINTS: u32 = 25;

/// What a match on `terms` lacks to be rated, if anything.
pub(crate) fn unmet_need(terms: &Terms) -> Option<&'static str> {
    match terms.layout {
        Some(Layout::Facing) => return Some("the even `diagonal` layout"),
        Some(Layout::Nackgammon) => return Some("the `standard` layout"),
        Some(Layout::Diagonal | Layout::Standard) | None => {}
    }
    match terms.clock {
        None => Some("a clock"),
        Some(clock) if clock.delay_seconds < SHORTEST_DELAY_SECONDS => Some("a delay of 5 seconds or more"),
        Some(clock) if clock.delay_seconds + clock.reserve_seconds < LEAST_SECONDS => {
            Some("a minute or more of delay and reserve together")
        }
        Some(_) => (terms.length.number() > MOST_POINTS).then_some("a length of at most 25 points"),
    }
}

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

/// What a newcomer pays of a `stake`, to a winner who is so many points `ahead` against newcomers.
///
/// It shrinks towards the limit and is not cut off there, so that more wins in a first league still rank higher.
pub(crate) fn paid_by_newcomer(stake: f64, ahead: f64) -> f64 {
    let left = (MOST_FROM_NEWCOMERS - ahead).clamp(0.0, MOST_FROM_NEWCOMERS);
    (stake * left / MOST_FROM_NEWCOMERS).min(left)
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
    fn a_newcomer_pays_the_share_of_a_stake_that_is_left_of_thirty_points() {
        let paid = [-20.0, 0.0, 15.0, 30.0, 45.0].map(|ahead| paid_by_newcomer(6.0, ahead));
        assert_eq!(paid, [6.0, 6.0, 3.0, 0.0, 0.0]);
        assert_eq!(paid_by_newcomer(39.0, 0.0), 30.0);
    }

    #[test]
    fn an_upset_is_worth_more_than_an_expected_win() {
        // 500 points apart in a match to 16 is ten to one.
        assert!((stake(2000.0, 1500.0, 16) - 16.0 / 11.0).abs() < 1e-9);
        assert!((stake(1500.0, 2000.0, 16) - 160.0 / 11.0).abs() < 1e-9);
    }
}
