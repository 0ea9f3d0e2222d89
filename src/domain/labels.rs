//! Names and events as they are searched for: in any letter case, and with or without accents.

use unicode_normalization::UnicodeNormalization;

use super::import::without_rating;

pub(super) const LONGEST_TEXT: usize = 100;
/// Those of the Latin, Greek and Cyrillic alphabets.
pub(crate) const ACCENTS: [char; 2] = ['\u{300}', '\u{36f}'];
/// Letters whose stroke Unicode does not take for an accent, and the same without it.
pub(crate) const STROKED: [&str; 2] = ["øØłŁđĐðÐħĦı", "oOlLdDdDhHi"];

pub(crate) fn without_accents(text: &str) -> String {
    let ([first, last], [stroked, plain]) = (ACCENTS, STROKED);
    let unstroked =
        |letter| stroked.chars().zip(plain.chars()).find(|pair| pair.0 == letter).map_or(letter, |pair| pair.1);
    text.nfkd().filter(|mark| !(first..=last).contains(mark)).map(unstroked).nfc().collect()
}

/// A text without its letter case and accents, and short enough for an index.
pub(crate) fn label_key(text: &str) -> String {
    let decomposed: String = text.trim().chars().take(LONGEST_TEXT).filter(|c| !c.is_control()).nfkd().collect();
    without_accents(&caseless::default_case_fold_str(&decomposed)).chars().take(LONGEST_TEXT).collect()
}

/// A name in a file less its rating, which changes from match to match.
pub(crate) fn bare_name(name: &str) -> &str {
    without_rating(name).unwrap_or(name).trim()
}

/// A part of a name or, in double quotes, the whole.
#[derive(Clone, Debug)]
pub(crate) struct SoughtName {
    pub text: String,
    pub is_whole: bool,
}

impl SoughtName {
    pub fn parse(text: &str) -> SoughtName {
        let quoted = text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let text = quoted.unwrap_or(text).trim().chars().take(LONGEST_TEXT).filter(|c| !c.is_control()).collect();
        SoughtName { text, is_whole: quoted.is_some() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_no_case_and_no_accent() {
        for (name, key) in
            [("ÁSA", "asa"), ("Jørgensen", "jorgensen"), ("Straße", "strasse"), ("Пётр", "петр"), ("김ガ", "김ガ")]
        {
            assert_eq!(label_key(name), key);
        }
    }

    #[test]
    fn only_a_rating_is_taken_off_a_name() {
        assert_eq!(
            ["ann,1650.25", "Ann (1500)", "Team (2)", "Lee, Ann"].map(bare_name),
            ["ann", "Ann", "Team (2)", "Lee, Ann"]
        );
    }
}
