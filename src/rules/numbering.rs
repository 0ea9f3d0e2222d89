//! The ways in which a side's own numbers for the points can differ from the board's.

use super::{BAR, OFF};

/// How a side counts the points down from 24 to 1. White always uses the board's numbers.
#[derive(Clone, Copy)]
pub(crate) enum Numbering {
    AsBoard,
    /// From the other end: the sides move towards each other.
    Mirrored,
    /// From half-way round: the sides follow each other.
    HalfTurned,
}

impl Numbering {
    /// Turns a board number into the side's own, or back again. The bar and off stay as they are.
    #[inline]
    pub(super) const fn point(self, point: u8) -> u8 {
        match (self, point) {
            (Numbering::AsBoard, _) | (_, OFF | BAR..) => point,
            (Numbering::Mirrored, _) => 25 - point,
            (Numbering::HalfTurned, 1..=12) => point + 12,
            (Numbering::HalfTurned, _) => point - 12,
        }
    }

    /// [`point`](Self::point) for a set, in which bit `n` is point `n`.
    #[inline]
    pub(super) const fn set(self, set: u32) -> u32 {
        const LOW_HALF: u32 = 0xfff << 1;
        match self {
            Numbering::AsBoard => set,
            Numbering::Mirrored => set.reverse_bits() >> 6,
            Numbering::HalfTurned => (set & LOW_HALF) << 12 | (set >> 12) & LOW_HALF,
        }
    }

    /// [`point`](Self::point) as a table.
    #[inline]
    pub(super) fn table(self) -> &'static [u8; 32] {
        const fn tabulate(numbering: Numbering) -> [u8; 32] {
            let (mut numbers, mut point) = ([OFF; 32], 1);
            while point <= BAR {
                numbers[point as usize] = numbering.point(point);
                point += 1;
            }
            numbers
        }
        match self {
            Numbering::AsBoard => &const { tabulate(Numbering::AsBoard) },
            Numbering::Mirrored => &const { tabulate(Numbering::Mirrored) },
            Numbering::HalfTurned => &const { tabulate(Numbering::HalfTurned) },
        }
    }
}
