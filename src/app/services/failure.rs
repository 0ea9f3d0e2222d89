//! Why a letter or a push was not delivered.

use std::time::Duration;

/// No cause holds an address, an endpoint or a code, since it goes to the log.
#[derive(Debug)]
pub(in crate::app) enum Failure {
    /// It may be accepted later, though no sooner than `retry_after`.
    Passing { cause: anyhow::Error, retry_after: Option<Duration> },
    /// The device is to be sent nothing for this long.
    TooMany(Duration),
    /// It never will be accepted.
    Refused(anyhow::Error),
    /// The device no longer exists.
    Gone,
}

impl Failure {
    /// FCM asks for a minute if it has not said otherwise.
    pub(super) fn too_many(retry_after: Option<Duration>) -> Failure {
        Failure::TooMany(retry_after.unwrap_or(Duration::from_mins(1)))
    }

    pub fn passing(cause: impl Into<anyhow::Error>) -> Failure {
        Failure::Passing { cause: cause.into(), retry_after: None }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Failure {
        Failure::passing(error.without_url())
    }
}
