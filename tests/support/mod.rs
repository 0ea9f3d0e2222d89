//! Real parts for tests and benchmarks: a PostgreSQL, server processes, and a client.
#![allow(dead_code, unused_imports, reason = "each test and benchmark program uses its own share")]

mod client;
mod database;
mod server;

pub use client::{Client, Reply, eventually};
pub use database::TestDatabase;
pub use server::{PROGRAM, Server, kotra};
