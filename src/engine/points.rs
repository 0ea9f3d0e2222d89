//! Sets of points as bits, the lowest for point 1.

use super::inputs::Counts;
use crate::rules::Position;

const ALL_POINTS: u32 = (1 << 24) - 1;

/// The points held by the side to roll, then by its opponent, by board number.
#[inline(always)]
pub fn occupied(position: &Position) -> [u32; 2] {
    [Counts::of(&position.board, position.turn).occupied(), Counts::of(&position.board, !position.turn).occupied()]
}

/// Moves every point of a set `distance` further round the board, for a distance up to 24.
#[inline(always)]
pub fn advance(points: u32, distance: u32) -> u32 {
    (points >> distance | points << (24 - distance)) & ALL_POINTS
}

/// The members of a set, lowest first, counted from 0.
#[inline(always)]
pub fn members(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(member)
    })
}
