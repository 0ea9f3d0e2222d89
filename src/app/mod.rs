//! Use cases: who may do what. Each is a plain function of the [`Context`], in its subject's folder.
//!
//! No match is kept in memory between requests, so any number of servers on one database behave as one.

pub(crate) mod accounts;
pub(crate) mod analysis;
mod background;
mod context;
pub(crate) mod history;
mod jobs;
mod keys;
pub(crate) mod maintenance;
pub(crate) mod matches;
pub(crate) mod moderation;
mod random;
pub(crate) mod reach;
mod retries;
pub(crate) mod services;
pub(crate) mod tournaments;
pub(crate) mod webhooks;

pub(crate) use background::start_background_work;
pub(crate) use context::{Config, Context, threads_for};
