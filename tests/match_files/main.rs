//! Importing and exporting match files.
//!
//! Some tests need more than the project has, and run with `cargo test --test match_files -- --ignored`:
//! they read the folders named by `KOTRA_MATCH_FILES` and `KOTRA_XG_FILES`, or run GNU Backgammon.

mod collection;
mod cube;
mod damage;
#[cfg(feature = "server")]
mod duplicates;
mod encodings;
mod export;
mod gnubg;
mod layout;
mod matches;
mod plays;
mod properties;
mod refusals;
mod results;
mod rules;
mod sgf;
mod support;
mod winners;
mod xg;
#[cfg(feature = "server")]
mod xg_collection;
#[path = "../support/xg.rs"]
mod xg_writer;
