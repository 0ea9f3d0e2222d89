//! Reads a `record.json`. It checks that every value can be stored and shown, and does not judge the play.

use encoding_rs::{Encoding, UTF_8};
use hex::FromHex;

use super::format::MOST_TEXT_BYTES;
use super::imported::{ImportError, ImportedMatch};
use super::record_events::{Reading, other_dice, read_history, read_time};
use super::record_file::{EventCount, RecordFile, SeatName, Summary, Warning};
use super::warnings::cap_warnings;
use crate::domain::given::{read_max_cube, read_start};
use crate::domain::json::ClockSettings;
use crate::formats::transcript::{MOST_EVENTS, Occasion};
use crate::matchplay::{Length, MoneyRules, Rejection, Secret, Settings, Terms, Time};
use crate::rules::BySide;

pub(crate) const RECORD_FORMAT: u32 = 1;
const LONGEST_NAME: usize = 60;

/// Below this, even a record of nothing but the shortest events takes little memory to parse.
const SMALL_RECORD_BYTES: usize = 1 << 20;

pub(super) fn read(file: &[u8], charset: Option<&'static Encoding>, now: Time) -> Result<ImportedMatch, ImportError> {
    if file.len() > MOST_TEXT_BYTES {
        return Err(ImportError::larger_than("the record", MOST_TEXT_BYTES));
    }
    // A byte order mark overrules the charset: Windows PowerShell saves downloads as UTF-16.
    let (json, _, garbled) = charset.unwrap_or(UTF_8).decode(file);
    if garbled {
        let sound_lines = json.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
        return Err(ImportError::unreadable(sound_lines + 1, "a record must be saved as UTF-8"));
    }
    read_match(parse(&json)?, now).map_err(ImportError::of_whole_file)
}

fn parse(json: &str) -> Result<RecordFile, ImportError> {
    let too_many_events = || ImportError::TooLarge("a record may have at most 20,000 events".to_owned());
    if json.len() > SMALL_RECORD_BYTES && EventCount::of(json) > MOST_EVENTS {
        return Err(too_many_events());
    }
    let mut parser = serde_json::Deserializer::from_str(json);
    let file: RecordFile = serde_path_to_error::deserialize(&mut parser)
        .map_err(|cause| ImportError::unreadable(cause.inner().line(), cause))?;
    parser.end().map_err(|cause| {
        ImportError::unreadable(
            cause.line(),
            "a file holds one record and no more; send an export by itself to POST /v1/imports/batch",
        )
    })?;
    if file.events.len() > MOST_EVENTS { Err(too_many_events()) } else { Ok(file) }
}

fn read_match(file: RecordFile, now: Time) -> Reading<ImportedMatch> {
    let RecordFile { format: RECORD_FORMAT, summary, events } = file else {
        return Err(format!("this server reads records of format {RECORD_FORMAT} only"));
    };
    let fairness = summary.fairness.as_ref();
    let commitment = fairness.map(|fairness| read_hex(&fairness.commitment)).transpose()?;
    let secret = fairness.and_then(|fairness| fairness.secret.as_deref()).map(read_hex).transpose()?;
    let settings = read_settings(&summary).map_err(|cause| cause.to_string())?;
    let events = read_history(&events, settings, commitment, now)?;
    let mut warnings: Vec<_> = summary.warnings.iter().flatten().map(read_warning).collect();
    // The record of an import has the warning already.
    if let Some(doubt) = other_dice(&events).map(|detail| (1, detail)).filter(|doubt| !warnings.contains(doubt)) {
        warnings.insert(0, doubt);
    }
    let text = |text: &Option<String>| text.as_deref().and_then(Occasion::text);
    Ok(ImportedMatch {
        names: BySide::new(read_name(&summary.white), read_name(&summary.black)),
        warnings: cap_warnings(warnings),
        secret: secret.map(Secret::new),
        occasion: Occasion {
            event_name: text(&summary.event_name),
            event_round: text(&summary.event_round),
            site: text(&summary.site),
        },
        // An import that has been given another date keeps the events that it had.
        played_at: (summary.undated != Some(true))
            .then(|| summary.created_at.map_or(events[0].at, |at| read_time(at, Time::UNIX_EPOCH, now))),
        events,
    })
}

fn read_settings(summary: &Summary) -> Result<Settings, Rejection> {
    let rules = MoneyRules { jacoby: summary.jacoby == Some(true), beavers: summary.beavers == Some(true) };
    let terms = Terms {
        variant: summary.variant.0,
        length: Length::from_number(summary.length.into()).with_rules(rules),
        use_cube: summary.use_cube,
        layout: summary.layout.map(|word| word.0).or(summary.variant.0.unnamed_layout()),
        clock: summary.clock.map(ClockSettings::read),
    };
    let start = summary.start.as_ref().map(|start| read_start(start, &terms)).transpose()?;
    let max_cube = summary.max_cube.map(read_max_cube).transpose()?;
    Ok(Settings { terms, dice_source: summary.dice_source.0, start, expires_in_seconds: None, max_cube })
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
