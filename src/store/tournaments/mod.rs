//! Tournaments, with their entrants and pairings. On Citus they are all on the coordinator.

mod people;
mod read;
mod search;
mod write;

pub(crate) use people::{engagements, facts, is_member, live_of, names};
pub(crate) use read::{load, lock, name};
pub(crate) use search::search;
pub(crate) use write::{insert, save};
