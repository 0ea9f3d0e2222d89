//! When a notice that was not accepted is tried again.

use std::time::{Duration, SystemTime};

use reqwest::StatusCode;

const RETRIED_FOR: Duration = Duration::from_hours(24);
const LONGEST_BACK_OFF: Duration = Duration::from_hours(1);
/// The most by which a pause is stretched, so that notices which failed together do not come back together.
const JITTER: f64 = 0.25;
/// One answer holds up every notice for no longer than this, since it may have been meant for one player's only.
const LONGEST_REST: Duration = Duration::from_mins(1);
const SHORTEST_REST: Duration = Duration::from_secs(1);

/// The wait that a `Retry-After` asks for, in seconds or as a date. `None` if it is neither, or is past.
pub(super) fn read_retry_after(value: &str, now: SystemTime) -> Option<Duration> {
    let value = value.trim();
    if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Duration::from_secs(value.parse().unwrap_or(u64::MAX)));
    }
    httpdate::parse_http_date(value).ok()?.duration_since(now).ok()
}

/// How long to send nothing at all after an answer, if it says that the receiver is overloaded.
pub(super) fn rest_after(status: StatusCode, asked: Option<Duration>) -> Option<Duration> {
    let is_overloaded = match status {
        StatusCode::TOO_MANY_REQUESTS | StatusCode::BAD_GATEWAY | StatusCode::GATEWAY_TIMEOUT => true,
        StatusCode::SERVICE_UNAVAILABLE => asked.is_some(),
        _ => false,
    };
    is_overloaded.then(|| asked.unwrap_or_default().clamp(SHORTEST_REST, LONGEST_REST))
}

/// The pause after the failed `attempt` of a notice of this `age`, or `None` to give up. `chance` is from 0 to 1.
pub(super) fn pause_after(attempt: u32, age: Duration, asked: Option<Duration>, chance: f64) -> Option<Duration> {
    let time_left = RETRIED_FOR.checked_sub(age)?;
    let back_off = Duration::from_secs(2_u64.saturating_pow(attempt.saturating_sub(1))).min(LONGEST_BACK_OFF);
    let pause = back_off.max(asked.unwrap_or_default().min(time_left));
    Some(pause.mul_f64(1.0 + JITTER * chance))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(count: u64) -> Option<Duration> {
        Some(Duration::from_secs(count))
    }

    #[test]
    fn retry_after_is_seconds_or_a_date_in_any_of_its_three_forms() {
        let now = httpdate::parse_http_date("Fri, 02 Jan 2026 10:00:00 GMT").unwrap();
        let dates = ["Fri, 02 Jan 2026 10:02:00 GMT", "Friday, 02-Jan-26 10:02:00 GMT", "Fri Jan  2 10:02:00 2026"];
        for value in dates.into_iter().chain(["120"]) {
            assert_eq!(read_retry_after(value, now), seconds(120), "{value}");
        }
        assert_eq!(read_retry_after(&"9".repeat(30), now), seconds(u64::MAX));
        for value in ["", "-5", "1.5", "soon", "Fri, 02 Jan 2026 09:00:00 GMT"] {
            assert_eq!(read_retry_after(value, now), None, "{value}");
        }
    }

    #[test]
    fn pauses_double_up_to_an_hour_and_chance_adds_up_to_a_quarter() {
        let pause = |attempt, chance| pause_after(attempt, Duration::ZERO, None, chance);
        assert_eq!([1, 2, 3, 13, u32::MAX].map(|attempt| pause(attempt, 0.0)), [1, 2, 4, 3600, 3600].map(seconds));
        assert_eq!([0.5, 1.0].map(|chance| pause(4, chance)), [9, 10].map(seconds));
    }

    #[test]
    fn a_receiver_can_lengthen_a_pause_as_far_as_the_end_of_the_day() {
        let pause = |hours, asked| pause_after(4, Duration::from_hours(hours), seconds(asked), 0.0);
        assert_eq!([pause(0, 0), pause(0, 7200), pause(23, u64::MAX)], [8, 7200, 3600].map(seconds));
        assert_eq!(pause(25, 5), None);
    }

    #[test]
    fn only_an_overloaded_receiver_is_given_a_rest() {
        let rest = |status, asked| rest_after(StatusCode::from_u16(status).unwrap(), asked);
        assert_eq!([rest(502, None), rest(503, seconds(9)), rest(429, seconds(999))], [1, 9, 60].map(seconds));
        assert_eq!([rest(503, None), rest(500, seconds(9))], [None, None]);
    }
}
