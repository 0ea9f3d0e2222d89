//! A small neural network: two rectified layers, then a softmax over the ways a game can end.
//!
//! Few inputs change from one position to the next and few units fire, so every layer adds up only
//! the rows that matter. Products are never fused, so every instruction set gives the same sums.

use arrayvec::ArrayVec;
use pulp::Simd;

use super::Chances;
use super::inputs::{INPUTS, Inputs, gather};

/// Units in the first layer.
pub const FIRST: usize = 192;
/// Units in the second layer.
pub const SECOND: usize = 32;
/// The six outcomes, padded to a whole vector.
pub const OUTPUTS: usize = 8;
/// A weight is stored as a little-endian `i16`: this many to 1.
pub const STORED_SCALE: f32 = 4096.0;

/// A value for each unit of a layer, aligned for vector loads.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Row<const UNITS: usize>(pub [f32; UNITS]);

/// A fully connected layer.
#[derive(Clone)]
pub struct Layer<const UNITS: usize> {
    /// What each input adds to each unit.
    pub weights: Vec<Row<UNITS>>,
    /// What each unit starts from.
    pub bias: Row<UNITS>,
}

impl<const UNITS: usize> Layer<UNITS> {
    fn zeroed(inputs: usize) -> Self {
        Layer { weights: vec![Row([0.0; UNITS]); inputs], bias: Row([0.0; UNITS]) }
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.weights.iter_mut().chain([&mut self.bias]).map(|row| row.0.as_mut_slice())
    }

    /// Adds each `(input, value)` to `sums`, `BLOCK` units at a time so that they stay in registers.
    #[inline(always)]
    fn add<S: Simd, const BLOCK: usize>(&self, simd: S, sums: &mut Row<UNITS>, terms: &[(u32, f32)]) {
        for (index, stored) in sums.0.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut block = *stored;
            for &(input, value) in terms {
                let weights = &self.weights[input as usize].0.as_chunks::<BLOCK>().0[index];
                let value = simd.splat_f32s(value);
                for (sum, &weight) in S::as_mut_simd_f32s(&mut block).0.iter_mut().zip(S::as_simd_f32s(weights).0) {
                    *sum = simd.add_f32s(*sum, simd.mul_f32s(value, weight));
                }
            }
            *stored = block;
        }
    }
}

/// The weights for one variant.
#[derive(Clone)]
#[allow(missing_docs, reason = "the layers, in order")]
pub struct Network {
    pub first: Layer<FIRST>,
    pub second: Layer<SECOND>,
    pub output: Layer<OUTPUTS>,
}

impl Network {
    /// A network whose weights are all 0.
    pub fn zeroed() -> Network {
        Network { first: Layer::zeroed(INPUTS), second: Layer::zeroed(FIRST), output: Layer::zeroed(SECOND) }
    }

    /// Reads weights in the order of [`rows_mut`](Self::rows_mut).
    pub(super) fn from_bytes(bytes: &[u8]) -> Network {
        let mut network = Network::zeroed();
        for (weight, &stored) in network.rows_mut().flatten().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(stored)) / STORED_SCALE;
        }
        network
    }

    /// Every row of weights and biases, first layer first.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.first.rows_mut().chain(self.second.rows_mut()).chain(self.output.rows_mut())
    }
}

/// A network's sums, before rectifying, for the inputs it saw last.
pub struct Activations<'a> {
    network: &'a Network,
    inputs: [u8; INPUTS],
    /// The first layer's sums.
    pub first: Row<FIRST>,
    /// The second layer's sums.
    pub second: Row<SECOND>,
}

impl<'a> Activations<'a> {
    /// Activations that have seen nothing yet.
    pub fn new(network: &'a Network) -> Self {
        Activations { network, inputs: [0; INPUTS], first: network.first.bias, second: network.second.bias }
    }

    /// The network's answer to `inputs`. The more they are like the last, the less it costs.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, inputs: &Inputs) -> Chances {
        let Network { first, second, output } = self.network;
        let mut terms = ArrayVec::new();
        let (old, new) = (&self.inputs, &inputs.values);
        let change = |input: usize| (f32::from(new[input]) - f32::from(old[input])) / f32::from(Inputs::ONE);
        select::<INPUTS>(&mut terms, |input| old[input] != new[input], change);
        first.add::<S, 64>(simd, &mut self.first, &terms);
        self.inputs = inputs.values;

        select::<FIRST>(&mut terms, |unit| self.first.0[unit] > 0.0, |unit| self.first.0[unit]);
        self.second = second.bias;
        second.add::<S, SECOND>(simd, &mut self.second, &terms);

        select::<SECOND>(&mut terms, |unit| self.second.0[unit] > 0.0, |unit| self.second.0[unit]);
        let mut logits = output.bias;
        output.add::<S, OUTPUTS>(simd, &mut logits, &terms);
        softmax(&logits, inputs.possible)
    }
}

/// Lists the wanted indices below `N` with their values. A bit set spares a mispredicted branch for each.
#[inline(always)]
fn select<const N: usize>(
    terms: &mut ArrayVec<(u32, f32), INPUTS>,
    wanted: impl Fn(usize) -> bool,
    value: impl Fn(usize) -> f32,
) {
    let mut flags = [0; N];
    for (index, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(wanted(index));
    }
    // Otherwise the compiler merges the two loops, and compares one value at a time.
    let flags = std::hint::black_box(&flags);
    terms.clear();
    for (group, flags) in flags.chunks(64).enumerate() {
        let mut set = 0;
        for (index, &eight) in flags.as_chunks().0.iter().enumerate() {
            set |= gather(u64::from_le_bytes(eight)) << (8 * index);
        }
        while set != 0 {
            let index = group * 64 + set.trailing_zeros() as usize;
            terms.push((index as u32, value(index)));
            set &= set - 1;
        }
    }
}

#[inline(always)]
fn softmax(logits: &Row<OUTPUTS>, possible: [bool; 6]) -> Chances {
    let outcomes = (0..6).filter(|&outcome| possible[outcome]);
    let highest = outcomes.clone().map(|outcome| logits.0[outcome]).fold(f32::MIN, f32::max);
    let mut odds = [0.0; 6];
    for outcome in outcomes {
        // The floor keeps clear of subnormal numbers, which are slow.
        odds[outcome] = (logits.0[outcome] - highest).max(-30.0).exp();
    }
    Chances::default().plus(odds.iter().sum::<f32>().recip(), Chances(odds))
}
