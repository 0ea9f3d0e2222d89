//! One side's checkers on the 24 points, a byte each, so that eight points are handled at once.
//!
//! No side has more than 15 checkers, so no sum here carries from one byte into the next.

use crate::rules::{Board, Side};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// Multiplying by this leaves the sum of each byte times its place, from 1 to 8, in the top byte.
const BY_PLACE: u64 = 0x0102_0304_0506_0708;

/// The checkers on each point, point 1 in the lowest byte.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Counts([u64; 3]);

impl Counts {
    /// `side`'s checkers, by board number.
    #[inline(always)]
    pub fn of(board: &Board, side: Side) -> Counts {
        let eights = board.points.as_chunks::<8>().0;
        let word = |index: usize| u64::from_le_bytes(eights[index].map(i8::cast_unsigned));
        Counts([word(0), word(1), word(2)]).map(|word| {
            let negative = word >> 7 & EACH_BYTE;
            if side == Side::White { word & !(negative * 0xff) } else { (!word & (negative * 0xff)) + negative }
        })
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u64) -> u64) -> Counts {
        Counts([change(self.0[0]), change(self.0[1]), change(self.0[2])])
    }

    /// Numbered from the other end.
    #[inline(always)]
    pub fn mirrored(self) -> Counts {
        Counts([self.0[2], self.0[1], self.0[0]]).map(u64::swap_bytes)
    }

    /// Numbered from half-way round.
    #[inline(always)]
    pub fn half_turned(self) -> Counts {
        let [low, middle, high] = self.0;
        Counts([middle >> 32 | high << 32, high >> 32 | low << 32, low >> 32 | middle << 32])
    }

    /// The top checker of each point, and what lies under them.
    #[inline(always)]
    pub fn peel(self) -> (Counts, Counts) {
        let top = |word: u64| (word + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE;
        (self.map(top), self.map(|word| word - top(word)))
    }

    /// The points that hold a checker.
    #[inline(always)]
    pub fn occupied(self) -> u32 {
        let [low, middle, high] = self.peel().0.map(gather).0;
        (low | middle << 8 | high << 16) as u32
    }

    /// Only the checkers on points above `point`, which is at most 24.
    #[inline(always)]
    pub fn above(self, point: u32) -> Counts {
        let keep = |index: usize| self.0[index] & u64::MAX.unbounded_shl(8 * point.saturating_sub(8 * index as u32));
        Counts([keep(0), keep(1), keep(2)])
    }

    #[inline(always)]
    pub fn checkers(self) -> u32 {
        top_byte(self.0[0] + self.0[1] + self.0[2], EACH_BYTE)
    }

    /// The checkers on the points 1 to 6, if there are no others.
    #[inline(always)]
    pub fn only_home(self) -> Option<[u8; 6]> {
        let [low, middle, high] = self.0;
        let [home @ .., _, _] = low.to_le_bytes();
        (low >> 48 | middle | high == 0).then_some(home)
    }

    /// The pips needed to bring every checker down to `point`.
    #[inline(always)]
    pub fn pips_to(self, point: u32) -> u32 {
        let outside = self.above(point);
        let [low, middle, high] = outside.0;
        top_byte(low + middle + high, BY_PLACE) + 8 * top_byte(middle + 2 * high, EACH_BYTE)
            - point * outside.checkers()
    }

    /// Writes each point's count times `scale`, which is at most 16.
    #[inline(always)]
    pub fn write(self, scale: u8, values: &mut [u8; 24]) {
        for (eight, word) in values.as_chunks_mut().0.iter_mut().zip(self.0) {
            *eight = (word * u64::from(scale)).to_le_bytes();
        }
    }
}

#[inline(always)]
fn top_byte(word: u64, factor: u64) -> u32 {
    (word.wrapping_mul(factor) >> 56) as u32
}

/// Packs eight bytes, each 0 or 1, into eight bits.
#[inline(always)]
pub(in crate::engine) fn gather(flags: u64) -> u64 {
    top_byte(flags, 0x0102_0408_1020_4080).into()
}
