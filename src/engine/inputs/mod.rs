//! What a network is told about a position, always as the side about to roll sees it.
//!
//! The committed weights depend on the meaning and order of every input: change one, and train again.
//! Sets of points are bits, the lowest for point 1.

mod chase;
mod counts;
mod race;

use counts::Counts;
pub(super) use counts::gather;

use crate::rules::{Position, Side};

/// How many inputs a network has. A variant leaves those it does not need at 0.
pub const INPUTS: usize = 320;

const ALL_POINTS: u32 = (1 << 24) - 1;

/// A position, encoded.
#[derive(Clone)]
pub struct Inputs {
    /// Each input, in sixteenths.
    pub values: [u8; INPUTS],
    /// The outcomes, in the order of [`Chances`](super::Chances), that the rules still allow.
    pub(super) possible: [bool; 6],
}

impl Inputs {
    /// The value that stands for 1.
    pub const ONE: u8 = 16;

    /// Encodes a game that is not over.
    #[inline(always)]
    pub fn of(position: &Position) -> Inputs {
        let mut values = [0; INPUTS];
        if position.variant.is_race() {
            race::encode(position, &mut values);
        } else {
            chase::encode(position, &mut values);
        }
        let highest = |loser: Side| if position.board.off[loser] > 0 { 1 } else { position.variant.highest_level() };
        let (win, loss) = (highest(!position.turn), highest(position.turn));
        Inputs { values, possible: [true, win >= 2, win >= 3, true, loss >= 2, loss >= 3] }
    }
}

/// The points held by the side to roll, then by its opponent, by board number.
#[inline(always)]
pub(super) fn occupied(position: &Position) -> [u32; 2] {
    [Counts::of(&position.board, position.turn).occupied(), Counts::of(&position.board, !position.turn).occupied()]
}

/// Moves every point of a set `distance` further round the board, for a distance up to 24.
#[inline(always)]
pub(super) fn advance(points: u32, distance: u32) -> u32 {
    (points >> distance | points << (24 - distance)) & ALL_POINTS
}

/// The members of a set, lowest first, counted from 0.
#[inline(always)]
pub(super) fn members(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros())?;
        set &= set - 1;
        Some(member)
    })
}
