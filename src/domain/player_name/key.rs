//! The form by which a name is looked up.

use unicode_normalization::UnicodeNormalization;

use super::joiners::is_joiner;

/// Compatibility-normalised and case-folded, and without joiners, which not every keyboard has.
///
/// Keys are stored, so the key of a name that was ever allowed must not change.
pub(crate) fn key(text: &str) -> String {
    let letters = text.chars().take(64).filter(|&character| !is_joiner(character));
    let printable: String = letters.map(|c| if c.is_control() { ' ' } else { c }).nfkd().collect();
    caseless::default_case_fold_str(&printable).nfkc().collect()
}
