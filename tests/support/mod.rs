//! Real parts for tests and benchmarks: a PostgreSQL, server processes, and a client.
#![allow(dead_code, unused_imports, reason = "each test and benchmark program uses its own share")]

pub mod archive;
mod client;
mod database;
pub mod files;
pub mod meter;
pub mod peers;
pub mod raw;
mod server;
pub mod xg;

pub use client::{Client, Reply, eventually};
pub use database::TestDatabase;
pub use server::{PROGRAM, Server, kotra};
