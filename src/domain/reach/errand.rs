//! What waits in the jobs that send a letter or a push. It is stored as JSON, so nothing here is renamed.
//!
//! It holds no code, since a code is made only as its letter is sent.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::domain::notice::MatchNews;
use crate::domain::{Job, JobKind, NewJob, Notice, Subject};
use crate::matchplay::Time;

/// How long a letter or a push is tried for, as RFC 5321 advises for mail.
pub(super) const TRIED_FOR: TimeDelta = TimeDelta::days(5);
/// A turn that is played or a message that is read within this time causes no letter.
const GRACE: TimeDelta = TimeDelta::minutes(15);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Errand {
    News(Box<Notice>),
    Confirmation {
        at: Time,
        address: String,
    },
    /// Tells an address that it is being replaced or removed.
    Farewell {
        at: Time,
        address: String,
    },
    /// The job's subject is the address's key.
    Recovery {
        at: Time,
    },
}

impl Errand {
    pub fn last_chance(&self) -> Time {
        match *self {
            Errand::News(ref notice) => notice.at + TRIED_FOR,
            Errand::Confirmation { at, .. } | Errand::Farewell { at, .. } | Errand::Recovery { at } => at + TRIED_FOR,
        }
    }

    /// `owner` is a player's id, or an address's key.
    pub fn job_of(&self, owner: Uuid) -> NewJob {
        Job::new(JobKind::Mail, owner, owner).carrying(self).at_once()
    }

    /// A later turn or message in the same match takes this job's place, and waits afresh.
    pub fn job_to_mail(notice: &Notice) -> NewJob {
        let job = notice.job(JobKind::Mail).carrying(&Errand::News(Box::new(notice.clone())));
        if notice.is(MatchNews::Turn) || matches!(notice.subject, Subject::Message { .. }) {
            job.keyed_by(&format!("{} {}", notice.kind(), notice.owner())).after(GRACE)
        } else {
            job.at_once()
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PushErrand {
    pub device_id: Uuid,
    pub notice: Notice,
}

impl PushErrand {
    /// A later turn in the same match takes this job's place.
    pub fn job(&self) -> NewJob {
        let job = self.notice.job(JobKind::Push).carrying(self);
        let job = if self.notice.is(MatchNews::Turn) { job.keyed_by(&self.device_id.to_string()) } else { job };
        job.at_once()
    }
}
