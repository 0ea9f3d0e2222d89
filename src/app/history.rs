//! Many matches at once: the inbox, lists, exports, statistics and ratings.

use uuid::Uuid;

use super::{App, Caller, Filter, Leader, Match, Place, Rating, RatingChange, Result, Totals, View};
use crate::matchplay::{Event, Status, Time};
use crate::rules::Variant;
use crate::store::{Connection, events, installation, listing, matches, ratings, seats};

/// An export holds about this many events in memory at a time.
const EVENTS_A_CHUNK: u32 = 5_000;

/// Some items, and the key of the last if more follow.
pub(crate) struct Page<T, K> {
    pub items: Vec<T>,
    pub next: Option<K>,
}

impl<T, K> Page<T, K> {
    /// Cuts a page from up to `limit + 1` items; the extra one only shows that more follow.
    pub fn cut(mut items: Vec<T>, limit: usize, key: impl FnOnce(&T) -> K) -> Page<T, K> {
        let more = items.len() > limit;
        items.truncate(limit);
        Page { next: items.last().filter(|_| more).map(key), items }
    }
}

/// A match with its whole history.
pub(crate) type Record = (View, Vec<Event>);

/// The order of the inbox: earliest deadline first, and matches without one last.
type InboxKey = (bool, Time, Uuid);

fn inbox_key(view: &View) -> InboxKey {
    let state = &view.game.state;
    let due = state.lapses_at();
    (due.is_none(), due.unwrap_or(state.updated_at), view.game.id)
}

impl<T> Page<T, ()> {
    /// A list that is never long enough to need a second page.
    pub fn whole(items: Vec<T>) -> Self {
        Page { items, next: None }
    }
}

impl App {
    /// Loads matches, each brought up to date.
    async fn views(&self, connection: &mut Connection, ids: &[Uuid], viewer: Option<Uuid>) -> Result<Vec<View>> {
        let games = matches::load_many(connection, ids).await?;
        let now = installation::now(connection).await?;
        let mut views = Vec::with_capacity(games.len());
        for game in games {
            let change = self.upkeep(connection, game, now).await?;
            if change.events.is_empty() {
                views.push(View::new(change.game, viewer, change.now));
            } else if let Some(loaded) = self.load(connection, change.game.id, None, None).await? {
                views.push(View::new(loaded.game, viewer, loaded.now));
            }
        }
        Ok(views)
    }

    /// Every match that waits for `player`, in the inbox's order.
    pub(super) async fn waiting_for(&self, player: Uuid) -> Result<Vec<View>> {
        let load = async |connection: &mut Connection| {
            let ids = seats::live(connection, player).await?;
            self.views(connection, &ids, Some(player)).await
        };
        let mut views = self.database.with(load).await?;
        let waits = |game: &Match| {
            let awaited = if game.state.status == Status::Open { game.invited.as_ref() } else { game.awaited() };
            awaited.is_some_and(|awaited| awaited.id == player)
        };
        views.retain(|view| waits(&view.game));
        views.sort_by_cached_key(inbox_key);
        Ok(views)
    }

    pub async fn inbox(&self, caller: &Caller, after: Option<InboxKey>, limit: usize) -> Result<Page<View, InboxKey>> {
        let mut views = self.waiting_for(caller.id()).await?;
        views.retain(|view| Some(inbox_key(view)) > after);
        Ok(Page::cut(views, limit, inbox_key))
    }

    pub async fn list(&self, filter: &Filter, place: Option<Place>, limit: usize) -> Result<Page<View, Place>> {
        self.database
            .with(async |connection| {
                let place = match place {
                    Some(place) => place,
                    None => Place { as_of: installation::now(connection).await?, after: None },
                };
                let keys = listing::page(connection, filter, place, limit + 1).await?;
                let Page { items: keys, next } = Page::cut(keys, limit, |&key| Place { after: Some(key), ..place });
                let ids: Vec<Uuid> = keys.into_iter().map(|(_, id)| id).collect();
                Ok(Page { items: self.views(connection, &ids, filter.viewer).await?, next })
            })
            .await
    }

    /// Takes the first few of `views`, and returns them with their histories.
    pub async fn take_records(&self, views: &mut Vec<View>) -> Result<Vec<Record>> {
        let mut total = 0;
        let fits = |view: &&View| {
            total += view.game.state.version;
            total <= EVENTS_A_CHUNK
        };
        let count = views.iter().take_while(fits).count().max(1).min(views.len());
        let taken: Vec<View> = views.drain(..count).collect();
        let games: Vec<&Match> = taken.iter().map(|view| &view.game).collect();
        let histories = self.database.with(async |connection| events::of_each(connection, &games).await).await?;
        Ok(taken.into_iter().zip(histories).collect())
    }

    pub async fn totals(
        &self,
        player: Uuid,
        viewer: Option<Uuid>,
        variant: Option<Variant>,
        opponent: Option<Uuid>,
    ) -> Result<Totals> {
        Ok(self
            .database
            .with(async |connection| seats::totals(connection, player, viewer, variant, opponent).await)
            .await?)
    }

    pub async fn ratings(&self, player: Uuid) -> Result<Vec<Rating>> {
        Ok(self.database.with(async |connection| ratings::current(connection, player).await).await?)
    }

    pub async fn rating_history(
        &self,
        player: Uuid,
        variant: Variant,
        before: Option<i32>,
        limit: usize,
    ) -> Result<Page<RatingChange, i32>> {
        let before = before.unwrap_or(i32::MAX);
        let load =
            async |connection: &mut Connection| ratings::history(connection, player, variant, before, limit + 1).await;
        Ok(Page::cut(self.database.with(load).await?, limit, |change| change.number))
    }

    /// Leaders with their ranks. The key holds the rating's bits, which text would round.
    pub async fn leaderboard(
        &self,
        variant: Variant,
        after: Option<(u32, u64, Uuid)>,
        limit: usize,
    ) -> Result<Page<(u32, Leader), (u32, u64, Uuid)>> {
        let (rank, bits, id) = after.unwrap_or((0, f64::INFINITY.to_bits(), Uuid::max()));
        let below = (f64::from_bits(bits), id);
        let leaders = self
            .database
            .with(async |connection| ratings::leaders(connection, variant, below, limit + 1).await)
            .await?;
        let ranked = (1..).map(|place| rank.saturating_add(place)).zip(leaders).collect();
        Ok(Page::cut(ranked, limit, |(rank, leader)| (*rank, leader.rating.rating.to_bits(), leader.rating.player_id)))
    }
}
