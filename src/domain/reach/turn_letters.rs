//! Which of a player's waiting turns gets to send the one letter that lists them all.

use chrono::TimeDelta;
use uuid::Uuid;

use crate::matchplay::Time;

const AT_MOST_EVERY: TimeDelta = TimeDelta::hours(6);

/// What is known of the last such letter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TurnLetters {
    pub written_at: Option<Time>,
    /// The match whose job is still trying to send it.
    pub sender: Option<Uuid>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Send,
    Wait(TimeDelta),
    Nothing,
}

impl TurnLetters {
    /// For the job of a match, whose turn has waited `since` then unless it has been played.
    pub fn verdict(self, match_id: Uuid, since: Option<Time>, now: Time) -> Verdict {
        match (since, self.written_at) {
            // The other turns' jobs have left it to this one.
            _ if self.sender == Some(match_id) => Verdict::Send,
            (None, _) => Verdict::Nothing,
            (Some(since), Some(written_at)) if since <= written_at => Verdict::Nothing,
            (_, Some(written_at)) if now < written_at + AT_MOST_EVERY => {
                Verdict::Wait(written_at + AT_MOST_EVERY - now)
            }
            _ => Verdict::Send,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_is_told_once_and_no_sooner_than_six_hours_after_the_last_letter() {
        let (hour, id) = (|hours| Time::UNIX_EPOCH + TimeDelta::hours(hours), Uuid::from_u128(1));
        assert_eq!(TurnLetters::default().verdict(id, Some(hour(0)), hour(1)), Verdict::Send);
        assert_eq!(TurnLetters::default().verdict(id, None, hour(1)), Verdict::Nothing);

        let sent = TurnLetters { written_at: Some(hour(1)), sender: None };
        assert_eq!(sent.verdict(id, Some(hour(0)), hour(9)), Verdict::Nothing);
        assert_eq!(sent.verdict(id, Some(hour(2)), hour(3)), Verdict::Wait(TimeDelta::hours(4)));
        assert_eq!(sent.verdict(id, Some(hour(2)), hour(7)), Verdict::Send);

        let unsent = TurnLetters { sender: Some(id), ..sent };
        assert_eq!(unsent.verdict(id, None, hour(2)), Verdict::Send);
        assert_eq!(unsent.verdict(Uuid::nil(), Some(hour(0)), hour(2)), Verdict::Nothing);
    }
}
