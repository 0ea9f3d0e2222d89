//! The engine's answers: plays ranked, and positions valued with their cube action.
//!
//! Equities are normalised: at any score, 1 is winning the cube's present value and -1 is losing it.

use super::prospect::Prospect;
use super::search::Ranking;
use super::stakes::Stakes;
use super::{Chances, EvaluatedPlay, Evaluator, Situation};
use crate::rules::{Board, Dice};

/// How many rolls ahead a position is valued.
pub(super) const DEPTH: usize = 2;
/// Differences of equity below this are the network's noise. They do not prolong a game.
pub(super) const NEGLIGIBLE: f32 = 0.001;

/// A position before the roll, as the side to roll sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    /// The chances if the game is played out.
    pub chances: Chances,
    /// The equity, with the right cube action by both sides.
    pub equity: f32,
    /// The cube action, if the side may double.
    pub cube: Option<CubeEvaluation>,
}

/// The doubler's equity after each cube action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CubeEvaluation {
    /// If it rolls instead.
    pub no_double: f32,
    /// If it doubles and the opponent takes.
    pub double_take: f32,
    /// If it doubles and the opponent drops, which is always 1.
    pub double_drop: f32,
    /// If it doubles and the opponent beavers, where that is allowed.
    pub double_beaver: Option<f32>,
}

/// Every legal play of `dice`, best first.
pub fn evaluate_plays(situation: &Situation, dice: Dice) -> Vec<EvaluatedPlay> {
    Ranking::new(&situation.position, dice, &situation.stakes()).finish()
}

/// [`evaluate_plays`], in which the play that leaves `played` is behind the first by exactly its loss in an analysis.
pub fn evaluate_played(situation: &Situation, dice: Dice, played: &Board) -> Vec<EvaluatedPlay> {
    Ranking::new(&situation.position, dice, &situation.stakes()).finish_beside(played)
}

/// Values a position before the roll.
pub fn evaluate_position(situation: &Situation) -> Evaluation {
    let (position, stakes) = (&situation.position, situation.stakes());
    let prospect = Evaluator::starting_from(position, &stakes).prospect(position, &stakes, DEPTH);
    Evaluation {
        chances: prospect.chances(position.turn),
        equity: prospect.equity(position.turn, &stakes, stakes.cube),
        cube: situation.may_double().then(|| CubeEvaluation::new(&prospect, &stakes)),
    }
}

impl CubeEvaluation {
    /// Of a double by the side to roll.
    pub(super) fn new(prospect: &Prospect, stakes: &Stakes) -> CubeEvaluation {
        let (doubler, cube) = (prospect.position.turn, stakes.cube);
        let held = |cube| prospect.held(doubler, stakes, cube);
        CubeEvaluation {
            no_double: held(cube),
            double_take: held(cube.doubled_by(doubler)),
            double_drop: stakes.cashed(doubler, cube),
            double_beaver: stakes.may_be_beavered(doubler, cube).then(|| held(cube.beavered_against(doubler))),
        }
    }

    /// Whether doubling is right, or costs next to nothing.
    pub fn should_double(&self) -> bool {
        self.doubled() + NEGLIGIBLE > self.no_double
    }

    /// Whether the opponent would be right to play on, with a beaver or without.
    pub fn should_take(&self) -> bool {
        self.double_take < self.double_drop
    }

    /// Whether the opponent may beaver, and would be right to.
    pub fn should_beaver(&self) -> bool {
        self.double_beaver.is_some_and(|beavered| beavered < self.double_take.min(self.double_drop))
    }

    /// The equity after a double and the right answer to it.
    pub(super) fn doubled(&self) -> f32 {
        self.double_beaver.into_iter().fold(self.double_take.min(self.double_drop), f32::min)
    }
}
