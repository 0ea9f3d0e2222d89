//! What a player did, in one match or over many.

use chrono::NaiveDate;
use uuid::Uuid;

use super::labels::SoughtName;
use crate::engine::analysis;
use crate::matchplay::{Event, EventKind, GameEnd, GameResult, MatchEnd, MatchResult, Time};
use crate::rules::{Side, Variant};

/// Some of a player's finished matches, as far as `viewer` may see them. The times are of their ends.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    pub player: Uuid,
    pub viewer: Option<Uuid>,
    pub variant: Option<Variant>,
    pub opponent: Option<Uuid>,
    pub opponent_name: Option<SoughtName>,
    pub imported: Option<bool>,
    pub since: Option<Time>,
    pub until: Option<Time>,
}

pub(crate) struct Statistics {
    pub totals: Totals,
    pub skill: Skill,
    /// Those with any match, oldest first, if they were asked for.
    pub months: Option<Vec<Month>>,
    /// If any other breakdown was asked for.
    pub groups: Option<Vec<Group>>,
}

/// The part of the statistics that has one phase, score, length or opponent.
#[derive(Debug, PartialEq)]
pub(crate) struct Group {
    pub key: String,
    pub skill: Skill,
    /// Only whole matches have them.
    pub results: Option<Results>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Results {
    pub wins: i64,
    pub losses: i64,
}

impl Results {
    pub fn matches(self) -> i64 {
        self.wins + self.losses
    }
}

/// A calendar month in UTC.
pub(crate) struct Month {
    pub first_day: NaiveDate,
    pub results: Results,
    pub skill: Skill,
}

/// The sum of one player's sides of some analyses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Skill {
    pub matches: i64,
    pub plays: i64,
    pub cube_decisions: i64,
    pub play_loss: f64,
    pub cube_loss: f64,
    pub luck: f64,
}

impl From<analysis::Totals> for Skill {
    fn from(analysis::Totals { plays, cube_decisions, play_loss, cube_loss, luck, .. }: analysis::Totals) -> Skill {
        Skill { matches: 1, plays: plays.into(), cube_decisions: cube_decisions.into(), play_loss, cube_loss, luck }
    }
}

impl Skill {
    pub fn plus(self, other: Skill) -> Skill {
        Skill {
            matches: self.matches + other.matches,
            plays: self.plays + other.plays,
            cube_decisions: self.cube_decisions + other.cube_decisions,
            play_loss: self.play_loss + other.play_loss,
            cube_loss: self.cube_loss + other.cube_loss,
            luck: self.luck + other.luck,
        }
    }

    pub fn decisions(&self) -> i64 {
        self.plays + self.cube_decisions
    }

    pub fn pr(&self) -> Option<f64> {
        performance_rating(self.play_loss + self.cube_loss, self.decisions())
    }

    pub fn play_pr(&self) -> Option<f64> {
        performance_rating(self.play_loss, self.plays)
    }

    pub fn cube_pr(&self) -> Option<f64> {
        performance_rating(self.cube_loss, self.cube_decisions)
    }
}

fn performance_rating(loss: f64, decisions: i64) -> Option<f64> {
    // Rows are added up in any order, which must not decide how a tie is rounded.
    let loss = (loss * 1e9).round() / 1e9;
    (decisions > 0).then(|| 500.0 * loss / decisions as f64)
}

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
        for (index, event) in events.iter().enumerate() {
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
                    let level = if ends_in_a_forfeit(result, events.get(index + 1)) { 1 } else { result.level };
                    counters.into_iter().take(level.into()).for_each(|counter| *counter += 1);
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

/// A file gives a game in which the whole match was given up the match's points, which make it no gammon.
fn ends_in_a_forfeit(game: GameResult, next: Option<&Event>) -> bool {
    let forfeit = EventKind::MatchEnded(Some(MatchResult { winner: game.winner, reason: MatchEnd::Forfeit }));
    game.reason == GameEnd::Resigned && next.is_some_and(|event| event.kind == forfeit)
}

/// The sum of a player's counted matches.
#[derive(Debug)]
pub(crate) struct Totals {
    pub tally: Tally,
    pub results: Results,
    pub without_result: i64,
    /// Whether each match that has a date and a result was won, oldest first.
    pub sequence: Vec<bool>,
}

impl Totals {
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
        self.sequence.chunk_by(|one, next| one == next).map(signed_length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn totals(results: &str) -> Totals {
        let sequence = results.chars().map(|result| result == 'W').collect();
        Totals { tally: Tally::default(), results: Results::default(), without_result: 0, sequence }
    }

    #[test]
    fn streaks_are_runs_of_one_result() {
        let mixed = totals("WWLWWWLL");
        assert_eq!((mixed.current_streak(), mixed.longest_win_streak(), mixed.longest_loss_streak()), (-2, 3, 2));
        let none = totals("");
        assert_eq!((none.current_streak(), none.longest_win_streak(), none.longest_loss_streak()), (0, 0, 0));
    }
}
