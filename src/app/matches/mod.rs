//! Playing, reading and following matches.

mod bots;
mod commands;
mod creation;
mod feeds;
mod messages;
mod reading;
mod records;
mod sync;
mod timers;
mod views;
mod write_path;

pub(super) use bots::Bots;
pub(crate) use commands::Commands;
pub(crate) use creation::Creation;
pub(super) use creation::{draw, id_for_new_match};
pub(crate) use feeds::{Feeds, Update};
pub(crate) use messages::{Messages, Sent};
pub(crate) use reading::{Reader, Reading};
pub(super) use records::{EVENTS_A_PART, patiently};
pub(crate) use records::{RecordPart, RecordReader};
pub(crate) use sync::Syncing;
pub(super) use timers::Timers;
pub(super) use views::Views;
pub(super) use write_path::{WritePath, until_settled};
