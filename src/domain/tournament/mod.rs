//! Leagues and knockouts, as plain values.
//!
//! A tournament never hears of anything. It is shown the [`Facts`] and [follows](Tournament::follow) them, and then says
//! in its [`Order`]s what is yet to be done to its matches. So doing either again is harmless.

mod commands;
mod draw;
mod facts;
mod filter;
mod model;
mod orders;
mod progress;
mod standings;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use commands::{Actor, Command, Engagements, Reported, TournamentAction};
pub(crate) use facts::{Facts, MatchFacts};
pub(crate) use filter::TournamentFilter;
pub(crate) use model::{Decided, Entrant, Fixture, Pairing, Presence, Tournament, TournamentStatus};
pub(crate) use orders::Order;
pub(crate) use standings::Place;
pub(crate) use terms::{Format, Terms, parse_name};
