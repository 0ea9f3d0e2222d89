//! The second stage of a race game's training: self-play with the luck taken out.
//!
//! A position's target is the mean over all its rolls, plus a share of what the rest of the game showed the
//! network to be wrong by. That costs 21 times the work of one roll, and leaves little of the noise.

use std::collections::VecDeque;

use kotra::engine::network::Network;
use kotra::engine::{Chances, Evaluator, Networks, after, known_chances, rolls, throw};
use kotra::rules::{Dice, Position, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::learner::{Learner, Sample, untrained, widened};
use crate::optimiser::bytes;
use crate::starts;

/// Positions played between lessons.
const ROUND: usize = 8_192;
/// How often the main network learns from a position, on average.
const REPEATS: usize = 48;
const BATCH: usize = 512;
/// After so many of the main network's steps, the scout takes one.
const STEPS_A_SCOUTS: usize = 4;
/// After so many steps, the average that plays moves this share of the way to the network that learns.
const STEPS_AN_AVERAGE: usize = 32;
const AVERAGING: f32 = 0.02;
/// The share of a later position's correction that is handed back to the one before it.
const LAMBDA: f32 = 0.65;
/// Batches are drawn from this share of the positions so far, the latest.
const REMEMBERED: f32 = 0.65;
/// So many rounds are played before the first lesson, or the network would learn their few positions by heart.
const FIRST_ROUNDS: usize = 30;
/// So many rounds are played before a new scout is trusted.
const SCOUTS_SCHOOLING: usize = 24;
/// The scout learns the main network's opinion of so many plays of each roll, and keeps so many opinions.
const SCOUTS_PLAYS: usize = 4;
const SCOUTS_MEMORY: usize = 2_000_000;
/// The share of plays made with blurred sight, and the most by which it misjudges, as a beginner or an expert might.
const EXPLORATION: f64 = 0.2;
const BLURS: [f32; 4] = [0.05, 0.1, 0.2, 0.6];
/// Half of the games stop once a side has this chance, as the cube would stop them.
const DECIDED: f32 = 0.85;
const MOST_ROLLS: usize = 400;

/// How long and how fast to learn.
#[derive(clap::Args)]
pub struct Course {
    /// How many positions to learn from, in thousands
    #[arg(long)]
    thousands: usize,
    /// The size of the first layer, in blocks of 64 units; no less than it has
    #[arg(long)]
    blocks: usize,
    /// The learning rate at the start, from which it falls evenly to 0
    #[arg(long)]
    rate: f32,
    /// The seed of new weights and of the dice
    #[arg(long)]
    seed: u64,
}

/// What self-play has given each network to learn.
#[derive(Default)]
struct Samples {
    main: VecDeque<Sample>,
    scout: VecDeque<Sample>,
    games: usize,
    positions: usize,
    /// The squares of the equity by which the main network missed its targets, summed before it learnt them.
    squared_error: f64,
}

/// Improves a network and its scout, and hands their files to `save` now and then, and at the end.
pub fn refine(
    variant: Variant,
    networks: Networks,
    course: &Course,
    save: impl Fn(Vec<u8>, Vec<u8>) -> std::io::Result<()>,
) -> std::io::Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(course.seed);
    // Quick learning leaves the weights jittering. Their average is the better player, and is what is kept.
    let mut average = widened(networks.main, course.blocks, &mut rng);
    let mut main = Learner::new(average.clone(), BATCH);
    let mut scout = Learner::new(networks.scout.map_or_else(|| untrained(1, &mut rng), Network::clone), BATCH);
    let (mut samples, mut reported) = (Samples::default(), 0);
    let rounds = 1_000 * course.thousands / ROUND;
    for round in 1..=rounds {
        let is_trusted = networks.scout.is_some() || round > SCOUTS_SCHOOLING;
        let players = Networks { main: &average, scout: is_trusted.then_some(&scout.network) };
        while samples.positions < round * ROUND {
            play_game(variant, &mut Evaluator::with_networks(players), &mut rng, &mut samples);
        }
        let remembered = (REMEMBERED * samples.positions as f32) as usize + FIRST_ROUNDS * ROUND;
        samples.main.drain(..samples.main.len().saturating_sub(remembered));
        samples.scout.drain(..samples.scout.len().saturating_sub(SCOUTS_MEMORY));
        let rate = course.rate * (1.0 - round as f32 / rounds as f32);
        for step in 1..=REPEATS * ROUND / BATCH {
            if round >= FIRST_ROUNDS {
                main.learn(&samples.main, rate, &mut rng);
            }
            if step % STEPS_A_SCOUTS == 0 {
                scout.learn(&samples.scout, rate, &mut rng);
            }
            if step % STEPS_AN_AVERAGE == 0 {
                for (kept, learnt) in average.rows_mut().flatten().zip(main.network.rows_mut().flatten()) {
                    *kept += AVERAGING * (*learnt - *kept);
                }
            }
        }
        if round % rounds.div_ceil(25) == 0 || round == rounds {
            let error = (std::mem::take(&mut samples.squared_error) / (samples.positions - reported) as f64).sqrt();
            reported = samples.positions;
            eprintln!("{:3}%: {} games; typical error {error:.4}", 100 * round / rounds, samples.games);
            save(bytes(average.clone()), bytes(scout.network.clone()))?;
        }
    }
    Ok(())
}

fn play_game(variant: Variant, evaluator: &mut Evaluator, rng: &mut impl Rng, samples: &mut Samples) {
    let mut position = starts::varied(variant, evaluator, rng);
    let stops_when_decided: bool = rng.random();
    let mut history = Vec::new();
    while known_chances(&position, position.turn()).is_none() && history.len() < MOST_ROLLS {
        let add_roll = |mean: Chances, (dice, share)| mean.plus(share, evaluator.best_at_sight(&position, dice).1);
        let mean = rolls(variant).fold(Chances::default(), add_roll);
        let dice = throw(rng);
        let best = evaluator.best_at_sight(&position, dice).0;
        let next = if rng.random_bool(EXPLORATION) { blurred_play(evaluator, &position, dice, rng) } else { None };
        history.push((position, mean, next.is_none_or(|next| next == best)));
        let plays = position.plays(dice);
        let shown = plays.sample(rng, SCOUTS_PLAYS - 1).map(|play| after(&position, dice, play.board())).chain([best]);
        for position in shown.filter(|shown| known_chances(shown, shown.turn()).is_none()) {
            samples.scout.push_back(Sample { position, target: evaluator.chances(&position, position.turn()) });
        }
        position = next.unwrap_or(best);
        if stops_when_decided && history.len() > 8 && mean.win() > DECIDED {
            break;
        }
    }
    samples.games += 1;
    samples.positions += history.len();
    let mut correction = Chances::default();
    for (position, mean, played_best) in history.into_iter().rev() {
        // Left unclamped, a rare outcome's target can be below 0, and its weights would then fall for ever.
        let target = mean.plus(if played_best { LAMBDA } else { 0.0 }, correction.reversed());
        let target = Chances(target.0.map(|chance| chance.max(0.0))).normalised();
        correction = target.plus(-1.0, evaluator.chances(&position, position.turn()));
        samples.squared_error += f64::from(correction.equity()).powi(2);
        samples.main.push_back(Sample { position, target });
    }
}

fn blurred_play(evaluator: &mut Evaluator, position: &Position, dice: Dice, rng: &mut impl Rng) -> Option<Position> {
    let blur = *BLURS.choose(rng)?;
    let appeal =
        |next: Position| (next, evaluator.chances(&next, position.turn()).equity() + rng.random_range(-blur..blur));
    let plays = position.plays(dice).into_iter().map(|play| after(position, dice, play.board()));
    plays.map(appeal).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(next, _)| next)
}
