//! Judging positions and finished matches, rolling positions out, and searching a player's decisions.

pub(crate) mod advice;
pub(super) mod analyst;
pub(crate) mod decisions;
pub(crate) mod practice;
pub(crate) mod requests;
pub(crate) mod rollouts;
