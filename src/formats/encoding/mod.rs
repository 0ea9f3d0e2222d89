//! Bytes to text. Match files seldom declare their encoding, so it is told from the bytes.

mod spelling;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1255};
use itertools::Itertools;

use super::transcript::Warning;

/// Far more than two names and a title.
const MOST_SAMPLE_BYTES: usize = 4096;

/// The file's text, with a warning if some of its letters may be wrong. A byte order mark overrules `charset`.
pub(crate) fn decode<'a>(bytes: &'a [u8], charset: Option<&'static Encoding>) -> (Cow<'a, str>, Option<Warning>) {
    let known = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(charset).or_else(|| unicode(bytes));
    let (encoding, is_sure) = known.map_or_else(|| code_page(&sample(bytes)), |encoding| (encoding, true));
    let (text, _, has_errors) = encoding.decode(bytes);
    let name = encoding.name();
    let doubt = if !is_sure {
        let advice = "if its names look wrong, save it as UTF-8 or give its charset";
        text.find(|c: char| !c.is_ascii())
            .map(|at| (at, format!("the file's encoding is guessed to be {name}; {advice}")))
    } else if has_errors {
        spoilt_letter(&text).map(|at| (at, format!("some bytes are not {name}, so letters are missing")))
    } else {
        None
    };
    let warning = doubt.map(|(at, detail)| Warning { line: text[..at].matches('\n').count() as u32 + 1, detail });
    (text, warning)
}

fn unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    // Most of any match is ASCII, which UTF-16 pairs with zero bytes.
    let pairs = bytes[..bytes.len().min(MOST_SAMPLE_BYTES)].as_chunks::<2>().0;
    let mostly_zero = |half: usize| pairs.iter().filter(|pair| pair[half] == 0).count() * 2 > pairs.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => (str::from_utf8(bytes).is_ok() || is_mostly_utf8(bytes)).then_some(UTF_8),
    }
}

/// Programs that cut names to a number of bytes leave the odd broken letter in good UTF-8. Text in a two-byte
/// code page has pairs that pass for UTF-8 too, but about as many that do not.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let whole = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count();
    whole > 2 * bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count()
        || spoilt_letter(&String::from_utf8_lossy(bytes)).is_none()
}

/// Where the first letter that could not be decoded is, other than one that a cut left at the end of a word.
fn spoilt_letter(text: &str) -> Option<usize> {
    let mut missing = text.match_indices(char::REPLACEMENT_CHARACTER);
    let is_wide_letter = |c: char| c.is_alphabetic() && !c.is_ascii();
    let is_cut = |at: usize, mark: &str| {
        let last_letters = text[..at].chars().rev().take(2).filter(|&c| is_wide_letter(c));
        text[at + mark.len()..].starts_with([' ', ']', '"', ':']) && last_letters.count() == 2
    };
    missing.find(|&(at, mark)| !is_cut(at, mark)).map(|(at, _)| at)
}

/// The words that are not plain ASCII, each once: a name is repeated in every game, but is no more evidence for it.
fn sample(bytes: &[u8]) -> Vec<u8> {
    // No code page uses these bytes in its letters.
    let words = bytes.split(|&byte| byte < b'@').filter(|word| !word.is_ascii());
    let words = words.take(MOST_SAMPLE_BYTES).unique().flat_map(|word| word.iter().chain(b" "));
    words.copied().take(MOST_SAMPLE_BYTES).collect()
}

/// The likeliest code page, and whether it is beyond doubt.
///
/// The detector is made for whole pages, and two names often mislead it, so its guess is checked by their spelling.
fn code_page(sample: &[u8]) -> (&'static Encoding, bool) {
    let text = |encoding: &'static Encoding| encoding.decode_without_bom_handling(sample).0;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let guess = match detector.guess(None, Utf8Detection::Deny) {
        // The two share their bytes, and Japanese players' programs write Shift-JIS.
        guess if guess == EUC_JP && !text(guess).contains(|c| matches!(c, 'ぁ'..='ヶ')) => GBK,
        guess => guess,
    };
    let fitting: Vec<_> = spelling::code_pages_that_fit(sample).unique_by(|&encoding| text(encoding)).collect();
    // The detector takes Cyrillic in small letters, as nicknames often are, for Hebrew.
    let has_long_word = || sample.split(u8::is_ascii).any(|word| word.len() > 3);
    if guess == WINDOWS_1255 && fitting.contains(&WINDOWS_1251) && has_long_word() {
        return (WINDOWS_1251, false);
    }
    match fitting.iter().find(|&&fit| text(fit) == text(guess)) {
        Some(agreed) => (agreed, fitting.len() == 1),
        None => (fitting.first().unwrap_or(&guess), fitting.len() == 1 && spelling::is_known(guess)),
    }
}
