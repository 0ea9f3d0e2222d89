//! Temporal-difference learning: a network plays itself, and learns to foresee what it will think later.

use std::collections::VecDeque;

use kotra::engine::network::Network;
use kotra::engine::{Chances, Evaluator, Networks, after, known_chances, throw};
use kotra::rules::{Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::learner::{Learner, Sample, untrained};
use crate::optimiser::bytes;
use crate::starts;

/// Positions played between lessons.
const ROUND: usize = 4_096;
/// Batches are drawn from so many of the latest positions, and so seldom hold two from one game.
const REMEMBERED: usize = 6 * ROUND;
/// How often a position is learnt from, on average. Playing costs more than learning.
const REPEATS: usize = 2;
const BATCH: usize = 256;
/// The size of the first layer.
const BLOCKS: usize = 3;
const FIRST_LEARNING_RATE: f32 = 0.001;
/// The share of plays made at random, so that the network also knows what bad positions are worth.
const EXPLORATION: f64 = 0.03;
/// An untrained network can hit for ever.
const MOST_ROLLS: usize = 600;

/// Trains a network on so many positions, and returns its file.
pub fn train(variant: Variant, positions: usize, seed: u64) -> Vec<u8> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut learner = Learner::new(untrained(BLOCKS, &mut rng), BATCH);
    let (mut samples, mut games) = (VecDeque::new(), 0);
    let rounds = positions / ROUND;
    for round in 0..rounds {
        let remaining = 1.0 - round as f32 / rounds as f32;
        // Distant results teach quickly at first; later, their luck is mostly noise.
        let lambda = 0.2 + 0.5 * remaining.powi(4);
        while samples.len() < REMEMBERED.min(round * ROUND) + ROUND {
            play_game(variant, &learner.network, lambda, &mut rng, &mut samples);
            games += 1;
        }
        for _ in 0..REPEATS * ROUND / BATCH {
            learner.learn(&samples, FIRST_LEARNING_RATE * remaining.powi(2), &mut rng);
        }
        samples.drain(..samples.len().saturating_sub(REMEMBERED));
        if (round + 1) % rounds.div_ceil(20) == 0 || round + 1 == rounds {
            eprintln!("{:3}%: {games} games", 100 * (round + 1) / rounds);
        }
    }
    bytes(learner.network)
}

/// Plays until the result is known, and adds a sample for each position with its λ-return as the target.
fn play_game(variant: Variant, network: &Network, lambda: f32, rng: &mut impl Rng, samples: &mut VecDeque<Sample>) {
    let mut evaluator = Evaluator::with_networks(Networks { main: network, scout: None });
    let mut position = starts::usual(variant, rng);
    let mut history = Vec::new();
    while known_chances(&position, position.turn()).is_none() && history.len() < MOST_ROLLS {
        let dice = throw(rng);
        let (best, chances) = evaluator.best_at_sight(&position, dice);
        let random_play = rng.random_bool(EXPLORATION).then(|| position.plays(dice).choose(rng).cloned()).flatten();
        let next = random_play.map_or(best, |play| after(&position, dice, play.board()));
        history.push((position, chances, next == best));
        position = next;
    }
    let mut later: Option<(Side, Chances)> = None;
    for (position, at_sight, played_best) in history.into_iter().rev() {
        let target = match later.filter(|_| played_best) {
            Some((side, later)) => {
                let later = if side == position.turn() { later } else { later.reversed() };
                Chances::default().plus(1.0 - lambda, at_sight).plus(lambda, later)
            }
            None => at_sight,
        };
        later = Some((position.turn(), target));
        samples.push_back(Sample { position, target });
    }
}
