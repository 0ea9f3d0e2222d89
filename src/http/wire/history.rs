//! Summaries of games, statistics and ratings.

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::analysis::AnalysisStats;
use super::list;
use crate::domain::words::Named;
use crate::domain::{GameOutline, Month, Statistics};

/// One game of a match. A game that has not been scored has no result.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct GameSummary {
    number: u32,
    crawford: bool,
    first_seq: u32,
    last_seq: u32,
    /// The match's score after the game, or so far.
    white_score: u32,
    black_score: u32,
    winner: Option<&'static str>,
    points_won: Option<u32>,
    level: Option<u8>,
    /// `played_out`, `dropped` or `resigned`; more may come.
    reason: Option<&'static str>,
}

list!(/** A page of a match's games, in order. */ GameList of GameSummary);

impl From<GameOutline> for GameSummary {
    fn from(GameOutline { number, crawford, first_seq, last_seq, score, result }: GameOutline) -> GameSummary {
        GameSummary {
            number,
            crawford,
            first_seq,
            last_seq,
            white_score: score.white,
            black_score: score.black,
            winner: result.map(|result| result.winner.name()),
            points_won: result.map(|result| result.points),
            level: result.map(|result| result.level),
            reason: result.map(|result| result.reason.name()),
        }
    }
}

/// A player's finished matches, leaving out pass and play, and those played here with manual dice or a custom start.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Stats {
    matches: i64,
    wins: i64,
    losses: i64,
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
    fn from(Month { first_day, wins, losses, skill }: Month) -> Period {
        let month = first_day.format("%Y-%m").to_string();
        Period { month, matches: wins + losses, wins, losses, analysis: skill.into() }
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
    fn from(Statistics { totals, skill, months }: Statistics) -> Stats {
        let (tally, rolls) = (&totals.tally, totals.tally.rolls());
        let face = |(face, count)| FaceCount { face, count, expected: rolls as f64 / 3.0 };
        Stats {
            matches: totals.wins() + totals.losses(),
            wins: totals.wins(),
            losses: totals.losses(),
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
        }
    }
}

/// A player's rating in one variant.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Rating {
    pub variant: String,
    pub rating: f64,
    /// Rated matches played.
    pub matches: i32,
    /// The place on the leaderboard. A suspended player has none.
    pub rank: Option<u32>,
}

list!(/** A player's ratings. A variant with no rated match is left out, and stands at 1500. */ RatingList of Rating);

/// What one rated match did to a rating.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct RatingChange {
    pub match_id: Uuid,
    pub at: DateTime<Utc>,
    /// The rating after the match.
    pub rating: f64,
    pub change: f64,
    /// True if this reverses the earlier change, since the match was voided.
    pub voided: Option<bool>,
}

list!(/** A page of a rating's history, newest first. */ RatingHistory of RatingChange);

/// A place on a leaderboard.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct LeaderboardEntry {
    pub rank: u32,
    pub player_id: Uuid,
    pub name: String,
    pub display_name: Option<String>,
    pub rating: f64,
    /// Rated matches played.
    pub matches: i32,
}

list!(/** A page of a leaderboard, highest rating first. */ Leaderboard of LeaderboardEntry);
