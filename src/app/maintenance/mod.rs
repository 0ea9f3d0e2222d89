//! Keeps what is stored sound and small. All of it is safe beside running servers.

mod compaction;
mod inspection;

pub(crate) use compaction::Compaction;
pub(crate) use inspection::{Finding, inspect};
