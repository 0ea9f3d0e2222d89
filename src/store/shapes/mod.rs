//! The stored shapes of events and snapshots: compact JSON, by position rather than by name.
//!
//! A released shape never changes. A new one gets the next [`FORMAT`], and the old is still read.

mod event;
mod snapshot;
mod values;

pub(super) use event::{read_event, write_event};
pub(super) use snapshot::{read_snapshot, write_snapshot};

/// The version of the shapes that are written.
pub(super) const FORMAT: i16 = 1;
