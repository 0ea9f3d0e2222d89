//! Leagues and knockouts. Their matches are ordinary matches, made and ended through the one write path.

mod commands;
mod director;
mod reading;

pub(crate) use commands::{NewTournament, TournamentCommands};
pub(super) use director::Director;
pub(super) use reading::page;
pub(crate) use reading::{TournamentView, Tournaments};
