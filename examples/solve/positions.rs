//! Makes the referee's positions from sets of points.

use kotra::rules::{Board, BySide, Position, Side, Variant};
use rand::{Rng, RngExt};

/// The position with the first set's side, White, to roll, if the rules allow it.
pub fn position(variant: Variant, [white, black]: [u32; 2]) -> Option<Position> {
    Position::new(variant, board([white, black]), Side::White).ok()
}

pub fn board([white, black]: [u32; 2]) -> Board {
    Board {
        points: std::array::from_fn(|point| (white >> point & 1) as i8 - (black >> point & 1) as i8),
        bar: BySide::default(),
        off: BySide::new(6 - white.count_ones() as u8, 6 - black.count_ones() as u8),
    }
}

/// Two sets of the sizes given, on any points.
pub fn scattered_points(sizes: [u32; 2], rng: &mut impl Rng) -> [u32; 2] {
    let mut taken = 0_u32;
    sizes.map(|size| {
        let before = taken;
        while (taken ^ before).count_ones() < size {
            taken |= 1 << rng.random_range(0..24);
        }
        taken ^ before
    })
}

/// Any position that the rules allow with so many checkers a side.
pub fn scattered(variant: Variant, sizes: [u32; 2], rng: &mut impl Rng) -> Position {
    loop {
        if let Some(position) = position(variant, scattered_points(sizes, rng)) {
            return position;
        }
    }
}
