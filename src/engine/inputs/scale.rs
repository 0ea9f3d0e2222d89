//! How many inputs there are, and their unit.

/// How many inputs a network has. A variant leaves those it does not need at 0.
pub const INPUTS: usize = 320;

/// The value that stands for 1.
pub(super) const ONE: u8 = 16;
