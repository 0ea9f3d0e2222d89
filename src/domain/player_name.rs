//! Players' names: which are allowed, and when two are the same.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use uuid::Uuid;

use crate::matchplay::Rejection;

/// A name as it is shown, and as it is compared.
pub(crate) struct Name {
    pub shown: String,
    pub key: String,
}

/// Letters by category that show as nothing, and so could make one name pass for another.
const INVISIBLE: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];

pub(crate) fn parse(text: &str) -> Result<Name, Rejection> {
    let invalid = |cause| Err(Rejection::invalid("name", cause));
    let shown: String = text.nfc().take(31).collect();
    let key = key(&shown);
    if !(2..=30).contains(&shown.chars().count()) {
        invalid("must have 2 to 30 characters")
    } else if !shown.chars().all(is_allowed) {
        invalid("may hold only letters, digits, `_`, `-` and `.`")
    } else if !shown.starts_with(|first: char| first.is_alphanumeric() && !is_combining_mark(first)) {
        invalid("must start with a letter or a digit")
    } else if key == "me" || key.starts_with("bot-") || key.parse::<Uuid>().is_ok() {
        invalid("is reserved")
    } else {
        Ok(Name { shown, key })
    }
}

fn is_allowed(character: char) -> bool {
    // Many scripts need marks, but variation selectors and the grapheme joiner show as nothing.
    let unseen_mark =
        matches!(character, '\u{34f}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..);
    let is_letter = character.is_alphanumeric() || is_combining_mark(character);
    (is_letter && !unseen_mark && !INVISIBLE.contains(&character)) || matches!(character, '_' | '-' | '.')
}

/// The form in which names are compared: compatibility-normalised and case-folded.
pub(crate) fn key(text: &str) -> String {
    let printable: String = text.chars().take(64).map(|c| if c.is_control() { ' ' } else { c }).nfkd().collect();
    caseless::default_case_fold_str(&printable).nfkc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_any_script_are_allowed() {
        for name in ["Þórður", "Маша", "अनुष्का", "李明", "7-up", "a.b_c"] {
            assert_eq!(parse(name).map(|name| name.shown).ok().as_deref(), Some(name));
        }
    }

    #[test]
    fn odd_and_reserved_names_are_refused() {
        let long = "x".repeat(31);
        for name in
            ["a", &long, "a b", "a\0b", "_ab", "<b>", "ME", "ｍｅ", "Bot-x", "ab\u{3164}", "ab\u{fe0f}", "\u{301}ab"]
        {
            assert!(parse(name).is_err(), "{name:?}");
        }
    }

    #[test]
    fn case_width_and_composition_make_no_difference() {
        for (one, other) in [("ÁSA", "a\u{301}sa"), ("Straße", "STRASSE"), ("ｋｏｔ", "KOT"), ("МАША", "маша")]
        {
            assert_eq!(key(one), key(other));
        }
        assert_ne!(key("Ása"), key("Asa"));
    }
}
