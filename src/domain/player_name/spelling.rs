//! Which characters a name may hold, and in what company (UTS 39, sections 3 and 5).

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::{GeneralSecurityProfile, RestrictionLevel, RestrictionLevelDetection};

use super::joiners::{self, is_joiner};

const MOST_MARKS_IN_A_ROW: usize = 4;
/// Letters of Thai, Lao and Armenian keyboards, which UTS 39 leaves out only because NFKC takes them apart.
const EVERYDAY_COMPOUNDS: [char; 5] = ['\u{e33}', '\u{eb3}', '\u{edc}', '\u{edd}', '\u{587}'];

/// `name` must be in NFC. The error completes "the name …".
pub(super) fn check(name: &str) -> Result<(), &'static str> {
    let visible: String = name.chars().filter(|&character| !is_joiner(character)).map(judged_as).collect();
    if !visible.chars().all(is_letter_digit_or_separator) {
        Err("may hold only letters, digits, `_`, `-` and `.`")
    } else if !name.starts_with(|first: char| first.is_alphanumeric() && !is_combining_mark(first)) {
        Err("must start with a letter or a digit")
    } else if !visible.chars().all(char::identifier_allowed) {
        Err("may hold only characters in everyday use, and no invisible, ornamental or full-width ones")
    } else if !joiners::all_change_the_shape(name) {
        Err("may hold a zero-width joiner or non-joiner only where it changes the letters' shape")
    } else if !visible.check_restriction_level(RestrictionLevel::HighlyRestrictive) {
        Err("must be in one script, though Chinese, Japanese and Korean may be mixed with Latin")
    } else if mixes_digits(&visible) {
        Err("must take all its digits from one script")
    } else if piles_up_marks(&visible) {
        Err("may not repeat a mark on a letter, or give it more than four")
    } else {
        Ok(())
    }
}

/// A compound is judged as the last of its parts, which is a letter of the same script.
fn judged_as(character: char) -> char {
    let last_part = EVERYDAY_COMPOUNDS.contains(&character).then(|| character.nfkd().last());
    last_part.flatten().unwrap_or(character)
}

fn is_letter_digit_or_separator(character: char) -> bool {
    character.is_alphanumeric() || is_combining_mark(character) || matches!(character, '_' | '-' | '.')
}

fn mixes_digits(name: &str) -> bool {
    // Each set of ten digits that is allowed lies in a row of 16 code points of its own.
    let is_digit = |character: &char| character.is_numeric() && !character.is_alphabetic();
    let mut rows = name.chars().filter(is_digit).map(|digit| u32::from(digit) / 16);
    rows.next().is_some_and(|first| rows.any(|row| row != first))
}

/// A font may draw a repeated mark on top of itself, and a tall pile over the lines around it.
pub(super) fn piles_up_marks(name: &str) -> bool {
    let decomposed: Vec<char> = name.nfd().collect();
    let mut piles = decomposed.split(|&character| !is_combining_mark(character));
    piles.any(|marks| marks.len() > MOST_MARKS_IN_A_ROW || marks.windows(2).any(|pair| pair[0] == pair[1]))
}
