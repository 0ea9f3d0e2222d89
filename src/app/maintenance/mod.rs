//! Keeps what is stored sound and small. All of it is safe beside running servers.

pub(crate) mod compaction;
mod inspection;

pub(crate) use inspection::{Finding, inspect};
