//! The engine's answers: plays ranked, and positions valued with their cube action.
//!
//! Equities are normalised: at any score, 1 is winning the cube's present value and -1 is losing it.

use super::prospect::Prospect;
use super::search::{Budget, Candidate, Ranking};
use super::stakes::Stakes;
use super::{Evaluator, Situation};
use crate::rules::{Dice, Play, Side};

/// How many rolls ahead a position is valued.
pub(super) const DEPTH: usize = 2;
/// Differences of equity below this are the network's noise. They do not prolong a game.
pub(super) const NEGLIGIBLE: f32 = 0.001;

/// A play, with the mover's prospects after it.
#[derive(Clone, Debug, PartialEq)]
pub struct EvaluatedPlay {
    /// The play.
    pub play: Play,
    /// The chance of winning the game.
    pub win_probability: f32,
    /// The points expected if no one doubles, gammons included.
    pub cubeless_equity: f32,
    /// The equity, given the score and the cube.
    pub equity: f32,
}

/// A position before the roll, as the side to roll sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    /// The chance of winning the game, if it is played out.
    pub win_probability: f32,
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
    /// Whether doubling is right, or costs next to nothing.
    pub should_double: bool,
    /// Whether the opponent would be right to take.
    pub should_take: bool,
}

/// Every legal play of `dice`, best first.
pub fn evaluate_plays(situation: &Situation, dice: Dice) -> Vec<EvaluatedPlay> {
    let (position, stakes) = (&situation.position, situation.stakes());
    let candidates = Ranking::new(position, dice, &stakes, Budget::of(position.variant)).finish();
    let evaluated = |Candidate { play, chances, equity, .. }| EvaluatedPlay {
        play,
        win_probability: chances.win(),
        cubeless_equity: chances.equity(),
        equity,
    };
    candidates.into_iter().map(evaluated).collect()
}

/// Values a position before the roll.
pub fn evaluate_position(situation: &Situation) -> Evaluation {
    let (position, stakes) = (&situation.position, situation.stakes());
    let prospect = Evaluator::new(position.variant).prospect(position, &stakes, DEPTH);
    Evaluation {
        win_probability: prospect.chances(position.turn).win(),
        equity: prospect.equity(position.turn, &stakes, stakes.cube),
        cube: situation.may_double().then(|| CubeEvaluation::new(&prospect, position.turn, &stakes)),
    }
}

impl CubeEvaluation {
    pub(super) fn new(prospect: &Prospect, doubler: Side, stakes: &Stakes) -> CubeEvaluation {
        let no_double = prospect.held(doubler, stakes, stakes.cube);
        let double_take = prospect.held(doubler, stakes, stakes.cube.doubled_by(doubler));
        let double_drop = stakes.cashed(doubler, stakes.cube);
        let should_double = double_take.min(double_drop) + NEGLIGIBLE > no_double;
        CubeEvaluation { no_double, double_take, double_drop, should_double, should_take: double_take < double_drop }
    }

    /// The equity after a double and the right answer to it.
    pub(super) fn doubled(&self) -> f32 {
        self.double_take.min(self.double_drop)
    }
}
