//! The second stage of a race game's training: learning from games with the luck taken out.

use std::collections::VecDeque;

use kotra::engine::Networks;
use kotra::engine::network::Network;
use kotra::rules::Variant;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::games::{self, Lessons};
use crate::learner::{Learner, Sample, untrained, widened};
use crate::optimiser::bytes;

/// Games played while the networks learn from those before.
const ROUND: usize = 200;
/// How often the main network learns from a position, on average.
const REPEATS: usize = 24;
const BATCH: usize = 512;
/// After so many of the main network's steps, the scout takes one.
const STEPS_A_SCOUTS: usize = 3;
/// After so many steps, the average that plays moves this share of the way to the network that learns.
const STEPS_AN_AVERAGE: usize = 32;
const AVERAGING: f32 = 0.02;
/// Batches are drawn from this share of the positions so far, the latest. Older targets come from a weaker player.
const REMEMBERED: f32 = 0.3;
/// So many positions are played before the first lesson, or the network would learn the few by heart.
const FIRST_POSITIONS: usize = 400_000;
/// A new scout is trusted after so many.
const SCOUTS_SCHOOLING: usize = 200_000;
const SCOUTS_MEMORY: usize = 2_000_000;
const BETWEEN_SAVES: usize = 500_000;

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

/// The networks that learn, and what they have to learn from.
struct School {
    main: Learner,
    scout: Learner,
    /// Quick learning leaves the weights jittering. Their average is the better player, and is what is kept.
    average: Network,
    samples: VecDeque<Sample>,
    scouts_samples: VecDeque<Sample>,
    positions: usize,
}

/// Improves a network and its scout, and hands their files to `save` now and then, and at the end.
pub fn refine(
    variant: Variant,
    networks: Networks,
    course: &Course,
    save: impl Fn(Vec<u8>, Vec<u8>) -> std::io::Result<()>,
) -> std::io::Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(course.seed);
    let mut school = School::new(networks, course.blocks, &mut rng);
    let goal = 1_000 * course.thousands;
    let (mut fresh, mut reported, mut squared_error) = (0, 0, 0.0);
    while school.positions < goal {
        let is_trusted = networks.scout.is_some() || school.positions > SCOUTS_SCHOOLING;
        let (main, scout) = (school.average.clone(), school.scout.network.clone());
        let players = Networks { main: &main, scout: is_trusted.then_some(&scout) };
        let seeds: Vec<u64> = (0..ROUND).map(|_| rng.next_u64()).collect();
        let rate = course.rate * (1.0 - school.positions as f32 / goal as f32);
        let (played, ()) = rayon::join(
            || seeds.par_iter().map(|&seed| games::play(variant, players, seed)).collect::<Vec<_>>(),
            || school.learn(fresh, rate, &mut rng),
        );
        fresh = played.iter().map(|lessons| lessons.main.len()).sum();
        squared_error += played.iter().map(|lessons| lessons.squared_error).sum::<f64>();
        school.take_in(played);
        if school.positions - reported >= BETWEEN_SAVES || school.positions >= goal {
            let error = (std::mem::take(&mut squared_error) / (school.positions - reported) as f64).sqrt();
            reported = school.positions;
            eprintln!("{reported} positions; typical error {error:.4}");
            save(bytes(school.average.clone()), bytes(school.scout.network.clone()))?;
        }
    }
    Ok(())
}

impl School {
    fn new(networks: Networks, blocks: usize, rng: &mut impl Rng) -> School {
        let average = widened(networks.main, blocks, rng);
        School {
            main: Learner::new(average.clone(), BATCH),
            scout: Learner::new(networks.scout.map_or_else(|| untrained(1, rng), Network::clone), BATCH),
            average,
            samples: VecDeque::new(),
            scouts_samples: VecDeque::new(),
            positions: 0,
        }
    }

    fn take_in(&mut self, games: Vec<Lessons>) {
        for Lessons { main, scout, .. } in games {
            self.positions += main.len();
            self.samples.extend(main);
            self.scouts_samples.extend(scout);
        }
        let remembered = (REMEMBERED * self.positions as f32) as usize + FIRST_POSITIONS;
        self.samples.drain(..self.samples.len().saturating_sub(remembered));
        self.scouts_samples.drain(..self.scouts_samples.len().saturating_sub(SCOUTS_MEMORY));
    }

    /// Takes as many steps as so many `fresh` positions call for.
    fn learn(&mut self, fresh: usize, rate: f32, rng: &mut impl Rng) {
        for step in 1..=REPEATS * fresh / BATCH {
            if self.positions >= FIRST_POSITIONS {
                self.main.learn(&self.samples, rate, rng);
            }
            if step % STEPS_A_SCOUTS == 0 {
                self.scout.learn(&self.scouts_samples, rate, rng);
            }
            if step % STEPS_AN_AVERAGE == 0 {
                for (kept, learnt) in self.average.rows_mut().flatten().zip(self.main.network.rows_mut().flatten()) {
                    *kept += AVERAGING * (*learnt - *kept);
                }
            }
        }
    }
}
