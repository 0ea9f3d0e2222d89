//! What a match file can hold.

use crate::rules::Variant;

pub(super) const VARIANT: Variant = Variant::Backgammon;
pub(crate) const MOST_BYTES: usize = 1 << 20;
pub(crate) const MOST_EVENTS: usize = 20_000;
