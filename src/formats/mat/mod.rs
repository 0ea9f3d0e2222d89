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
//!
//! # What is read
//!
//! - **Layout.** Line ends, letter case, titles, footers and comments after `;` or `#` make no difference. Columns may
//!   be at any offset, and rows may run on in one line.
//! - **Length.** It is `7 point match`, `Match to 7` or the `MatchLength` tag. `Money session`, 0, or more than 999 is
//!   a money session.
//! - **Names and score.** Each game starts at its own score line, whose names are kept to 60 characters, less control
//!   characters. A `Player` tag only completes a name that was cut at 31 bytes, since some programs put Player 1 on the
//!   right.
//! - **Plays.** Steps may be merged, repeated, unstarred or in any order. No play is nothing, `Cannot Move` or `???`.
//!   An illegal one may be written like any other, or as `Illegal play (…)` with the Snowie position that followed.
//! - **Cube.** `Doubles`, `Takes`, `Drops`, `Beavers`, `Raccoons` and their synonyms are read. The take after a beaver
//!   is implied. `Resigns` and `wants to resign`, and an answer to either, count for nothing until a `Wins` line
//!   follows.
//! - **Tags.** `Crawford`, `Jacoby`, `Beaver`, `CubeLimit` (1 is no cube, and 1024 no limit), `Variation` (`Backgammon`
//!   or `NackGammon`), and Kotra's `Forfeit`, `Timeout` and `Voided` are read, and others skipped.
//!
//! Only the column says who acts, so Kotra measures each file's columns from its full rows. Where mail or a web page
//! has squeezed the spacing away, it goes by whose turn it is, and finds a game's winner from the board, the drop, the
//! next score line, or `and the match`.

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
