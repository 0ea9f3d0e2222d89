//! Format 1. Its events and snapshots were released in 0.1.0.
//!
//! Postcard writes fields by position and variants by index, so the order in these structs is the format.
//! Each `pack` takes a live struct apart in full: a new field fails to compile until it is given a place,
//! which is among the extras of [`format2`](super::format2).

mod board;
mod event;
mod games;
mod settings;
mod snapshot;
mod values;
mod words;

pub(super) use board::{Board, Step};
pub(super) use event::Event;
pub(super) use games::GameOutline;
pub(super) use snapshot::Snapshot;
pub(super) use values::{Dice, Length, Score, Side, Time};
pub(super) use words::Variant;

pub(super) const NUMBER: u8 = 1;
