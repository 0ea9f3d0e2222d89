//! One event's bytes, in whichever format. Rows of `events` and folds both hold these.

use super::envelope::{Unpacked, open, seal, unknown_format};
use super::format1;
use crate::matchplay::{Event, Time};

pub(in crate::store) fn write_event(event: &Event) -> Vec<u8> {
    seal(format1::NUMBER, &format1::Event::pack(event))
}

pub(super) fn unpack_event(seq: u32, at: Time, bytes: &[u8]) -> Unpacked<Event> {
    match open(bytes)? {
        (format1::NUMBER, content) => format1::Event::read(seq, at, content),
        (other, _) => Err(unknown_format(other)),
    }
}
