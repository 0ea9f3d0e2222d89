//! The ways in which notices go out. A notice becomes a job for each, and only here.

use uuid::Uuid;

use super::{JobKind, NewJob, Notice};

/// Those that the operator has set up. Kotra's own pushes need no setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Channels {
    pub webhook: bool,
}

impl Channels {
    pub const NONE: Channels = Channels { webhook: false };

    /// The jobs that deliver some notices, which are worked out only if they have a way to go.
    /// `reachable` are those of their players who have ever given a device or an address.
    pub fn deliveries<Notices: IntoIterator<Item = Notice>>(
        self,
        reachable: &[Uuid],
        notices: impl FnOnce() -> Notices,
    ) -> Vec<NewJob> {
        let Channels { webhook } = self;
        if !webhook && reachable.is_empty() {
            return Vec::new();
        }
        let mut jobs = Vec::new();
        for notice in notices() {
            let reaches_player = !notice.is_expected && reachable.contains(&notice.owner());
            let kinds = [webhook.then_some(JobKind::Webhook), reaches_player.then_some(JobKind::Notice)];
            jobs.extend(kinds.into_iter().flatten().map(|kind| notice.job(kind).carrying(&notice).at_once()));
        }
        jobs
    }
}
