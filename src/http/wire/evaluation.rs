//! The engine's opinion of a position.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::Play;
use super::plays::{Chances, estimate};
use crate::domain::analysis::{Answer, Question};
use crate::engine;

/// As `turn` sees it. Equities are normalised: at any score, +1 is winning the cube's present value.
#[skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Evaluation {
    /// With dice: the legal plays, best first.
    pub(super) plays: Option<Vec<Play>>,
    /// Without dice: the chance of winning the game.
    pub(super) win_probability: Option<f64>,
    pub(super) chances: Option<Chances>,
    /// Without dice: the equity if both sides handle the cube rightly.
    pub(super) equity: Option<f64>,
    pub(super) cube: Option<CubeEvaluation>,
}

/// The doubler's equity after each cube action, where a double is allowed.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(super) struct CubeEvaluation {
    no_double: f64,
    double_take: f64,
    double_drop: f64,
    /// Where a beaver is allowed.
    double_beaver: Option<f64>,
    should_double: bool,
    /// Also true if a beaver is better still.
    should_take: bool,
    /// Where a beaver is allowed.
    should_beaver: Option<bool>,
    /// In a rollout, the greatest of the standard errors that follow. A drop has none.
    standard_error: Option<f64>,
    no_double_standard_error: Option<f64>,
    double_take_standard_error: Option<f64>,
    double_beaver_standard_error: Option<f64>,
}

impl Evaluation {
    pub fn new(question: &Question, answer: &Answer) -> Evaluation {
        let played = question.played.as_ref().map(|play| play.board());
        match answer {
            Answer::Plays(plays) => {
                let play = |play| Play::evaluated(&question.situation.position, play, played);
                Evaluation { plays: Some(plays.iter().map(play).collect()), ..Evaluation::default() }
            }
            Answer::Position(evaluation) => Evaluation::of_position(evaluation, [None; 3]),
        }
    }

    pub(super) fn of_position(evaluation: &engine::Evaluation, cube_errors: [Option<f32>; 3]) -> Evaluation {
        let cube = evaluation.cube.map(|cube| CubeEvaluation {
            no_double: estimate(cube.no_double),
            double_take: estimate(cube.double_take),
            double_drop: estimate(cube.double_drop),
            double_beaver: cube.double_beaver.map(estimate),
            should_double: cube.should_double(),
            should_take: cube.should_take(),
            should_beaver: cube.double_beaver.map(|_| cube.should_beaver()),
            standard_error: cube_errors.into_iter().flatten().reduce(f32::max).map(estimate),
            no_double_standard_error: cube_errors[0].map(estimate),
            double_take_standard_error: cube_errors[1].map(estimate),
            double_beaver_standard_error: cube_errors[2].map(estimate),
        });
        Evaluation {
            plays: None,
            win_probability: Some(estimate(evaluation.chances.win())),
            chances: Some(Chances::new(evaluation.chances.into())),
            equity: Some(estimate(evaluation.equity)),
            cube,
        }
    }
}
