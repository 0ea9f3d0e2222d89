//! Looking after a community: players' reports, and what the operator does to players and to matches.
//!
//! The caller has checked the operator's key. Each change is logged in the transaction that makes it.

pub(crate) mod bars;
pub(crate) mod players;
pub(crate) mod reports;
pub(crate) mod rulings;
