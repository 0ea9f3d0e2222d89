//! The JSON that the API shows and that is also read back from a record. Names and shapes here are a promise.
//!
//! Documentation comments on these types are published in the OpenAPI document.

mod board;
mod clock;
mod event;
mod start;

pub(crate) use board::{Board, Step};
pub(crate) use clock::ClockSettings;
pub(crate) use event::MatchEvent;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
pub(crate) use start::Start;

/// For a field that follows from the others. serde's `skip_deserializing` would take it out of the document too.
fn ignored<'de, D: Deserializer<'de>, T>(deserializer: D) -> Result<Option<T>, D::Error> {
    IgnoredAny::deserialize(deserializer).map(|_| None)
}
