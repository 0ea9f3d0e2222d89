//! A player's statistics.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::analysis::{equity, rating};
use crate::domain::{Group, Month, Results, Skill, Statistics};

/// A player's finished matches, leaving out pass and play, and those played here with manual dice or a custom start.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Stats {
    /// Those with a result.
    matches: i64,
    wins: i64,
    losses: i64,
    /// Money sessions and fragments, which count only in the games, the dice and the analysis.
    without_result: i64,
    games: i64,
    games_won: i64,
    games_lost: i64,
    /// Games won at level 2 or 3.
    gammons_won: i64,
    gammons_lost: i64,
    /// Games won at level 3.
    backgammons_won: i64,
    backgammons_lost: i64,
    /// Matches won in a row up to now; negative for matches lost.
    current_streak: i64,
    longest_win_streak: i64,
    longest_loss_streak: i64,
    dice: DiceStats,
    analysis: AnalysisStats,
    /// With `by=month`: each month in which a match ended, oldest first.
    periods: Option<Vec<Period>>,
    /// With any other `by`. They add up to the whole.
    groups: Option<Vec<StatsGroup>>,
}

/// The decisions in one phase or at one score, or the matches of one length or against one opponent.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct StatsGroup {
    /// A phase; your points to go and your opponent's, such as `3-5`, or `money`; a length, `0` for money; or a name,
    /// which is empty for deleted players and nameless seats.
    key: String,
    decisions: i64,
    /// The equity that they lost.
    loss: f64,
    /// Each is left out if there is no such decision.
    pr: Option<f64>,
    play_pr: Option<f64>,
    cube_pr: Option<f64>,
    /// By length or opponent.
    matches: Option<i64>,
    wins: Option<i64>,
    losses: Option<i64>,
}

impl From<Group> for StatsGroup {
    fn from(Group { key, skill, results }: Group) -> StatsGroup {
        StatsGroup {
            key,
            decisions: skill.decisions(),
            loss: equity(skill.play_loss + skill.cube_loss),
            pr: rating(skill.pr()),
            play_pr: rating(skill.play_pr()),
            cube_pr: rating(skill.cube_pr()),
            matches: results.map(Results::matches),
            wins: results.map(|results| results.wins),
            losses: results.map(|results| results.losses),
        }
    }
}

/// One calendar month, in UTC.
#[derive(Serialize, ToSchema)]
struct Period {
    /// Such as `2026-06`.
    month: String,
    matches: i64,
    wins: i64,
    losses: i64,
    analysis: AnalysisStats,
}

impl From<Month> for Period {
    fn from(Month { first_day, results, skill }: Month) -> Period {
        let month = first_day.format("%Y-%m").to_string();
        Period { month, matches: results.matches(), wins: results.wins, losses: results.losses, analysis: skill.into() }
    }
}

/// The player's own rolls beside what fair dice would give. Opening throws are left out.
#[derive(Serialize, ToSchema)]
struct DiceStats {
    rolls: i64,
    faces: Vec<FaceCount>,
    doubles: i64,
    expected_doubles: f64,
}

/// How often one face came up.
#[derive(Serialize, ToSchema)]
struct FaceCount {
    face: u8,
    count: i64,
    expected: f64,
}

impl From<Statistics> for Stats {
    fn from(Statistics { totals, skill, months, groups }: Statistics) -> Stats {
        let (tally, rolls) = (&totals.tally, totals.tally.rolls());
        let face = |(face, count)| FaceCount { face, count, expected: rolls as f64 / 3.0 };
        Stats {
            matches: totals.results.matches(),
            wins: totals.results.wins,
            losses: totals.results.losses,
            without_result: totals.without_result,
            games: tally.games_won + tally.games_lost,
            games_won: tally.games_won,
            games_lost: tally.games_lost,
            gammons_won: tally.gammons_won,
            gammons_lost: tally.gammons_lost,
            backgammons_won: tally.backgammons_won,
            backgammons_lost: tally.backgammons_lost,
            current_streak: totals.current_streak(),
            longest_win_streak: totals.longest_win_streak(),
            longest_loss_streak: totals.longest_loss_streak(),
            dice: DiceStats {
                rolls,
                faces: (1..).zip(tally.faces).map(face).collect(),
                doubles: tally.doubles,
                expected_doubles: rolls as f64 / 6.0,
            },
            analysis: skill.into(),
            periods: months.map(|months| months.into_iter().map(Period::from).collect()),
            groups: groups.map(|groups| groups.into_iter().map(StatsGroup::from).collect()),
        }
    }
}

/// A player's own side of their analysed matches.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct AnalysisStats {
    matches: i64,
    /// Unforced plays, and cube decisions that were close or acted on.
    decisions: i64,
    /// 500 times the mean loss of a decision; lower is better.
    pr: Option<f64>,
    play_pr: Option<f64>,
    cube_pr: Option<f64>,
    /// The sum over the player's rolls.
    luck: f64,
}

impl From<Skill> for AnalysisStats {
    fn from(skill: Skill) -> AnalysisStats {
        AnalysisStats {
            matches: skill.matches,
            decisions: skill.decisions(),
            pr: rating(skill.pr()),
            play_pr: rating(skill.play_pr()),
            cube_pr: rating(skill.cube_pr()),
            luck: equity(skill.luck),
        }
    }
}
