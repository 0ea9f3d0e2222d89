//! A small neural network: two rectified layers, then a softmax over the ways a game can end.
//!
//! Few inputs change from one position to the next and few units fire, so every layer adds up only
//! the rows that matter. Products are never fused, so every instruction set gives the same sums.

use std::f32::consts::{LN_2, LOG2_E};

use pulp::Simd;

use super::Chances;
use super::inputs::{INPUTS, Inputs, gather};

/// The first layer is made of blocks of so many units, whose sums fit in registers.
pub const BLOCK: usize = 64;
/// Units in the second layer.
pub const SECOND: usize = 32;
/// The six outcomes, padded to a whole vector.
pub const OUTPUTS: usize = 8;
/// A weight is stored as a little-endian `i16`: this many to 1.
pub const STORED_SCALE: f32 = 4096.0;

/// A value for each unit of a block, aligned for vector loads.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<const UNITS: usize>(pub [f32; UNITS]);

// A block is a whole number of vectors of any size.
impl Row<BLOCK> {
    /// Adds `other`, unit by unit.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, other: &Row<BLOCK>) {
        for (own, &other) in S::as_mut_simd_f32s(&mut self.0).0.iter_mut().zip(S::as_simd_f32s(&other.0).0) {
            *own = simd.add_f32s(*own, other);
        }
    }

    /// Adds the units of `other` that are above 0.
    #[inline(always)]
    pub(super) fn add_rectified<S: Simd>(&mut self, simd: S, other: &Row<BLOCK>) {
        for (own, &other) in S::as_mut_simd_f32s(&mut self.0).0.iter_mut().zip(S::as_simd_f32s(&other.0).0) {
            *own = simd.add_f32s(*own, simd.max_f32s(other, simd.splat_f32s(0.0)));
        }
    }
}

/// The index of an input or a unit, and its value.
pub type Signal = (u32, f32);

/// A fully connected layer, of one or more blocks of units.
#[derive(Clone)]
pub struct Layer<const UNITS: usize> {
    /// What each input adds to each block: all of the first input's rows, then the second's.
    pub weights: Vec<Row<UNITS>>,
    /// What each block starts from.
    pub bias: Vec<Row<UNITS>>,
}

impl<const UNITS: usize> Layer<UNITS> {
    /// A layer whose weights are all 0.
    pub fn zeroed(inputs: usize, blocks: usize) -> Self {
        Layer { weights: vec![Row([0.0; UNITS]); inputs * blocks], bias: vec![Row([0.0; UNITS]); blocks] }
    }

    fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.weights.iter_mut().chain(&mut self.bias).map(|row| row.0.as_mut_slice())
    }

    /// Adds to `sums` each signal's value times its weights.
    #[inline(always)]
    pub fn add<S: Simd>(&self, simd: S, sums: &mut [Row<UNITS>], signals: &[Signal]) {
        let blocks = sums.len();
        for (index, stored) in sums.iter_mut().enumerate() {
            let mut block = *stored;
            for &(input, value) in signals {
                let (vectors, rest) = S::as_mut_simd_f32s(&mut block.0);
                let weights = S::as_simd_f32s(&self.weights[input as usize * blocks + index].0);
                let spread = simd.splat_f32s(value);
                for (sum, &weight) in vectors.iter_mut().zip(weights.0) {
                    *sum = simd.add_f32s(*sum, simd.mul_f32s(spread, weight));
                }
                for (sum, &weight) in rest.iter_mut().zip(weights.1) {
                    *sum += value * weight;
                }
            }
            *stored = block;
        }
    }
}

/// The weights of the three layers.
#[derive(Clone)]
#[allow(missing_docs, reason = "the layers, in order")]
pub struct Network {
    pub first: Layer<BLOCK>,
    pub second: Layer<SECOND>,
    pub output: Layer<OUTPUTS>,
}

impl Network {
    /// A race game's network whose weights are all 0, with so many blocks in its first layer.
    pub fn zeroed(blocks: usize) -> Network {
        Network {
            first: Layer::zeroed(INPUTS, blocks),
            second: Layer::zeroed(blocks * BLOCK, 1),
            output: Layer::zeroed(SECOND, 1),
        }
    }

    /// Reads a race game's network. The number of weights gives the first layer's size.
    pub fn from_bytes(bytes: &[u8]) -> Network {
        Network::zeroed(bytes.len() / (size_of::<i16>() * BLOCK * (INPUTS + 1 + SECOND))).with_weights(bytes)
    }

    /// Reads weights in the order of [`rows_mut`](Self::rows_mut).
    pub fn with_weights(mut self, bytes: &[u8]) -> Network {
        for (weight, &stored) in self.rows_mut().flatten().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(stored)) / STORED_SCALE;
        }
        self
    }

    /// How many blocks the first layer has.
    pub fn blocks(&self) -> usize {
        self.first.bias.len()
    }

    /// Every row of weights and biases, first layer first.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.first.rows_mut().chain(self.second.rows_mut()).chain(self.output.rows_mut())
    }
}

/// What a race game's network made of the inputs that it saw last.
pub struct Activations<'a> {
    network: &'a Network,
    inputs: [u8; INPUTS],
    /// The first layer's sums, before rectifying.
    sums: Vec<Row<BLOCK>>,
    /// The inputs that differed from those before them.
    pub changed: Signals,
    /// What came of the sums.
    pub upper: UpperLayers,
}

impl<'a> Activations<'a> {
    /// Activations that have seen nothing yet.
    pub fn new(network: &'a Network) -> Self {
        let (changed, upper) = (Signals::with_room(INPUTS), UpperLayers::new(network.blocks()));
        Activations { network, inputs: [0; INPUTS], sums: network.first.bias.clone(), changed, upper }
    }

    /// Goes back to having seen nothing.
    pub fn forget(&mut self) {
        self.inputs = [0; INPUTS];
        self.sums.copy_from_slice(&self.network.first.bias);
    }

    /// The network's answer to `inputs`. The more they are like the last, the less it costs.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, inputs: &Inputs) -> Chances {
        let (old, new) = (&self.inputs, &inputs.values);
        let change = |input: usize| (f32::from(new[input]) - f32::from(old[input])) / f32::from(Inputs::ONE);
        self.changed.length = 0;
        self.changed.select::<INPUTS>(0, |input| old[input] != new[input], change);
        self.network.first.add(simd, &mut self.sums, self.changed.listed());
        self.inputs = inputs.values;
        self.upper.conclude(simd, self.network, &self.sums, inputs.possible)
    }
}

/// What the second and the output layer were handed last.
pub struct UpperLayers {
    /// The first layer's units that fired.
    pub first: Signals,
    /// The second layer's units that fired.
    pub second: Signals,
}

impl UpperLayers {
    /// For a second layer that is fed by so many blocks.
    pub(super) fn new(blocks: usize) -> UpperLayers {
        UpperLayers { first: Signals::with_room(blocks * BLOCK), second: Signals::with_room(SECOND) }
    }

    /// The chances of the `possible` outcomes, from the first layer's `sums`.
    #[inline(always)]
    pub(super) fn conclude<S: Simd>(
        &mut self,
        simd: S,
        Network { second, output, .. }: &Network,
        sums: &[Row<BLOCK>],
        possible: [bool; OUTPUTS],
    ) -> Chances {
        let mut hidden = [second.bias[0]];
        second.add(simd, &mut hidden, self.first.select_firing(sums));
        let mut logits = [output.bias[0]];
        output.add(simd, &mut logits, self.second.select_firing(&hidden));
        softmax(&logits[0], possible)
    }
}

/// The signals that one layer hands to the next.
pub struct Signals {
    room: Vec<Signal>,
    length: usize,
}

impl Signals {
    fn with_room(room: usize) -> Signals {
        Signals { room: vec![(0, 0.0); room], length: 0 }
    }

    /// The signals, by index.
    #[inline(always)]
    pub fn listed(&self) -> &[Signal] {
        &self.room[..self.length]
    }

    #[inline(always)]
    fn select_firing<const UNITS: usize>(&mut self, sums: &[Row<UNITS>]) -> &[Signal] {
        self.length = 0;
        for (block, sums) in sums.iter().enumerate() {
            self.select::<UNITS>(block * UNITS, |unit| sums.0[unit] > 0.0, |unit| sums.0[unit]);
        }
        self.listed()
    }

    /// Adds the wanted indices below `N`, counted from `first`. A bit set spares a mispredicted branch for each.
    #[inline(always)]
    fn select<const N: usize>(&mut self, first: usize, wanted: impl Fn(usize) -> bool, value: impl Fn(usize) -> f32) {
        let mut flags = [0; N];
        for (index, flag) in flags.iter_mut().enumerate() {
            *flag = u8::from(wanted(index));
        }
        // Otherwise the compiler merges the two loops, and compares one value at a time.
        let flags = std::hint::black_box(&flags);
        let (room, mut length) = (self.room.as_mut_slice(), self.length);
        for (group, flags) in flags.chunks(64).enumerate() {
            let mut set = 0;
            for (index, &eight) in flags.as_chunks().0.iter().enumerate() {
                set |= gather(u64::from_le_bytes(eight)) << (8 * index);
            }
            while set != 0 {
                let index = group * 64 + set.trailing_zeros() as usize;
                room[length] = ((first + index) as u32, value(index));
                length += 1;
                set &= set - 1;
            }
        }
        self.length = length;
    }
}

#[inline(always)]
fn softmax(logits: &Row<OUTPUTS>, possible: [bool; OUTPUTS]) -> Chances {
    let mut highest = f32::MIN;
    for (&logit, possible) in logits.0.iter().zip(possible) {
        highest = if possible && logit > highest { logit } else { highest };
    }
    let mut odds = [0.0; OUTPUTS];
    for outcome in 0..OUTPUTS {
        odds[outcome] = exp(logits.0[outcome] - highest) * f32::from(u8::from(possible[outcome]));
    }
    let [win, win_2, win_3, loss, loss_2, loss_3, ..] = odds;
    Chances([win, win_2, win_3, loss, loss_2, loss_3]).normalised()
}

/// `e` to a power of at most 0, within 4 in a million. Unlike the platform's, it is the same on every machine.
#[inline(always)]
fn exp(power: f32) -> f32 {
    /// Adding this rounds to a whole number, which is left in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    // The floor keeps clear of subnormal numbers, which are slow.
    let doublings = power.clamp(-30.0, 0.0) * LOG2_E;
    let whole = doublings + ROUNDER;
    let rest = (doublings - (whole - ROUNDER)) * LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(whole.to_bits() << 23))
}
