//! One event's bytes, in whichever format. Rows of `events` and folds both hold these.

use super::envelope::{Fault, Unpacked};
use super::format1;
use super::format2::Extras;
use crate::matchplay::{Event, EventKind, Time};

pub(in crate::store) fn write_event(event: &Event) -> Vec<u8> {
    let extras = match &event.kind {
        EventKind::Created { settings, .. } => Extras::of_settings(settings),
        _ => Extras::default(),
    };
    extras.seal(&format1::Event::pack(event))
}

pub(super) fn unpack_event(seq: u32, at: Time, bytes: &[u8]) -> Unpacked<Event> {
    let (extras, content) = Extras::open(bytes)?;
    let mut event = format1::Event::read(seq, at, content)?;
    match &mut event.kind {
        EventKind::Created { settings, .. } => extras.apply_to_settings(settings)?,
        _ if extras.is_empty() => {}
        _ => return Err(Fault::Damaged),
    }
    Ok(event)
}
