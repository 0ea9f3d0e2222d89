//! Analyses: those that are wanted, those under way, those that are done, and the search through them.

mod bodies;
mod index;
mod mistakes;
mod parts;
mod placed;
mod positions;
mod queue;
mod search;
mod seats;

pub(super) use bodies::fill_in;
pub(crate) use bodies::{any_with, delete, draft, engine_of, fail, finish, index_again, progress, read, save_draft};
pub(crate) use index::{index, index_agrees};
pub(crate) use mistakes::erase_cards;
pub(super) use parts::decisions;
pub(crate) use parts::totals;
pub(crate) use queue::{count_as_spectator, counts, forget_requests, lacking};
pub(crate) use search::search;
