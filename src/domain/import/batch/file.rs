//! A file of a batch, and the limits that every kind of batch shares.

use std::io::{self, Read, Seek, SeekFrom};

use crate::domain::import::format::Format;
use crate::domain::import::imported::ImportError;

/// The most that may be sent, packed or not. It holds some 2,000 `.xg` files, which a zip makes no smaller.
pub(crate) const MOST_BATCH_BYTES: usize = 256 << 20;
/// The most that a zip's files may add up to, or that an export may be once a `Content-Encoding` is undone.
pub(crate) const MOST_UNPACKED_BYTES: usize = 512 << 20;
pub(super) const MOST_FILES: usize = 10_000;
const LONGEST_NAME: usize = 255;

pub(crate) struct BatchFile {
    /// Only ever text to show, never a path to open: at most 255 characters, none of them a control.
    pub name: String,
    pub content: Result<Vec<u8>, ImportError>,
}

impl BatchFile {
    /// A file found in `container`, which is refused if it is a zip.
    pub(super) fn unless_zip(name: String, content: Result<Vec<u8>, ImportError>, container: &str) -> BatchFile {
        let content = content.and_then(|content| match Format::of(&content) {
            Format::Zip => Err(ImportError::of_whole_file(format_args!(
                "this is a zip inside {container}, which is not opened; send it as a batch of its own"
            ))),
            _ => Ok(content),
        });
        BatchFile { name, content }
    }
}

pub(super) fn shown_name(name: &str) -> String {
    name.chars().filter(|character| !character.is_control()).take(LONGEST_NAME).collect()
}

/// Up to `most` bytes from `start` on.
pub(super) fn read_at(reader: &mut (impl Read + Seek), start: u64, most: usize) -> Result<Vec<u8>, ImportError> {
    let mut bytes = Vec::new();
    reader.seek(SeekFrom::Start(start)).map_err(unreadable)?;
    reader.take(most as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

pub(super) fn too_many_files() -> ImportError {
    ImportError::TooLarge("a batch may hold at most 10,000 files; send it in parts".to_owned())
}

pub(super) fn unreadable(cause: io::Error) -> ImportError {
    ImportError::of_whole_file(format_args!("the batch cannot be read: {cause}"))
}
