//! Judges one decision.

use super::luck::luck;
use super::{Choice, Decision};
use crate::engine::evaluation::DEPTH;
use crate::engine::search::Ranking;
use crate::engine::stakes::Stakes;
use crate::engine::{CubeEvaluation, Evaluator, Odds, after};
use crate::rules::{Board, BoardError, Dice, Position};

/// Not doubling counts as a decision if doubling would lose less than this, which is GNU Backgammon's rule.
const CLOSE: f32 = 0.16;
/// A double that one roll's look ahead finds to lose this much is not close, and needs no further look.
const FAR: f32 = CLOSE + 0.06;

/// What the engine thinks of a decision. Its figures have four decimals.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The best choice, which is the one made if that lost nothing.
    pub best: Option<Choice>,
    /// The equity lost; `None` for passes, and for forced, unplayed and illegal plays.
    pub loss: Option<f32>,
    /// For a roll, the equity that it gained over the mean roll.
    pub luck: Option<f32>,
    /// The decider's chances afterwards, were the game played out.
    pub odds: Odds,
    /// For a cube decision, the doubler's equities.
    pub cube: Option<CubeEvaluation>,
}

/// The verdict on a decision; `None` for a [`Choice::NoDouble`] that is not close, and so is neither listed nor counted.
///
/// It is costly but bounded, and depends on no other call, so a job can stop and resume between any two.
pub fn judge(decision: &Decision) -> Option<Verdict> {
    let stakes = decision.situation.stakes();
    let exact = match decision.dice {
        Some(dice) => judge_roll(decision, dice, &stakes),
        None => judge_cube(decision, &stakes)?,
    };
    let loss = exact.loss.map(rounded);
    Some(Verdict {
        best: if loss == Some(0.0) { decision.played.clone() } else { exact.best },
        loss,
        luck: exact.luck.map(rounded),
        odds: exact.odds.map(rounded),
        cube: exact.cube.map(|cube| CubeEvaluation {
            no_double: rounded(cube.no_double),
            double_take: rounded(cube.double_take),
            double_drop: rounded(cube.double_drop),
            double_beaver: cube.double_beaver.map(rounded),
        }),
    })
}

/// Adding 0 turns -0 into 0.
pub(crate) fn rounded(figure: f32) -> f32 {
    (figure * 10_000.0).round() / 10_000.0 + 0.0
}

fn judge_roll(decision: &Decision, dice: Dice, stakes: &Stakes) -> Verdict {
    let position = &decision.situation.position;
    let mut ranking = Ranking::new(position, dice, stakes);
    let left = match &decision.played {
        Some(Choice::Play(play)) => Some(play.board),
        Some(_) => Some(position.board),
        None => None,
    };
    let place = left.and_then(|board| ranking.place_of(&board));
    let (best, played) = (ranking.candidates.first(), place.map(|place| &ranking.candidates[place]));
    let chances = played.map(|played| played.chances).unwrap_or_else(|| {
        let instead = best.map_or(position.board, |best| best.play.board);
        let board = left.filter(|board| can_be_judged(position, board)).unwrap_or(instead);
        Evaluator::new(position.variant).prospect(&after(position, dice, &board), stakes, 1).chances(position.turn)
    });
    Verdict {
        best: Some(best.map_or(Choice::Pass, |best| Choice::Play(best.play.clone()))),
        loss: best
            .zip(played)
            .filter(|_| ranking.candidates.len() > 1)
            .map(|(best, played)| best.equity - played.equity),
        luck: luck(decision),
        odds: chances.into(),
        cube: None,
    }
}

/// Whether an illegal play left a board that a game can go on from, or end on.
fn can_be_judged(position: &Position, board: &Board) -> bool {
    matches!(Position::new(position.variant, *board, position.turn), Ok(_) | Err(BoardError::NoCheckersInPlay(_)))
}

fn judge_cube(decision: &Decision, stakes: &Stakes) -> Option<Verdict> {
    let (position, played) = (&decision.situation.position, decision.played.as_ref()?);
    let mut evaluator = Evaluator::starting_from(position, stakes);
    let mut look = |depth| {
        let prospect = evaluator.prospect(position, stakes, depth);
        (CubeEvaluation::new(&prospect, stakes), prospect.chances(decision.side))
    };
    let loses = |cube: CubeEvaluation, margin| cube.no_double - cube.doubled() >= margin;
    if *played == Choice::NoDouble && loses(look(1).0, FAR) {
        return None;
    }
    let (cube, chances) = look(DEPTH);
    let best_answer = match (cube.should_beaver(), cube.should_take()) {
        (true, _) => Choice::Beaver,
        (false, true) => Choice::Take,
        (false, false) => Choice::Drop,
    };
    let (other, its_gain) = match played {
        Choice::NoDouble if loses(cube, CLOSE) => return None,
        Choice::NoDouble => (Choice::Double, cube.doubled() - cube.no_double),
        Choice::Double => (Choice::NoDouble, cube.no_double - cube.doubled()),
        Choice::Take => (best_answer, cube.double_take - cube.doubled()),
        // One that the rules do not allow, as in a match, is no better or worse than a take.
        Choice::Beaver => (best_answer, cube.double_beaver.unwrap_or(cube.double_take) - cube.doubled()),
        Choice::Drop => (best_answer, cube.double_drop - cube.doubled()),
        Choice::Play(_) | Choice::Pass => return None,
    };
    Some(Verdict {
        best: Some(other),
        loss: Some(its_gain.max(0.0)),
        luck: None,
        odds: chances.into(),
        cube: Some(cube),
    })
}
