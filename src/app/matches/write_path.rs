//! The one way to a match: load it, bring it up to date, and save what a plan decides.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use crate::domain::plan::{self, Loaded, Plan, Policy};
use crate::domain::{Caller, Commit, Denial, Outcome, RequestKey};
use crate::runtime::{Committer, Error, Loader, Outages, Result};
use crate::store::matches::LoadRequest;

/// A race is lost only when another writer wins, so this is far more than play ever needs.
const MOST_ATTEMPTS: usize = 64;
/// How long a read waits for a write that it does not itself need.
const READ_WAITS_FOR: Duration = Duration::from_secs(2);

pub(in crate::app) struct WritePath {
    pub loader: Loader,
    pub committer: Committer,
    pub outages: Arc<Outages>,
    pub policy: Policy,
}

/// Repeats an attempt to load, plan and save for as long as it gives `None`, which means that it lost a race.
pub(in crate::app) async fn until_settled<T>(mut attempt: impl AsyncFnMut() -> Result<Option<T>>) -> Result<T> {
    for _ in 0..MOST_ATTEMPTS {
        if let Some(answer) = attempt().await? {
            return Ok(answer);
        }
    }
    Err(Error::Busy)
}

impl WritePath {
    /// Loads a match to be changed, after saving whatever has happened to it by itself.
    pub async fn load(&self, request: LoadRequest) -> Result<Option<Loaded>> {
        until_settled(async || {
            let Some(loaded) = self.loader.load(request).await? else { return Ok(Some(None)) };
            Ok((!self.save_upkeep(&loaded).await?).then_some(Some(loaded)))
        })
        .await
    }

    /// Brings a match up to date to be shown. While nothing can be saved, it is shown as it is stored.
    pub async fn refresh(&self, stored: Loaded, request: LoadRequest) -> Result<Loaded> {
        if stored.match_.state.is_over() || self.outages.are_writes_failing() {
            return Ok(stored);
        }
        let refresh = async { if self.save_upkeep(&stored).await? { self.load(request).await } else { Ok(None) } };
        match tokio::time::timeout(READ_WAITS_FOR, Box::pin(refresh)).await {
            Ok(Ok(Some(refreshed))) => Ok(refreshed),
            Ok(Err(error)) if !error.is_passing() => Err(error),
            _ => Ok(stored),
        }
    }

    /// The plan for a request to make the match `id`, if its key has made that match already.
    pub async fn plan_repeat(&self, id: Uuid, caller: &Caller, key: Option<RequestKey>) -> Result<Option<Plan>> {
        if key.is_none() {
            return Ok(None);
        }
        let Some(loaded) = self.load(LoadRequest { id, bearer: Some(caller.bearer), key }).await? else {
            return Ok(None);
        };
        let receipt = loaded.receipt.ok_or(Denial::KeyReused)?.check_repeat(key)?;
        Ok(Some(Plan::Replay(loaded.into_view(Some(caller.id())), receipt)))
    }

    /// The commit, unless it lost a race.
    pub async fn save(&self, commit: Commit) -> Result<Option<Commit>> {
        Ok(match self.committer.save(commit).await? {
            (Outcome::Saved, commit) => Some(commit),
            (Outcome::Conflict | Outcome::Duplicate, _) => None,
        })
    }

    /// True if there was any, so that `loaded` is out of date whoever saved it.
    async fn save_upkeep(&self, loaded: &Loaded) -> Result<bool> {
        let outages = self.outages.owed_to(&loaded.match_.state, loaded.read_at).await?;
        let Some(commit) = plan::upkeep(loaded, &outages, self.policy)? else { return Ok(false) };
        self.save(commit).await.map(|_| true)
    }
}
