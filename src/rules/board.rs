//! Where the checkers stand. Nothing here judges whether they may.

use super::{BySide, Side};

/// The point number of the bar, for both sides.
pub const BAR: u8 = 25;
/// The point number of borne-off and captured checkers, for both sides.
pub const OFF: u8 = 0;

/// The checkers of both sides. [`Position::new`](super::Position::new) checks one for a variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// `points[i]` is point `i + 1`: White's checkers positive, Black's negative.
    pub points: [i8; 24],
    /// Checkers waiting to enter.
    pub bar: BySide<u8>,
    /// Checkers borne off or captured.
    pub off: BySide<u8>,
}

impl Board {
    /// How many of `side`'s checkers are on `point`, which may be [`BAR`] or [`OFF`].
    #[inline]
    pub fn count(&self, side: Side, point: u8) -> u8 {
        match self.points.get(usize::from(point).wrapping_sub(1)) {
            Some(&count) => (i16::from(count) * i16::from(side.sign())).max(0) as u8,
            None if point == OFF => self.off[side],
            None if point == BAR => self.bar[side],
            None => 0,
        }
    }

    /// Whether `point` holds exactly one checker, which is `side`'s.
    #[inline(always)]
    pub(crate) fn is_blot(&self, side: Side, point: u8) -> bool {
        self.points.get(usize::from(point).wrapping_sub(1)) == Some(&side.sign())
    }

    /// Adds `checkers` of `side` to a point that holds no enemy.
    #[inline(always)]
    pub(crate) fn put(&mut self, side: Side, point: u8, checkers: i8) {
        if let Some(count) = self.points.get_mut(usize::from(point).wrapping_sub(1)) {
            *count = count.wrapping_add(checkers * side.sign());
        } else {
            let count = if point == OFF { &mut self.off[side] } else { &mut self.bar[side] };
            *count = count.wrapping_add_signed(checkers);
        }
    }

    /// Moves one of `side`'s checkers to a point that holds no enemy.
    #[inline]
    pub(crate) fn shift(&mut self, side: Side, from: u8, to: u8) {
        self.put(side, from, -1);
        self.put(side, to, 1);
    }

    /// Bit `n` is set where `side` has at least `checkers` on point `n`.
    #[inline]
    pub(crate) fn held(&self, side: Side, checkers: i8) -> u32 {
        let sign = side.sign();
        let bit = |index: usize| u32::from(self.points[index].wrapping_mul(sign) >= checkers) << (index + 1);
        (0..24).fold(0, |set, index| set | bit(index))
    }
}

/// Why a board cannot be played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum BoardError {
    #[error("{side} has {found} checkers in all, counting the bar and those off, but needs {expected}")]
    WrongTotal { side: Side, found: u32, expected: u8 },
    #[error("{0} has no checkers left in play")]
    NoCheckersInPlay(Side),
    #[error("only backgammon has a bar")]
    NoBar,
    #[error("point {0} holds stacked checkers, but in the Icelandic games a point holds one")]
    Stacked(u8),
    #[error("{0}'s last checker must be on a corner")]
    LastCheckerOffCorner(Side),
    #[error("{0} holds six points in a row with all 15 enemy checkers behind them")]
    SixInARow(Side),
    #[error("neither side can ever move")]
    Deadlock,
}

/// The points in a bit set, highest first.
#[inline]
pub(crate) fn descending(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let point = set.checked_ilog2()?;
        set ^= 1 << point;
        Some(point as u8)
    })
}
