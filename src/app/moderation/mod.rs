//! Looking after a community: players' reports, and what the operator does to players and to matches.
//!
//! The caller has checked the operator's key. Each change is logged in the transaction that makes it.

mod players;
mod reports;
mod rulings;

pub(crate) use players::{PlayerChange, Stewardship};
pub(crate) use reports::{Filed, NewReport, Reports};
pub(crate) use rulings::Rulings;
