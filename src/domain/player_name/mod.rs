//! Players' names: which are allowed, which are the same, and which could pass for each other.
//!
//! The rules are those of Unicode's [UTS 39](https://www.unicode.org/reports/tr39/). They judge only new names.

mod display;
mod joiners;
mod key;
mod looks;
mod spelling;
#[cfg(test)]
mod tests;

pub(crate) use display::{disturbs_the_line, parse_display_name};
pub(crate) use key::key;
pub(crate) use looks::Looks;
use unicode_normalization::UnicodeNormalization;

use crate::matchplay::Rejection;

const SHORTEST: usize = 2;
const LONGEST: usize = 30;

/// A name that a player may take, unless it looks like another player's.
pub(crate) struct Name {
    pub shown: String,
    pub key: String,
    pub looks: Looks,
}

pub(crate) fn parse(text: &str) -> Result<Name, Rejection> {
    let invalid = |cause| Rejection::invalid("name", cause);
    let shown: String = text.nfc().take(LONGEST + 1).collect();
    if !(SHORTEST..=LONGEST).contains(&shown.chars().count()) {
        return Err(invalid("must have 2 to 30 characters"));
    }
    spelling::check(&shown).map_err(invalid)?;
    let looks = Looks::of(&shown);
    if looks.are_reserved() {
        return Err(invalid("is reserved"));
    }
    Ok(Name { key: key(&shown), shown, looks })
}

/// The name that `text` asks for in place of `current`. Keeping one's name is `None`, whatever the rules say of it.
pub(crate) fn parse_change(current: &str, text: &str) -> Result<Option<Name>, Rejection> {
    if text.nfc().eq(current.chars()) { Ok(None) } else { parse(text).map(Some) }
}
