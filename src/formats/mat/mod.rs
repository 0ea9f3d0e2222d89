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

use encoding_rs::Encoding;
pub(crate) use write::write_with;
pub use write::{WriteError, write};

use super::encoding;
pub(crate) use super::transcript::Occasion;
use super::transcript::Transcript;
pub use super::transcript::{Imported, ReadError, Warning};
use crate::matchplay::Time;

pub(crate) const MOST_BYTES: usize = 1 << 20;

/// Reads a match file in any common encoding and layout. Every event is dated `now`.
pub fn read(bytes: &[u8], now: Time) -> Result<Imported, ReadError> {
    transcribe(bytes, None)?.import(now)
}

/// What a match file says. With no `charset`, the encoding is told from the bytes.
pub(crate) fn transcribe(bytes: &[u8], charset: Option<&'static Encoding>) -> Result<Transcript, ReadError> {
    if bytes.len() > MOST_BYTES {
        return Err(ReadError::too_many_bytes(MOST_BYTES));
    }
    let (text, doubt) = encoding::decode(bytes, charset);
    let mut transcript = sheet::read(&line::plain(&text))?;
    transcript.warnings.extend(doubt);
    Ok(transcript)
}
