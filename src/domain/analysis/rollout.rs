//! A rollout that a player has asked for, and the limits on them.

use chrono::TimeDelta;
use itertools::Itertools;
use uuid::Uuid;

use super::{Analysis, Answer, Progress, Question};
use crate::domain::{Denial, Job, JobKind};
use crate::engine::analysis;
use crate::engine::rollout::Rollout;
use crate::matchplay::Time;
use crate::rules::{Board, Play};

const USUAL_TRIALS: u32 = 648;
const MOST_TRIALS: u32 = 5_184;
const USUAL_PLAYS: usize = 3;
const MOST_PLAYS: usize = 5;
const MOST_UNDER_WAY: i64 = 3;
/// A rollout of one trial ends at once, so the limit above would not bound what is stored.
const MOST_KEPT: i64 = 2_000;

pub(crate) struct RolloutRequest {
    pub question: Question,
    /// If there are none, the engine chooses.
    plays: Vec<Play>,
    trials: u32,
}

impl RolloutRequest {
    pub fn new(question: Question, plays: &[String], trials: Option<u32>) -> Result<RolloutRequest, Denial> {
        let trials @ 1..=MOST_TRIALS = trials.unwrap_or(USUAL_TRIALS) else {
            return Err(Denial::invalid("trials", format!("must be from 1 to {MOST_TRIALS}")));
        };
        let too_many = || Denial::invalid("plays", format!("may be at most {MOST_PLAYS}, with `played`"));
        if plays.len() > MOST_PLAYS {
            return Err(too_many());
        }
        let plays = plays.iter().map(|text| question.read_play("plays", text)).flatten_ok().try_collect()?;
        let request = RolloutRequest { question, plays, trials };
        if request.with_played(request.plays.clone()).len() > MOST_PLAYS { Err(too_many()) } else { Ok(request) }
    }

    /// Choosing the plays takes as long as an evaluation.
    pub fn into_work(self) -> RolloutWork {
        let plays = self.question.dice.map(|dice| (dice, self.with_played(self.chosen_plays())));
        RolloutWork {
            engine: analysis::VERSION,
            wanted_trials: self.trials,
            played: self.question.played.map(|play| *play.board()),
            rollout: Rollout::new(self.question.situation, plays),
        }
    }

    fn chosen_plays(&self) -> Vec<Play> {
        match self.plays.is_empty().then(|| self.question.answer()) {
            Some(Answer::Plays(ranked)) => ranked.into_iter().take(USUAL_PLAYS).map(|best| best.play).collect(),
            Some(Answer::Position(_)) | None => self.plays.clone(),
        }
    }

    fn with_played(&self, plays: Vec<Play>) -> Vec<Play> {
        plays.into_iter().chain(self.question.played.clone()).unique_by(|play| *play.board()).collect()
    }
}

/// How many rollouts a player has.
pub(crate) struct RolloutCounts {
    pub under_way: i64,
    pub kept: i64,
}

impl RolloutCounts {
    pub fn check_room(&self) -> Result<(), Denial> {
        if self.under_way >= MOST_UNDER_WAY {
            Err(Denial::limit_reached("you may have three rollouts under way at once"))
        } else if self.kept >= MOST_KEPT {
            Err(Denial::limit_reached("you may ask for 2,000 rollouts in 30 days"))
        } else {
            Ok(())
        }
    }
}

/// A rollout as far as it has got.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RolloutWork {
    /// The engine's [`VERSION`](analysis::VERSION).
    pub engine: u16,
    pub wanted_trials: u32,
    /// What the question's `played` leaves.
    pub played: Option<Board>,
    pub rollout: Rollout,
}

impl RolloutWork {
    pub fn is_complete(&self) -> bool {
        self.rollout.trials >= self.wanted_trials
    }

    /// Plays trials until it `is_time_to_stop`. Those of an older engine are played again.
    pub fn advance(&mut self, mut is_time_to_stop: impl FnMut() -> bool) {
        if !Analysis::is_current(self.engine) {
            (self.engine, self.rollout) =
                (analysis::VERSION, Rollout::new(self.rollout.situation, self.rollout.plays.take()));
        }
        let before = self.rollout.trials;
        self.rollout.play_while(|trials| trials < self.wanted_trials && (trials == before || !is_time_to_stop()));
    }
}

#[derive(Clone, Debug)]
pub(crate) struct KeptRollout {
    pub id: Uuid,
    pub created_at: Time,
    /// `None` if it has failed.
    pub work: Option<RolloutWork>,
}

impl KeptRollout {
    pub const KEPT_FOR: TimeDelta = TimeDelta::days(30);

    pub fn job(id: Uuid, asker: Uuid) -> Job {
        Job::new(JobKind::Rollout, id, asker)
    }

    pub fn progress(&self) -> Progress {
        match &self.work {
            None => Progress::Failed,
            Some(work) if work.is_complete() => Progress::Done,
            Some(work) if work.rollout.trials == 0 => Progress::Queued,
            Some(work) => Progress::Running(f64::from(work.rollout.trials) / f64::from(work.wanted_trials)),
        }
    }
}
