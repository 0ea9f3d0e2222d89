//! The texts of a match file, made safe to store and show.

const LONGEST_NAME: usize = 60;
const LONGEST_TEXT: usize = 100;
/// In bytes. GNU Backgammon cuts a name there, even in the middle of a letter.
pub(crate) const LONGEST_GNUBG_NAME: usize = 31;

/// Where a match was played. In a file, each text is trimmed, and has at most 100 characters and no control.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Occasion {
    /// The tournament or other event.
    pub event_name: Option<String>,
    /// The match's round in it.
    pub event_round: Option<String>,
    /// The place, or the server.
    pub site: Option<String>,
}

impl Occasion {
    /// `text` as one of the fields, unless it says nothing.
    pub(crate) fn text(text: &str) -> Option<String> {
        Some(one_line(text, LONGEST_TEXT)).filter(|text| !matches!(text.as_str(), "" | "?"))
    }
}

/// `text` as a name: on one line, with single spaces, not too long, and not ending in half a letter.
pub(crate) fn name(text: &str) -> String {
    one_line(text, LONGEST_NAME).trim_end_matches([char::REPLACEMENT_CHARACTER, ' ']).to_owned()
}

fn one_line(text: &str, longest: usize) -> String {
    let words = text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars()));
    let line: String = words.skip(1).filter(|c| !c.is_control()).take(longest).collect();
    line.trim().to_owned()
}
