//! The codes in links, each of which is good once.

use chrono::TimeDelta;
use uuid::Uuid;

use crate::domain::words::named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Confirmation,
    Recovery,
}
named!(Purpose { Confirmation = "confirmation", Recovery = "recovery" });

/// What a code stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Code {
    pub player_id: Uuid,
    pub purpose: Purpose,
    /// Of the address that it was sent to. `None` if the operator hands it over.
    pub address_key: Option<Uuid>,
}

impl Code {
    pub fn lifetime(self) -> TimeDelta {
        match (self.purpose, self.address_key) {
            (Purpose::Recovery, Some(_)) => TimeDelta::hours(1),
            (Purpose::Recovery, None) | (Purpose::Confirmation, _) => TimeDelta::days(1),
        }
    }
}
