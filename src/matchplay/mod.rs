//! One match, as commands, events and state.
//!
//! [`State::decide`] judges a command and gives the events it causes; [`State::evolve`] applies an
//! event and never judges it, so history stays readable whatever the rules later become. Time and
//! the dice secret are arguments: the same inputs always give the same events.
//!
//! ```
//! use chrono::DateTime;
//! use kotra::matchplay::{Automation, Command, Secret, Settings, State, Status};
//! use kotra::rules::{Side, Variant};
//!
//! let (secret, now) = (Secret::new([7; 32]), DateTime::UNIX_EPOCH);
//! let settings = Settings::new(Variant::Backgammon);
//! let (mut state, _created) = State::open(settings, Side::White, Automation::default(), &secret, now)?;
//! let join = Command::Join { automation: Automation::default(), entropy: None };
//! for event in state.decide(Side::Black, &join, &secret, now)? {
//!     state.evolve(&event);
//! }
//! assert_eq!(state.status, Status::Playing);
//! assert!(state.waiting_for().is_some());
//! # Ok::<(), kotra::matchplay::Rejection>(())
//! ```

mod actions;
mod as_played;
mod audit;
mod clock;
mod command;
mod decide;
mod draft;
mod event;
mod evolve;
mod fairness;
mod rejection;
mod settings;
mod state;
mod terms;

pub use audit::{AuditError, audit};
pub use clock::{Clock, ClockSettings};
pub use command::{Action, Command};
#[cfg(feature = "server")]
pub(crate) use decide::is_entropy;
pub use event::{CancelReason, Event, EventKind, GameEnd, GameResult, MatchEnd, MatchResult};
pub use fairness::Secret;
pub use rejection::Rejection;
pub use settings::{Automation, Cube, DiceSource, Settings, Start};
pub use state::{Game, Phase, Seat, State, Status};
pub use terms::{Length, MoneyRules, Terms};

/// A moment, in UTC.
pub type Time = chrono::DateTime<chrono::Utc>;
