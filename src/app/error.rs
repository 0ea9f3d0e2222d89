//! Why a use case says no.

use std::fmt::Display;

use super::Allowance;
use crate::matchplay::Rejection;
use crate::store;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Unauthenticated(&'static str),
    #[error("you are not a player in this match")]
    NotAPlayer,
    #[error("this challenge is for another player")]
    NotInvited,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("that name is taken")]
    NameTaken,
    #[error("play has moved on: the match is at version {0}")]
    StaleVersion(u32),
    #[error("this Idempotency-Key was already used for a different request")]
    KeyReused,
    #[error("{cause}")]
    UnreadableFile { line: u32, cause: String },
    #[error("{0}")]
    TooLarge(String),
    #[error("too many {}; try again in {} s", .0.limit.subject(), .0.reset_seconds)]
    RateLimited(Allowance),
    #[error("the server is too busy; try again")]
    Busy,
    #[error("{0}")]
    Internal(String),
    #[error(transparent)]
    Rejected(#[from] Rejection),
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl Error {
    pub fn invalid(field: &'static str, cause: impl Display) -> Error {
        Rejection::invalid(field, cause).into()
    }

    pub fn limit_reached(cause: &'static str) -> Error {
        Rejection::LimitReached(cause).into()
    }

    /// Whether the same request may well succeed a moment later.
    pub fn is_passing(&self) -> bool {
        matches!(self, Error::Busy | Error::Store(store::Error::Unavailable(_)))
    }
}
