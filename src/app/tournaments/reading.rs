//! Reading tournaments.

use std::collections::HashMap;
use std::sync::Arc;

use uuid::Uuid;

use super::director::NO_TOURNAMENT;
use crate::app::Context;
use crate::domain::search::Key;
use crate::domain::tournament::{Actor, Engagements, Tournament, TournamentAction, TournamentFilter};
use crate::domain::{Occupant, Page};
use crate::runtime::Result;
use crate::store::snapshot::in_one_snapshot;
use crate::store::{self, Connection, tournaments};

/// A tournament as one viewer sees it.
pub(crate) struct TournamentView {
    pub tournament: Tournament,
    pub viewer: Option<Actor>,
    pub actions: Vec<TournamentAction>,
    /// Its members, unless they have been deleted.
    pub people: Arc<HashMap<Uuid, Occupant>>,
    /// Whether it answers a request whose key was known.
    pub is_replayed: bool,
}

impl TournamentView {
    /// A player or the organiser. One who was entered by name has only that, and one who is deleted nothing.
    pub fn person(&self, id: Uuid) -> Occupant {
        let by_name =
            || Occupant { name: self.tournament.entrant(id).and_then(|it| it.name.clone()), ..Occupant::unnamed(id) };
        self.people.get(&id).cloned().unwrap_or_else(by_name)
    }
}

pub(crate) async fn read(
    context: &Context,
    id: Uuid,
    viewer: Option<Actor>,
    invite_code: Option<&str>,
) -> Result<TournamentView> {
    let view = view(context, id, viewer).await?;
    Ok(view.tournament.is_visible_to(viewer, invite_code).then_some(view).ok_or(NO_TOURNAMENT)?)
}

pub(crate) async fn page(
    context: &Context,
    filter: TournamentFilter,
    after: Option<Key>,
    limit: usize,
) -> Result<Page<TournamentView, Key>> {
    Ok(context.database.with(async |connection| search(connection, filter, after, limit).await).await?)
}

/// Whether or not the viewer may see it.
pub(super) async fn view(context: &Context, id: Uuid, viewer: Option<Actor>) -> Result<TournamentView> {
    let read = async |connection: &mut Connection| {
        let found = in_one_snapshot(connection, async |connection| tournaments::load(connection, &[id]).await).await?;
        views(connection, found, viewer).await
    };
    Ok(context.database.with(read).await?.pop().ok_or(NO_TOURNAMENT)?)
}

pub(in crate::app) async fn search(
    connection: &mut Connection,
    filter: TournamentFilter,
    after: Option<Key>,
    limit: usize,
) -> store::Result<Page<TournamentView, Key>> {
    let search = async |connection: &mut Connection| tournaments::search(connection, filter, after, limit).await;
    let Page { items, next } = in_one_snapshot(connection, search).await?;
    Ok(Page { items: views(connection, items, filter.viewer).await?, next })
}

async fn views(
    connection: &mut Connection,
    found: Vec<Tournament>,
    viewer: Option<Actor>,
) -> store::Result<Vec<TournamentView>> {
    let people = Arc::new(tournaments::names(connection, &found).await?);
    let engagements = match viewer.and_then(Actor::player) {
        Some(player) if found.iter().any(Tournament::takes_entries) => {
            tournaments::engagements(connection, player).await?
        }
        _ => Engagements::default(),
    };
    let view = |tournament: Tournament| TournamentView {
        actions: viewer.map(|actor| tournament.actions(actor, &engagements)).unwrap_or_default(),
        tournament,
        viewer,
        people: people.clone(),
        is_replayed: false,
    };
    Ok(found.into_iter().map(view).collect())
}
