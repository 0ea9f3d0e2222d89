//! Reads uploaded files as matches: a `.mat`, `.sgf` or `.xg` file, a `record.json`, or a batch of them.

mod batch;
mod fingerprint;
mod format;
mod imported;
mod record;
mod record_events;
mod record_file;
#[cfg(test)]
mod tests;
mod warnings;

pub(crate) use batch::{Batch, BatchBody, BatchFile, MOST_BATCH_BYTES, MOST_UNPACKED_BYTES, PartList};
use encoding_rs::Encoding;
pub(crate) use fingerprint::Fingerprint;
use format::Format;
pub(crate) use format::{MOST_FILE_BYTES, MOST_TEXT_BYTES, working_bytes};
pub(crate) use imported::{ImportError, ImportedMatch, without_rating};
pub(crate) use record::RECORD_FORMAT;
pub(crate) use warnings::cap_warnings;

use crate::formats::mat::{self, Imported, Source};
use crate::formats::{sgf, xg};
use crate::matchplay::Time;
use crate::rules::BySide;

/// Reads a file of any kind, told apart by content. No event is dated later than `now`.
pub(crate) fn read_as(
    file: &[u8],
    charset: Option<&'static Encoding>,
    now: Time,
) -> Result<ImportedMatch, ImportError> {
    let source = Source { bytes: file, charset };
    match Format::of(file) {
        Format::Record => record::read(file, charset, now),
        Format::Sgf => Ok(from_match_file(sgf::read(source, now)?, now)),
        Format::Xg => Ok(from_match_file(xg::read(source, now)?, now)),
        Format::Text => match mat::read(source, now) {
            Ok(read) => Ok(from_match_file(read, now)),
            Err(error) => Err(format::other_text(file).map_or_else(|| error.into(), ImportError::of_whole_file)),
        },
        Format::Zip => Err(ImportError::of_whole_file(
            "this is a zip; send it to POST /v1/imports/batch, or unpack it and send each file",
        )),
        Format::Other(advice) => Err(ImportError::of_whole_file(advice)),
    }
}

fn from_match_file(mut read: Imported, now: Time) -> ImportedMatch {
    let played_at = read.date_as_written(now);
    ImportedMatch {
        names: BySide::from_fn(|side| Some(read.names[side].clone()).filter(|name| !name.is_empty())),
        warnings: cap_warnings(read.warnings.into_iter().map(|warning| (warning.line, warning.detail)).collect()),
        events: read.events,
        secret: None,
        occasion: read.occasion,
        played_at,
    }
}
