//! How much vacation a player may take, and how often they may change it.

use chrono::TimeDelta;

use super::Denial;
use crate::matchplay::Time;

/// Both limits apply to any stretch of this length.
pub(crate) const WINDOW: TimeDelta = TimeDelta::days(365);
const ALLOWANCE: TimeDelta = TimeDelta::days(30);
/// Each change adds an event to each of the player's matches.
const MOST_CHANGES: u32 = 50;

/// A vacation that was taken or is booked.
pub(crate) struct Stretch {
    pub starts_at: Time,
    pub ends_at: Time,
}

/// What a player has used within the [`WINDOW`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct VacationUse {
    pub taken: TimeDelta,
    pub changes: u32,
}

impl VacationUse {
    pub fn left(&self) -> TimeDelta {
        (ALLOWANCE - self.taken).max(TimeDelta::zero())
    }

    /// Judges a vacation from `now` to `until`, or a return. `taken` must not count the rest of a current one.
    pub fn check_change(&self, until: Option<Time>, now: Time) -> Result<(), Denial> {
        match until {
            Some(until) if until <= now => Err(Denial::invalid("until", "must be in the future")),
            Some(until) if until - now > self.left() => {
                Err(Denial::limit_reached("that is more vacation than you have left: 30 days in any 365"))
            }
            _ if self.changes >= MOST_CHANGES => {
                Err(Denial::limit_reached("you may start, change or end a vacation 50 times in any 365 days"))
            }
            _ => Ok(()),
        }
    }
}
