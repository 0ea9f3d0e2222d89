//! The one way to a match: load it, bring it up to date, and save what a plan decides.
//!
//! Ids of matches created with a key, and of rematches, are keyed hashes, so the primary key settles a race to create
//! one. Creating and joining lock the players' accounts, so that no deletion or vacation can miss the new match. A
//! request to be paired posts an offer only if, under an advisory lock on its terms, there is still none that suits.
//! Within a server such requests take turns. The start of a live match is noted in its players' rows of `quotas`, under
//! those locks, and no earlier live offer of theirs can then be joined.
//!
//! `roll_next` must be hidden from the opponent, so it is neither an event nor part of the state. It is stored beside
//! the snapshot, and only `domain/plan` acts on it. An audit accepts an automatic roll at the instant of the play
//! before it.

use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use uuid::Uuid;

use crate::app::Context;
use crate::domain::plan::{self, Loaded};
use crate::domain::{Commit, Denial, Outcome};
use crate::matchplay::Time;
use crate::runtime::{Error, Result, to_the_end};
use crate::store::lobby;
use crate::store::matches::LoadRequest;

/// A race is lost only when another writer wins, so this is far more than play ever needs.
const MOST_ATTEMPTS: usize = 64;
/// How long a read waits for a write that it does not itself need.
const READ_WAITS_FOR: Duration = Duration::from_secs(2);
/// How long the start of a live match, whose clock is running, waits for its players' other offers to be withdrawn.
const START_WAITS_FOR: Duration = Duration::from_millis(500);

/// What came of one attempt to load, plan and save.
pub(in crate::app) enum Attempt<T> {
    Settled(T),
    /// What was loaded is out of date, as another writer got there first.
    Stale,
}

impl<T> Attempt<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Attempt<U> {
        match self {
            Attempt::Settled(answer) => Attempt::Settled(change(answer)),
            Attempt::Stale => Attempt::Stale,
        }
    }
}

pub(in crate::app) async fn until_settled<T>(mut attempt: impl AsyncFnMut() -> Result<Attempt<T>>) -> Result<T> {
    for _ in 0..MOST_ATTEMPTS {
        if let Attempt::Settled(answer) = attempt().await? {
            return Ok(answer);
        }
    }
    Err(Error::Busy)
}

/// Loads a match to be changed, after saving whatever has happened to it by itself.
pub(in crate::app) async fn load(context: &Context, request: LoadRequest) -> Result<Option<Loaded>> {
    until_settled(async || {
        let Some(loaded) = context.loader.load(request).await? else { return Ok(Attempt::Settled(None)) };
        Ok(match save_upkeep(context, &loaded).await? {
            Upkeep::NoneDue => Attempt::Settled(Some(loaded)),
            Upkeep::Saved => Attempt::Stale,
        })
    })
    .await
}

/// Brings a match up to date to be shown. While nothing can be saved, it is shown as it is stored.
pub(in crate::app) async fn refresh(context: &Context, stored: Loaded, request: LoadRequest) -> Result<Loaded> {
    let outages = &context.outages;
    if stored.match_.state.is_over() || outages.are_writes_failing() || outages.is_held_up(request.id) {
        return Ok(stored);
    }
    let refresh = async {
        match save_upkeep(context, &stored).await? {
            Upkeep::NoneDue => Ok(None),
            Upkeep::Saved => load(context, request).await,
        }
    };
    match tokio::time::timeout(READ_WAITS_FOR, Box::pin(refresh)).await {
        Ok(Ok(Some(refreshed))) => Ok(refreshed),
        Ok(Err(error)) if !error.is_passing() => Err(error),
        _ => Ok(stored),
    }
}

pub(in crate::app) async fn save(context: &Context, commit: Commit) -> Result<Attempt<Commit>> {
    let (Outcome::Saved, commit) = context.committer.save(commit).await? else { return Ok(Attempt::Stale) };
    if commit.starts_live_match() {
        let withdrawing = withdraw_live_offers(context.clone(), commit.ids_of_people(), commit.now);
        let _ = tokio::time::timeout(START_WAITS_FOR, to_the_end(withdrawing)).await;
    }
    Ok(Attempt::Settled(commit))
}

/// They can no longer be joined, so one that is missed here only lingers until it lapses.
fn withdraw_live_offers(context: Context, players: Vec<Uuid>, before: Time) -> LocalBoxFuture<'static, Result<()>> {
    Box::pin(async move {
        let offers = context.database.with(async |connection| lobby::live_offers(connection, &players, before).await);
        for (id, player) in offers.await? {
            change(&context, id, |loaded| plan::call_off(loaded, player, context.policy())).await?;
        }
        Ok(())
    })
}

/// Saves the change that `decide` makes to a match, if the match exists and it makes one. Nobody awaits an answer.
pub(in crate::app) async fn change(
    context: &Context,
    id: Uuid,
    decide: impl Fn(Loaded) -> Result<Option<Commit>, Denial>,
) -> Result<()> {
    until_settled(async || {
        let Some(loaded) = load(context, LoadRequest::for_nobody(id)).await? else { return Ok(Attempt::Settled(())) };
        let Some(commit) = decide(loaded)? else { return Ok(Attempt::Settled(())) };
        Ok(save(context, commit).await?.map(drop))
    })
    .await
}

enum Upkeep {
    NoneDue,
    /// By this writer or a quicker one. Either way, what was loaded is out of date.
    Saved,
}

async fn save_upkeep(context: &Context, loaded: &Loaded) -> Result<Upkeep> {
    let outages = context.outages.owed_to(loaded.match_.id, &loaded.match_.state, loaded.read_at).await?;
    let Some(commit) = plan::upkeep(loaded, &outages, context.policy())? else { return Ok(Upkeep::NoneDue) };
    save(context, commit).await?;
    Ok(Upkeep::Saved)
}
