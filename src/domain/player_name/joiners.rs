//! Where the zero-width joiner and non-joiner may stand (UTS 39, section 3.1.1.1).
//!
//! Persian and the Indic scripts need them to spell. Anywhere else they show as nothing.

use icu_properties::props::{
    CanonicalCombiningClass, EnumeratedProperty, GeneralCategory, GeneralCategoryGroup, IndicSyllabicCategory,
    JoiningType,
};

const NON_JOINER: char = '\u{200c}';
const JOINER: char = '\u{200d}';

pub(super) fn is_joiner(character: char) -> bool {
    matches!(character, NON_JOINER | JOINER)
}

/// Whether each joiner in `name` stands where it can be seen.
pub(super) fn all_change_the_shape(name: &str) -> bool {
    name.match_indices(is_joiner).all(|(at, joiner)| {
        let (before, after) = (&name[..at], &name[at + joiner.len()..]);
        if joiner.starts_with(NON_JOINER) {
            breaks_a_cursive_join(before, after) || (ends_in_virama(before) && starts_with_letter(after))
        } else {
            ends_in_virama(before) && !after.starts_with(is_dependent_vowel)
        }
    })
}

fn breaks_a_cursive_join(before: &str, after: &str) -> bool {
    let is_opaque = |joining: &JoiningType| *joining != JoiningType::Transparent;
    let previous = before.chars().rev().map(JoiningType::for_char).find(is_opaque);
    let next = after.chars().map(JoiningType::for_char).find(is_opaque);
    matches!(previous, Some(JoiningType::DualJoining | JoiningType::LeftJoining))
        && matches!(next, Some(JoiningType::DualJoining | JoiningType::RightJoining))
}

/// Whether `text` ends in a letter whose vowel a virama has taken away.
fn ends_in_virama(text: &str) -> bool {
    let last_marks = &text[text.trim_end_matches(is_reordering_mark).len()..];
    last_marks.contains(is_virama) && text.trim_end_matches(is_nonspacing_mark).ends_with(is_letter)
}

fn starts_with_letter(text: &str) -> bool {
    text.trim_start_matches(is_reordering_mark).starts_with(is_letter)
}

fn is_letter(character: char) -> bool {
    GeneralCategoryGroup::Letter.contains(GeneralCategory::for_char(character))
}

fn is_nonspacing_mark(character: char) -> bool {
    GeneralCategory::for_char(character) == GeneralCategory::NonspacingMark
}

fn is_reordering_mark(character: char) -> bool {
    is_nonspacing_mark(character)
        && CanonicalCombiningClass::for_char(character) != CanonicalCombiningClass::NotReordered
}

fn is_virama(character: char) -> bool {
    CanonicalCombiningClass::for_char(character) == CanonicalCombiningClass::Virama
}

fn is_dependent_vowel(character: char) -> bool {
    IndicSyllabicCategory::for_char(character) == IndicSyllabicCategory::VowelDependent
}
