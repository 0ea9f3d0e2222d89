//! A position with its score and cube, and the engine's opinion of it.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::plays::estimate;
use super::{Board, Play, Start};
use crate::domain::Denial;
use crate::domain::given::GivenSituation;
use crate::domain::words::Word;
use crate::engine::{self, EvaluatedPlay, Situation};
use crate::matchplay::Length;
use crate::rules::{Dice, Side, Variant};

/// Give one of `board`, `xgid` and `gnubg_position_id`. An id's own dice, score and cube count unless a field overrides them.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EvaluationRequest {
    board: Option<Board>,
    /// A backgammon position from eXtreme Gammon.
    xgid: Option<String>,
    /// A backgammon position from GNU Backgammon, seen from `turn`; or `position:match`, as it copies them.
    gnubg_position_id: Option<String>,
    /// The side on roll: `white` or `black`.
    #[schema(value_type = Option<String>)]
    turn: Option<Word<Side>>,
    /// With dice the plays are ranked. Without, the position and the cube are judged.
    #[schema(max_items = 2)]
    dice: Option<Vec<u8>>,
    /// Points to win. By default 0, a money game without the Jacoby rule.
    #[schema(maximum = 99)]
    length: Option<u32>,
    white_score: Option<u32>,
    black_score: Option<u32>,
    /// By default true when exactly one side is one point short, and the cube is at 1.
    crawford: Option<bool>,
    /// True by default for backgammon; never in the Icelandic games.
    use_cube: Option<bool>,
    /// A power of two; 1 by default.
    cube_value: Option<u32>,
    /// `white` or `black`. By default the cube is centred.
    #[schema(value_type = Option<String>)]
    cube_owner: Option<Word<Side>>,
}

impl EvaluationRequest {
    pub fn read(self, variant: Variant) -> Result<(Situation, Option<Dice>), Denial> {
        let start = Start {
            board: self.board,
            xgid: self.xgid,
            gnubg_position_id: self.gnubg_position_id,
            turn: self.turn,
            white_score: self.white_score,
            black_score: self.black_score,
            crawford: self.crawford,
            cube_value: self.cube_value,
            cube_owner: self.cube_owner,
        };
        let length = self.length.map(Length::from_number);
        let given = GivenSituation { start, faces: self.dice.as_deref(), length, use_cube: self.use_cube };
        Ok(given.read(variant)?)
    }
}

/// As `turn` sees it. Equities are normalised: at any score, +1 is winning the cube's present value.
#[skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
pub(crate) struct Evaluation {
    /// With dice: the legal plays, best first.
    plays: Option<Vec<Play>>,
    /// Without dice: the chance of winning the game.
    win_probability: Option<f64>,
    /// Without dice: the equity if both sides handle the cube rightly.
    equity: Option<f64>,
    cube: Option<CubeEvaluation>,
}

/// The doubler's equity after each cube action, where a double is allowed.
#[derive(Serialize, ToSchema)]
struct CubeEvaluation {
    no_double: f64,
    double_take: f64,
    double_drop: f64,
    should_double: bool,
    should_take: bool,
}

impl Evaluation {
    pub fn of_plays(situation: &Situation, plays: &[EvaluatedPlay]) -> Evaluation {
        let play = |play| Play::evaluated(&situation.position, play);
        Evaluation { plays: Some(plays.iter().map(play).collect()), ..Evaluation::default() }
    }

    pub fn of_position(evaluation: &engine::Evaluation) -> Evaluation {
        let cube = evaluation.cube.as_ref().map(|cube| CubeEvaluation {
            no_double: estimate(cube.no_double),
            double_take: estimate(cube.double_take),
            double_drop: estimate(cube.double_drop),
            should_double: cube.should_double,
            should_take: cube.should_take,
        });
        let [win_probability, equity] = [evaluation.win_probability, evaluation.equity].map(estimate).map(Some);
        Evaluation { plays: None, win_probability, equity, cube }
    }
}
