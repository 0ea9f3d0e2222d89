//! Format 1 of a fold: a run of events, with their times and receipts, in about 15 bytes each.
//!
//! After a `Header` comes each event: a `Head`, the ticks since the event before, what its `Shape` needs,
//! and its receipt if it has one. The receipts of commands that added no event come last.
//!
//! Rolls, plays and passes leave out whatever the events before them imply. Any other event, and any that those
//! do not imply, such as an imported play that ends on the wrong board, is stored as it is in `events`.

mod context;
mod layout;
mod read;
mod steps;
mod write;

pub(super) use read::read;
pub(super) use write::write;

pub(super) const NUMBER: u8 = 1;
