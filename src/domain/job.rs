//! Work that is done after a request, and must survive a crash. A job may run twice, so each is safe to repeat.

use chrono::TimeDelta;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::Notice;
use super::words::named;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum JobKind {
    /// Makes one decision for the bot that the subject, a match, waits for.
    BotTurn,
    /// Brings the matches of the subject, a player, into line with a vacation or a deletion.
    FollowAccount,
    /// Sends the [`Notice`] in the payload.
    Webhook,
    /// Adds the checkpoints that the subject, a match, lacks.
    Checkpoint,
    /// Folds the events of the subject, a match that is over.
    Fold,
    /// Analyses the subject, a finished match, for the player whose id is the key.
    Analysis,
    /// Brings the subject, a tournament, and its matches into line with each other.
    Tournament,
}
named!(JobKind {
    BotTurn = "bot_turn",
    FollowAccount = "follow_account",
    Webhook = "webhook",
    Checkpoint = "checkpoint",
    Fold = "fold",
    Analysis = "analysis",
    Tournament = "tournament",
});

/// Jobs with the same subject, kind and key are one job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Job {
    /// The match, player or tournament concerned. A match's jobs are stored beside it.
    pub subject_id: Uuid,
    pub kind: JobKind,
    /// Nil where a subject needs only one job of the kind.
    pub key: Uuid,
    /// The player on whose account the work is done. Owners take turns. Housekeeping is on the match's own.
    pub owner_id: Uuid,
    /// JSON.
    pub payload: Option<String>,
}

/// A job, and how long after it is added it may start. A negative delay puts it before its owner's other jobs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NewJob {
    pub job: Job,
    pub delay: TimeDelta,
}

impl Job {
    pub fn new(kind: JobKind, subject_id: Uuid, owner_id: Uuid) -> Job {
        Job { subject_id, kind, key: Uuid::nil(), owner_id, payload: None }
    }

    /// The key is the webhook's id, and follows from all that the notice says.
    pub fn webhook(notice: &Notice) -> Job {
        let payload = serde_json::to_string(notice).expect("a notice is plain values");
        let hash = Sha256::digest(&payload);
        let key = uuid::Builder::from_random_bytes(std::array::from_fn(|index| hash[index])).into_uuid();
        let owner_id = notice.player_id.or(notice.report_id).unwrap_or_default();
        let subject_id = notice.match_id.unwrap_or(owner_id);
        Job { key, payload: Some(payload), ..Job::new(JobKind::Webhook, subject_id, owner_id) }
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
