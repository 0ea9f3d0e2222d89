//! Who may ask for an analysis, the job that it becomes, and how far that has got.

use uuid::Uuid;

use super::Analysis;
use crate::domain::{Denial, Job, JobKind, Match, NewJob};
use crate::matchplay::Status;
use crate::rules::Side;

/// More than a match to 99 takes. An analysis is read whole, so this bounds what a reader costs.
const MOST_EVENTS: u32 = 40_000;
const MOST_QUEUED_BY_A_SPECTATOR: u32 = 20;

/// Which matches a server analyses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnalysisMode {
    Requested,
    /// Also every match between two people, as it ends.
    All,
    Off,
}

impl AnalysisMode {
    pub fn check_may_ask(self) -> Result<(), Denial> {
        if self == AnalysisMode::Off { Err(Denial::Forbidden("this server does not analyse matches")) } else { Ok(()) }
    }

    /// The job for a match that has just ended. They all share one owner, so they take one turn among the askers'.
    pub(in crate::domain) fn job_for(self, match_: &Match) -> Option<NewJob> {
        let is_person = |side| match_.occupants[side].as_ref().is_some_and(|player| !player.bot);
        let is_between_people = Side::BOTH.into_iter().all(is_person) && !match_.is_pass_and_play();
        let is_wanted = self == AnalysisMode::All && is_between_people && check_analysable(match_).is_ok();
        is_wanted.then(|| Job::new(JobKind::Analysis, match_.id, Uuid::max()).at_once())
    }
}

pub(crate) fn check_analysable(match_: &Match) -> Result<(), Denial> {
    if match_.state.status != Status::Finished {
        Err(Denial::MatchNotOver)
    } else if match_.state.version > MOST_EVENTS {
        Err(Denial::limit_reached("a match of over 40,000 events is too long to analyse"))
    } else {
        Ok(())
    }
}

/// One player's wish for one analysis. Each asker has a job of their own, so none waits in another's queue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub match_id: Uuid,
    pub asker: Uuid,
    pub is_spectator: bool,
}

impl Request {
    /// The payload by which a spectator's jobs are counted.
    pub const BY_A_SPECTATOR: &str = r#"{"spectator":true}"#;

    pub fn new(match_: &Match, asker: Uuid) -> Request {
        Request { match_id: match_.id, asker, is_spectator: !match_.members().any(|member| member == asker) }
    }

    /// `others_queued` counts the asker's other requests as a spectator.
    pub fn check_room(others_queued: u32) -> Result<(), Denial> {
        match others_queued {
            ..MOST_QUEUED_BY_A_SPECTATOR => Ok(()),
            _ => Err(Denial::limit_reached("you may have 20 of other people's matches queued for analysis at once")),
        }
    }

    pub fn job(self) -> Job {
        let payload = self.is_spectator.then(|| Request::BY_A_SPECTATOR.to_owned());
        Job { key: self.asker, payload, ..Job::new(JobKind::Analysis, self.match_id, self.asker) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    Queued,
    /// The share that is done.
    Running(f64),
    Done,
    Failed,
}

impl Progress {
    pub fn is_pending(self) -> bool {
        matches!(self, Progress::Queued | Progress::Running(_))
    }
}

/// A match's analysis, or the wait for one. An older engine's is shown until it has been renewed.
#[derive(Debug)]
pub(crate) struct Report {
    pub progress: Progress,
    pub analysis: Option<Analysis>,
}
