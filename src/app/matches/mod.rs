//! Playing, reading and following matches.

pub(super) mod bots;
pub(crate) mod commands;
pub(crate) mod creation;
pub(crate) mod feeds;
pub(crate) mod messages;
pub(crate) mod pairing;
pub(super) mod past;
pub(super) mod plans;
pub(crate) mod reading;
pub(super) mod records;
pub(crate) mod sync;
pub(super) mod timers;
pub(super) mod views;
pub(super) mod write_path;

pub(crate) use records::RecordPart;
