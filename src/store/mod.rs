//! All SQL, and the stored formats.
//!
//! Functions take a connection, so that a use case decides what commits together. Every statement
//! about one match names it by id, which lets Citus send it to one shard.

pub(crate) mod blocks;
mod codec;
mod database;
pub(crate) mod events;
pub(crate) mod hosts;
pub(crate) mod installation;
pub(crate) mod jobs;
pub(crate) mod listing;
pub(crate) mod matches;
mod model;
pub(crate) mod outbox;
pub(crate) mod players;
pub(crate) mod ratings;
pub(crate) mod schema;
pub(crate) mod seats;
pub(crate) mod tokens;
pub(crate) mod vacations;

pub(crate) use database::{Connection, Database, Error, Result, transaction};
pub use matches::{APPEND_ONE, LOAD};
pub(crate) use model::{Import, Match, Occupant, Receipt, RequestKey};
