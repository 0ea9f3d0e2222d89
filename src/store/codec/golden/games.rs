//! A checkpoint's games.

use crate::domain::GameOutline;
use crate::matchplay::{GameEnd, GameResult};
use crate::rules::{BySide, Side};
use crate::store::codec::{read_games, write_games};

#[test]
fn games_keep_their_bytes() {
    let score = BySide::new(4, 6);
    let result = GameResult { winner: Side::Black, level: 1, points: 2, score, reason: GameEnd::Dropped };
    let games = [
        GameOutline { number: 7, crawford: false, first_seq: 900, last_seq: 990, score, result: Some(result) },
        GameOutline { number: 8, crawford: true, first_seq: 991, last_seq: 1000, score, result: None },
    ];
    let bytes = "010207008407de0704060101010204060764726f707065640801df07e807040600";
    assert_eq!(hex::encode(write_games(&games)), bytes);
    assert_eq!(read_games(&hex::decode(bytes).unwrap()).unwrap(), games);
}
