//! Reads an uploaded file, a `.mat` file or a `record.json`, as a match.

mod imported;
mod record;
mod record_events;
mod record_file;
#[cfg(test)]
mod tests;
mod warnings;

pub(crate) use imported::{ImportError, ImportedMatch};
pub(crate) use record::RECORD_FORMAT;
pub(crate) use warnings::cap_warnings;

use crate::formats::mat;
use crate::matchplay::Time;
use crate::rules::BySide;

/// Reads a file of either kind, told apart by content. No event is dated later than `now`.
pub(crate) fn read(file: &[u8], now: Time) -> Result<ImportedMatch, ImportError> {
    // A byte order mark overrules UTF-8: Windows PowerShell saves downloads as UTF-16.
    let (text, _, garbled) = encoding_rs::UTF_8.decode(file);
    if !text.trim_start().starts_with('{') {
        read_match_file(file, now)
    } else if garbled {
        let sound_lines = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
        Err(ImportError::unreadable(sound_lines + 1, "a record must be saved as UTF-8"))
    } else {
        record::read(&text, now)
    }
}

fn read_match_file(file: &[u8], now: Time) -> Result<ImportedMatch, ImportError> {
    let read = mat::read(file, now).map_err(|error| match error.is_too_large() {
        true => ImportError::TooLarge(error.to_string()),
        false => ImportError::Unreadable { line: error.line, cause: error.to_string() },
    })?;
    Ok(ImportedMatch {
        names: BySide::from_fn(|side| Some(read.names[side].clone()).filter(|name| !name.is_empty())),
        warnings: cap_warnings(read.warnings.into_iter().map(|warning| (warning.line, warning.detail)).collect()),
        events: read.events,
        secret: None,
    })
}
