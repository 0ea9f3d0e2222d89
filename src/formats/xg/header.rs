//! The first record: who played, where and when, and by what rules.

use chrono::DateTime;
use encoding_rs::Encoding;

use super::fields::{Fields, UNICODE_BYTES};
use crate::formats::encoding;
use crate::formats::transcript::{Header, Occasion, ReadError, Transcript, Warning, length_or_money, name};
use crate::rules::{BySide, Layout};

const LENGTH: usize = 92;
const VARIATION: usize = 96;
const CRAWFORD: usize = 100;
const JACOBY: usize = 101;
const BEAVERS: usize = 102;
const DATE: usize = 128;
const VERSION: usize = 552;
/// A power of two's exponent.
const CUBE_LIMIT: usize = 612;
/// The event, both players, the place and the round, one after another.
const UNICODE_TEXTS: usize = 622;
/// The same texts in a code page, each with the most bytes that it can have.
const LEGACY_TEXTS: [(usize, usize); 5] = [(136, 128), (9, 40), (50, 40), (283, 128), (417, 128)];

/// The versions that added fields. In earlier files their bytes mean nothing.
const WITH_CUBE_LIMIT: i32 = 8;
pub(super) const WITH_UNICODE_AND_EDITS: i32 = 24;
pub(super) const WITH_AUTOMATIC_DOUBLES: i32 = 26;

/// Dates are counted in days, from the last but one of 1899.
const DAYS_BEFORE_1970: f64 = 25_569.0;
const SECONDS_A_DAY: f64 = 86_400.0;

pub(super) fn version(header: Fields) -> i32 {
    header.integer(VERSION)
}

/// A transcript that has yet to be given its games.
pub(super) fn read(fields: Fields, charset: Option<&'static Encoding>) -> Result<Transcript, ReadError> {
    let layout = match fields.integer(VARIATION) {
        0 => Layout::Standard,
        1 => Layout::Nackgammon,
        _ => return Err(ReadError::at(1, "only backgammon and Nackgammon can be imported from a match file")),
    };
    let ([event, white, black, site, round], doubt) = texts(fields, charset);
    let cube_limit = u32::try_from(fields.integer(CUBE_LIMIT)).ok().filter(|_| version(fields) >= WITH_CUBE_LIMIT);
    let header = Header {
        length: fields.integer(LENGTH).try_into().ok().map(length_or_money),
        layout: Some(layout),
        jacoby: Some(fields.flag(JACOBY)),
        beavers: fields.flag(BEAVERS),
        max_cube: cube_limit.and_then(|exponent| 2_u32.checked_pow(exponent)),
        no_crawford: !fields.flag(CRAWFORD),
        occasion: Occasion {
            event_name: Occasion::text(&event),
            event_round: Occasion::text(&round),
            site: Occasion::text(&site),
        },
        date: date(fields.float(DATE)).map(|date| (1, date)),
        ..Header::default()
    };
    let names = BySide::new(name(&white), name(&black));
    Ok(Transcript { header, names, games: Vec::new(), warnings: Vec::from_iter(doubt) })
}

/// In the order of [`UNICODE_TEXTS`], with any doubt about their encoding.
fn texts(fields: Fields, charset: Option<&'static Encoding>) -> ([String; 5], Option<Warning>) {
    let unicode: [String; 5] = std::array::from_fn(|index| fields.unicode_text(UNICODE_TEXTS + index * UNICODE_BYTES));
    if version(fields) >= WITH_UNICODE_AND_EDITS && unicode.iter().any(|text| !text.is_empty()) {
        return (unicode, None);
    }
    // They are decoded together, as one name is too little to guess from.
    let line = |(at, most)| fields.legacy_text(at, most).iter().copied().filter(|&byte| byte >= b' ').chain([b'\n']);
    let lines: Vec<u8> = LEGACY_TEXTS.into_iter().flat_map(line).collect();
    let (text, doubt) = encoding::decode(&lines, charset);
    let mut lines = text.lines();
    let texts = std::array::from_fn(|_| lines.next().unwrap_or_default().to_owned());
    (texts, doubt.map(|doubt| Warning { line: 1, ..doubt }))
}

fn date(days: f64) -> Option<String> {
    let seconds = Some(((days - DAYS_BEFORE_1970) * SECONDS_A_DAY).round()).filter(|seconds| seconds.is_finite())?;
    Some(DateTime::from_timestamp(seconds as i64, 0)?.to_rfc3339())
}
