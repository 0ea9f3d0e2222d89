//! Work that is done after a request, and must survive a crash. A job may run twice, so each is safe to repeat.

use chrono::TimeDelta;
use serde::Serialize;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::idempotency::id_from_hash;
use super::words::named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum JobKind {
    /// Makes one decision for the bot that the subject, a match, waits for.
    BotTurn,
    /// Brings the matches of the subject, a player, into line with a vacation, a suspension or a deletion.
    FollowAccount,
    /// Sends the notice in the payload to the operator's webhook.
    Webhook,
    /// Adds a job for each letter and push that the notice in the payload calls for.
    Notice,
    /// Sends one letter.
    Mail,
    /// Sends one push to one device.
    Push,
    /// Adds the checkpoints that the subject, a match, lacks.
    Checkpoint,
    /// Folds the events of the subject, a match that is over.
    Fold,
    /// Analyses the subject, a finished match, for the player whose id is the key.
    Analysis,
    /// Brings the subject, a tournament, and its matches into line with each other.
    Tournament,
    /// Looks again for an opponent for the subject, an offer whose player asked to be paired.
    Pair,
    /// Plays more trials of the subject, a rollout.
    Rollout,
}
named!(JobKind {
    BotTurn = "bot_turn",
    FollowAccount = "follow_account",
    Webhook = "webhook",
    Notice = "notice",
    Mail = "mail",
    Push = "push",
    Checkpoint = "checkpoint",
    Fold = "fold",
    Analysis = "analysis",
    Tournament = "tournament",
    Pair = "pair",
    Rollout = "rollout",
});

/// How much of one server a kind of job may take.
#[derive(Clone, Copy)]
pub(crate) enum Share {
    /// So many at once.
    Places(usize),
    /// Half of the cores, with extra places for jobs that are waiting for the database meanwhile.
    Cores { extra_places: usize },
    /// The places of an earlier kind, which the two take in turn.
    With(JobKind),
}

impl JobKind {
    pub fn share(self) -> Share {
        match self {
            JobKind::BotTurn => Share::Cores { extra_places: 3 },
            JobKind::Analysis => Share::Cores { extra_places: 0 },
            JobKind::Rollout => Share::With(JobKind::Analysis),
            JobKind::Webhook | JobKind::Push => Share::Places(32),
            // Mail servers allow a client few connections.
            JobKind::Mail | JobKind::Notice => Share::Places(4),
            JobKind::FollowAccount | JobKind::Tournament | JobKind::Pair | JobKind::Fold => Share::Places(2),
            JobKind::Checkpoint => Share::Places(1),
        }
    }
}

/// A job's place among its owner's others of the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Priority {
    Usual,
    /// One of many that were asked for together. Until it has begun, it waits for the usual ones.
    Bulk,
}

/// Jobs with the same subject, kind and key are one job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Job {
    /// The match, player, tournament or rollout concerned. A match's jobs are stored beside it.
    pub subject_id: Uuid,
    pub kind: JobKind,
    /// Nil where a subject needs only one job of the kind.
    pub key: Uuid,
    /// The player on whose account the work is done. Owners take turns. Housekeeping is on the match's own.
    pub owner_id: Uuid,
    /// JSON.
    pub payload: Option<String>,
}

/// A job, and how long after it is added it may start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NewJob {
    pub job: Job,
    pub delay: TimeDelta,
}

impl Job {
    pub fn new(kind: JobKind, subject_id: Uuid, owner_id: Uuid) -> Job {
        Job { subject_id, kind, key: Uuid::nil(), owner_id, payload: None }
    }

    /// Its key follows from all that the payload says.
    pub(super) fn carrying(self, payload: &impl Serialize) -> Job {
        let payload = serde_json::to_string(payload).expect("a payload is plain values");
        let job = self.keyed_by(&payload);
        Job { payload: Some(payload), ..job }
    }

    pub(super) fn keyed_by(self, text: &str) -> Job {
        Job { key: id_from_hash(&Sha256::digest(text)), ..self }
    }

    pub fn follow_account(player: Uuid) -> Job {
        Job::new(JobKind::FollowAccount, player, player)
    }

    /// Tournaments take turns.
    pub fn tournament(id: Uuid) -> Job {
        Job::new(JobKind::Tournament, id, id)
    }

    pub fn at_once(self) -> NewJob {
        self.after(TimeDelta::zero())
    }

    pub fn after(self, delay: TimeDelta) -> NewJob {
        NewJob { job: self, delay }
    }
}
