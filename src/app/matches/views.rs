//! Makes the views that use cases answer with.

use std::sync::Arc;

use futures_util::future::join_all;
use uuid::Uuid;

use super::write_path::WritePath;
use crate::domain::plan::{Applicant, MOST_REMATCH_OFFERS, Plan, RematchStep};
use crate::domain::{Denial, DerivedIds, Entry, GameOutline, Match, Receipt, View};
use crate::matchplay::{Event, Status};
use crate::runtime::{Error, Metrics, Result};
use crate::store::matches::LoadRequest;
use crate::store::{self, Connection, Database, checkpoints, events, players, quotas, ratings, tournaments};

#[derive(Clone)]
pub(in crate::app) struct Views {
    pub path: Arc<WritePath>,
    pub database: Database,
    pub metrics: Arc<Metrics>,
    pub ids: DerivedIds,
}

impl Views {
    /// Carries out a plan, and gives `caller`'s answer; `None` if it lost a race.
    pub async fn carry_out(&self, plan: Plan, caller: Uuid) -> Result<Option<View>> {
        let view = match plan {
            Plan::Save(commit) => self.path.save(commit).await?.map(|commit| commit.into_view(caller)),
            Plan::Replay(view, receipt) => Some(self.replay(view, receipt).await?),
            Plan::Answer(view) => Some(view),
        };
        let Some(mut view) = view else { return Ok(None) };
        // The answer to a change that was saved must not be lost over its ratings or its list of actions.
        let _ = self.complete(std::slice::from_mut(&mut view)).await;
        Ok(Some(view))
    }

    /// The matches that can be read, each brought up to date, in the order of `ids`.
    pub async fn of_each(&self, ids: &[Uuid], viewer: Option<Uuid>) -> Result<Vec<View>> {
        let stored = self.path.loader.load_many(ids).await?.into_iter();
        let refreshed = join_all(stored.map(|stored| {
            let request = LoadRequest::for_nobody(stored.match_.id);
            self.path.refresh(stored, request)
        }));
        let mut views = Vec::with_capacity(ids.len());
        for loaded in refreshed.await {
            match loaded {
                Err(error) if error.is_of_one_match() => {}
                loaded => views.push(loaded?.into_view(viewer)),
            }
        }
        Ok(views)
    }

    /// The match as it stood at an earlier version.
    pub async fn rewind(&self, view: View, version: u32) -> Result<View> {
        let id = view.match_.id;
        if version >= view.match_.state.version {
            return Ok(view);
        }
        Ok(view.rewound_to(
            self.read_history(id, async |connection| checkpoints::state_at(connection, id, version).await).await?,
        ))
    }

    /// Up to `limit` of the events after `after` that the view's state follows from.
    pub async fn events(&self, view: &View, after: u32, limit: u32) -> Result<Vec<Event>> {
        let (id, last) = (view.match_.id, view.match_.state.version.min(after.saturating_add(limit)));
        self.read_history(id, async |connection| events::between(connection, id, after, last).await).await
    }

    pub async fn games(&self, view: &View) -> Result<Vec<GameOutline>> {
        let (id, version) = (view.match_.id, view.match_.state.version);
        self.read_history(id, async |connection| checkpoints::games_at(connection, id, version).await).await
    }

    /// The answer to a request whose idempotency key is already known.
    pub async fn replay(&self, view: View, receipt: Receipt) -> Result<View> {
        let added = self.events(&view, receipt.after, receipt.version - receipt.after).await?;
        Ok(self.rewind(view, receipt.version).await?.replaying(added))
    }

    async fn read_history<T>(
        &self,
        id: Uuid,
        read: impl AsyncFnOnce(&mut Connection) -> store::Result<T>,
    ) -> Result<T> {
        let outcome = self.database.with(read).await.map_err(Error::from);
        // An import may have been removed since it was loaded.
        if let Err(Error::Damaged(_)) = outcome
            && let Ok(None) = self.path.loader.load(LoadRequest::for_nobody(id)).await
        {
            return Err(Denial::NO_MATCH.into());
        }
        outcome.inspect_err(|error| self.metrics.note_unreadable(id, error))
    }

    /// Whether `viewer` may see a match: as [`Match::is_visible_to`] says, or as a member of its tournament.
    pub async fn may_see(&self, match_: &Match, viewer: Option<Uuid>, invite_code: Option<&str>) -> Result<bool> {
        if match_.is_visible_to(viewer, invite_code) {
            return Ok(true);
        }
        let Some((fixture, viewer)) = match_.fixture.zip(viewer) else { return Ok(false) };
        let is_member =
            async |connection: &mut Connection| tournaments::is_member(connection, fixture.tournament_id, viewer).await;
        Ok(self.database.with(is_member).await?)
    }

    /// The player of an entry as they now are, with its standing.
    pub async fn applicant(&self, entry: Entry) -> Result<Applicant> {
        self.database
            .with(async |connection| {
                let player = players::occupant(connection, entry.player).await?.filter(|player| !player.is_deleted());
                let player = player.ok_or(Denial::BAD_TOKEN)?;
                Ok(Applicant { player, standing: quotas::standing(connection, entry).await? })
            })
            .await
    }

    /// Adds to the views, all of one viewer, what their matches' rows do not say. A match in play needs no read for it.
    pub async fn complete(&self, views: &mut [View]) -> Result<()> {
        self.add_ratings(views).await?;
        self.mark_barred(views).await
    }

    async fn add_ratings(&self, views: &mut [View]) -> Result<()> {
        let players: Vec<Uuid> = views.iter().flat_map(View::lacking_ratings).map(|(_, player)| player).collect();
        let rated: Vec<Uuid> = views.iter().filter(|view| view.is_in_ledger()).map(|view| view.match_.id).collect();
        if players.is_empty() && rated.is_empty() {
            return Ok(());
        }
        let read = async |connection: &mut Connection| {
            Ok::<_, Error>((
                ratings::of_players(connection, &players).await?,
                ratings::changes_by(connection, &rated).await?,
            ))
        };
        let (present, ledger) = self.database.with(read).await?;
        views.iter_mut().for_each(|view| view.add_ratings(&present, &ledger));
        Ok(())
    }

    /// Marks the views, all of one viewer, whose `join` or `rematch` a block or a limit would refuse.
    async fn mark_barred(&self, views: &mut [View]) -> Result<()> {
        let asks_for_rematch = views.iter().filter(|view| view.may_ask_for_rematch());
        let offer_ids: Vec<Uuid> = asks_for_rematch.filter_map(|view| view.match_.rematch_id).collect();
        let offers = if offer_ids.is_empty() { Vec::new() } else { self.of_each(&offer_ids, None).await? };
        let mut wishes: Vec<(&mut View, Entry)> = Vec::new();
        for view in views {
            let offer = offers.iter().map(|offer| &offer.match_).find(|offer| Some(offer.id) == view.match_.rematch_id);
            match (view.entry_by_joining(), self.rematch_step(view, offer)) {
                (Some(entry), _) | (_, Some(RematchStep::Offer(entry) | RematchStep::Accept(entry))) => {
                    wishes.push((view, entry));
                }
                (_, step) => view.is_barred = step == Some(RematchStep::Exhausted),
            }
        }
        let entries: Vec<Entry> = wishes.iter().map(|(_, entry)| *entry).collect();
        let Some(viewer) = entries.first().map(|entry| entry.player) else { return Ok(()) };
        let standings = self.database.with(async |connection| quotas::standings(connection, viewer, &entries).await);
        for ((view, entry), standing) in wishes.into_iter().zip(standings.await?) {
            view.is_barred = entry.check(standing).is_err();
        }
        Ok(())
    }

    fn rematch_step(&self, view: &View, latest_offer: Option<&Match>) -> Option<RematchStep> {
        let viewer = view.viewer.filter(|_| view.may_ask_for_rematch())?;
        let is_last = |offer: &Match| offer.id == self.ids.rematch(view.match_.id, MOST_REMATCH_OFFERS - 1);
        let offer = latest_offer.filter(|offer| offer.state.status != Status::Cancelled || is_last(offer));
        Some(RematchStep::for_player(viewer, &view.match_, offer))
    }
}
