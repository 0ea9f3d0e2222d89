//! What comes of reading a file.

use std::fmt::Display;

use crate::matchplay::{Event, Secret};
use crate::rules::BySide;

/// A file that has been read. Its history may stop before the match's end.
pub(crate) struct ImportedMatch {
    pub names: BySide<Option<String>>,
    pub events: Vec<Event>,
    /// Each doubt, with the file's line.
    pub warnings: Vec<(u32, String)>,
    pub secret: Option<Secret>,
}

/// Why a file cannot be imported.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("{0}")]
    TooLarge(String),
    #[error("{cause}")]
    Unreadable { line: u32, cause: String },
}

impl ImportError {
    pub(super) fn unreadable(line: usize, cause: impl Display) -> ImportError {
        ImportError::Unreadable { line: line.max(1) as u32, cause: cause.to_string() }
    }
}
