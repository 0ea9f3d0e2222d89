//! Reads a `record.json`. It checks that every value can be stored and shown, and does not judge the play.

use hex::FromHex;

use super::imported::{ImportError, ImportedMatch};
use super::record_events::{Reading, read_history};
use super::record_file::{RecordFile, SeatName, Summary, Warning};
use super::warnings::cap_warnings;
use crate::formats::mat;
use crate::matchplay::{ClockSettings, Rejection, Secret, Settings, Time};
use crate::rules::BySide;

pub(crate) const RECORD_FORMAT: u32 = 1;
const LONGEST_NAME: usize = 60;

pub(super) fn read(json: &str, now: Time) -> Result<ImportedMatch, ImportError> {
    let mut parser = serde_json::Deserializer::from_str(json);
    let file: RecordFile = serde_path_to_error::deserialize(&mut parser)
        .map_err(|cause| ImportError::unreadable(cause.inner().line(), cause))?;
    parser.end().map_err(|cause| {
        ImportError::unreadable(cause.line(), "a file holds one record and no more; import an export line by line")
    })?;
    if file.events.len() > mat::MOST_EVENTS {
        return Err(ImportError::TooLarge("a record may have at most 20,000 events".to_owned()));
    }
    read_match(file, now).map_err(|cause| ImportError::unreadable(1, cause))
}

fn read_match(file: RecordFile, now: Time) -> Reading<ImportedMatch> {
    let RecordFile { format: RECORD_FORMAT, summary, events } = file else {
        return Err(format!("this server reads records of format {RECORD_FORMAT} only"));
    };
    let fairness = summary.fairness.as_ref();
    let commitment = fairness.map(|fairness| read_hex(&fairness.commitment)).transpose()?;
    let secret = fairness.and_then(|fairness| fairness.secret.as_deref()).map(read_hex).transpose()?;
    let settings = read_settings(&summary).map_err(|cause| cause.to_string())?;
    Ok(ImportedMatch {
        events: read_history(&events, settings, commitment, now)?,
        names: BySide::new(read_name(&summary.white), read_name(&summary.black)),
        warnings: cap_warnings(summary.warnings.iter().flatten().map(read_warning).collect()),
        secret: secret.map(Secret::new),
    })
}

fn read_settings(summary: &Summary) -> Result<Settings, Rejection> {
    let mut settings = Settings::new(summary.variant.0);
    settings.length = summary.length.into();
    settings.use_cube = summary.use_cube;
    settings.layout = summary.layout.map(|word| word.0);
    settings.clock = summary.clock.map(|clock| ClockSettings {
        delay_seconds: clock.delay_seconds,
        reserve_seconds: clock.reserve_seconds,
        vacations: clock.vacations.unwrap_or(true),
    });
    settings.dice_source = summary.dice_source.0;
    settings.start = summary.start.as_ref().map(|start| start.given().read(&settings)).transpose()?;
    Ok(settings)
}

fn read_hex(text: &str) -> Reading<[u8; 32]> {
    FromHex::from_hex(text).map_err(|_| "`fairness` must hold 64 hex digits".to_owned())
}

fn read_name(seat: &SeatName) -> Option<String> {
    let name: String = seat.name.as_ref()?.chars().take(LONGEST_NAME).collect();
    Some(printable(&name)).filter(|name| !name.is_empty())
}

fn read_warning(warning: &Warning) -> (u32, String) {
    (warning.line.max(1).cast_unsigned(), printable(&warning.detail))
}

/// `text` on one line, with no control characters.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}
