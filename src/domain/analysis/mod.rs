//! Analyses and rollouts as they are kept, asked for and searched. The judging itself is the engine's.

pub(crate) mod diagram;
mod draft;
mod judged;
mod position_key;
mod question;
mod request;
mod rollout;
mod search;
mod stage;
#[cfg(test)]
mod tests;

pub(crate) use draft::Draft;
pub(crate) use judged::{Act, Analysis, Judged, Kind};
pub(crate) use position_key::PositionKey;
pub(crate) use question::{Answer, Question};
pub(crate) use request::{AnalysisMode, Progress, Report, Request, check_analysable};
pub(crate) use rollout::{KeptRollout, RolloutCounts, RolloutRequest, RolloutWork};
pub(crate) use search::{DecisionFilter, DecisionKey, DecisionSort, Found, Grade, Mark, Ranking, Sought};
pub(crate) use stage::{Away, Stage};
