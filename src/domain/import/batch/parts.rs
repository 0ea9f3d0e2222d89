//! The files of a form, one to a part. Their contents lie end to end, and a list says where each is.

use std::io::{Read, Seek};
use std::ops::Range;
use std::vec;

use super::file::{BatchFile, MOST_FILES, read_at, shown_name, too_many_files};
use crate::domain::import::format::MOST_FILE_BYTES;
use crate::domain::import::imported::ImportError;

#[derive(Default)]
pub(crate) struct PartList(Vec<Part>);

struct Part {
    name: String,
    bytes: Range<u64>,
}

impl PartList {
    /// Notes a file that follows the one before.
    pub fn push(&mut self, name: &str, size: u64) -> Result<(), ImportError> {
        if self.0.len() == MOST_FILES {
            return Err(too_many_files());
        }
        let start = self.0.last().map_or(0, |part| part.bytes.end);
        self.0.push(Part { name: shown_name(name), bytes: start..start + size });
        Ok(())
    }
}

pub(super) struct Parts<R> {
    contents: R,
    list: vec::IntoIter<Part>,
}

impl<R> Parts<R> {
    pub fn new(contents: R, PartList(list): PartList) -> Parts<R> {
        Parts { contents, list: list.into_iter() }
    }

    pub fn files_left(&self) -> usize {
        self.list.len()
    }

    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.list.as_slice().iter().map(|part| part.bytes.end - part.bytes.start)
    }
}

impl<R: Read + Seek> Iterator for Parts<R> {
    type Item = BatchFile;

    fn next(&mut self) -> Option<BatchFile> {
        let Part { name, bytes } = self.list.next()?;
        let size = (bytes.end - bytes.start) as usize;
        let content = if size > MOST_FILE_BYTES {
            Err(ImportError::larger_than("the file", MOST_FILE_BYTES))
        } else {
            read_at(&mut self.contents, bytes.start, size)
        };
        Some(BatchFile::unless_zip(name, content, "a form"))
    }
}
