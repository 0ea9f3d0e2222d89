//! Positions that clients send, and the plays and trees that they get back.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::{Board, Start, Step, rounded};
use crate::domain::Denial;
use crate::domain::given::read_roll;
use crate::domain::words::Word;
use crate::engine::rollout::RolledPlay;
use crate::engine::{self, EvaluatedPlay, Odds};
use crate::formats::notation;
use crate::rules::{self, Dice, Position, Side, Variant};

/// A position and a roll. Give one of `board`, `xgid` and `gnubg_position_id`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PositionRequest {
    board: Option<Board>,
    /// A backgammon position from eXtreme Gammon, which can also give `turn` and `dice`.
    xgid: Option<String>,
    /// A backgammon position from GNU Backgammon, seen from `turn`; or `position:match`, as it copies them.
    gnubg_position_id: Option<String>,
    /// The side to play: `white` or `black`.
    #[schema(value_type = Option<String>)]
    turn: Option<Word<Side>>,
    #[schema(max_items = 2)]
    dice: Option<Vec<u8>>,
}

impl PositionRequest {
    pub fn read(self, variant: Variant) -> Result<(Position, Dice), Denial> {
        let PositionRequest { board, xgid, gnubg_position_id, turn, dice } = self;
        let given = Start { board, xgid, gnubg_position_id, turn, ..Start::default() };
        Ok(read_roll(&given, dice.as_deref(), variant)?)
    }
}

/// A legal play.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Play {
    steps: Vec<Step>,
    /// The play as players write it.
    notation: String,
    /// The board that it leaves.
    board: Board,
    /// In an evaluation, the mover's chance of winning the game after this play.
    win_probability: Option<f64>,
    /// In an evaluation, the points that the mover can expect after this play, with no cube.
    cubeless_equity: Option<f64>,
    /// In an evaluation, the mover's normalised equity after this play, given the score and the cube.
    equity: Option<f64>,
    /// In an evaluation, the mover's chances after this play.
    chances: Option<Chances>,
    /// In an evaluation, how many rolls were looked ahead. Plays far behind get less.
    depth: Option<u32>,
    /// In an evaluation, true for the play that the request gave as `played`.
    played: Option<bool>,
    /// In a rollout, that of `equity`.
    standard_error: Option<f64>,
}

impl Play {
    fn new(position: &Position, play: &rules::Play) -> Play {
        Play {
            steps: play.steps().iter().map(|step| Step::new(position.variant(), step)).collect(),
            notation: notation::write(position.variant(), position.turn(), play.steps()),
            board: play.board().into(),
            win_probability: None,
            cubeless_equity: None,
            equity: None,
            chances: None,
            depth: None,
            played: None,
            standard_error: None,
        }
    }

    /// `played` is the board that the request's play leaves.
    pub(super) fn evaluated(position: &Position, evaluated: &EvaluatedPlay, played: Option<&rules::Board>) -> Play {
        let EvaluatedPlay { ref play, chances, equity, depth } = *evaluated;
        Play { depth: Some(depth as u32), ..Play::valued(position, play, chances, equity, played) }
    }

    pub(super) fn rolled_out(position: &Position, rolled: &RolledPlay, played: Option<&rules::Board>) -> Play {
        let RolledPlay { ref play, chances, equity, standard_error } = *rolled;
        Play { standard_error: standard_error.map(estimate), ..Play::valued(position, play, chances, equity, played) }
    }

    fn valued(
        position: &Position,
        play: &rules::Play,
        chances: engine::Chances,
        equity: f32,
        played: Option<&rules::Board>,
    ) -> Play {
        Play {
            win_probability: Some(estimate(chances.win())),
            cubeless_equity: Some(estimate(chances.equity())),
            equity: Some(estimate(equity)),
            chances: Some(Chances::new(chances.into())),
            played: (played == Some(play.board())).then_some(true),
            ..Play::new(position, play)
        }
    }

    pub fn all(position: &Position, dice: Dice) -> Vec<Play> {
        position.plays(dice).iter().map(|play| Play::new(position, play)).collect()
    }
}

/// How a game may end if nobody doubles. Each chance includes the rarer ones, so a backgammon is also a gammon and a win.
#[derive(Serialize, ToSchema)]
pub(super) struct Chances {
    win: f64,
    win_gammon: f64,
    win_backgammon: f64,
    lose_gammon: f64,
    lose_backgammon: f64,
}

impl Chances {
    pub fn new(odds: Odds) -> Chances {
        Chances {
            win: estimate(odds.win),
            win_gammon: estimate(odds.win_gammon),
            win_backgammon: estimate(odds.win_backgammon),
            lose_gammon: estimate(odds.lose_gammon),
            lose_backgammon: estimate(odds.lose_backgammon),
        }
    }
}

/// A moment in a play. The first node is the start, and one with no steps is a finished play.
#[derive(Serialize, ToSchema)]
pub(crate) struct TreeNode {
    board: Board,
    /// The dice still to be played.
    dice_left: Vec<u8>,
    /// Every step from here that can end in a legal play.
    steps: Vec<Step>,
}

impl TreeNode {
    pub fn all(position: &Position, dice: Dice) -> Vec<TreeNode> {
        let step = |branch: &rules::Branch| {
            let mut step = Step::new(position.variant(), &branch.step);
            step.next = Some(branch.next as u32);
            step
        };
        let node = |node: rules::Node| TreeNode {
            board: (&node.board).into(),
            steps: node.branches.iter().map(step).collect(),
            dice_left: node.dice_left,
        };
        position.tree(dice).into_iter().map(node).collect()
    }
}

/// The legal plays of a roll.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct LegalPlays {
    /// One for each distinct resulting board; empty if there is no play.
    plays: Vec<Play>,
    /// Why there is no play: `dice_do_not_count` if the roll gives no steps, `last_checker` if it gives none to
    /// a last checker, or `blocked` if none of its steps can be made; more may come.
    reason: Option<&'static str>,
    /// With `include=tree`: every legal order of every play.
    tree: Option<Vec<TreeNode>>,
}

impl LegalPlays {
    pub fn new(position: &Position, dice: Dice, with_tree: bool) -> LegalPlays {
        let plays = Play::all(position, dice);
        let reason = match (position.gives_steps(dice), dice.is_double()) {
            (true, _) => "blocked",
            (false, true) => "last_checker",
            (false, false) => "dice_do_not_count",
        };
        LegalPlays {
            reason: plays.is_empty().then_some(reason),
            plays,
            tree: with_tree.then(|| TreeNode::all(position, dice)),
        }
    }
}

/// One of the engine's figures, without the digits that are noise.
pub(super) fn estimate(value: f32) -> f64 {
    rounded(value.into(), 5)
}
