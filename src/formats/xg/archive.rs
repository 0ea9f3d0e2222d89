//! Finds the records in a file: past a header and a picture lies an archive, which ends with its list of contents.
//!
//! One record is unpacked at a time, and no more of them than the list declares.

use std::io::Read;

use flate2::Crc;
use flate2::bufread::ZlibDecoder;

use super::fields::{Fields, RECORD_BYTES};
use crate::formats::transcript::ReadError;

/// How a file begins.
pub(crate) const MARK: &[u8] = b"RGMH";
/// Where the file's header gives its own size, and the picture's.
const HEADER_SIZE: usize = 8;
const PICTURE_SIZE: usize = 20;

/// The archive's last bytes, and the fields in them.
const TRAILER_BYTES: usize = 36;
const CHECKSUM: usize = 0;
const ENTRY_COUNT: usize = 4;
const LIST_START: usize = 16;
const LIST_IS_PACKED: usize = 20;

/// An entry of the list, which begins with a name, and the fields in it.
const ENTRY_BYTES: usize = 532;
const UNPACKED_SIZE: usize = 512;
const START: usize = 520;
const IS_STORED: usize = 528;
/// A file has four at most.
const MOST_ENTRIES: usize = 64;
/// After its length.
const NAME_OF_THE_RECORDS: &[u8] = b"\x07temp.xg";

pub(super) struct Records<'a> {
    source: Box<dyn Read + 'a>,
    count: u32,
    read: u32,
    record: [u8; RECORD_BYTES],
}

impl<'a> Records<'a> {
    pub fn open(file: &'a [u8], most_records: usize) -> Result<Records<'a>, ReadError> {
        if !file.starts_with(MARK) {
            return Err(ReadError::at(1, "this is not an eXtreme Gammon file"));
        }
        let (archive, trailer) = find_archive(file).ok_or_else(|| damaged("it ends before its match begins"))?;
        let mut checksum = Crc::new();
        checksum.update(archive);
        if number(trailer, CHECKSUM) != Some(checksum.sum() as usize) {
            return Err(damaged("its checksum is wrong"));
        }
        let (source, size) = find_records(archive, trailer).ok_or_else(|| damaged("its contents list no match"))?;
        let count = size.div_ceil(RECORD_BYTES);
        if count > most_records {
            return Err(ReadError::too_many_events(1));
        }
        Ok(Records { source, count: count as u32, read: 0, record: [0; RECORD_BYTES] })
    }

    pub fn next(&mut self) -> Result<Option<Fields<'_>>, ReadError> {
        if self.read == self.count {
            return Ok(None);
        }
        self.source.read_exact(&mut self.record).map_err(|_| damaged("its match cannot all be unpacked"))?;
        self.read += 1;
        Ok(Some(Fields::new(self.read, &self.record)))
    }
}

pub(super) fn damaged(cause: &str) -> ReadError {
    ReadError::at(1, format!("this eXtreme Gammon file is damaged or cut short: {cause}"))
}

/// The archive, and its trailer.
fn find_archive(file: &[u8]) -> Option<(&[u8], &[u8])> {
    let rest = file.get(number(file, HEADER_SIZE)?..)?.get(number(file, PICTURE_SIZE)?..)?;
    rest.split_at_checked(rest.len().checked_sub(TRAILER_BYTES)?)
}

/// What unpacks the records, and their size.
fn find_records<'a>(archive: &'a [u8], trailer: &[u8]) -> Option<(Box<dyn Read + 'a>, usize)> {
    let mut list = unpack(archive.get(number(trailer, LIST_START)?..)?, trailer[LIST_IS_PACKED] != 0);
    let mut entry = [0; ENTRY_BYTES];
    for _ in 0..number(trailer, ENTRY_COUNT)?.min(MOST_ENTRIES) {
        list.read_exact(&mut entry).ok()?;
        if entry[..NAME_OF_THE_RECORDS.len()].eq_ignore_ascii_case(NAME_OF_THE_RECORDS) {
            let records = unpack(archive.get(number(&entry, START)?..)?, entry[IS_STORED] == 0);
            return Some((records, number(&entry, UNPACKED_SIZE)?));
        }
    }
    None
}

fn unpack(bytes: &[u8], is_packed: bool) -> Box<dyn Read + '_> {
    if is_packed { Box::new(ZlibDecoder::new(bytes)) } else { Box::new(bytes) }
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
