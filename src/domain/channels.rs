//! The ways in which notices go out. A notice becomes a job for each, and only here.

use sha2::{Digest, Sha256};

use super::{Job, JobKind, NewJob, Notice};

/// Those that the operator has set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Channels {
    pub webhook: bool,
}

impl Channels {
    pub const NONE: Channels = Channels { webhook: false };

    /// The jobs that deliver some notices, which are worked out only if they have a way to go.
    pub fn deliveries<Notices: IntoIterator<Item = Notice>>(self, notices: impl FnOnce() -> Notices) -> Vec<NewJob> {
        let Channels { webhook } = self;
        if !webhook {
            return Vec::new();
        }
        notices().into_iter().map(|notice| delivery(JobKind::Webhook, &notice)).collect()
    }
}

/// The job's key is the delivery's id, and follows from all that the notice says.
fn delivery(kind: JobKind, notice: &Notice) -> NewJob {
    let payload = serde_json::to_string(notice).expect("a notice is plain values");
    let hash = Sha256::digest(&payload);
    let key = uuid::Builder::from_random_bytes(std::array::from_fn(|index| hash[index])).into_uuid();
    let owner_id = notice.owner();
    let subject_id = notice.match_id().unwrap_or(owner_id);
    Job { key, payload: Some(payload), ..Job::new(kind, subject_id, owner_id) }.at_once()
}
