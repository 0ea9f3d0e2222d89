//! The lines of an export, each a record.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use serde::de::IgnoredAny;

use super::file::{BatchFile, MOST_FILES, too_many_files, unreadable};
use crate::domain::import::format::{Format, MOST_TEXT_BYTES};
use crate::domain::import::imported::ImportError;

/// Blank lines are no files, but each takes time to pass.
const MOST_LINES: usize = 10 * MOST_FILES;

/// `start` is all of a file, or more of it than one record may have.
pub(super) fn is_export(start: &[u8]) -> bool {
    matches!(Format::of(start), Format::Record) && !is_one_record(start)
}

/// Whether JSON that begins with `start` is one record spread over lines, or is UTF-16, whose lines are not split.
fn is_one_record(start: &[u8]) -> bool {
    let (encoding, mark_length) = Encoding::for_bom(start).unwrap_or((UTF_8, 0));
    if encoding != UTF_8 {
        return true;
    }
    let json = start[mark_length..].trim_ascii();
    let Some(line_end) = json.iter().position(|&byte| byte == b'\n') else { return false };
    json[..line_end].trim_ascii() == b"{" || serde_json::from_slice::<IgnoredAny>(json).is_ok()
}

pub(super) struct Lines<R> {
    reader: BufReader<R>,
    number: usize,
    has_failed: bool,
    pub files: usize,
}

/// Reads an export to its end, so that one which is over a limit is refused before any of it is imported.
pub(super) fn count_files(export: impl Read) -> Result<usize, ImportError> {
    let (mut lines, mut files) = (Lines::new(export, 0), 0);
    while let Some(line) = lines.read_line().map_err(unreadable)? {
        files += usize::from(!is_blank(&line));
        if files > MOST_FILES || lines.number > MOST_LINES {
            return Err(too_many_files());
        }
    }
    Ok(files)
}

impl<R: Read> Lines<R> {
    pub fn new(export: R, files: usize) -> Lines<R> {
        Lines { reader: BufReader::new(export), number: 0, has_failed: false, files }
    }

    /// The next line, or enough of it to show that it is too long.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        self.reader.by_ref().take(MOST_TEXT_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        if !line.ends_with(b"\n") {
            self.reader.skip_until(b'\n')?;
        }
        self.number += 1;
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

fn is_blank(line: &[u8]) -> bool {
    line.len() <= MOST_TEXT_BYTES && line.trim_ascii().is_empty()
}

impl<R: Read> Iterator for Lines<R> {
    type Item = BatchFile;

    fn next(&mut self) -> Option<BatchFile> {
        while !self.has_failed {
            let content = match self.read_line().transpose()? {
                Ok(line) if is_blank(&line) => continue,
                Ok(line) if line.len() > MOST_TEXT_BYTES => {
                    Err(ImportError::larger_than("the record", MOST_TEXT_BYTES))
                }
                Ok(line) => Ok(line),
                Err(cause) => {
                    self.has_failed = true;
                    self.number += 1;
                    Err(unreadable(cause))
                }
            };
            return Some(BatchFile { name: format!("line {}", self.number), content });
        }
        None
    }
}
