//! Fits a network to samples: back-propagation of cross-entropy, and the Adam optimiser.

use std::array;

use kotra::engine::Chances;
use kotra::engine::inputs::Inputs;
use kotra::engine::network::{Activations, Layer, Network, OUTPUTS, STORED_SCALE};
use pulp::{Arch, Simd, WithSimd};
use rand::{Rng, RngExt};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;
/// Added to the loss for each unit of a neuron's output. Few then fire at once, which makes the network fast.
const FIRING_COST: f32 = 1e-5;
const LARGEST_WEIGHT: f32 = i16::MAX as f32 / STORED_SCALE;
/// Added to values that would otherwise decay into subnormal numbers, which are slow.
const TINY: f32 = 1e-15;

/// A position, and what the network should say of it.
#[derive(Clone)]
pub struct Sample {
    pub inputs: Inputs,
    pub target: Chances,
}

/// A network in training. Gradients and their running averages have the network's own shape.
pub struct Learner {
    pub network: Network,
    gradient: Network,
    mean: Network,
    mean_square: Network,
    steps: i32,
}

impl Learner {
    pub fn new(rng: &mut impl Rng) -> Learner {
        let mut network = Network::zeroed();
        network.rows_mut().flatten().for_each(|weight| *weight = rng.random_range(-0.1..0.1));
        network.first.bias.0.fill(-0.2);
        let zeroed = Network::zeroed;
        Learner { network, gradient: zeroed(), mean: zeroed(), mean_square: zeroed(), steps: 0 }
    }

    /// Takes one step towards the targets of `batch`.
    pub fn learn(&mut self, batch: &[Sample], rate: f32) {
        Arch::new().dispatch(Lesson { learner: self, batch, rate });
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        let weights = self.network.rows_mut().flatten();
        weights.flat_map(|weight| ((*weight * STORED_SCALE).round() as i16).to_le_bytes()).collect()
    }

    #[inline(always)]
    fn add_gradient<S: Simd>(&mut self, simd: S, sample: &Sample) {
        let (network, gradient) = (&self.network, &mut self.gradient);
        let mut activations = Activations::new(network);
        let error = activations.update(simd, &sample.inputs).plus(-1.0, sample.target);
        let errors: [f32; OUTPUTS] = array::from_fn(|output| error.0.get(output).copied().unwrap_or(0.0));
        let errors = propagate(simd, &network.output, &mut gradient.output, &activations.second.0, &errors);
        let errors = propagate(simd, &network.second, &mut gradient.second, &activations.first.0, &errors);
        add_scaled(simd, &mut gradient.first.bias.0, 1.0, &errors);
        for (row, &value) in gradient.first.weights.iter_mut().zip(&sample.inputs.values) {
            if value != 0 {
                add_scaled(simd, &mut row.0, f32::from(value) / f32::from(Inputs::ONE), &errors);
            }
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
        for sample in self.batch {
            self.learner.add_gradient(simd, sample);
        }
        self.learner.step(self.rate);
    }
}

/// Adds to a layer's gradient, and returns the errors of the rectified units that feed it.
#[inline(always)]
fn propagate<S: Simd, const FROM: usize, const TO: usize>(
    simd: S,
    layer: &Layer<TO>,
    gradient: &mut Layer<TO>,
    sums: &[f32; FROM],
    errors: &[f32; TO],
) -> [f32; FROM] {
    add_scaled(simd, &mut gradient.bias.0, 1.0, errors);
    let mut earlier_errors = [0.0; FROM];
    for (unit, &sum) in sums.iter().enumerate() {
        if sum > 0.0 {
            add_scaled(simd, &mut gradient.weights[unit].0, sum, errors);
            let mut products = simd.splat_f32s(0.0);
            for (&weight, &error) in S::as_simd_f32s(&layer.weights[unit].0).0.iter().zip(S::as_simd_f32s(errors).0) {
                products = simd.mul_add_e_f32s(weight, error, products);
            }
            earlier_errors[unit] = simd.reduce_sum_f32s(products) + FIRING_COST;
        }
    }
    earlier_errors
}

#[inline(always)]
fn add_scaled<S: Simd, const N: usize>(simd: S, sums: &mut [f32; N], scale: f32, terms: &[f32; N]) {
    for (sum, &term) in S::as_mut_simd_f32s(sums).0.iter_mut().zip(S::as_simd_f32s(terms).0) {
        *sum = simd.mul_add_e_f32s(simd.splat_f32s(scale), term, *sum);
    }
}
