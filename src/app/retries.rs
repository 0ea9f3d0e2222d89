//! When a webhook, a letter or a push that was not accepted is tried again.

use std::time::Duration;

use chrono::TimeDelta;

use super::Context;
use crate::domain::Job;
use crate::matchplay::Time;
use crate::runtime::{Next, Result};
use crate::store::installation;

const LONGEST_BACK_OFF: Duration = Duration::from_hours(1);
/// The most by which a pause is stretched, so that notices which failed together do not come back together.
const JITTER: f64 = 0.25;

/// After a failed `attempt`. The first failure after `last_chance` ends the job. `asked` is the service's own wish.
pub(super) async fn retry(
    context: &Context,
    job: &Job,
    attempt: u32,
    last_chance: Time,
    asked: Option<Duration>,
) -> Result<Next> {
    let Ok(time_left) = (last_chance - context.database.with(installation::now).await?).to_std() else {
        tracing::error!(key = %job.key, "giving up on a delivery");
        return Ok(Next::Done);
    };
    let pause = pause_after(attempt, time_left, asked, rand::random());
    // An interval that is finer than microseconds cannot be sent to PostgreSQL.
    Ok(Next::Failed { retry_in: TimeDelta::milliseconds(pause.as_millis() as i64) })
}

/// `chance` is from 0 to 1.
fn pause_after(attempt: u32, time_left: Duration, asked: Option<Duration>, chance: f64) -> Duration {
    let back_off = Duration::from_secs(2_u64.saturating_pow(attempt.saturating_sub(1))).min(LONGEST_BACK_OFF);
    back_off.max(asked.unwrap_or_default().min(time_left)).mul_f64(1.0 + JITTER * chance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_an_hour_and_chance_adds_up_to_a_quarter() {
        let pause = |attempt, chance| pause_after(attempt, Duration::from_hours(24), None, chance).as_secs();
        assert_eq!([1, 2, 3, 13, u32::MAX].map(|attempt| pause(attempt, 0.0)), [1, 2, 4, 3600, 3600]);
        assert_eq!([0.5, 1.0].map(|chance| pause(4, chance)), [9, 10]);
    }

    #[test]
    fn a_service_can_lengthen_a_pause_as_far_as_the_last_chance() {
        let pause = |hours, asked| pause_after(4, Duration::from_hours(hours), Some(Duration::from_secs(asked)), 0.0);
        assert_eq!([pause(24, 0), pause(24, 7200), pause(1, u64::MAX)].map(|pause| pause.as_secs()), [8, 7200, 3600]);
    }
}
