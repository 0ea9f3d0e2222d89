//! The time that players are allowed.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::matchplay;

/// The side awaited has the delay free for each decision; time beyond it comes out of its reserve.
#[skip_serializing_none]
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClockSettings {
    #[schema(minimum = 1)]
    delay_seconds: u32,
    reserve_seconds: u32,
    /// False if vacations must not stop this clock. They stop it only if the delay is an hour or more.
    vacations: Option<bool>,
}

impl ClockSettings {
    pub fn new(clock: matchplay::ClockSettings) -> ClockSettings {
        let matchplay::ClockSettings { delay_seconds, reserve_seconds, vacations } = clock;
        ClockSettings { delay_seconds, reserve_seconds, vacations: (!vacations).then_some(false) }
    }

    pub fn read(self) -> matchplay::ClockSettings {
        let ClockSettings { delay_seconds, reserve_seconds, vacations } = self;
        matchplay::ClockSettings { delay_seconds, reserve_seconds, vacations: vacations.unwrap_or(true) }
    }
}
