//! Times as requests give them.

use chrono::{NaiveDate, NaiveTime};
use serde::{Deserialize, Deserializer, de};

use crate::domain::cursor::PageKey;
use crate::matchplay::Time;

/// A time, or a plain date as its first moment in UTC.
#[derive(Clone, Copy)]
pub(crate) struct Moment(pub Time);

impl Moment {
    /// Stored times have whole milliseconds, and no leap seconds.
    pub fn into_stored(self) -> Time {
        Time::from_timestamp_millis(self.0.timestamp_millis()).unwrap_or(self.0)
    }
}

impl<'de> Deserialize<'de> for Moment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Moment, D::Error> {
        let text = String::deserialize(deserializer)?;
        let midnight = |day: NaiveDate| day.and_time(NaiveTime::MIN).and_utc();
        match text.parse::<Time>().or_else(|_| text.parse().map(midnight)) {
            // PostgreSQL cannot hold every time that can be written.
            Ok(time) if !time.is_possible() => Err(de::Error::custom("holds an impossible time")),
            Ok(time) => Ok(Moment(time)),
            Err(_) => Err(de::Error::custom("must be a date or a time, such as 2019-01-31 or 2019-01-31T18:00:00Z")),
        }
    }
}
