//! Summaries of games, statistics and ratings.

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::list;
use crate::app;
use crate::domain::words::Named;
use crate::matchplay::{Event, EventKind};

/// One game of a match. A game that has not been scored has no result.
#[skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub(crate) struct GameSummary {
    pub number: u32,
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

impl GameSummary {
    pub fn all(history: &[Event]) -> Vec<GameSummary> {
        let mut games: Vec<GameSummary> = Vec::new();
        for event in history {
            let Some(number) = event.game else { continue };
            if let EventKind::GameStarted { score, crawford, .. } = event.kind {
                let (white_score, black_score, first_seq) = (score.white, score.black, event.seq);
                games.push(GameSummary {
                    number,
                    crawford,
                    first_seq,
                    white_score,
                    black_score,
                    ..GameSummary::default()
                });
            }
            let Some(game) = games.last_mut() else { continue };
            game.last_seq = event.seq;
            if let EventKind::GameEnded(result) = event.kind {
                (game.white_score, game.black_score) = (result.score.white, result.score.black);
                (game.winner, game.reason) = (Some(result.winner.name()), Some(result.reason.name()));
                (game.points_won, game.level) = (Some(result.points), Some(result.level));
            }
        }
        games
    }
}

/// A player's finished matches, leaving out pass and play, manual dice, custom starts and imports.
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

impl From<app::Totals> for Stats {
    fn from(app::Totals { tally, results }: app::Totals) -> Stats {
        let streaks = || results.chunk_by(|a, b| a == b).map(|run| if run[0] { 1 } else { -1 } * run.len() as i64);
        let (matches, wins) = (results.len() as i64, results.iter().filter(|&&won| won).count() as i64);
        let rolls = tally.faces.iter().sum::<i64>() / 2;
        let face = |(face, count)| FaceCount { face, count, expected: rolls as f64 / 3.0 };
        Stats {
            matches,
            wins,
            losses: matches - wins,
            games: tally.games_won + tally.games_lost,
            games_won: tally.games_won,
            games_lost: tally.games_lost,
            gammons_won: tally.gammons_won,
            gammons_lost: tally.gammons_lost,
            backgammons_won: tally.backgammons_won,
            backgammons_lost: tally.backgammons_lost,
            current_streak: streaks().next_back().unwrap_or(0),
            longest_win_streak: streaks().fold(0, i64::max),
            longest_loss_streak: -streaks().fold(0, i64::min),
            dice: DiceStats {
                rolls,
                faces: (1..).zip(tally.faces).map(face).collect(),
                doubles: tally.doubles,
                expected_doubles: rolls as f64 / 6.0,
            },
        }
    }
}

/// A player's rating in one variant.
#[derive(Serialize, ToSchema)]
pub(crate) struct Rating {
    pub variant: String,
    pub rating: f64,
    /// Rated matches played.
    pub matches: i32,
}

list!(/** A player's ratings. A variant with no rated match is left out, and stands at 1500. */ RatingList of Rating);

/// What one rated match did to a rating.
#[derive(Serialize, ToSchema)]
pub(crate) struct RatingChange {
    pub match_id: Uuid,
    pub at: DateTime<Utc>,
    /// The rating after the match.
    pub rating: f64,
    pub change: f64,
}

list!(/** A page of a rating's history, newest first. */ RatingHistory of RatingChange);

/// A place on a leaderboard.
#[derive(Serialize, ToSchema)]
pub(crate) struct LeaderboardEntry {
    pub rank: u32,
    pub player_id: Uuid,
    pub name: String,
    pub rating: f64,
    /// Rated matches played.
    pub matches: i32,
}

list!(/** A page of a leaderboard, highest rating first. */ Leaderboard of LeaderboardEntry);
