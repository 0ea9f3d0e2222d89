//! A backgammon match as a file tells it, whatever the format, and the history that is made of that.

mod counts;
mod date;
mod game;
mod history;
mod illegal;
mod import;
mod limits;
mod model;
mod outcome;
mod report;
mod source;
mod texts;
mod turn;

pub(super) use counts::board_as_seen_by;
pub use import::Imported;
pub(crate) use limits::MOST_EVENTS;
pub(super) use limits::{HIGHEST_SCORE, VARIANT, length_or_money};
pub(super) use model::{Act, Entry, GameSheet, Header, Transcript, Written};
pub(super) use report::quoted;
pub use report::{ReadError, Warning};
pub use source::Source;
pub use texts::Occasion;
pub(crate) use texts::{LONGEST_GNUBG_NAME, name};
