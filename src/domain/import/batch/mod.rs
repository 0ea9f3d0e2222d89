//! The files of a batch, one at a time: those in a zip, the parts of a form, the lines of an export (zipped or not), or one file alone.

mod archive;
mod file;
mod lines;
mod parts;
#[cfg(test)]
mod tests;

use std::io::{BufReader, Read, Seek, SeekFrom};

use archive::{Archive, Unpacked};
pub(crate) use file::{BatchFile, MOST_BATCH_BYTES, MOST_UNPACKED_BYTES};
use file::{read_at, unreadable};
use lines::Lines;
pub(crate) use parts::PartList;
use parts::Parts;

use super::format::{Format, HEAD_BYTES, MOST_FILE_BYTES, MOST_TEXT_BYTES};
use super::imported::ImportError;

/// A batch as it was sent.
pub(crate) enum BatchBody<R> {
    /// A zip, an export or one file, told apart by content.
    Whole(R),
    Form(R, PartList),
}

impl<R: Read + Seek> BatchBody<R> {
    pub fn open(self) -> Result<Batch<BufReader<R>>, ImportError> {
        match self {
            BatchBody::Whole(whole) => Batch::open(BufReader::new(whole)),
            BatchBody::Form(contents, list) => Ok(Batch(Source::Parts(Parts::new(BufReader::new(contents), list)))),
        }
    }
}

/// It holds one file in memory, and the list of a zip's or a form's files.
pub(crate) struct Batch<R: Read + Seek>(Source<R>);

enum Source<R: Read + Seek> {
    Archive(Archive<R>),
    Parts(Parts<R>),
    Lines(Lines<R>),
    ZippedLines(Lines<Unpacked<R>>),
    Alone(Option<BatchFile>),
}

impl<R: Read + Seek> Batch<R> {
    /// Refuses a batch that is damaged or over a limit before any file is unpacked.
    pub fn open(mut reader: R) -> Result<Batch<R>, ImportError> {
        let size = reader.seek(SeekFrom::End(0)).map_err(unreadable)?;
        let head = read_at(&mut reader, 0, HEAD_BYTES)?;
        let source = match Format::of(&head) {
            Format::Zip => {
                let mut archive = Archive::open(reader, size)?;
                match archive.lone_export()? {
                    Some(export) => Source::ZippedLines(archive.into_lines(export)?),
                    None => Source::Archive(archive),
                }
            }
            Format::Other(advice) => return Err(ImportError::of_whole_file(advice)),
            // An export of no matches.
            _ if size == 0 => Source::Alone(None),
            format => {
                let most = if matches!(format, Format::Xg) { MOST_FILE_BYTES } else { MOST_TEXT_BYTES };
                let start = read_at(&mut reader, 0, most + 1)?;
                if lines::is_export(&start) {
                    Source::Lines(open_export(reader, size)?)
                } else if start.len() > most {
                    return Err(ImportError::larger_than("a batch that is neither a zip nor an export", most));
                } else {
                    Source::Alone(Some(BatchFile { name: "file".to_owned(), content: Ok(start) }))
                }
            }
        };
        Ok(Batch(source))
    }

    /// How many files it has, asked before any is taken. `None` for a file alone.
    pub fn files(&self) -> Option<usize> {
        match &self.0 {
            Source::Archive(archive) => Some(archive.files_left()),
            Source::Parts(parts) => Some(parts.files_left()),
            Source::Lines(lines) => Some(lines.files),
            Source::ZippedLines(lines) => Some(lines.files),
            Source::Alone(_) => None,
        }
    }

    /// The most bytes of a file that it will hold, asked before any is taken.
    pub fn largest_file(&self) -> usize {
        // A larger one is refused unread.
        let largest = |sizes: &mut dyn Iterator<Item = u64>| sizes.filter(|&size| size <= MOST_FILE_BYTES as u64).max();
        let size = match &self.0 {
            Source::Archive(archive) => largest(&mut archive.sizes()),
            Source::Parts(parts) => largest(&mut parts.sizes()),
            Source::Lines(_) | Source::ZippedLines(_) => Some(MOST_TEXT_BYTES as u64),
            Source::Alone(file) => file.iter().flat_map(|file| &file.content).map(|bytes| bytes.len() as u64).max(),
        };
        size.unwrap_or(0) as usize
    }
}

fn open_export<R: Read + Seek>(mut reader: R, size: u64) -> Result<Lines<R>, ImportError> {
    if size > MOST_UNPACKED_BYTES as u64 {
        return Err(ImportError::larger_than("the export", MOST_UNPACKED_BYTES));
    }
    reader.rewind().map_err(unreadable)?;
    let files = lines::count_files(&mut reader)?;
    reader.rewind().map_err(unreadable)?;
    Ok(Lines::new(reader, files))
}

impl<R: Read + Seek> Iterator for Batch<R> {
    type Item = BatchFile;

    fn next(&mut self) -> Option<BatchFile> {
        match &mut self.0 {
            Source::Archive(archive) => archive.next(),
            Source::Parts(parts) => parts.next(),
            Source::Lines(lines) => lines.next(),
            Source::ZippedLines(lines) => lines.next(),
            Source::Alone(file) => file.take(),
        }
    }
}
