//! All SQL, and the stored formats.
//!
//! Functions take a connection, so that their caller decides what commits together. Every statement
//! about one match names it by id, which lets Citus send it to one shard.

pub(crate) mod analyses;
pub(crate) mod bars;
pub(crate) mod blocks;
pub(crate) mod cards;
pub(crate) mod changes;
pub(crate) mod checkpoints;
pub(crate) mod citus;
pub(crate) mod codec;
pub(crate) mod codes;
mod columns;
pub(crate) mod commits;
pub(crate) mod contacts;
mod database;
pub(crate) mod devices;
pub(crate) mod duplicates;
mod error;
pub(crate) mod events;
pub(crate) mod evidence;
pub(crate) mod folds;
pub(crate) mod heartbeat;
pub(crate) mod holdups;
pub(crate) mod hosts;
pub(crate) mod identities;
pub(crate) mod imports;
pub(crate) mod installation;
pub(crate) mod jobs;
pub(crate) mod keys;
pub(crate) mod listing;
pub(crate) mod lobby;
mod looks;
pub(crate) mod matches;
pub(crate) mod messages;
mod names;
pub(crate) mod operator_log;
pub(crate) mod players;
pub(crate) mod quotas;
pub(crate) mod ratings;
pub(crate) mod rations;
pub(crate) mod receipts;
pub(crate) mod reports;
pub(crate) mod rollouts;
mod rows;
pub(crate) mod sanctions;
pub(crate) mod schema;
pub(crate) mod seats;
pub(crate) mod snapshot;
pub(crate) mod statistics;
pub(crate) mod tokens;
pub(crate) mod tournaments;
pub(crate) mod vacations;

pub(crate) use database::{Connection, Database, transaction};
pub(crate) use error::{Error, Result};
