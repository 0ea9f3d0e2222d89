//! Judging positions and finished matches, and searching a player's decisions.

mod advice;
mod analyst;
mod decisions;
mod requests;

pub(crate) use advice::Advice;
pub(super) use analyst::Analyst;
pub(crate) use decisions::Decisions;
pub(crate) use requests::Analyses;
