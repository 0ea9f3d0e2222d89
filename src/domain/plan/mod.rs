//! Decides what to write. Each function takes what was loaded and what was asked, and gives a
//! [`Commit`](super::Commit) or the reason that there is none.

mod change;
mod command;
mod creation;
mod fixtures;
mod loaded;
mod pairing;
mod rematch;
mod rulings;
#[cfg(test)]
mod tests;
mod unattended;

pub(crate) use change::Policy;
pub(crate) use command::{Applicant, CommandRequest, GivenPlay, Intent, Joining, command};
pub(crate) use creation::{Draw, Importer, Offer, create, import};
pub(crate) use fixtures::{fixture, stop};
pub(crate) use loaded::{Loaded, Plan};
pub(crate) use pairing::{PairRequest, pause_between_looks};
pub(crate) use rematch::{MOST_REMATCH_OFFERS, RematchStep, RematchWish, rematch};
pub(crate) use rulings::{arrange, void};
pub(crate) use unattended::{Outage, bot_turn, call_off, timer, upkeep};
