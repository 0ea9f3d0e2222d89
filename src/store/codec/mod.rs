//! The stored shapes of events and snapshots: a format number, then the fields by position in
//! [postcard](https://postcard.jamesmunns.com/wire-format)'s encoding.
//!
//! A released shape never changes. A new one gets the next [`FORMAT`], and the old is still read.

mod board;
mod event;
mod snapshot;
mod storable;

pub(super) use event::{read_event, write_event};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub(super) use snapshot::{read_snapshot, write_snapshot};

use super::{Error, Result};

/// The version of the shapes that are written.
const FORMAT: u8 = 1;

fn encode(form: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(form, vec![FORMAT]).expect("every form has a known length")
}

/// `subject` names the bytes in an error.
fn decode<F: DeserializeOwned, T>(
    bytes: &[u8],
    subject: impl Fn() -> String,
    unpack: impl Fn(F) -> Option<T>,
) -> Result<T> {
    let bytes = match bytes.split_first() {
        Some((&FORMAT, bytes)) => bytes,
        Some((2..=31, _)) => return Err(Error::NewerFormat(subject())),
        _ => return Err(Error::Unreadable(format!("{} is damaged", subject()))),
    };
    let form = postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty());
    form.and_then(|(form, _)| unpack(form)).ok_or_else(|| Error::Unreadable(format!("{} is damaged", subject())))
}
