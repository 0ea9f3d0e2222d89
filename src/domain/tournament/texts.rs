//! What an organiser writes.

use itertools::Itertools;

use crate::domain::Denial;
use crate::domain::player_name::{disturbs_the_line, parse_display_name};
use crate::domain::text::check_prose;
use crate::matchplay::Rejection;

const LONGEST_NAME: usize = 100;
const LONGEST_DESCRIPTION: usize = 2000;

pub(crate) fn parse_name(text: &str) -> Result<String, Denial> {
    let name = text.trim();
    if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(disturbs_the_line) {
        return Err(Denial::invalid(
            "name",
            "must have 1 to 100 characters, with no control characters or direction marks",
        ));
    }
    Ok(name.to_owned())
}

/// `None` for a text of nothing but spaces, which removes the description.
pub(crate) fn parse_description(text: &str) -> Result<Option<String>, Denial> {
    let description = Some(text.trim()).filter(|text| !text.is_empty());
    description.iter().try_for_each(|text| check_prose("description", text, LONGEST_DESCRIPTION))?;
    Ok(description.map(str::to_owned))
}

/// It is free text, as a display name is.
pub(crate) fn parse_entrant_name(text: &str) -> Result<String, Denial> {
    match parse_display_name(text) {
        Ok(Some(name)) => Ok(name.split_whitespace().join(" ")),
        Ok(None) => Err(Denial::invalid("name", "must not be empty")),
        Err(Rejection::Invalid { cause, .. }) => Err(Denial::invalid("name", cause)),
        Err(other) => Err(other.into()),
    }
}
