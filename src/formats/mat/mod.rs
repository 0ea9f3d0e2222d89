//! Backgammon match files: the two-column `.mat` text that most programs and sites exchange.
//!
//! The left player is White. [`read`] keeps what a file says happened, legal or not, and reports
//! every doubt as a [`Warning`]. Whatever [`write()`] gives, [`read`] takes back as the same games.
//!
//! ```
//! use chrono::DateTime;
//! use kotra::formats::mat;
//! use kotra::matchplay::State;
//! use kotra::rules::BySide;
//!
//! let file = "
//!  3 point match
//!
//!  Game 1
//!  Ása : 0                        Boris : 0
//!   1) 31: 8/5 6/5                 Doubles => 2
//!   2)  Drops                      Wins 1 point
//! ";
//! let imported = mat::read(file.as_bytes(), DateTime::UNIX_EPOCH)?;
//! assert_eq!(imported.names.white, "Ása");
//! assert_eq!(State::replay(&imported.events).unwrap().score, BySide::new(0, 1));
//! assert!(mat::write(&imported.events, BySide::new("Ása", "Boris"))?.contains("Wins 1 point"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod columns;
mod decode;
mod game;
mod history;
mod illegal;
mod line;
mod outcome;
mod sheet;
mod snowie;
mod write;

pub use write::{WriteError, write};

use crate::matchplay::{Event, Time};
use crate::rules::{BySide, Variant};

const VARIANT: Variant = Variant::Backgammon;
pub(crate) const MOST_BYTES: usize = 1 << 20;
pub(crate) const MOST_EVENTS: usize = 20_000;

/// A match as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The players' names: at most 60 characters, none of them a control, and perhaps empty.
    pub names: BySide<String>,
    /// The whole history, from its creation to its end, for [`State::replay`](crate::matchplay::State::replay).
    pub events: Vec<Event>,
    /// What was doubtful, in the file's order.
    pub warnings: Vec<Warning>,
}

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
    /// Whether the file was refused for its size: over 1 MB, or over 20,000 events.
    pub fn is_too_large(&self) -> bool {
        self.too_large
    }

    fn at(line: u32, cause: impl Into<String>) -> ReadError {
        ReadError { line, cause: cause.into(), too_large: false }
    }

    fn too_many_events(line: u32) -> ReadError {
        ReadError { too_large: true, ..ReadError::at(line, "the match has more than 20,000 events") }
    }
}

/// Reads a match file in any common encoding and layout. Every event is dated `now`.
pub fn read(bytes: &[u8], now: Time) -> Result<Imported, ReadError> {
    if bytes.len() > MOST_BYTES {
        return Err(ReadError { too_large: true, ..ReadError::at(1, "the file is larger than 1 MB") });
    }
    history::import(sheet::read(&decode::text(bytes))?, now)
}

/// The start of a file's text, short enough for a message.
fn quoted(text: &str) -> String {
    let words = text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars()));
    format!("`{}`", words.skip(1).take(40).collect::<String>())
}
