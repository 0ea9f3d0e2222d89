//! What a match file can hold.

use crate::matchplay::Length;
use crate::rules::Variant;

pub(crate) const VARIANT: Variant = Variant::Backgammon;
pub(crate) const MOST_EVENTS: usize = 20_000;
pub(crate) const HIGHEST_SCORE: u32 = 1_000_000;
pub(super) const LONGEST_MATCH: u32 = 999;

/// Some programs write a money session as a match to 9999 or more.
pub(crate) fn length_or_money(length: u32) -> Length {
    if length > LONGEST_MATCH { Length::MONEY } else { Length::from_number(length) }
}
