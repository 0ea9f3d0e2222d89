//! What a player did, in one match or over many.

use crate::matchplay::{Event, EventKind};
use crate::rules::Side;

/// What one side did in a match, or in many. Gammons include backgammons.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub games_won: i64,
    pub games_lost: i64,
    pub gammons_won: i64,
    pub gammons_lost: i64,
    pub backgammons_won: i64,
    pub backgammons_lost: i64,
    pub faces: [i64; 6],
    pub doubles: i64,
}

impl Tally {
    /// Opening throws are left out: each is half a roll of each side, and never a double.
    pub(super) fn of(side: Side, events: &[Event]) -> Tally {
        let mut tally = Tally::default();
        for event in events {
            match event.kind {
                EventKind::Rolled { side: roller, dice, .. } if roller == side => {
                    dice.faces().into_iter().for_each(|face| tally.faces[usize::from(face - 1)] += 1);
                    tally.doubles += i64::from(dice.is_double());
                }
                EventKind::GameEnded(result) => {
                    let counters = if result.winner == side {
                        [&mut tally.games_won, &mut tally.gammons_won, &mut tally.backgammons_won]
                    } else {
                        [&mut tally.games_lost, &mut tally.gammons_lost, &mut tally.backgammons_lost]
                    };
                    counters.into_iter().take(result.level.into()).for_each(|counter| *counter += 1);
                }
                _ => {}
            }
        }
        tally
    }

    pub fn rolls(&self) -> i64 {
        self.faces.iter().sum::<i64>() / 2
    }
}

/// The sum of a player's counted matches.
#[derive(Debug)]
pub(crate) struct Totals {
    pub tally: Tally,
    /// Whether each match was won, oldest first.
    pub results: Vec<bool>,
}

impl Totals {
    pub fn wins(&self) -> i64 {
        self.results.iter().filter(|&&won| won).count() as i64
    }

    pub fn losses(&self) -> i64 {
        self.results.len() as i64 - self.wins()
    }

    /// Matches won in a row up to now; negative for matches lost.
    pub fn current_streak(&self) -> i64 {
        self.streaks().next_back().unwrap_or(0)
    }

    pub fn longest_win_streak(&self) -> i64 {
        self.streaks().fold(0, i64::max)
    }

    pub fn longest_loss_streak(&self) -> i64 {
        -self.streaks().fold(0, i64::min)
    }

    fn streaks(&self) -> impl DoubleEndedIterator<Item = i64> {
        let signed_length = |run: &[bool]| if run[0] { run.len() as i64 } else { -(run.len() as i64) };
        self.results.chunk_by(|one, next| one == next).map(signed_length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn totals(results: &str) -> Totals {
        Totals { tally: Tally::default(), results: results.chars().map(|result| result == 'W').collect() }
    }

    #[test]
    fn streaks_are_runs_of_one_result() {
        let mixed = totals("WWLWWWLL");
        assert_eq!((mixed.wins(), mixed.losses()), (5, 3));
        assert_eq!((mixed.current_streak(), mixed.longest_win_streak(), mixed.longest_loss_streak()), (-2, 3, 2));
        let none = totals("");
        assert_eq!((none.current_streak(), none.longest_win_streak(), none.longest_loss_streak()), (0, 0, 0));
    }
}
