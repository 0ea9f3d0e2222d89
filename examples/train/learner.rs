//! Fits a race game's network to samples.

use std::collections::VecDeque;

use kotra::engine::Chances;
use kotra::engine::inputs::{INPUTS, Inputs};
use kotra::engine::network::{Activations, BLOCK, Layer, Network, Row, SECOND, Signal};
use kotra::rules::Position;
use pulp::{Arch, Simd, WithSimd};
use rand::{Rng, RngExt};

use crate::optimiser::Optimiser;

/// A position, and what the network should say of it.
#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Position,
    pub target: Chances,
}

/// A network in training.
pub struct Learner {
    pub network: Network,
    optimiser: Optimiser,
    /// The first layer's errors for each sample of a batch, as weights, so that a layer's own sum gives the gradient.
    errors: Layer<BLOCK>,
    /// For each input, the samples of a batch that have it.
    users: Vec<Vec<Signal>>,
}

/// A network of small random weights.
pub fn untrained(blocks: usize, rng: &mut impl Rng) -> Network {
    let mut network = Network::zeroed(blocks);
    network.rows_mut().flatten().for_each(|weight| *weight = rng.random_range(-0.1..0.1));
    network.first.bias.fill(Row([-0.2; BLOCK]));
    network
}

/// A network that gives the answers of `narrow`, with new units in its first layer that nothing listens to yet.
pub fn widened(narrow: &Network, blocks: usize, rng: &mut impl Rng) -> Network {
    let mut wide = Network { first: untrained(blocks, rng).first, ..narrow.clone() };
    for (new, old) in wide.first.weights.chunks_mut(blocks).zip(narrow.first.weights.chunks(narrow.blocks())) {
        new[..old.len()].copy_from_slice(old);
    }
    wide.first.bias[..narrow.blocks()].copy_from_slice(&narrow.first.bias);
    wide.second.weights.resize(blocks * BLOCK, Row([0.0; SECOND]));
    wide
}

impl Learner {
    pub fn new(network: Network, batch: usize) -> Learner {
        let optimiser = Optimiser::new(Network::zeroed(network.blocks()));
        let (errors, users) = (Layer::zeroed(batch, network.blocks()), vec![Vec::new(); INPUTS]);
        Learner { network, optimiser, errors, users }
    }

    /// Takes one step towards the targets of a batch drawn from `samples`.
    pub fn learn(&mut self, samples: &VecDeque<Sample>, rate: f32, rng: &mut impl Rng) {
        let size = self.errors.weights.len() / self.network.blocks();
        let batch: Vec<_> = (0..size).map(|_| samples[rng.random_range(0..samples.len())]).collect();
        Arch::new().dispatch(Lesson { learner: self, batch: &batch, rate });
    }

    #[inline(always)]
    fn find_gradient<S: Simd>(&mut self, simd: S, batch: &[Sample]) {
        let Learner { network, optimiser, errors, users } = self;
        let (blocks, mut activations) = (network.blocks(), Activations::new(network));
        for (number, (sample, first)) in (0..).zip(batch.iter().zip(errors.weights.chunks_mut(blocks))) {
            activations.forget();
            let error = activations.update(simd, &Inputs::of(&sample.position)).plus(-1.0, sample.target);
            optimiser.blame(simd, network, &activations.upper, error, first);
            for (bias, errors) in optimiser.gradient.first.bias.iter_mut().zip(first) {
                bias.add(simd, errors);
            }
            for &(input, value) in activations.changed.listed() {
                users[input as usize].push((number, value));
            }
        }
        for (rows, users) in optimiser.gradient.first.weights.chunks_mut(blocks).zip(users) {
            errors.add(simd, rows, users);
            users.clear();
        }
    }
}

struct Lesson<'a> {
    learner: &'a mut Learner,
    batch: &'a [Sample],
    rate: f32,
}

impl WithSimd for Lesson<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        self.learner.find_gradient(simd, self.batch);
        self.learner.optimiser.step(&mut self.learner.network, self.rate);
    }
}
