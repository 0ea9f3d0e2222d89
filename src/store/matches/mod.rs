//! The `matches` row: source data, and the snapshot.

mod append;
mod compaction;
mod inspection;
mod load;
mod offers;
mod row;
mod stored_import;
mod timers;
mod write;

pub(crate) use append::{append_group, append_waiting};
pub(crate) use compaction::{lock_progress, survey_after};
pub(crate) use inspection::{count, ids_after, lock, read_around, repair};
pub(crate) use load::{Fetched, LoadRequest, existing, load_group, load_many};
pub(super) use offers::fill_in_offers;
pub(super) use row::to_ten_minutes;
pub(crate) use timers::{defer_check, due};
pub(super) use write::{count_key_without_events, insert, link_rematch, lock_as_seen, push_check, set_import, update};
