//! A position that a player puts to the engine.

use super::PositionKey;
use crate::domain::Denial;
use crate::domain::given::read_play;
use crate::engine::{self, EvaluatedPlay, Evaluation, Situation};
use crate::matchplay::State;
use crate::rules::{Dice, Play, Side};

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub situation: Situation,
    pub dice: Option<Dice>,
    /// A play of `dice` that must be searched as deep as the best.
    pub played: Option<Play>,
}

pub(crate) enum Answer {
    Plays(Vec<EvaluatedPlay>),
    Position(Evaluation),
}

impl Question {
    pub fn new(situation: Situation, dice: Option<Dice>, played: Option<&str>) -> Result<Question, Denial> {
        let question = Question { situation, dice, played: None };
        let played = played.map(|text| question.read_play("played", text)).transpose()?.flatten();
        Ok(Question { played, ..question })
    }

    /// `None` for a pass.
    pub fn read_play(&self, field: &'static str, text: &str) -> Result<Option<Play>, Denial> {
        let dice = self.dice.ok_or_else(|| Denial::invalid(field, "needs `dice`"))?;
        Ok(read_play(field, text, &self.situation.position, dice)?)
    }

    /// Refuses the board of any of the asker's `contested` matches, whichever colour has it and whoever is to roll.
    pub fn check_is_no_hint(&self, contested: &[State]) -> Result<(), Denial> {
        let position = &self.situation.position;
        let key = |board, side| PositionKey::of(position.variant(), board, side);
        let asked = Side::BOTH.map(|side| key(position.board(), side));
        let mut games = contested.iter().filter_map(|state| state.game.as_ref());
        if games.any(|game| asked.contains(&key(&game.board, game.turn))) {
            return Err(Denial::Forbidden("this position stands in a rated or tournament match that you are playing"));
        }
        Ok(())
    }

    /// It takes a core for up to a second.
    pub fn answer(&self) -> Answer {
        match (self.dice, &self.played) {
            (Some(dice), Some(played)) => Answer::Plays(engine::evaluate_played(&self.situation, dice, played.board())),
            (Some(dice), None) => Answer::Plays(engine::evaluate_plays(&self.situation, dice)),
            (None, _) => Answer::Position(engine::evaluate_position(&self.situation)),
        }
    }
}
