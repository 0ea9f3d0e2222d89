//! Display names: free text that is shown beside a name, and that nobody is found or told apart by.

use icu_properties::CodePointSetData;
use icu_properties::props::{BidiControl, DefaultIgnorableCodePoint};
use unicode_normalization::UnicodeNormalization;

use super::looks::Looks;
use super::spelling::piles_up_marks;
use crate::matchplay::Rejection;

const LONGEST: usize = 60;

/// `None` for a text of nothing but spaces, which removes the display name.
pub(crate) fn parse_display_name(text: &str) -> Result<Option<String>, Rejection> {
    let invalid = |cause| Err(Rejection::invalid("display_name", cause));
    let shown: String = text.trim().nfc().take(LONGEST + 1).collect();
    let visible =
        shown.replace(|character| CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character), "");
    if text.contains(disturbs_the_line) {
        invalid("may hold no control characters, line breaks or direction marks")
    } else if shown.is_empty() {
        Ok(None)
    } else if shown.chars().count() > LONGEST || visible.trim().is_empty() {
        invalid("must have up to 60 characters, some of them visible")
    } else if piles_up_marks(&visible) {
        invalid("may not repeat a mark on a letter, or give it more than four")
    } else if Looks::of(visible.trim()).are_reserved() {
        invalid("is reserved")
    } else {
        Ok(Some(shown))
    }
}

pub(crate) fn disturbs_the_line(character: char) -> bool {
    let is_separator = matches!(character, '\u{2028}' | '\u{2029}');
    character.is_control() || is_separator || CodePointSetData::new::<BidiControl>().contains(character)
}
