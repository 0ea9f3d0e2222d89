//! The games of a match, in outline.

use crate::matchplay::{Event, EventKind, GameResult};
use crate::rules::BySide;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameOutline {
    pub number: u32,
    pub crawford: bool,
    pub first_seq: u32,
    pub last_seq: u32,
    /// The match's score after the game, or so far.
    pub score: BySide<u32>,
    pub result: Option<GameResult>,
}

impl GameOutline {
    pub fn all_in(history: &[Event]) -> Vec<GameOutline> {
        let mut games = Vec::new();
        GameOutline::extend(&mut games, history);
        games
    }

    /// Brings `games` up to date with the events that come next.
    pub fn extend(games: &mut Vec<GameOutline>, events: &[Event]) {
        for event in events {
            let Some(number) = event.game else { continue };
            if let EventKind::GameStarted { score, crawford, .. } = event.kind {
                let (first_seq, last_seq) = (event.seq, event.seq);
                games.push(GameOutline { number, crawford, first_seq, last_seq, score, result: None });
            }
            let Some(game) = games.last_mut() else { continue };
            game.last_seq = event.seq;
            if let EventKind::GameEnded(result) = event.kind {
                (game.score, game.result) = (result.score, Some(result));
            }
        }
    }
}
