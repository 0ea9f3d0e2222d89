//! Leagues and knockouts, as plain values.
//!
//! A tournament never hears of anything. It is shown the [`Facts`] and [follows](Tournament::follow) them, and then says
//! in its [`Order`]s what is yet to be done to its matches. So doing either again is harmless.

mod commands;
mod facts;
mod filter;
mod formats;
mod model;
mod orders;
mod placing;
mod progress;
mod settings;
mod standings;
#[cfg(test)]
mod tests;

pub(crate) use commands::{Actor, Command, Engagements, Reported, TournamentAction};
pub(crate) use facts::{Facts, MatchFacts};
pub(crate) use filter::TournamentFilter;
pub(crate) use formats::Format;
pub(crate) use model::{Decided, Entrant, Fixture, Pairing, Presence, Tournament, TournamentStatus};
pub(crate) use orders::Order;
pub(crate) use placing::Placing;
pub(crate) use settings::{TournamentSettings, parse_name};
