//! What all training shares: back-propagation of cross-entropy through the upper layers, and the Adam optimiser.

use std::array;

use kotra::engine::Chances;
use kotra::engine::network::{BLOCK, Layer, Network, OUTPUTS, Row, SECOND, STORED_SCALE, Signal, UpperLayers};
use pulp::Simd;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;
/// Added to the loss for each unit of a neuron's output. Few then fire at once, which makes the network fast.
const FIRING_COST: f32 = 2e-6;
const LARGEST_WEIGHT: f32 = i16::MAX as f32 / STORED_SCALE;
/// Added to values that would otherwise decay into subnormal numbers, which are slow.
const TINY: f32 = 1e-15;

/// A network's file.
pub fn bytes(mut network: Network) -> Vec<u8> {
    network.rows_mut().flatten().flat_map(|weight| ((*weight * STORED_SCALE).round() as i16).to_le_bytes()).collect()
}

/// A gradient and its running averages, which all have the network's own shape.
pub struct Optimiser {
    pub gradient: Network,
    mean: Network,
    mean_square: Network,
    steps: i32,
}

impl Optimiser {
    pub fn new(zeroed: Network) -> Optimiser {
        Optimiser { gradient: zeroed.clone(), mean: zeroed.clone(), mean_square: zeroed, steps: 0 }
    }

    /// Adds to the gradient of the upper layers, whose answer was off by `error`, and finds the first layer's errors.
    #[inline(always)]
    pub fn blame<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        upper: &UpperLayers,
        error: Chances,
        first: &mut [Row<BLOCK>],
    ) {
        let output: Row<OUTPUTS> = Row(array::from_fn(|output| error.0.get(output).copied().unwrap_or(0.0)));
        let mut second = [Row([0.0; SECOND])];
        propagate(simd, &network.output, &mut self.gradient.output, upper.second.listed(), &output, &mut second);
        propagate(simd, &network.second, &mut self.gradient.second, upper.first.listed(), &second[0], first);
    }

    /// Moves `network` against the gradient, and clears that.
    #[inline(always)]
    pub fn step(&mut self, network: &mut Network, rate: f32) {
        self.steps += 1;
        let unbiased_rate = rate * (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt() / (1.0 - MEAN_DECAY.powi(self.steps));
        let averages = self.mean.rows_mut().zip(self.mean_square.rows_mut());
        for ((weights, gradients), (means, squares)) in network.rows_mut().zip(self.gradient.rows_mut()).zip(averages) {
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

/// Adds to a layer's gradient, and finds the errors of the rectified units that feed it.
#[inline(always)]
fn propagate<S: Simd, const FROM: usize, const TO: usize>(
    simd: S,
    layer: &Layer<TO>,
    gradient: &mut Layer<TO>,
    firing: &[Signal],
    errors: &Row<TO>,
    earlier_errors: &mut [Row<FROM>],
) {
    add_scaled(simd, &mut gradient.bias[0], 1.0, errors);
    earlier_errors.fill(Row([0.0; FROM]));
    for &(unit, output) in firing {
        let unit = unit as usize;
        add_scaled(simd, &mut gradient.weights[unit], output, errors);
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
fn add_scaled<S: Simd, const N: usize>(simd: S, sums: &mut Row<N>, scale: f32, terms: &Row<N>) {
    let (sums, terms) = (S::as_mut_simd_f32s(&mut sums.0), S::as_simd_f32s(&terms.0));
    for (sum, &term) in sums.0.iter_mut().zip(terms.0) {
        *sum = simd.mul_add_e_f32s(simd.splat_f32s(scale), term, *sum);
    }
    for (sum, term) in sums.1.iter_mut().zip(terms.1) {
        *sum += scale * term;
    }
}
