//! Kotra's own letters and pushes. A notice becomes a job for each, so that no service waits for another.

pub(super) mod fan_out;
pub(super) mod letters;
mod news;
pub(crate) mod offer;
mod outcome;
pub(super) mod pushes;
mod turn_letters;
mod writing;
