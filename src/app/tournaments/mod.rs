//! Tournaments. Their matches are ordinary matches, made and ended through the one write path.

pub(crate) mod commands;
pub(super) mod director;
pub(crate) mod reading;
