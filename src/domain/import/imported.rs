//! What comes of reading a file.

use std::fmt::Display;

use crate::domain::player_name;
use crate::formats::transcript::{self, Occasion, ReadError};
use crate::matchplay::{Event, EventKind, Secret, State, Time};
use crate::rules::{BySide, Side};

/// A file that has been read. Its history may stop before the match's end.
#[derive(Clone)]
pub(crate) struct ImportedMatch {
    pub names: BySide<Option<String>>,
    pub events: Vec<Event>,
    /// Each doubt, with the file's line.
    pub warnings: Vec<(u32, String)>,
    pub secret: Option<Secret>,
    pub occasion: Occasion,
    /// When it was played, if the file says.
    pub played_at: Option<Time>,
}

impl ImportedMatch {
    /// The events and the state that they lead to. If the file stops early, the match ends there with no result.
    pub fn into_finished_history(self) -> (Vec<Event>, State) {
        let mut events = self.events;
        let mut state = State::replay(&events).expect("a file is read into a history that begins with its creation");
        if !state.is_over() {
            events.push(state.record(EventKind::MatchEnded(None), false, state.updated_at));
        }
        (events, state)
    }

    /// The seat with this name, in any letter case. A rating after the file's name, as in `ann,1650`, may be left off.
    pub fn side_named(&self, name: &str) -> Option<Side> {
        let key = |name: &str| player_name::key(&transcript::name(name));
        let seat = |is_meant: &dyn Fn(&str) -> bool| {
            Side::BOTH.into_iter().find(|&side| self.names[side].as_deref().is_some_and(is_meant))
        };
        let wanted = key(name);
        seat(&|seat| seat == name)
            .or_else(|| seat(&|seat| key(seat) == wanted))
            .or_else(|| seat(&|seat| without_rating(seat).is_some_and(|seat| key(seat) == wanted)))
    }
}

/// `name` less a rating after a comma or in brackets, if it has one.
pub(crate) fn without_rating(name: &str) -> Option<&str> {
    let (name, rating) = name.strip_suffix(')').map_or_else(|| name.rsplit_once(','), |open| open.rsplit_once('('))?;
    // A small number is more likely a part of the name, as in `Team (2)`.
    let is_rating =
        rating.trim().parse::<f32>().is_ok_and(|rating| rating == 0.0 || (100.0..10_000.0).contains(&rating));
    (is_rating && !name.trim().is_empty()).then_some(name)
}

/// Why a file cannot be imported.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("{0}")]
    TooLarge(String),
    #[error("{cause}")]
    Unreadable { line: u32, cause: String },
}

impl ImportError {
    pub(super) fn unreadable(line: usize, cause: impl Display) -> ImportError {
        ImportError::Unreadable { line: line.max(1) as u32, cause: cause.to_string() }
    }

    pub(super) fn of_whole_file(cause: impl Display) -> ImportError {
        ImportError::unreadable(1, cause)
    }

    /// For `what`, which is over a limit of `most` bytes.
    pub(super) fn larger_than(what: &str, most: usize) -> ImportError {
        ImportError::TooLarge(format!("{what} is larger than {} MB", most >> 20))
    }
}

impl From<ReadError> for ImportError {
    fn from(error: ReadError) -> ImportError {
        match error.is_too_large() {
            true => ImportError::TooLarge(error.to_string()),
            false => ImportError::Unreadable { line: error.line, cause: error.to_string() },
        }
    }
}
