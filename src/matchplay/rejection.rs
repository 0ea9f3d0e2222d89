//! Why a side may be told no.

use std::fmt::Display;

use crate::rules::PlayError;

/// Why a command, or the settings of a new match, were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Rejection {
    #[error("the match is over")]
    MatchOver,
    #[error("{0}")]
    NotOpen(&'static str),
    #[error("the match is waiting for your opponent")]
    NotYourTurn,
    #[error("{0}")]
    WrongPhase(&'static str),
    #[error("{0}")]
    CubeUnavailable(&'static str),
    #[error("{0}")]
    LimitReached(&'static str),
    #[error("{field}: {cause}")]
    Invalid { field: &'static str, cause: String },
    #[error(transparent)]
    Play(#[from] PlayError),
}

impl Rejection {
    pub(crate) fn invalid(field: &'static str, cause: impl Display) -> Rejection {
        Rejection::Invalid { field, cause: cause.to_string() }
    }
}
