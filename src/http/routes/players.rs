//! Other players: finding them, and blocking them. `{player}` is an id, a name or `me`.

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, delete, get, put};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::app::Context;
use crate::app::accounts::{blocks, directory};
use crate::domain::{Caller, Page};
use crate::http::problem::Reply;
use crate::http::request::{Paging, filters, paging, viewer};
use crate::http::wire::{Player, PlayerList};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(search_players).service(get_player).service(list_bots);
    config.service(list_blocks).service(block_player).service(unblock_player);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct NamePrefix {
    /// How the name begins, in any letter case.
    name: Option<String>,
}

/// Search players by name
#[utoipa::path(
    tag = "players", security((), ("token" = [])), params(NamePrefix, Paging),
    responses((status = 200, description = "The players", body = PlayerList)),
)]
#[get("/v1/players")]
async fn search_players(context: Data<Context>, request: HttpRequest) -> Reply<Json<PlayerList>> {
    viewer(&request).await?;
    let NamePrefix { name } = filters(&request)?;
    let (after, limit) = paging(&request)?;
    Ok(Json(PlayerList::new(directory::search(&context, &name.unwrap_or_default(), after, limit).await?, Player::from)))
}

/// Read a player
#[utoipa::path(tag = "players", security((), ("token" = [])), responses((status = 200, description = "The player", body = Player)))]
#[get("/v1/players/{player}")]
async fn get_player(context: Data<Context>, request: HttpRequest, player: Path<String>) -> Reply<Json<Player>> {
    Ok(Json(directory::player(&context, &player, viewer(&request).await?.as_ref()).await?.into()))
}

/// List the computer players
///
/// They play every variant, unrated. Name one as the `opponent` of a new match.
#[utoipa::path(tag = "players", responses((status = 200, description = "The bots, weakest first", body = PlayerList)))]
#[get("/v1/bots")]
async fn list_bots(context: Data<Context>) -> Reply<Json<PlayerList>> {
    Ok(Json(PlayerList::new(Page::whole(directory::bots(&context).await?), Player::from)))
}

/// List the players you block
#[utoipa::path(
    tag = "players", security(("token" = [])), params(Paging),
    responses((status = 200, description = "The players", body = PlayerList)),
)]
#[get("/v1/me/blocks")]
async fn list_blocks(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply<Json<PlayerList>> {
    let (after, limit) = paging(&request)?;
    Ok(Json(PlayerList::new(blocks::page(&context, &caller, after, limit).await?, Player::from)))
}

/// Block a player
///
/// Neither of you can challenge the other or join their matches. Open challenges between you are called off, neither sees
/// the other's offers, and no messages pass.
#[utoipa::path(tag = "players", security(("token" = [])), responses((status = 204, description = "They are blocked")))]
#[put("/v1/me/blocks/{player}")]
async fn block_player(context: Data<Context>, caller: Caller, player: Path<String>) -> Reply {
    blocks::add(&context, &caller, &player).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Stop blocking a player
#[utoipa::path(tag = "players", security(("token" = [])), responses((status = 204, description = "They are not blocked")))]
#[delete("/v1/me/blocks/{player}")]
async fn unblock_player(context: Data<Context>, caller: Caller, player: Path<String>) -> Reply {
    blocks::remove(&context, &caller, &player).await?;
    Ok(HttpResponse::NoContent().finish())
}
