//! Why a use case fails.

use std::fmt::Display;

use crate::domain::Denial;
use crate::domain::import::ImportError;
use crate::matchplay::Rejection;
use crate::store;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error("{cause}")]
    UnreadableFile { line: u32, cause: String },
    #[error("{0}")]
    TooLarge(String),
    #[error(transparent)]
    RateLimited(#[from] super::Allowance),
    #[error("the server is too busy; try again")]
    Busy,
    /// The database is away or cannot write, or an issuer of ID tokens is away.
    #[error("{0}")]
    Unavailable(String),
    /// One match's stored data cannot be read.
    #[error("{0}")]
    Damaged(String),
    /// One match's stored data needs a later version.
    #[error("{0}")]
    NewerFormat(String),
    #[error("{0}")]
    Internal(String),
}

impl Error {
    pub fn internal(cause: impl Display) -> Error {
        Error::Internal(cause.to_string())
    }

    /// Whether the same request may well succeed a moment later.
    pub fn is_passing(&self) -> bool {
        matches!(self, Error::Busy | Error::Unavailable(_))
    }

    /// Whether the fault lies in one match's data, so that work on other matches can go on.
    pub fn is_of_one_match(&self) -> bool {
        matches!(self, Error::Damaged(_) | Error::NewerFormat(_))
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Error {
        let cause = error.to_string();
        match error {
            store::Error::Unavailable(_) | store::Error::Locked(_) => Error::Unavailable(cause),
            store::Error::Unreadable(_) => Error::Damaged(cause),
            store::Error::NewerFormat(_) => Error::NewerFormat(cause),
            store::Error::Sql(_) => Error::Internal(cause),
        }
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Error {
        Denial::from(rejection).into()
    }
}

impl From<ImportError> for Error {
    fn from(error: ImportError) -> Error {
        match error {
            ImportError::TooLarge(cause) => Error::TooLarge(cause),
            ImportError::Unreadable { line, cause } => Error::UnreadableFile { line, cause },
        }
    }
}
