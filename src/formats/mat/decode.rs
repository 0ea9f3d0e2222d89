//! Bytes to text. Match files do not declare their encoding, so it is told from the bytes.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

/// The file's text, in which lines end with `\n` and the only other control character is the tab.
pub(super) fn text(bytes: &[u8]) -> String {
    // A byte order mark overrules the guess.
    let (mut text, ..) = guess(bytes).decode(bytes);
    if !text.contains('\n') {
        text = Cow::Owned(text.replace('\r', "\n"));
    }
    let invisible = |c: char| c.is_control() || matches!(c, '\u{feff}' | '\u{200b}');
    text.chars().filter(|&c| matches!(c, '\n' | '\t') || !invisible(c)).collect()
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Most of any match is ASCII, which UTF-16 pairs with zero bytes.
    let pairs = bytes.as_chunks::<2>().0;
    let mostly_zero = |half: usize| pairs.iter().filter(|pair| pair[half] == 0).count() * 2 > pairs.len();
    match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => UTF_16BE,
        (false, true) => UTF_16LE,
        _ if is_mostly_utf8(bytes) => UTF_8,
        _ if is_cyrillic(bytes) => WINDOWS_1251,
        _ => WINDOWS_1252,
    }
}

/// Programs that cut names to a number of bytes leave the odd broken character in good UTF-8.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let whole = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count();
    whole >= bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count()
}

/// Both code pages keep their letters in the top 64 bytes. A Cyrillic word has no others, while a
/// western word, even `Sæþór`, mixes a few of them with ASCII.
fn is_cyrillic(bytes: &[u8]) -> bool {
    // The four below 0xC0 are Ё, ё, І and і.
    let high = |byte: &u8| matches!(byte, 0xc0..|0xa8| 0xb8 | 0xb2 | 0xb3);
    let vote = |word: &[u8]| match word.split(|byte| !high(byte)).map(<[u8]>::len).max().unwrap_or(0) {
        0 => 0,
        4.. => 1,
        run if run == word.len() => i32::from(run > 1),
        _ => -1,
    };
    bytes.split(|byte| !high(byte) && !byte.is_ascii_alphabetic()).map(vote).sum::<i32>() > 0
}
