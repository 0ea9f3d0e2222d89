//! The files of a zip. Nothing is written anywhere, and no size that the zip declares is taken on trust.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::vec;

use flate2::read::DeflateDecoder;
use itertools::Either;
use zip::read::{ZipArchiveMetadata, ZipFile, ZipFileEntry};
use zip::{CompressionMethod, ZipArchive, ZipReadOptions};

use super::file::{
    BatchFile, MOST_BATCH_BYTES, MOST_FILES, MOST_UNPACKED_BYTES, shown_name, too_many_files, unreadable,
};
use super::lines::{Lines, count_files, is_export};
use crate::domain::import::format::{MOST_FILE_BYTES, MOST_TEXT_BYTES};
use crate::domain::import::imported::ImportError;

/// Room for a folder and a Mac's two companions beside every file.
const MOST_ENTRIES: usize = 4 * MOST_FILES;
/// The list of files is held in memory. Real ones take about 100 bytes an entry.
const MOST_LIST_BYTES: usize = 6 << 20;
/// What file managers leave in folders.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

pub(super) struct Archive<R> {
    reader: R,
    list: Arc<ZipArchiveMetadata>,
    /// Where in the list the user's files are.
    indexes: vec::IntoIter<usize>,
}

pub(super) struct LoneExport {
    index: usize,
    packed_at: u64,
    files: usize,
}

pub(super) type Unpacked<R> = Either<io::Take<R>, DeflateDecoder<io::Take<R>>>;

impl<R: Read + Seek> Archive<R> {
    pub fn open(mut reader: R, size: u64) -> Result<Archive<R>, ImportError> {
        if size > MOST_BATCH_BYTES as u64 {
            return Err(ImportError::larger_than("the zip", MOST_BATCH_BYTES));
        }
        let list = read_list(&mut reader)?;
        if list.len() > MOST_ENTRIES {
            return Err(too_many_files());
        }
        // The library keeps only the last of each name, and the others must not go missing unseen.
        if list.has_duplicate_names() {
            return Err(ImportError::of_whole_file("the zip holds two files of one name; rename one of them"));
        }
        let is_wanted = |&index: &usize| is_users_file(&entry(&list, index));
        let indexes: Vec<usize> = (0..list.len()).filter(is_wanted).collect();
        check_totals(&list, &indexes, size)?;
        Ok(Archive { reader, list, indexes: indexes.into_iter() })
    }

    pub fn files_left(&self) -> usize {
        self.indexes.len()
    }

    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.indexes.as_slice().iter().map(|&index| entry(&self.list, index).size())
    }

    /// Looks for an export that is the zip's only file, and reads it through. It may be far too large to hold.
    pub fn lone_export(&mut self) -> Result<Option<LoneExport>, ImportError> {
        let &[index] = self.indexes.as_slice() else { return Ok(None) };
        let Ok(mut content) = open(entry(&self.list, index), &mut self.reader) else { return Ok(None) };
        let mut start = Vec::new();
        if content.by_ref().take(MOST_TEXT_BYTES as u64 + 1).read_to_end(&mut start).is_err() || !is_export(&start) {
            return Ok(None);
        }
        let files = count_files(start.chain(&mut content))?;
        // `open` leaves room for one byte more than was declared.
        let packed_at = content.get_ref().data_start().filter(|_| content.limit() == 1).ok_or_else(damaged_zip)?;
        Ok((files > 1).then_some(LoneExport { index, packed_at, files }))
    }

    /// The library's own reader borrows the zip's, and so could not be kept from one line to the next.
    pub fn into_lines(mut self, export: LoneExport) -> Result<Lines<Unpacked<R>>, ImportError> {
        let entry = entry(&self.list, export.index);
        self.reader.seek(SeekFrom::Start(export.packed_at)).map_err(unreadable)?;
        let packed = self.reader.take(entry.compressed_size());
        let unpacked = match entry.compression() {
            CompressionMethod::Stored => Either::Left(packed),
            _ => Either::Right(DeflateDecoder::new(packed)),
        };
        Ok(Lines::new(unpacked, export.files))
    }
}

impl<R: Read + Seek> Iterator for Archive<R> {
    type Item = BatchFile;

    fn next(&mut self) -> Option<BatchFile> {
        let entry = entry(&self.list, self.indexes.next()?);
        let name = shown_name(&name(&entry));
        Some(BatchFile::unless_zip(name, unpack(entry, &mut self.reader), "a zip"))
    }
}

/// The library would load a list of any length, so it is let read only so much.
fn read_list(reader: impl Read + Seek) -> Result<Arc<ZipArchiveMetadata>, ImportError> {
    let mut rationed = Rationed(reader.take(MOST_LIST_BYTES as u64));
    match ZipArchive::new(&mut rationed).map(|zip| zip.metadata()) {
        _ if rationed.0.limit() == 0 => Err(ImportError::larger_than("the zip's list of files", MOST_LIST_BYTES)),
        list => list.map_err(|_| damaged_zip()),
    }
}

/// It gives a number of bytes in all, from wherever it is asked.
struct Rationed<R>(io::Take<R>);

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R: Seek> Seek for Rationed<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.get_mut().seek(to)
    }
}

fn entry(list: &ZipArchiveMetadata, index: usize) -> ZipFileEntry<'_> {
    list.entry(index).expect("the index is within the list")
}

fn check_totals(list: &ZipArchiveMetadata, indexes: &[usize], zip_size: u64) -> Result<(), ImportError> {
    let files = indexes.iter().map(|&index| entry(list, index));
    let unpacked_size = files.clone().map(|file| file.size()).fold(0, u64::saturating_add);
    let packed_size = files.map(|file| file.compressed_size()).fold(0, u64::saturating_add);
    if indexes.is_empty() {
        Err(ImportError::of_whole_file("the zip holds no files"))
    } else if indexes.len() > MOST_FILES {
        Err(too_many_files())
    } else if unpacked_size > MOST_UNPACKED_BYTES as u64 {
        Err(ImportError::larger_than("what the zip unpacks to", MOST_UNPACKED_BYTES))
    } else if packed_size > zip_size {
        // Files that share their bytes would have the same ones inflated again and again.
        Err(damaged_zip())
    } else {
        Ok(())
    }
}

fn unpack(entry: ZipFileEntry, reader: &mut (impl Read + Seek)) -> Result<Vec<u8>, ImportError> {
    let size = entry.size();
    if size > MOST_FILE_BYTES as u64 {
        return Err(ImportError::larger_than("the file", MOST_FILE_BYTES));
    }
    let mut content = Vec::new();
    match open(entry, reader)?.read_to_end(&mut content) {
        Ok(length) if length as u64 == size => Ok(content),
        _ => Err(damaged_file()),
    }
}

/// It reads a byte past the declared size, which shows a lie and has the checksum checked.
fn open<'a, R: Read + Seek>(
    entry: ZipFileEntry<'a>,
    reader: &'a mut R,
) -> Result<io::Take<ZipFile<'a, R>>, ImportError> {
    let refuse = |cause| Err(ImportError::of_whole_file(cause));
    let size = entry.size();
    if entry.encrypted() {
        return refuse("the file is encrypted; make the zip with no password");
    }
    if !matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated) {
        return refuse("the file's compression method is not supported; make the zip with the usual one, Deflate");
    }
    // No compressor makes a file much longer, and blocks that hold nothing would still take time.
    if entry.compressed_size() > 2 * size + 1024 {
        return refuse("the file is damaged: packed, it is far longer than what it holds");
    }
    let file = entry.with_reader(reader, ZipReadOptions::new()).map_err(|_| damaged_file())?;
    Ok(file.take(size + 1))
}

fn damaged_file() -> ImportError {
    ImportError::of_whole_file("the file is damaged: it does not unpack to the size and checksum that the zip gives")
}

fn damaged_zip() -> ImportError {
    ImportError::of_whole_file("the zip is damaged, cut short or one of several parts; make it again")
}

/// Many programs write UTF-8 without saying so.
fn name(entry: &ZipFileEntry) -> String {
    match str::from_utf8(entry.name_raw()) {
        Ok(name) => name.to_owned(),
        Err(_) => entry.name().unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw())).into_owned(),
    }
}

fn is_users_file(entry: &ZipFileEntry) -> bool {
    let name = name(entry);
    let mut parts = name.rsplit(['/', '\\']);
    let last = parts.next().unwrap_or_default();
    let is_litter = LITTER.contains(&last) || last.starts_with("._") || parts.any(|folder| folder == "__MACOSX");
    !entry.is_dir() && !is_litter
}
