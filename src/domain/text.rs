//! Checks on the free text that requests give.

use super::Denial;

/// A label or an id, on one line.
pub(crate) fn check_line(field: &'static str, text: Option<&str>, longest: usize) -> Result<(), Denial> {
    if text.is_none_or(|text| (1..=longest).contains(&text.chars().count()) && !text.contains(char::is_control)) {
        return Ok(());
    }
    Err(Denial::invalid(field, format!("must have 1 to {longest} characters, and no control characters")))
}

/// What somebody writes for somebody else to read.
pub(crate) fn check_prose(field: &'static str, text: &str, longest: usize) -> Result<(), Denial> {
    if text.trim().is_empty() || text.chars().count() > longest {
        Err(Denial::invalid(field, format!("must have 1 to {longest} characters, and not only spaces")))
    } else if text.contains(|character: char| character.is_control() && !matches!(character, '\n' | '\r' | '\t')) {
        Err(Denial::invalid(field, "may hold no control characters but line breaks and tabs"))
    } else {
        Ok(())
    }
}
