//! Why a request may not do what it asks.

use std::fmt::Display;

use crate::matchplay::{Rejection, Time};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Denial {
    #[error("{0}")]
    Unauthenticated(&'static str),
    #[error("you are not a player in this match")]
    NotAPlayer,
    #[error("{0}")]
    NotInvited(&'static str),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("the account is suspended until {0}")]
    Suspended(Time),
    #[error("you are muted until {0}")]
    Muted(Time),
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("that name is taken")]
    NameTaken,
    #[error("that login belongs to another player")]
    IdentityTaken,
    #[error("only a finished match can be analysed")]
    MatchNotOver,
    #[error("somebody of that name is in the tournament already")]
    EnteredTwice,
    #[error("pairing {0} rests on that result, and has a match or a result of its own")]
    RestsOnIt(usize),
    #[error("the tournament has started, or was cancelled")]
    TournamentNotOpen,
    #[error("play has moved on: the match is at version {0}")]
    StaleVersion(u32),
    #[error("this Idempotency-Key was already used for a different request")]
    KeyReused,
    /// A play where a card asks about the cube, or the like.
    #[error("{0}")]
    IllegalAnswer(&'static str),
    #[error(transparent)]
    Rejected(#[from] Rejection),
}

impl Denial {
    pub const BAD_TOKEN: Denial = Denial::Unauthenticated("the token is unknown or has been revoked");
    pub const NO_MATCH: Denial = Denial::NotFound("match");

    pub fn invalid(field: &'static str, cause: impl Display) -> Denial {
        Rejection::invalid(field, cause).into()
    }

    pub fn wrong_phase(cause: &'static str) -> Denial {
        Rejection::WrongPhase(cause).into()
    }

    pub fn limit_reached(cause: &'static str) -> Denial {
        Rejection::LimitReached(cause).into()
    }
}
