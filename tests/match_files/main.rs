//! Importing and exporting `.mat` files.
//!
//! Two tests need more than the project has, and run with `cargo test --test match_files -- --ignored`:
//! one reads the folder named by `KOTRA_MATCH_FILES`, and one runs GNU Backgammon.

mod collection;
mod cube;
mod export;
mod gnubg;
mod layout;
mod matches;
mod plays;
mod properties;
mod refusals;
mod results;
mod support;
