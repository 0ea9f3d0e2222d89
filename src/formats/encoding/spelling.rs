//! Whether words are spelt as they could be in the languages of a code page.

use encoding_rs::{Encoding, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254, WINDOWS_1255};
use itertools::Itertools;

/// The letters beyond ASCII in Icelandic, the other Nordic languages with German, French and Italian, and
/// Spanish and Portuguese.
const WESTERN_ALPHABETS: [&str; 4] = ["áæðéíóöúýþ", "åäæéöøüß", "àâçèéêëìîïòôùûœ", "áâãçéêíñóôõúü"];

type IsWord = fn(&str) -> bool;

/// The commoner come first.
const LANGUAGES: [(&Encoding, IsWord); 6] = [
    (WINDOWS_1252, is_western),
    (WINDOWS_1254, is_turkish),
    (WINDOWS_1253, is_greek),
    (WINDOWS_1251, is_cyrillic),
    (WINDOWS_1255, is_hebrew),
    (SHIFT_JIS, is_japanese),
];

pub(super) fn is_known(code_page: &Encoding) -> bool {
    LANGUAGES.iter().any(|&(known, _)| known == code_page)
}

pub(super) fn code_pages_that_fit(sample: &[u8]) -> impl Iterator<Item = &'static Encoding> {
    let fits = |&(encoding, is_word): &(&'static Encoding, IsWord)| {
        let (text, _) = encoding.decode_without_bom_handling(sample);
        let is_mark = |c: char| (c.is_ascii() && !c.is_ascii_alphabetic()) || "–—«»’“”№\u{a0}\u{3000}".contains(c);
        let mut words = text.split(is_mark).filter(|word| !word.is_ascii());
        // Initials alone are no evidence against the commonest code page.
        let has_evidence = encoding == WINDOWS_1252 || words.clone().any(|word| word.chars().count() > 1);
        has_evidence && words.all(is_word)
    };
    LANGUAGES.into_iter().filter(fits).map(|(encoding, _)| encoding)
}

fn is_western(word: &str) -> bool {
    WESTERN_ALPHABETS.iter().any(|alphabet| is_latin(word, alphabet)) && !is_garbled_turkish(&word.to_lowercase())
}

/// Turkish `ğ`, `ı` and `ş` have the bytes of `ð`, `ý` and `þ`, but stand where Icelandic would not have those.
fn is_garbled_turkish(letters: &str) -> bool {
    let inner_thorn =
        |(at, thorn): (usize, &str)| at > 0 && !letters[at + thorn.len()..].starts_with(['ó', 'r', 'j', 'ú']);
    letters.contains(['ð', 'ý', 'þ']) && (letters.contains(['c', 'z']) || letters.match_indices('þ').any(inner_thorn))
}

fn is_turkish(word: &str) -> bool {
    // `ğ` follows a vowel, which the Icelandic `ð` in its place often does not.
    let letters = word.to_lowercase();
    let misplaced = |(at, _): (usize, &str)| !letters[..at].ends_with(|c| "aeıioöuü\u{307}".contains(c));
    is_latin(word, "âçğıöşü\u{307}") && !letters.match_indices('ğ').any(misplaced)
}

/// A western word, even `Sæþór`, mixes a few letters of `alphabet` with ASCII.
fn is_latin(word: &str, alphabet: &str) -> bool {
    let is_mixed = word.chars().count() == 1 || word.contains(|c: char| c.is_ascii());
    is_mixed && is_cased(word) && word.to_lowercase().chars().all(|c| c.is_ascii() || alphabet.contains(c))
}

fn is_hebrew(word: &str) -> bool {
    let mut but_last = word.chars().rev().skip(1);
    word.chars().all(|c| matches!(c, 'א'..='ת'))
        && !but_last.any(|c| "ךםןףץ".contains(c))
        && !word.ends_with(['כ', 'מ', 'נ'])
}

/// A Greek word has its own form of `σ` at the end, and one accent unless it is in capitals or was typed in haste.
fn is_greek(word: &str) -> bool {
    let accents = word.to_lowercase().matches(|c| "άέήίόύώ".contains(c)).count();
    let is_accented = accents == usize::from(word.contains(char::is_lowercase))
        || (accents == 0 && ["ος", "ης", "ας"].iter().any(|ending| word.ends_with(ending)));
    let sigmas_fit = !word.ends_with('σ') && !word.trim_end_matches('ς').contains('ς');
    let is_letter = |c| matches!(c, 'Ά'..='ώ') && !"ΐΰϋ".contains(c);
    word.chars().count() > 2 && word.chars().all(is_letter) && is_cased(word) && is_accented && sigmas_fit
}

/// A nickname may join Cyrillic to ASCII, but not a letter or two at a time.
fn is_cyrillic(word: &str) -> bool {
    let is_letter = |c| matches!(c, 'А'..='я') || "ЁёІіЇїЄє".contains(c);
    let is_part = |part: &str| part.chars().all(is_letter) && (part.len() == word.len() || part.chars().count() > 3);
    let mut parts = word.split(|c: char| c.is_ascii()).filter(|part| !part.is_empty());
    is_cased(word) && parts.all(is_part) && (word.contains(char::is_uppercase) || has_syllables(word))
}

/// Hebrew read as Cyrillic is all in small letters, has few vowels, and has `й` where none goes before it.
fn has_syllables(word: &str) -> bool {
    let is_vowel = |c| "аеёиоуыэюяіїє".contains(c);
    let lone_short_i = word.match_indices('й').any(|(at, _)| !word[..at].ends_with(is_vowel));
    let letters = word.chars().count();
    letters == 1 || (!lone_short_i && word.matches(is_vowel).count() * 4 >= letters)
}

/// Kana and the commoner kanji have first bytes that other code pages hardly use.
fn is_japanese(word: &str) -> bool {
    let is_common = |c: char| matches!(*SHIFT_JIS.encode(c.encode_utf8(&mut [0; 4])).0, [0x81..=0x98, _]);
    word.chars().count() > 1 && word.chars().all(|c| c.is_ascii() || is_common(c))
}

/// Whether no capital beyond ASCII follows a small letter, and no small one follows two capitals.
fn is_cased(word: &str) -> bool {
    let late_capital = |(a, b): (char, char)| a.is_lowercase() && b.is_uppercase() && !b.is_ascii();
    let late_small =
        |(a, b, c): (char, char, char)| a.is_uppercase() && b.is_uppercase() && c.is_lowercase() && !c.is_ascii();
    !word.chars().tuple_windows().any(late_capital) && !word.chars().tuple_windows().any(late_small)
}
