//! How many letters other people can have sent to one mailbox. All servers count together, and no flag turns it off.

use chrono::TimeDelta;
use uuid::Uuid;

use super::address;
use crate::domain::DerivedIds;
use crate::matchplay::Time;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ration {
    pub id: Uuid,
    at_once: i32,
    then_every: TimeDelta,
}

impl Ration {
    pub fn of_confirmations(ids: &DerivedIds, address: &str) -> Ration {
        let id = ids.ration("confirmations", &address::mailbox(address));
        Ration { id, at_once: 3, then_every: TimeDelta::hours(6) }
    }

    /// One comes back as a link expires, so whoever uses them up still leaves the owner a link that works. For the same
    /// reason, other spellings of the mailbox do not count.
    pub fn of_recoveries(ids: &DerivedIds, address: &str) -> Ration {
        Ration { id: ids.ration("recoveries", address), at_once: 3, then_every: TimeDelta::hours(1) }
    }

    pub fn of_farewells(ids: &DerivedIds, player: Uuid) -> Ration {
        Ration { id: ids.ration("farewells", &player.to_string()), at_once: 3, then_every: TimeDelta::hours(1) }
    }

    /// The challenger's, and then everybody's, since new accounts cost nothing.
    pub fn of_challenges(ids: &DerivedIds, from: Uuid, to: Uuid) -> [Ration; 2] {
        [
            Ration {
                id: ids.ration("challenges", &format!("{from}{to}")),
                at_once: 10,
                then_every: TimeDelta::hours(6),
            },
            Ration { id: ids.ration("challenges", &to.to_string()), at_once: 20, then_every: TimeDelta::hours(1) },
        ]
    }

    /// When it will be whole again after one more letter, or `None` if there is none left.
    pub fn spend(self, whole_at: Time, now: Time) -> Option<Time> {
        let later = whole_at.max(now) + self.then_every;
        (later <= now + self.then_every * self.at_once).then_some(later)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ration_gives_a_few_at_once_and_then_one_at_a_time() {
        let ration = Ration { id: Uuid::nil(), at_once: 3, then_every: TimeDelta::hours(1) };
        let mut whole_at = Time::UNIX_EPOCH;
        let mut ask = |minute| {
            let spent = ration.spend(whole_at, Time::UNIX_EPOCH + TimeDelta::minutes(minute));
            spent.inspect(|&later| whole_at = later).is_some()
        };
        assert_eq!([0, 0, 0, 0, 59, 60, 60].map(&mut ask), [true, true, true, false, false, true, false]);
        assert_eq!([999, 999, 999, 999].map(&mut ask), [true, true, true, false]);
    }
}
