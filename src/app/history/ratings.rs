//! How players have done: statistics, ratings and leaderboards.

use uuid::Uuid;

use crate::app::Context;
use crate::domain::cursor::ExactFloat;
use crate::domain::rating::{Leader, Rating, RatingChange};
use crate::domain::{Breakdown, Page, Player, Scope, Statistics};
use crate::rules::Variant;
use crate::runtime::Result;
use crate::store::{ratings, statistics};

/// A rank, a rating and a player.
type LeaderKey = (u32, ExactFloat, Uuid);

pub(crate) async fn statistics(context: &Context, scope: &Scope, by: Option<Breakdown>) -> Result<Statistics> {
    Ok(context.database.with(async |connection| statistics::of(connection, scope, by).await).await?)
}

/// Each with its rank, unless the player is suspended.
pub(crate) async fn current(context: &Context, player: &Player) -> Result<Vec<(Option<u32>, Rating)>> {
    context
        .database
        .with(async |connection| {
            let mut ranked = Vec::new();
            for rating in ratings::of_players(connection, &[player.id]).await? {
                let rank = match player.sanctions.suspended_until {
                    None => Some(ratings::rank(connection, &rating).await?),
                    Some(_) => None,
                };
                ranked.push((rank, rating));
            }
            Ok(ranked)
        })
        .await
}

pub(crate) async fn history(
    context: &Context,
    player: Uuid,
    variant: Variant,
    before: Option<i32>,
    limit: usize,
) -> Result<Page<RatingChange, i32>> {
    let before = before.unwrap_or(i32::MAX);
    let changes = context
        .database
        .with(async |connection| ratings::history(connection, player, variant, before, limit + 1).await);
    Ok(Page::cut(changes.await?, limit, |change| change.number))
}

/// Leaders with their ranks.
pub(crate) async fn leaderboard(
    context: &Context,
    variant: Variant,
    after: Option<LeaderKey>,
    limit: usize,
) -> Result<Page<(u32, Leader), LeaderKey>> {
    let (rank, rating, id) = after.unwrap_or((0, ExactFloat::new(f64::INFINITY), Uuid::max()));
    let below = (rating.get(), id);
    let leaders =
        context.database.with(async |connection| ratings::leaders(connection, variant, below, limit + 1).await);
    let ranked = (1..).map(|place| rank.saturating_add(place)).zip(leaders.await?).collect();
    Ok(Page::cut(ranked, limit, |(rank, leader)| (*rank, ExactFloat::new(leader.rating), leader.player_id)))
}
