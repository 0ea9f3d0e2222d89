//! Summaries of games and ratings.

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::list;
use crate::domain::GameOutline;
use crate::domain::words::Named;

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
