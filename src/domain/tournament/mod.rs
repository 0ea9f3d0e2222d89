//! Leagues, knockouts and Swisses, as plain values.
//!
//! A tournament never hears of anything. It is shown the [`Facts`] and [follows](Tournament::follow) them, and then says
//! in its [`Order`]s what is yet to be done to its matches. So doing either again is harmless.

mod commands;
mod edits;
mod entries;
mod facts;
mod filter;
mod formats;
mod model;
mod obeying;
mod orders;
mod permissions;
mod placing;
mod progress;
mod results;
mod settings;
mod standings;
#[cfg(test)]
mod tests;
mod texts;

pub(crate) use commands::{Actor, Change, Command, Engagements, Reported, Somebody, TournamentAction};
pub(crate) use facts::{Facts, MatchFacts};
pub(crate) use filter::TournamentFilter;
pub(crate) use formats::Format;
pub(crate) use model::{Decided, Entrant, Fixture, Pairing, Tournament, TournamentStatus};
pub(crate) use orders::Order;
pub(crate) use placing::Placing;
pub(crate) use settings::TournamentSettings;
pub(crate) use texts::{parse_description, parse_entrant_name, parse_name};
