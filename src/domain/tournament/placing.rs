//! One line of the standings.

use uuid::Uuid;

/// A walkover is a win or a loss with no points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placing {
    /// One more than the number of players ahead.
    pub rank: u32,
    pub player: Uuid,
    pub wins: u32,
    pub losses: u32,
    pub points_for: u32,
    pub points_against: u32,
}

impl Placing {
    pub(super) fn points_difference(&self) -> i64 {
        i64::from(self.points_for) - i64::from(self.points_against)
    }
}
