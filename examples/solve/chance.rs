//! A chance of winning in fixed point, where all bits set is a certain win, and `!` gives the opponent's chance.

use std::ops::{AddAssign, Not};

pub trait Chance: Copy + Default + Ord + Not<Output = Self> + Into<f64> + Send + Sync {
    /// Holds 36 chances added up.
    type Sum: Copy + Default + AddAssign;
    /// A stage is solved once a sweep changes no chance by more than this.
    const SETTLED: f64;

    fn from_stored(stored: u16) -> Self;
    fn stored(self) -> u16;
    fn times(self, ways: u8) -> Self::Sum;
    fn mean_of_36(sum: Self::Sum) -> Self;
    fn distance(self, other: Self) -> Self;

    fn certain() -> Self {
        !Self::default()
    }

    fn probability(self) -> f64 {
        self.into() / Self::certain().into()
    }
}

macro_rules! fixed_point {
    ($chance:ty, $sum:ty, $settled:expr) => {
        impl Chance for $chance {
            type Sum = $sum;
            const SETTLED: f64 = $settled;

            fn from_stored(stored: u16) -> Self {
                Self::from(stored) * (Self::MAX / Self::from(u16::MAX))
            }

            fn stored(self) -> u16 {
                let unit = <$sum>::from(Self::MAX / Self::from(u16::MAX));
                ((<$sum>::from(self) + unit / 2) / unit) as u16
            }

            fn times(self, ways: u8) -> $sum {
                <$sum>::from(self) * <$sum>::from(ways)
            }

            fn mean_of_36(sum: $sum) -> Self {
                // Halves that always rounded up would favour the side to roll, so they go to the even neighbour.
                ((sum + 17 + (sum / 36 & 1)) / 36) as Self
            }

            fn distance(self, other: Self) -> Self {
                self.abs_diff(other)
            }
        }
    };
}

fixed_point!(u16, u32, 2.5 / 65_535.0);
fixed_point!(u32, u64, 1e-8);
