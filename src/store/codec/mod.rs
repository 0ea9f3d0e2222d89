//! The stored shapes of events and snapshots: a format number, then that format's structs in
//! [postcard](https://postcard.jamesmunns.com/wire-format)'s encoding.
//!
//! A released shape never changes. A new kind of event goes at the end of its format's list. Any other
//! change is a new format, in a module beside the old one, which is still read.

mod envelope;
mod format1;
#[cfg(test)]
mod golden;

use envelope::{open, parse, seal, unknown_format};

use super::Result;
use crate::matchplay::{Event, State, Time};

pub(super) fn write_event(event: &Event) -> Vec<u8> {
    seal(format1::NUMBER, &format1::Event::pack(event))
}

/// An event's `seq` and time are stored beside its bytes.
pub(super) fn read_event(seq: u32, at: Time, bytes: &[u8]) -> Result<Event> {
    let event = open(bytes).and_then(|(format, content)| match format {
        format1::NUMBER => format1::Event::read(seq, at, content),
        other => Err(unknown_format(other)),
    });
    event.map_err(|fault| fault.about(format!("event {seq}")))
}

pub(super) fn write_snapshot(state: &State) -> Vec<u8> {
    seal(format1::NUMBER, &format1::Snapshot::pack(state))
}

pub(super) fn read_snapshot(bytes: &[u8]) -> Result<State> {
    let state = open(bytes).and_then(|(format, content)| match format {
        format1::NUMBER => parse::<format1::Snapshot>(content)?.unpack(),
        other => Err(unknown_format(other)),
    });
    state.map_err(|fault| fault.about("the snapshot".to_owned()))
}
