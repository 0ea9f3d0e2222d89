//! Bytes to text. Match files seldom declare their encoding, so it may have to be guessed.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::transcript::Warning;

/// The detector is slow, and this holds the names many times over.
const MOST_SAMPLE_BYTES: usize = 16 << 10;

/// The top-level domain that makes the detector expect those code pages. Two names are little to go on, and without
/// it a third of Icelandic pairs pass for Turkish or Central European, which with it have to be declared.
const WESTERN_OR_CYRILLIC: &[u8] = b"ge";

const HOW_TO_DECLARE: &str =
    "save it as UTF-8, or name its charset as in `Content-Type: text/plain; charset=windows-1252`";

/// The file's text, with a warning if some of its letters may be wrong. A byte order mark overrules `charset`.
pub(crate) fn decode<'a>(bytes: &'a [u8], charset: Option<&'static Encoding>) -> (Cow<'a, str>, Option<Warning>) {
    let (text, encoding, has_errors) = of(bytes, charset).decode(bytes);
    let is_guessed = charset.is_none() && Encoding::for_bom(bytes).is_none();
    let name = encoding.name();
    let warning = if is_guessed && encoding != UTF_8 {
        let detail = format!("the file's encoding is guessed to be {name}; if its names look wrong, {HOW_TO_DECLARE}");
        Some(Warning { line: first_line_with(&text, |c| !c.is_ascii()), detail })
    } else if has_errors {
        let detail = format!("some bytes are not {name}, so letters are missing");
        Some(Warning { line: first_line_with(&text, |c| c == char::REPLACEMENT_CHARACTER), detail })
    } else {
        None
    };
    (text, warning)
}

/// The encoding that [`decode`] uses.
pub(super) fn of(bytes: &[u8], charset: Option<&'static Encoding>) -> &'static Encoding {
    Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(charset).unwrap_or_else(|| guess(bytes))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        // A match file begins with ASCII. In UTF-16 it can pass for UTF-8, and the detector knows nothing of it.
        [0, _, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let sample_end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + MOST_SAMPLE_BYTES);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[..sample_end], sample_end == bytes.len());
            detector.guess(Some(WESTERN_OR_CYRILLIC), Utf8Detection::Allow)
        }
    }
}

/// Counted from 1, which it also is if no line has such a character.
fn first_line_with(text: &str, is_it: fn(char) -> bool) -> u32 {
    text.lines().position(|line| line.contains(is_it)).map_or(1, |index| index as u32 + 1)
}
