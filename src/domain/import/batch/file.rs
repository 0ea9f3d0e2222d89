//! A file of a batch, and the limits that every kind of batch shares.

use std::io;

use crate::domain::import::imported::ImportError;

/// The most that may be sent, packed or not.
pub(crate) const MOST_BATCH_BYTES: usize = 64 << 20;
/// The most that a zip's files may add up to, or that an export may be once a `Content-Encoding` is undone.
pub(crate) const MOST_UNPACKED_BYTES: usize = 512 << 20;
pub(super) const MOST_FILES: usize = 10_000;

pub(crate) struct BatchFile {
    /// Only ever text to show, never a path to open: at most 255 characters, none of them a control.
    pub name: String,
    pub content: Result<Vec<u8>, ImportError>,
}

pub(super) fn too_many_files() -> ImportError {
    ImportError::TooLarge("a batch may hold at most 10,000 files; send it in parts".to_owned())
}

pub(super) fn unreadable(cause: io::Error) -> ImportError {
    ImportError::of_whole_file(format_args!("the batch cannot be read: {cause}"))
}
