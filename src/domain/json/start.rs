//! A board with its score and its cube. [`given`](crate::domain::given) checks one.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::Board;
use crate::domain::words::Word;
use crate::matchplay;
use crate::rules::Side;

/// Where the first game begins, with no opening throw. Give one of `board`, `xgid` and `gnubg_position_id`.
#[skip_serializing_none]
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Start {
    pub board: Option<Board>,
    /// A backgammon position from eXtreme Gammon. It also gives `turn`, the cube, the length and the score,
    /// but no Jacoby rule, beavers or limit, which a match that is played here never has.
    pub xgid: Option<String>,
    /// A backgammon position from GNU Backgammon, seen from `turn`; or `position:match`, as it copies them.
    pub gnubg_position_id: Option<String>,
    /// The side to roll or double: `white` or `black`.
    #[schema(value_type = Option<String>)]
    pub turn: Option<Word<Side>>,
    pub white_score: Option<u32>,
    pub black_score: Option<u32>,
    /// By default true when exactly one side is one point short.
    pub crawford: Option<bool>,
    /// A power of two. By default an id's own, or else 1.
    pub cube_value: Option<u32>,
    /// `white` or `black`. By default an id's own, or else the cube is centred.
    #[schema(value_type = Option<String>)]
    pub cube_owner: Option<Word<Side>>,
}

impl Start {
    pub fn new(start: matchplay::Start) -> Start {
        let matchplay::Start { board, turn, score, crawford, cube } = start;
        Start {
            board: Some((&board).into()),
            xgid: None,
            gnubg_position_id: None,
            turn: Some(Word(turn)),
            white_score: Some(score.white),
            black_score: Some(score.black),
            crawford: Some(crawford),
            cube_value: cube.map(|cube| cube.value),
            cube_owner: cube.and_then(|cube| cube.owner).map(Word),
        }
    }
}
