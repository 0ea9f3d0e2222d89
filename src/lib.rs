//! Kotra referees tables games and keeps every match.
//!
//! The crate is mostly a server. Its library is the pure core that the server is built on, with no
//! I/O, system time or ambient randomness: [`rules`] for one roll on one board, [`matchplay`] for a
//! whole match, and [`formats`] for the text that players and other programs use. With
//! `default-features = false` it is built without the server.

// Some of the core's items are there only for the server.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

pub mod formats;
pub mod matchplay;
pub mod rules;

// The program, its tests and its benchmarks reach these. They are no part of the library's promise.
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod engine;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "server")]
#[doc(hidden)]
pub mod postgres;

#[cfg(feature = "server")]
mod app;
#[cfg(feature = "server")]
mod domain;
#[cfg(feature = "server")]
mod http;
#[cfg(feature = "server")]
mod runtime;
#[cfg(feature = "server")]
mod sharing;
#[cfg(feature = "server")]
mod store;
