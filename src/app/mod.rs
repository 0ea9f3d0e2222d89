//! Use cases: who may do what. Each is a struct that holds only what it needs.
//!
//! No match is kept in memory between requests, so any number of servers on one database behave as one.

pub(crate) mod accounts;
pub(crate) mod analysis;
mod background;
pub(crate) mod history;
pub(crate) mod maintenance;
pub(crate) mod matches;
pub(crate) mod moderation;
mod random;
pub(crate) mod tournaments;
pub(crate) mod webhooks;
mod wiring;

pub(crate) use background::start_background_work;
pub(crate) use wiring::{Config, Server, UseCases};
