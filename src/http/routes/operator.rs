//! For whoever bears the operator's key: the back end of an app with its own login, and moderators.

use actix_web::http::StatusCode;
use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::lists::answer_with_all_about;
use super::parameters::IdempotencyKey;
use super::replies::answer_with_match;
use crate::app::Context;
use crate::app::accounts::{directory, logins, profiles, recovery};
use crate::app::moderation::{bars, players, rulings};
use crate::domain::{Caller, Page};
use crate::http::problem::Reply;
use crate::http::request::{IncludeParameter, JsonBody, Operator, Paging, filters, include, json, paging};
use crate::http::wire::{
    ArrangedMatch, Bar, BarList, Include, LogEntry, Match, OperatorLog, OperatorPlayer, OperatorPlayerChange,
    OperatorPlayerList, OperatorTokenRequest, RecoveryRequest, Session, VoidRequest, VoidWinsRequest, VoidedWins,
};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(create_operator_token).service(delete_player).service(find_players).service(inspect_player);
    config.service(export_player).service(change_player).service(recover_account);
    config.service(arrange_match).service(void_match).service(void_wins).service(list_operator_log);
    config.service(list_bars).service(lift_bar);
}

/// Get a token for one of your users
///
/// The player with this `external_id` is found, or created. One who deleted their account while it was suspended is
/// `suspended` until that would have ended, and one who was muted comes back muted.
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), request_body = OperatorTokenRequest,
    responses((status = 201, description = "The player and a token", body = Session)),
)]
#[post("/v1/operator/tokens")]
async fn create_operator_token(_: Operator, context: Data<Context>, request: HttpRequest, payload: Payload) -> Reply {
    let user = json::<OperatorTokenRequest>(&request, payload).await?.into();
    Ok(HttpResponse::Created().json(Session::from(logins::sign_in_external(&context, &user).await?)))
}

/// Delete a player
///
/// It has the same effect as the player deleting the account.
#[utoipa::path(tag = "operator", security(("operator_key" = [])), responses((status = 204, description = "They are gone")))]
#[delete("/v1/operator/players/{player}")]
async fn delete_player(_: Operator, context: Data<Context>, player: Path<String>) -> Reply {
    profiles::delete_as_operator(&context, &directory::player(&context, &player, None).await?).await?;
    Ok(HttpResponse::NoContent().finish())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ExternalId {
    /// Only the player whom your own login knows by this id.
    external_id: Option<String>,
}

/// Find players
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), params(ExternalId, Paging),
    responses((status = 200, description = "The players", body = OperatorPlayerList)),
)]
#[get("/v1/operator/players")]
async fn find_players(_: Operator, context: Data<Context>, request: HttpRequest) -> Reply<Json<OperatorPlayerList>> {
    let ExternalId { external_id } = filters(&request)?;
    let (after, limit) = paging(&request)?;
    let page = match external_id {
        Some(id) => Page { items: Vec::from_iter(players::by_external_id(&context, &id).await?), next: None },
        None => directory::search(&context, "", after, limit).await?,
    };
    Ok(Json(OperatorPlayerList::new(page, OperatorPlayer::from)))
}

/// Read a player with their sanctions
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])),
    responses((status = 200, description = "The player", body = OperatorPlayer)),
)]
#[get("/v1/operator/players/{player}")]
async fn inspect_player(_: Operator, context: Data<Context>, player: Path<String>) -> Reply<Json<OperatorPlayer>> {
    Ok(Json(directory::player(&context, &player, None).await?.into()))
}

/// Export all that is stored about a player
///
/// It is what the player gets from `GET /v1/me/export`.
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])),
    responses((status = 200, description = "The data", content_type = "application/x-ndjson", body = String)),
)]
#[get("/v1/operator/players/{player}/export")]
async fn export_player(
    operator: Operator,
    context: Data<Context>,
    request: HttpRequest,
    player: Path<String>,
) -> Reply {
    let on_behalf = Caller { player: directory::player(&context, &player, None).await?, bearer: operator.0 };
    answer_with_all_about(&context, on_behalf, &request).await
}

/// Rename, suspend or mute a player
///
/// A suspended player can sign in, read, sync, export, revoke tokens and delete their account. They leave the lobby and
/// the leaderboards, and their clocks run on. They leave the tournaments that have not started, and their own open ones are
/// cancelled. A muted player can send no message and change no name.
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), request_body = OperatorPlayerChange,
    responses((status = 200, description = "The player", body = OperatorPlayer)),
)]
#[patch("/v1/operator/players/{player}")]
async fn change_player(
    _: Operator,
    context: Data<Context>,
    request: HttpRequest,
    player: Path<String>,
    payload: Payload,
) -> Reply<Json<OperatorPlayer>> {
    let player = directory::player(&context, &player, None).await?;
    let change = json::<OperatorPlayerChange>(&request, payload).await?;
    Ok(Json(players::change(&context, &player, change.into()).await?.into()))
}

/// Get a token for a player who is locked out
///
/// Their password, address, logins and tokens are removed, since a thief may have set them. Hand over the `url`, or for
/// an app the token. Setting a password with either within a day revokes any other.
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), request_body = RecoveryRequest,
    responses((status = 201, description = "The player and a token", body = Session)),
)]
#[post("/v1/operator/players/{player}/tokens")]
async fn recover_account(
    _: Operator,
    context: Data<Context>,
    request: HttpRequest,
    player: Path<String>,
    payload: Payload,
) -> Reply {
    let player = directory::player(&context, &player, None).await?;
    let RecoveryRequest { label } = json(&request, payload).await?;
    let called = request.connection_info().clone();
    let as_called = format!("{}://{}", called.scheme(), called.host()).parse().unwrap_or_default();
    let (session, url) = recovery::by_operator(&context, &player, label.as_deref(), &as_called).await?;
    let mut session = Session::from(session);
    session.url = Some(url);
    Ok(HttpResponse::Created().json(session))
}

/// Start a match between two players
///
/// It starts at once. No limit, block or sanction of theirs applies.
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), request_body = ArrangedMatch, params(IncludeParameter, IdempotencyKey),
    responses((status = 201, description = "The match, with its first events", body = Match)),
)]
#[post("/v1/operator/matches")]
async fn arrange_match(_: Operator, context: Data<Context>, request: HttpRequest, payload: Payload) -> Reply {
    let body = JsonBody::receive(&request, payload).await?;
    let include = include(&request)?;
    let (offer, players) = body.read::<ArrangedMatch>()?.read()?;
    let view = rulings::arrange(&context, offer, players, body.key(&request, "arrange")?).await?;
    answer_with_match(&request, StatusCode::CREATED, view, include).await
}

/// Void a match
///
/// Its history stays, it leaves the statistics, and what it did to ratings is reversed. One that is not over is
/// cancelled. Sending it again changes nothing.
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), request_body = VoidRequest,
    responses((status = 200, description = "The match, with the events that were added", body = Match)),
)]
#[post("/v1/operator/matches/{id}/void")]
async fn void_match(
    _: Operator,
    context: Data<Context>,
    request: HttpRequest,
    id: Path<Uuid>,
    payload: Payload,
) -> Reply {
    let VoidRequest { reason } = json(&request, payload).await?;
    answer_with_match(&request, StatusCode::OK, rulings::void(&context, *id, &reason).await?, Include::default()).await
}

/// Void all of a player's rated wins
///
/// Each is voided as by itself, and logged. A deleted player is still known by id. Sending it again does whatever is left.
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), request_body = VoidWinsRequest,
    responses((status = 200, description = "How many were voided", body = VoidedWins)),
)]
#[post("/v1/operator/players/{player}/void")]
async fn void_wins(
    _: Operator,
    context: Data<Context>,
    request: HttpRequest,
    player: Path<String>,
    payload: Payload,
) -> Reply<Json<VoidedWins>> {
    let VoidWinsRequest { reason, since } = json(&request, payload).await?;
    let voided = rulings::void_wins(&context, &player, since.map(|moment| moment.0), reason).await?;
    Ok(Json(VoidedWins { voided }))
}

/// List the sanctions that have outlasted their accounts
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), params(Paging),
    responses((status = 200, description = "Those in force, oldest first", body = BarList)),
)]
#[get("/v1/operator/bars")]
async fn list_bars(_: Operator, context: Data<Context>, request: HttpRequest) -> Reply<Json<BarList>> {
    let (after, limit) = paging(&request)?;
    Ok(Json(BarList::new(bars::page(&context, after, limit).await?, Bar::from)))
}

/// Lift a bar
///
/// The same player's other bars go too, and so do the sanctions of the account with which they have come back.
#[utoipa::path(tag = "operator", security(("operator_key" = [])), responses((status = 204, description = "It is lifted")))]
#[delete("/v1/operator/bars/{id}")]
async fn lift_bar(_: Operator, context: Data<Context>, id: Path<Uuid>) -> Reply {
    bars::lift(&context, *id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// List every change made with the key
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), params(Paging),
    responses((status = 200, description = "The changes, newest first", body = OperatorLog)),
)]
#[get("/v1/operator/log")]
async fn list_operator_log(_: Operator, context: Data<Context>, request: HttpRequest) -> Reply<Json<OperatorLog>> {
    let (before, limit) = paging(&request)?;
    Ok(Json(OperatorLog::new(players::log(&context, before, limit).await?, LogEntry::from)))
}
