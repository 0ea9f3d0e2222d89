//! Self-play with the luck taken out.
//!
//! A position's target is the mean over all its rolls, plus a share of what the rest of the game showed the
//! network to be wrong by. That costs 21 times the work of one roll, and leaves little of the noise.

use kotra::engine::{Chances, Evaluator, Networks, after, known_chances, rolls, throw};
use kotra::rules::{Dice, Position, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::learner::Sample;
use crate::starts;

/// The share of a later position's correction that is handed back to the one before it. A back game is decided
/// dozens of rolls after it begins, and with less its value would take too many generations to get there.
const LAMBDA: f32 = 0.88;
/// The scout learns the main network's opinion of so many plays of each roll.
const SCOUTS_PLAYS: usize = 4;
/// The share of plays made with blurred sight, and the most by which it misjudges, as a beginner or an expert might.
const EXPLORATION: f64 = 0.12;
const BLURS: [f32; 4] = [0.05, 0.1, 0.2, 0.6];
/// This share of the games stop early, since otherwise most positions would be races and games already won.
const CUT_SHORT: f64 = 0.65;
/// The chance at which the cube would stop a game from the usual start.
const DECIDED: f32 = 0.85;
const MOST_ROLLS: usize = 400;

/// What one game has given each network to learn.
#[derive(Default)]
pub struct Lessons {
    pub main: Vec<Sample>,
    pub scout: Vec<Sample>,
    /// The squares of the equity by which the main network missed its targets.
    pub squared_error: f64,
}

struct Turn {
    position: Position,
    mean: Chances,
    played_best: bool,
}

pub fn play(variant: Variant, networks: Networks, seed: u64) -> Lessons {
    let (rng, evaluator) = (&mut Xoshiro256PlusPlus::seed_from_u64(seed), &mut Evaluator::with_networks(networks));
    let mut position = starts::varied(variant, evaluator, rng);
    let (is_usual, is_cut_short) = (*position.board() == variant.start_board(None), rng.random_bool(CUT_SHORT));
    let (mut turns, mut lessons) = (Vec::new(), Lessons::default());
    while known_chances(&position, position.turn()).is_none() && turns.len() < MOST_ROLLS {
        let add_roll = |mean: Chances, (dice, share)| mean.plus(share, evaluator.best_at_sight(&position, dice).1);
        let mean = rolls(variant).fold(Chances::default(), add_roll);
        let dice = throw(rng);
        let best = evaluator.best_at_sight(&position, dice).0;
        let next = if rng.random_bool(EXPLORATION) { blurred_play(evaluator, &position, dice, rng) } else { None };
        turns.push(Turn { position, mean, played_best: next.is_none_or(|next| next == best) });
        let plays = position.plays(dice);
        let shown = plays.sample(rng, SCOUTS_PLAYS - 1).map(|play| after(&position, dice, play.board())).chain([best]);
        for position in shown.filter(|shown| known_chances(shown, shown.turn()).is_none()) {
            lessons.scout.push(Sample { position, target: evaluator.chances(&position, position.turn()) });
        }
        position = next.unwrap_or(best);
        let is_decided = is_usual && turns.len() > 8 && mean.win() > DECIDED;
        if is_cut_short && (is_decided || !position.routes_cross()) {
            break;
        }
    }
    lessons.add_targets(turns, evaluator);
    lessons
}

impl Lessons {
    fn add_targets(&mut self, turns: Vec<Turn>, evaluator: &mut Evaluator) {
        let mut correction = Chances::default();
        for Turn { position, mean, played_best } in turns.into_iter().rev() {
            // Left unclamped, a rare outcome's target can be below 0, and its weights would then fall for ever.
            let target = mean.plus(if played_best { LAMBDA } else { 0.0 }, correction.reversed()).clamped();
            correction = target.plus(-1.0, evaluator.chances(&position, position.turn()));
            self.squared_error += f64::from(correction.equity()).powi(2);
            self.main.push(Sample { position, target });
        }
    }
}

fn blurred_play(evaluator: &mut Evaluator, position: &Position, dice: Dice, rng: &mut impl Rng) -> Option<Position> {
    let blur = *BLURS.choose(rng)?;
    let appeal =
        |next: Position| (next, evaluator.chances(&next, position.turn()).equity() + rng.random_range(-blur..blur));
    let plays = position.plays(dice).into_iter().map(|play| after(position, dice, play.board()));
    plays.map(appeal).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(next, _)| next)
}
