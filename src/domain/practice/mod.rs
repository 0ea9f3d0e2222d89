//! Practice: a player's own mistakes as cards, the judging of an answer, and when a card comes back.

mod answer;
mod card;
mod schedule;

pub(crate) use answer::{Action, Attempt, GivenAnswer, Marked};
pub(crate) use card::{Card, CardFilter, CardKey, card_id};
pub(crate) use schedule::Schedule;
