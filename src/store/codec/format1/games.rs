//! The outlines of games, as a checkpoint holds them.

use serde::{Deserialize, Serialize};

use super::event::GameResult;
use super::values::Score;
use crate::domain;
use crate::store::codec::envelope::Unpacked;

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct GameOutline<'a> {
    number: u32,
    crawford: bool,
    first_seq: u32,
    last_seq: u32,
    score: Score,
    result: Option<GameResult<'a>>,
}

impl GameOutline<'_> {
    pub fn pack(game: &domain::GameOutline) -> Self {
        let domain::GameOutline { number, crawford, first_seq, last_seq, score, result } = *game;
        let (score, result) = (Score::pack(score), result.map(GameResult::pack));
        GameOutline { number, crawford, first_seq, last_seq, score, result }
    }

    pub fn unpack(self) -> Unpacked<domain::GameOutline> {
        let GameOutline { number, crawford, first_seq, last_seq, score, result } = self;
        let (score, result) = (score.unpack(), result.map(GameResult::unpack).transpose()?);
        Ok(domain::GameOutline { number, crawford, first_seq, last_seq, score, result })
    }
}
