//! Analyses: those that are wanted, those under way, those that are done, and the search through them.

mod bodies;
mod queue;
mod search;
mod seats;

pub(crate) use bodies::{delete, draft, engine_of, fail, finish, index_again, progress, read, save_draft};
pub(crate) use queue::{count_as_spectator, counts, forget_requests, lacking};
pub(crate) use search::search;
pub(crate) use seats::{index, index_agrees};
