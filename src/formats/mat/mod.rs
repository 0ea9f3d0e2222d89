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
mod import;
mod limits;
mod line;
mod outcome;
mod report;
mod sheet;
mod snowie;
mod write;

pub use import::Imported;
use limits::VARIANT;
pub(crate) use limits::{MOST_BYTES, MOST_EVENTS};
use report::quoted;
pub use report::{ReadError, Warning};
pub use write::{WriteError, write};

use crate::matchplay::Time;

/// Reads a match file in any common encoding and layout. Every event is dated `now`.
pub fn read(bytes: &[u8], now: Time) -> Result<Imported, ReadError> {
    if bytes.len() > MOST_BYTES {
        return Err(ReadError::too_many_bytes());
    }
    import::import(sheet::read(&decode::text(bytes))?, now)
}
