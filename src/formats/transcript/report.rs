//! What is said about a file that is doubtful or unreadable.

/// Something in a file that breaks a rule or disagrees with the rest, and what was made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The file's line, from 1.
    pub line: u32,
    /// What is wrong, and in which game.
    pub detail: String,
}

/// Why a file cannot be imported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    /// The file's line, from 1.
    pub line: u32,
    cause: String,
    too_large: bool,
}

impl ReadError {
    /// Whether the file was refused for its size: too many bytes for its format, or over 20,000 events.
    pub fn is_too_large(&self) -> bool {
        self.too_large
    }

    pub(crate) fn at(line: u32, cause: impl Into<String>) -> ReadError {
        ReadError { line, cause: cause.into(), too_large: false }
    }

    pub(crate) fn too_many_bytes(most: usize) -> ReadError {
        ReadError { too_large: true, ..ReadError::at(1, format!("the file is larger than {} MB", most >> 20)) }
    }

    pub(crate) fn too_many_events(line: u32) -> ReadError {
        ReadError { too_large: true, ..ReadError::at(line, "the match has more than 20,000 events") }
    }
}

/// The start of a file's text, short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    let words = text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars()));
    format!("`{}`", words.skip(1).filter(|c| !c.is_control()).take(40).collect::<String>())
}
