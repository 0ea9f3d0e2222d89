//! One clock for live and slow play: a free delay for each decision, then a reserve for the match.
//!
//! A pause or a refund only moves `delay_ends_at`, so the deadline is always that plus the reserve.

use chrono::TimeDelta;

use super::{Rejection, Time};
use crate::rules::{BySide, Side};

/// The longest delay, reserve or gift of time: a year.
pub(super) const MOST_SECONDS: u32 = 365 * 24 * 3600;

/// The time that players are allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockSettings {
    /// Free time for each decision; at least 1.
    pub delay_seconds: u32,
    /// Each side's further time for the whole match.
    pub reserve_seconds: u32,
    /// Whether a vacation stops the clock, which it does only if the delay is an hour or more.
    pub vacations: bool,
}

impl ClockSettings {
    pub(super) fn check(&self) -> Result<(), Rejection> {
        if !(1..=MOST_SECONDS).contains(&self.delay_seconds) {
            return Err(Rejection::invalid("clock.delay_seconds", format!("must be from 1 to {MOST_SECONDS}")));
        }
        if self.reserve_seconds > MOST_SECONDS {
            return Err(Rejection::invalid("clock.reserve_seconds", format!("must be at most {MOST_SECONDS}")));
        }
        Ok(())
    }

    pub(crate) fn delay(&self) -> TimeDelta {
        TimeDelta::seconds(self.delay_seconds.into())
    }

    pub(crate) fn stops_for_vacations(&self) -> bool {
        self.vacations && self.is_by_post()
    }

    pub(crate) fn is_by_post(&self) -> bool {
        self.delay_seconds >= 3600
    }
}

/// The state of a match's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// Each side's reserve; for the side awaited, as of `delay_ends_at`.
    pub reserve: BySide<TimeDelta>,
    /// When the side awaited starts to spend its reserve; `None` unless the match is being played.
    pub delay_ends_at: Option<Time>,
    /// When each side's latest vacation ends or ended.
    pub paused_until: BySide<Option<Time>>,
}

impl Clock {
    pub(super) fn new(settings: ClockSettings) -> Clock {
        let reserve = TimeDelta::seconds(settings.reserve_seconds.into());
        Clock { reserve: BySide::new(reserve, reserve), delay_ends_at: None, paused_until: BySide::default() }
    }

    /// What remains of `side`'s pause at `now`.
    pub(crate) fn pause_left(&self, side: Side, now: Time) -> TimeDelta {
        self.paused_until[side].map_or(TimeDelta::zero(), |until| (until - now).max(TimeDelta::zero()))
    }

    pub(super) fn start(&mut self, awaited: Side, delay: TimeDelta, now: Time) {
        self.delay_ends_at = later(now, self.pause_left(awaited, now) + delay);
    }

    pub(super) fn stop(&mut self, awaited: Side, now: Time) {
        self.charge(awaited, now);
        self.delay_ends_at = None;
    }

    /// Takes the time used beyond the delay out of the reserve, leaving the deadline where it is.
    fn charge(&mut self, awaited: Side, now: Time) {
        if let Some(ends_at) = self.delay_ends_at.filter(|&ends_at| ends_at < now) {
            self.reserve[awaited] = (self.reserve[awaited] - (now - ends_at)).max(TimeDelta::zero());
            self.delay_ends_at = Some(now);
        }
    }

    pub(super) fn give(&mut self, side: Side, seconds: u32) {
        let reserve = self.reserve[side] + TimeDelta::seconds(seconds.into());
        self.reserve[side] = reserve.min(TimeDelta::seconds(MOST_SECONDS.into()) * 10);
    }

    pub(super) fn postpone(&mut self, by: TimeDelta) {
        self.delay_ends_at = self.delay_ends_at.and_then(|ends_at| later(ends_at, by));
    }

    /// Replaces `side`'s pause with one that lasts to `until`, or with none.
    pub(super) fn set_pause(&mut self, side: Side, is_awaited: bool, until: Option<Time>, now: Time) {
        let before = self.pause_left(side, now);
        self.paused_until[side] = until;
        if is_awaited {
            self.charge(side, now);
            self.postpone(self.pause_left(side, now) - before);
        }
    }
}

/// Imported events may hold any time at all, so sums are checked.
pub(super) fn later(time: Time, by: TimeDelta) -> Option<Time> {
    time.checked_add_signed(by)
}
