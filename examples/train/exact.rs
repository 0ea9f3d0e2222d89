//! Fits the networks of an Icelandic game to the exact values that the solver has sampled.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use kotra::engine::Chances;
use kotra::engine::chase::{self, Activations, BLOCKS};
use kotra::engine::network::{BLOCK, Network, Row};
use pulp::{Arch, Simd, WithSimd};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::optimiser::{Optimiser, bytes};

const BATCH: usize = 256;

/// What to learn, and for how long.
#[derive(clap::Args)]
pub struct Course {
    /// How often each sample is learnt from
    #[arg(long)]
    epochs: usize,
    /// The learning rate at the start, from which it falls evenly to 0
    #[arg(long)]
    rate: f32,
    /// The seed of the first weights and of the samples' order
    #[arg(long)]
    seed: u64,
}

/// As the solver writes it: three bytes of the roller's points, three of the opponent's, and two of the roller's chance.
#[derive(Clone, Copy)]
struct Sample([u8; 8]);

impl Sample {
    fn points(self) -> [u32; 2] {
        [0, 3].map(|first| u32::from_le_bytes([self.0[first], self.0[first + 1], self.0[first + 2], 0]))
    }

    fn target(self) -> Chances {
        Chances::plain(f32::from(u16::from_le_bytes([self.0[6], self.0[7]])) / f32::from(u16::MAX))
    }
}

/// Trains a network for each shape on its file in `folder`, and returns the file of them all.
pub fn train(folder: &Path, course: &Course) -> Result<Vec<u8>> {
    let train_shape = |[mine, theirs]: [u32; 2]| {
        let path = folder.join(format!("{mine}v{theirs}.samples"));
        let file =
            std::fs::read(&path).with_context(|| format!("cannot read {}, which the solver makes", path.display()))?;
        let samples: Vec<_> = file.as_chunks().0.iter().copied().map(Sample).collect();
        ensure!(!samples.is_empty(), "{} is empty", path.display());
        let (network, error) = fit(samples, course);
        eprintln!("{mine}v{theirs}: off by {error:.5} on average at the end");
        Ok(bytes(network))
    };
    let shapes: Vec<_> = chase::shapes().collect();
    let files: Vec<_> = shapes.into_par_iter().with_max_len(1).map(train_shape).collect::<Result<_>>()?;
    Ok(files.concat())
}

/// The network, and a running mean of its error as it ended.
fn fit(mut samples: Vec<Sample>, course: &Course) -> (Network, f32) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(course.seed);
    let mut network = chase::zeroed();
    network.rows_mut().flatten().for_each(|weight| *weight = rng.random_range(-0.1..0.1));
    network.first.bias.fill(Row([-0.1; BLOCK]));
    let (mut optimiser, mut recent_error) = (Optimiser::new(chase::zeroed()), 0.0);
    let batches = samples.len().div_ceil(BATCH);
    for epoch in 0..course.epochs {
        samples.shuffle(&mut rng);
        for (step, batch) in (epoch * batches..).zip(samples.chunks(BATCH)) {
            let rate = course.rate * (1.0 - step as f32 / (course.epochs * batches) as f32);
            let error = Arch::new().dispatch(Lesson { network: &mut network, optimiser: &mut optimiser, batch, rate });
            recent_error += 0.01 * (error - recent_error);
        }
    }
    (network, recent_error)
}

/// One step towards a batch's targets. It gives the mean error that it found.
struct Lesson<'a> {
    network: &'a mut Network,
    optimiser: &'a mut Optimiser,
    batch: &'a [Sample],
    rate: f32,
}

impl WithSimd for Lesson<'_> {
    type Output = f32;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f32 {
        let Lesson { network, optimiser, batch, rate } = self;
        let (mut activations, mut total_error) = (Activations::default(), 0.0);
        for sample in batch {
            let error = activations.update(simd, network, sample.points()).plus(-1.0, sample.target());
            total_error += error.0[0].abs();
            let mut pooled_errors = [[Row([0.0; BLOCK]); BLOCKS]; 2];
            optimiser.blame(simd, network, &activations.upper, error, pooled_errors.as_flattened_mut());
            let gradient = &mut optimiser.gradient.first;
            let checkers: u32 = sample.points().map(u32::count_ones).iter().sum();
            for view in &activations.views[..checkers as usize] {
                for (block, sums) in view.sums.iter().enumerate() {
                    let errors = of_firing_units(pooled_errors[view.side][block], sums);
                    gradient.bias[block].add(simd, &errors);
                    for row in view.rows(block) {
                        gradient.weights[row].add(simd, &errors);
                    }
                }
            }
        }
        optimiser.step(network, rate);
        total_error / batch.len() as f32
    }
}

#[inline(always)]
fn of_firing_units(mut errors: Row<BLOCK>, sums: &Row<BLOCK>) -> Row<BLOCK> {
    for (error, &sum) in errors.0.iter_mut().zip(&sums.0) {
        *error = if sum > 0.0 { *error } else { 0.0 };
    }
    errors
}
