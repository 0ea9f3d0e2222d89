//! The date and time of a match, in the many ways that files write them. With no zone given, a time is UTC.

use chrono::{DateTime, Datelike, Days, NaiveDate, NaiveTime, SubsecRound};

use super::quoted;
use crate::matchplay::Time;

/// `%B` takes a month's name or its first three letters.
const DATE_FORMATS: [&str; 12] = [
    "%Y.%m.%d",
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y年%m月%d日",
    "%d.%m.%Y",
    "%d %B %Y",
    "%d. %B %Y",
    "%d-%B-%Y",
    "%B %d, %Y",
    "%B %d %Y",
    "%A, %B %d, %Y",
    "%A, %d %B %Y",
];
/// Which of the day and the month comes first depends on the country.
const AMBIGUOUS_FORMATS: [[&str; 2]; 2] = [["%d/%m/%Y", "%m/%d/%Y"], ["%d-%m-%Y", "%m-%d-%Y"]];
const TIME_FORMATS: [&str; 5] = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M", "%H%M"];

/// The time, which is never later than `now`; nothing, if the file holds only a placeholder; or a warning.
pub(super) fn read(date: &str, time_of_day: Option<&str>, now: Time) -> Result<Option<Time>, String> {
    let unused = |why: &str| format!("the date {} {why}, so it is not used", quoted(date));
    if !date.contains(|c: char| matches!(c, '1'..='9') || c.is_alphabetic()) {
        return Ok(None);
    }
    let time = match DateTime::parse_from_rfc3339(date) {
        Ok(time) => time.to_utc(),
        Err(_) => {
            let (day, rest) = day(date).map_err(unused)?;
            day.and_time(time(rest).or(time_of_day.and_then(time)).unwrap_or_default()).and_utc()
        }
    };
    let today = now.date_naive();
    match time.date_naive() {
        // The day that Windows programs give when they have none.
        day if day.year() == 1899 => Ok(None),
        day if day.year() < 1970 => Err(unused("is before 1970")),
        day if day <= today => Ok(Time::from_timestamp(time.timestamp(), 0).map(|time| time.min(now.trunc_subsecs(3)))),
        // It is already tomorrow further east.
        day if Some(day) == today.checked_add_days(Days::new(1)) => Ok(None),
        _ => Err(unused("is in the future")),
    }
}

/// The day that `text` begins with, and what follows it.
fn day(text: &str) -> Result<(NaiveDate, &str), &'static str> {
    let read = |format| {
        let (day, rest) = NaiveDate::parse_and_remainder(text, format).ok()?;
        // A year of two digits could be in any place, and of either century.
        (day.year() >= 1000 && !rest.starts_with(|c: char| c.is_ascii_digit())).then_some((day, rest))
    };
    for [day_first, month_first] in AMBIGUOUS_FORMATS {
        match (read(day_first), read(month_first)) {
            (Some(one), Some(other)) if one != other => {
                return Err("could have its day or its month first (write it as year-month-day)");
            }
            (Some(day), _) | (_, Some(day)) => return Ok(day),
            (None, None) => {}
        }
    }
    let is_compact = text.bytes().take_while(u8::is_ascii_digit).count() == 8;
    let mut formats = DATE_FORMATS.into_iter().chain(is_compact.then_some("%Y%m%d"));
    formats.find_map(read).ok_or("cannot be read as a year, a month and a day")
}

/// The time of day that `text` begins with, after a word or mark that parts it from a date.
fn time(text: &str) -> Option<NaiveTime> {
    let text = text.trim_start_matches([' ', ',', 'T']).trim_start_matches("at ").replace(['.', 'h'], ":");
    let (time, _) = TIME_FORMATS.iter().find_map(|format| NaiveTime::parse_and_remainder(&text, format).ok())?;
    Some(time)
}
