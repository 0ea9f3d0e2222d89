//! How players have done: statistics, ratings and leaderboards.

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::filters::Source;
use super::parameters::variant_in_path;
use crate::app::Context;
use crate::app::accounts::directory;
use crate::app::history::ratings;
use crate::domain::words::{Word, named};
use crate::domain::{Page, Scope, rating};
use crate::http::problem::Reply;
use crate::http::request::{Paging, filters, paging, viewer};
use crate::http::wire::{
    Leaderboard, LeaderboardEntry, Moment, Rating, RatingChange, RatingHistory, RatingList, Stats,
};
use crate::rules::Variant;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(get_stats).service(list_ratings).service(get_rating_history).service(get_leaderboard);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct StatsFilters {
    #[param(value_type = Option<String>)]
    variant: Option<Word<Variant>>,
    /// Only matches against this player: an id, a name or `me`.
    opponent: Option<String>,
    /// `played` (the default), `imported` or `all`. An import counts once it is claimed, if it has a result, and only for its owner.
    #[param(value_type = Option<String>)]
    source: Option<Word<Source>>,
    /// Only matches that ended at this time or later. A plain date is 00:00 UTC.
    #[param(value_type = Option<DateTime<Utc>>)]
    since: Option<Moment>,
    /// Only matches that ended before this time. A plain date is 00:00 UTC.
    #[param(value_type = Option<DateTime<Utc>>)]
    until: Option<Moment>,
    /// `month` adds `periods`.
    #[param(value_type = Option<String>)]
    by: Option<Word<PeriodLength>>,
}

#[derive(Clone, Copy)]
enum PeriodLength {
    Month,
}
named!(PeriodLength { Month = "month" });

/// Read a player's statistics
///
/// Only matches that the caller may see are counted.
#[utoipa::path(
    tag = "ratings", security((), ("token" = [])), params(StatsFilters),
    responses((status = 200, description = "The statistics", body = Stats)),
)]
#[get("/v1/players/{player}/stats")]
async fn get_stats(context: Data<Context>, request: HttpRequest, player: Path<String>) -> Reply<Json<Stats>> {
    let viewer = viewer(&request).await?;
    let asked = filters::<StatsFilters>(&request)?;
    let scope = Scope {
        player: directory::player(&context, &player, viewer.as_ref()).await?.id,
        opponent: directory::player_id(&context, asked.opponent.as_deref(), viewer.as_ref()).await?,
        viewer: viewer.map(|caller| caller.id()),
        variant: asked.variant.map(|word| word.0),
        imported: asked.source.map_or(Source::Played, |word| word.0).is_imported(),
        since: asked.since.map(|moment| moment.0),
        until: asked.until.map(|moment| moment.0),
    };
    Ok(Json(ratings::statistics(&context, &scope, asked.by.is_some()).await?.into()))
}

/// List a player's ratings
#[utoipa::path(
    tag = "ratings", security((), ("token" = [])),
    responses((status = 200, description = "The current ratings", body = RatingList)),
)]
#[get("/v1/players/{player}/ratings")]
async fn list_ratings(context: Data<Context>, request: HttpRequest, player: Path<String>) -> Reply<Json<RatingList>> {
    let player = directory::player(&context, &player, viewer(&request).await?.as_ref()).await?;
    let describe = |(rank, rating::Rating { variant, rating, matches, .. })| Rating { variant, rating, matches, rank };
    Ok(Json(RatingList::new(Page::whole(ratings::current(&context, &player).await?), describe)))
}

/// Read the history of a player's rating
#[utoipa::path(
    tag = "ratings", security((), ("token" = [])), params(Paging),
    responses((status = 200, description = "The changes, newest first", body = RatingHistory)),
)]
#[get("/v1/players/{player}/ratings/{variant}")]
async fn get_rating_history(
    context: Data<Context>,
    request: HttpRequest,
    path: Path<(String, String)>,
) -> Reply<Json<RatingHistory>> {
    let player = directory::player(&context, &path.0, viewer(&request).await?.as_ref()).await?;
    let variant = variant_in_path(&path.1)?;
    let (before, limit) = paging(&request)?;
    let describe = |rating::RatingChange { match_id, at, rating, change, is_reversal, .. }| RatingChange {
        match_id,
        at,
        rating,
        change,
        voided: is_reversal.then_some(true),
    };
    Ok(Json(RatingHistory::new(ratings::history(&context, player.id, variant, before, limit).await?, describe)))
}

/// Read a variant's leaderboard
#[utoipa::path(tag = "ratings", params(Paging), responses((status = 200, description = "The leaders", body = Leaderboard)))]
#[get("/v1/leaderboards/{variant}")]
async fn get_leaderboard(
    context: Data<Context>,
    request: HttpRequest,
    variant: Path<String>,
) -> Reply<Json<Leaderboard>> {
    let variant = variant_in_path(&variant)?;
    let (after, limit) = paging(&request)?;
    let describe = |(rank, rating::Leader { player_id, name, display_name, rating, matches })| LeaderboardEntry {
        rank,
        player_id,
        name,
        display_name,
        rating,
        matches,
    };
    Ok(Json(Leaderboard::new(ratings::leaderboard(&context, variant, after, limit).await?, describe)))
}
