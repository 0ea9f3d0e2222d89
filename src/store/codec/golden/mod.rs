//! Bytes that must be written and read for ever. Add; never edit.
//!
//! Those of events and snapshots were made by 0.1.0's encoder.

mod analyses;
mod events;
mod folds;
mod games;
mod samples;
mod snapshots;
