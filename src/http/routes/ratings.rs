//! Ratings and leaderboards.

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, get};
use utoipa_actix_web::service_config::ServiceConfig;

use super::parameters::variant_in_path;
use crate::app::Context;
use crate::app::accounts::directory;
use crate::app::history::ratings;
use crate::domain::{Page, rating};
use crate::http::problem::Reply;
use crate::http::request::{Paging, paging, viewer};
use crate::http::wire::{Leaderboard, LeaderboardEntry, Rating, RatingChange, RatingHistory, RatingList};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(list_ratings).service(get_rating_history).service(get_leaderboard);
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
