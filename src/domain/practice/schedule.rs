//! When a card is next due.

use chrono::TimeDelta;

use crate::matchplay::Time;

/// Long enough for the answer to have left the screen, and soon enough for the same sitting.
const AFTER_A_WRONG_ANSWER: TimeDelta = TimeDelta::minutes(10);
/// After each right answer in a row. Each is about two and a half times the last, as is usual in spaced repetition.
const DAYS_AFTER_RIGHT_ANSWERS: [i64; 10] = [1, 3, 7, 18, 45, 110, 270, 680, 1700, 4000];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Schedule {
    pub due_at: Time,
    /// Right answers since the last wrong one.
    pub streak: u16,
}

impl Schedule {
    pub fn after(self, is_correct: bool, now: Time) -> Schedule {
        if !is_correct {
            return Schedule { due_at: now + AFTER_A_WRONG_ANSWER, streak: 0 };
        }
        let days = DAYS_AFTER_RIGHT_ANSWERS[usize::from(self.streak).min(DAYS_AFTER_RIGHT_ANSWERS.len() - 1)];
        Schedule { due_at: now + TimeDelta::days(days), streak: self.streak.saturating_add(1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Time = Time::UNIX_EPOCH;

    fn waits(answers: &str) -> Vec<TimeDelta> {
        let answer = |schedule: &mut Schedule, answer| {
            *schedule = schedule.after(answer == 'R', NOW);
            Some(schedule.due_at - NOW)
        };
        answers.chars().scan(Schedule { due_at: NOW, streak: 0 }, answer).collect()
    }

    #[test]
    fn right_answers_put_a_card_off_for_longer_and_a_wrong_one_begins_again() {
        let (days, soon) = (TimeDelta::days, TimeDelta::minutes(10));
        assert_eq!(waits("RRRWR"), [days(1), days(3), days(7), soon, days(1)]);
    }

    #[test]
    fn the_wait_stops_growing_at_eleven_years() {
        assert_eq!(waits(&"R".repeat(70_000)).last(), Some(&TimeDelta::days(4000)));
    }
}
