//! The files of a zip. Nothing is written anywhere, and no size that the zip declares is taken on trust.

use std::io::{Read, Seek};
use std::vec;

use zip::CompressionMethod;
use zip::read::{Config, ZipFileEntry, ZipReadOptions};
use zip::result::ZipResult;
// `ZipArchive` would load a list of any length before it could be counted, and keep one file of each name.
use zip::unstable::read::ZipIterable;

use super::file::{BatchFile, MOST_BATCH_BYTES, MOST_FILES, MOST_UNPACKED_BYTES, too_many_files};
use crate::domain::import::format::{Format, MOST_FILE_BYTES};
use crate::domain::import::imported::ImportError;

/// Room for a folder and a Mac's two companions beside every file.
const MOST_ENTRIES: usize = 4 * MOST_FILES;
/// The list of files is held in memory. Real ones take about 100 bytes an entry.
const MOST_LIST_BYTES: u64 = 16 << 20;
const LONGEST_NAME: usize = 255;
/// What file managers leave in folders.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

pub(super) struct Archive<R> {
    zip: ZipIterable<R>,
    entries: vec::IntoIter<ZipFileEntry<'static>>,
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(reader: R, size: u64) -> Result<Archive<R>, ImportError> {
        if size > MOST_BATCH_BYTES as u64 {
            return Err(ImportError::larger_than("the zip", MOST_BATCH_BYTES));
        }
        let mut zip = ZipIterable::try_new(reader, Config::default()).map_err(|_| damaged_zip())?;
        if zip.len() > MOST_ENTRIES {
            return Err(too_many_files());
        }
        let mut entries = Vec::new();
        for entry in zip.files().map_err(|_| damaged_zip())? {
            let entry = entry.map_err(|_| damaged_zip())?;
            if size.saturating_sub(entry.central_header_start()) > MOST_LIST_BYTES {
                return Err(ImportError::larger_than("the zip's list of files", MOST_LIST_BYTES as usize));
            }
            entries.extend(is_users_file(&entry).then_some(entry));
        }
        check_totals(&entries, size)?;
        Ok(Archive { zip, entries: entries.into_iter() })
    }

    pub fn files_left(&self) -> usize {
        self.entries.len()
    }

    fn unpack(&mut self, entry: ZipFileEntry<'static>) -> Result<Vec<u8>, ImportError> {
        let refuse = |cause| Err(ImportError::of_whole_file(cause));
        let size = entry.size();
        if entry.encrypted() {
            return refuse("the file is encrypted; make the zip with no password");
        }
        if !matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated) {
            return refuse("the file's compression method is not supported; make the zip with the usual one, Deflate");
        }
        if size > MOST_FILE_BYTES as u64 {
            return Err(ImportError::larger_than("the file", MOST_FILE_BYTES));
        }
        match self.inflate(entry).ok().filter(|content| content.len() as u64 == size) {
            None => refuse("the file is damaged: it does not unpack to the size and checksum that the zip gives"),
            Some(content) if matches!(Format::of(&content), Format::Zip) => {
                refuse("this is a zip inside a zip, which is not opened; send it as a batch of its own")
            }
            Some(content) => Ok(content),
        }
    }

    /// Reads a byte past the declared size, which shows a lie and has the checksum checked.
    fn inflate(&mut self, entry: ZipFileEntry<'static>) -> ZipResult<Vec<u8>> {
        let (mut content, most) = (Vec::new(), entry.size() + 1);
        let file = entry.with_reader(self.zip.files()?.reader_mut(), ZipReadOptions::new())?;
        file.take(most).read_to_end(&mut content)?;
        Ok(content)
    }
}

impl<R: Read + Seek> Iterator for Archive<R> {
    type Item = BatchFile;

    fn next(&mut self) -> Option<BatchFile> {
        let entry = self.entries.next()?;
        let name = name(&entry).chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
        Some(BatchFile { name, content: self.unpack(entry) })
    }
}

fn check_totals(entries: &[ZipFileEntry<'static>], zip_size: u64) -> Result<(), ImportError> {
    let total = |size: fn(&ZipFileEntry<'static>) -> u64| entries.iter().map(size).fold(0, u64::saturating_add);
    if entries.is_empty() {
        Err(ImportError::of_whole_file("the zip holds no files"))
    } else if entries.len() > MOST_FILES {
        Err(too_many_files())
    } else if total(ZipFileEntry::size) > MOST_UNPACKED_BYTES as u64 {
        Err(ImportError::larger_than("what the zip unpacks to", MOST_UNPACKED_BYTES))
    } else if total(ZipFileEntry::compressed_size) > zip_size {
        // Files that share their bytes would have the same ones inflated again and again.
        Err(damaged_zip())
    } else {
        Ok(())
    }
}

fn damaged_zip() -> ImportError {
    ImportError::of_whole_file("the zip is damaged, cut short or one of several parts; make it again")
}

/// Many programs write UTF-8 without saying so.
fn name(entry: &ZipFileEntry) -> String {
    let declared = || entry.name().unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw())).into_owned();
    str::from_utf8(entry.name_raw()).map_or_else(|_| declared(), str::to_owned)
}

fn is_users_file(entry: &ZipFileEntry) -> bool {
    let name = name(entry);
    let mut parts = name.rsplit(['/', '\\']);
    let last = parts.next().unwrap_or_default();
    let is_litter = LITTER.contains(&last) || last.starts_with("._") || parts.any(|folder| folder == "__MACOSX");
    !entry.is_dir() && !is_litter
}
