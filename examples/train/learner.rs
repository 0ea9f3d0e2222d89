//! Fits a network to samples: back-propagation of cross-entropy, and the Adam optimiser.

use std::array;
use std::collections::VecDeque;

use kotra::engine::Chances;
use kotra::engine::inputs::{INPUTS, Inputs};
use kotra::engine::network::{Activations, BLOCK, Layer, Network, OUTPUTS, Row, SECOND, STORED_SCALE, Term};
use kotra::rules::Position;
use pulp::{Arch, Simd, WithSimd};
use rand::{Rng, RngExt};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;
/// Added to the loss for each unit of a neuron's output. Few then fire at once, which makes the network fast.
const FIRING_COST: f32 = 2e-6;
const LARGEST_WEIGHT: f32 = i16::MAX as f32 / STORED_SCALE;
/// Added to values that would otherwise decay into subnormal numbers, which are slow.
const TINY: f32 = 1e-15;

/// A position, and what the network should say of it.
#[derive(Clone, Copy)]
pub struct Sample {
    pub position: Position,
    pub target: Chances,
}

/// A network in training. Gradients and their running averages have the network's own shape.
pub struct Learner {
    pub network: Network,
    gradient: Network,
    mean: Network,
    mean_square: Network,
    steps: i32,
    /// The first layer's errors for each sample of a batch, as weights, so that a layer's own sum gives the gradient.
    errors: Layer<BLOCK>,
    /// For each input, the samples of a batch that have it.
    users: Vec<Vec<Term>>,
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

/// A network's file.
pub fn bytes(mut network: Network) -> Vec<u8> {
    network.rows_mut().flatten().flat_map(|weight| ((*weight * STORED_SCALE).round() as i16).to_le_bytes()).collect()
}

impl Learner {
    pub fn new(network: Network, batch: usize) -> Learner {
        let [gradient, mean, mean_square] = array::from_fn(|_| Network::zeroed(network.blocks()));
        let (errors, users) = (Layer::zeroed(batch, network.blocks()), vec![Vec::new(); INPUTS]);
        Learner { network, gradient, mean, mean_square, steps: 0, errors, users }
    }

    /// Takes one step towards the targets of a batch drawn from `samples`.
    pub fn learn(&mut self, samples: &VecDeque<Sample>, rate: f32, rng: &mut impl Rng) {
        let size = self.errors.weights.len() / self.network.blocks();
        let batch: Vec<_> = (0..size).map(|_| samples[rng.random_range(0..samples.len())]).collect();
        Arch::new().dispatch(Lesson { learner: self, batch: &batch, rate });
    }

    #[inline(always)]
    fn find_gradient<S: Simd>(&mut self, simd: S, batch: &[Sample]) {
        let Learner { network, gradient, errors, users, .. } = self;
        let (blocks, mut activations) = (network.blocks(), Activations::new(network));
        for (number, (sample, first)) in (0..).zip(batch.iter().zip(errors.weights.chunks_mut(blocks))) {
            activations.forget();
            let error = activations.update(simd, &Inputs::of(&sample.position)).plus(-1.0, sample.target);
            let output: Row<OUTPUTS> = Row(array::from_fn(|output| error.0.get(output).copied().unwrap_or(0.0)));
            let mut second = [Row([0.0; SECOND])];
            propagate(simd, &network.output, &mut gradient.output, activations.second.listed(), &output, &mut second);
            propagate(simd, &network.second, &mut gradient.second, activations.first.listed(), &second[0], first);
            for (bias, errors) in gradient.first.bias.iter_mut().zip(first) {
                add_scaled(bias, 1.0, errors);
            }
            for &(input, value) in activations.changed.listed() {
                users[input as usize].push((number, value));
            }
        }
        for (rows, users) in gradient.first.weights.chunks_mut(blocks).zip(users) {
            errors.add(simd, rows, users);
            users.clear();
        }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        self.steps += 1;
        let unbiased_rate = rate * (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt() / (1.0 - MEAN_DECAY.powi(self.steps));
        let averages = self.mean.rows_mut().zip(self.mean_square.rows_mut());
        for ((weights, gradients), (means, squares)) in
            self.network.rows_mut().zip(self.gradient.rows_mut()).zip(averages)
        {
            for ((weight, gradient), (mean, square)) in
                weights.iter_mut().zip(gradients).zip(means.iter_mut().zip(squares))
            {
                let gradient = std::mem::take(gradient) + TINY;
                *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * gradient;
                *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * gradient * gradient;
                let change = unbiased_rate * *mean / (square.sqrt() + 1e-5) + rate * WEIGHT_DECAY * *weight;
                *weight = (*weight - change).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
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
        self.learner.step(self.rate);
    }
}

/// Adds to a layer's gradient, and finds the errors of the rectified units that feed it.
#[inline(always)]
fn propagate<S: Simd, const FROM: usize, const TO: usize>(
    simd: S,
    layer: &Layer<TO>,
    gradient: &mut Layer<TO>,
    firing: &[Term],
    errors: &Row<TO>,
    earlier_errors: &mut [Row<FROM>],
) {
    add_scaled(&mut gradient.bias[0], 1.0, errors);
    earlier_errors.fill(Row([0.0; FROM]));
    for &(unit, output) in firing {
        let unit = unit as usize;
        add_scaled(&mut gradient.weights[unit], output, errors);
        earlier_errors[unit / FROM].0[unit % FROM] = dot(simd, &layer.weights[unit], errors) + FIRING_COST;
    }
}

#[inline(always)]
fn dot<S: Simd, const N: usize>(simd: S, left: &Row<N>, right: &Row<N>) -> f32 {
    let (left, right) = (S::as_simd_f32s(&left.0), S::as_simd_f32s(&right.0));
    let mut products = simd.splat_f32s(0.0);
    for (&left, &right) in left.0.iter().zip(right.0) {
        products = simd.mul_add_e_f32s(left, right, products);
    }
    simd.reduce_sum_f32s(products) + left.1.iter().zip(right.1).map(|(left, right)| left * right).sum::<f32>()
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut Row<N>, scale: f32, terms: &Row<N>) {
    for (sum, term) in sums.0.iter_mut().zip(terms.0) {
        *sum += scale * term;
    }
}
