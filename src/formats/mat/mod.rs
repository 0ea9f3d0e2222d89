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
mod header;
mod line;
mod row;
mod sheet;
mod snowie;
mod write;

pub use write::{Heading, WriteError, write};

pub use super::transcript::{Imported, Occasion, ReadError, Source, Warning};
use crate::matchplay::Time;

pub(crate) const MOST_BYTES: usize = 1 << 20;

/// Reads a match file of up to 1 MB, in any common encoding and layout.
///
/// Every event is dated `now`, until [`Imported::date_as_written`] gives it the file's own date.
pub fn read<'a>(file: impl Into<Source<'a>>, now: Time) -> Result<Imported, ReadError> {
    let (text, doubt) = file.into().decode(MOST_BYTES)?;
    let mut transcript = sheet::read(&line::plain(&text))?;
    transcript.warnings.extend(doubt);
    transcript.import(now)
}
