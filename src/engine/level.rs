//! How each level picks its play and sees the cube. The weaker ones err by liking the wrong things, never by moving at random.

use rand::{Rng, RngExt};

use super::evaluation::DEPTH;
use super::points::{advance, occupied};
use super::{CubeEvaluation, Evaluator, Situation, after, evaluate_plays};
use crate::rules::{Dice, OFF, Play, Position, Variant};

/// How far a beginner's idea of any position is drawn to an even game, so that it doubles late and takes too much.
const BEGINNERS_DOUBT: f32 = 0.25;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Has a beginner's habits.
    Easy,
    /// Judges at sight, and mixes up plays that are close.
    Medium,
    /// Looks ahead, and makes the play that [`evaluate_plays`] puts first.
    Strong,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: [Level; 3] = [Level::Easy, Level::Medium, Level::Strong];

    /// This level's play of `dice`; `None` if the turn passes.
    pub(super) fn play(self, situation: &Situation, dice: Dice, rng: &mut impl Rng) -> Option<Play> {
        let position = &situation.position;
        let mut plays = position.plays(dice);
        if plays.len() <= 1 {
            return plays.pop();
        }
        if self == Level::Strong {
            return evaluate_plays(situation, dice).into_iter().next().map(|best| best.play);
        }
        let (mut evaluator, stakes) = (Evaluator::new(position.variant), situation.stakes());
        let blur = blur(position.variant);
        let appeal = |play: &Play| {
            let next = after(position, dice, &play.board);
            let habit = if self == Level::Easy { habit(position, play) } else { 0.0 };
            let equity = evaluator.prospect(&next, &stakes, 0).held(position.turn, &stakes, stakes.cube);
            equity + habit + rng.random_range(-blur..blur)
        };
        let appeals: Vec<f32> = plays.iter().map(appeal).collect();
        plays.into_iter().zip(appeals).max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(play, _)| play)
    }

    /// How this level sees a double by the side whose turn it is.
    pub(super) fn cube_action(self, situation: &Situation) -> CubeEvaluation {
        let (position, stakes) = (&situation.position, situation.stakes());
        let mut prospect = match self {
            Level::Strong => Evaluator::starting_from(position, &stakes).prospect(position, &stakes, DEPTH),
            Level::Medium | Level::Easy => Evaluator::new(position.variant).prospect(position, &stakes, 1),
        };
        if self == Level::Easy {
            prospect.doubt(BEGINNERS_DOUBT);
        }
        CubeEvaluation::new(&prospect, &stakes)
    }
}

/// The most by which the weaker levels misjudge a play's equity. Long nardy's plays lie closer together.
fn blur(variant: Variant) -> f32 {
    match variant {
        Variant::LongNardy => 0.03,
        Variant::Backgammon | Variant::Icelandic | Variant::IcelandicTraditional => 0.1,
    }
}

/// What a beginner likes about a play, in equity, beyond what it is worth.
fn habit(position: &Position, play: &Play) -> f32 {
    let (variant, side) = (position.variant, position.turn);
    let on = |own_point| play.board.count(side, variant.own_number(side, own_point));
    let hits = play.steps.iter().filter(|step| step.hit).count() as f32;
    let borne_off = play.steps.iter().filter(|step| step.to == OFF).count() as f32;
    let home = f32::from((OFF..=6).map(on).sum::<u8>());
    match variant {
        // Hits whatever it can, and piles checkers up rather than leave a blot, however safe.
        Variant::Backgammon => {
            let blots = (1..=24).filter(|&point| on(point) == 1).count() as f32;
            0.5 * hits - 0.2 * blots + 0.1 * home + 0.2 * borne_off
        }
        // Runs for home with the checkers it has out, instead of taking points.
        Variant::LongNardy => {
            let points = (7..=24).filter(|&point| on(point) > 0).count() as f32;
            0.1 * home - 0.04 * points + 0.2 * borne_off
        }
        // Captures whatever it can, and crowds up behind its prey, though only a gap of 1 or 6 is a real threat.
        Variant::Icelandic | Variant::IcelandicTraditional => {
            let [own, enemy] = occupied(&Position { board: play.board, ..*position });
            let close_behind = (2..=5).fold(0, |points, gap| points | advance(enemy, 24 - gap));
            2.0 * hits + 0.4 * (own & close_behind).count_ones() as f32
        }
    }
}
