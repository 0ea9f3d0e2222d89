//! Kotra referees tables games and keeps every match.
//!
//! The crate is mostly a server. Its library is the pure core that the server is built on, with no
//! I/O, system time or ambient randomness: [`rules`] for one roll on one board, [`matchplay`] for a
//! whole match, and [`formats`] for the text that players and other programs use.

pub mod formats;
pub mod matchplay;
pub mod rules;

// The program, its tests and its benchmarks reach these. They are no part of the library's promise.
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod fuzzing;
#[doc(hidden)]
pub mod postgres;

mod app;
mod domain;
mod http;
mod runtime;
mod store;
