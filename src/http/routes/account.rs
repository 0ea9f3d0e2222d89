//! The caller's own account: tokens, the profile and vacations.

use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, put};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::IdempotencyKey;
use super::replies::REPLAYED;
use crate::app::Context;
use crate::app::accounts::profiles::{self, Done};
use crate::app::accounts::{authentication, contacts, vacations};
use crate::domain::{Caller, Player};
use crate::http::address::client_address;
use crate::http::problem::Reply;
use crate::http::request::{JsonBody, Paging, account_key, bearer, json, page_of};
use crate::http::wire::{Account, AccountChange, TokenInfo, TokenList, VacationRequest};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(list_tokens).service(revoke_token);
    config.service(get_account).service(change_account).service(delete_account);
    config.service(start_vacation).service(end_vacation);
}

/// List your tokens
#[utoipa::path(
    tag = "account", security(("token" = [])), params(Paging),
    responses((status = 200, description = "The tokens", body = TokenList)),
)]
#[get("/v1/tokens")]
async fn list_tokens(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply<Json<TokenList>> {
    let page = page_of(&request, profiles::tokens(&context, &caller).await?, |token| (token.created_at, token.id))?;
    Ok(Json(TokenList::new(page, TokenInfo::from)))
}

/// Revoke one of your tokens
///
/// With a key, a repeat succeeds even if it comes with the token that was revoked.
#[utoipa::path(
    tag = "account", security(("token" = [])), params(IdempotencyKey),
    responses((status = 204, description = "It no longer works")),
)]
#[delete("/v1/tokens/{id}")]
async fn revoke_token(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply {
    let bearer = bearer(&request)?;
    let key = account_key(&request, b"")?;
    let revoke = async || {
        let caller = authentication::player(&context, bearer).await?;
        profiles::revoke_token(&context, &caller, *id, key).await
    };
    Ok(no_content(&profiles::once(&context, key, revoke).await?))
}

fn no_content(done: &Done<()>) -> HttpResponse {
    match done {
        Done::Now(()) => HttpResponse::NoContent().finish(),
        Done::Earlier(_) => HttpResponse::NoContent().insert_header(REPLAYED).finish(),
    }
}

async fn account(context: &Context, player: Player) -> Reply<Json<Account>> {
    let vacation = vacations::of(context, &player).await?;
    let contact = contacts::of(context, player.id).await?;
    Ok(Json(Account::new(player, contact, vacation)))
}

/// Read your account
#[utoipa::path(tag = "account", security(("token" = [])), responses((status = 200, description = "The account", body = Account)))]
#[get("/v1/me")]
async fn get_account(context: Data<Context>, caller: Caller) -> Reply<Json<Account>> {
    account(&context, caller.player).await
}

/// Change your names, password, address or notices
#[utoipa::path(
    tag = "account", security(("token" = [])), request_body = AccountChange, params(IdempotencyKey),
    responses((status = 200, description = "The account", body = Account)),
)]
#[patch("/v1/me")]
async fn change_account(context: Data<Context>, caller: Caller, request: HttpRequest, payload: Payload) -> Reply {
    let body = JsonBody::receive(&request, payload).await?;
    let change = body.read::<AccountChange>()?.into();
    let key = body.account_key(&request)?;
    let mut response = HttpResponse::Ok();
    let attempt = async || profiles::change(&context, caller.clone(), client_address(&request), change, key).await;
    let player = match profiles::once(&context, key, attempt).await? {
        Done::Now(player) => player,
        Done::Earlier(profile) => {
            response.insert_header(REPLAYED);
            profile.applied_to(caller.player)
        }
    };
    Ok(response.json(account(&context, player).await?))
}

/// Delete your account
///
/// Running matches are forfeited and all personal data is removed. Opponents keep their history.
/// With a key, a repeat succeeds although its token has gone.
#[utoipa::path(
    tag = "account", security(("token" = [])), params(IdempotencyKey),
    responses((status = 204, description = "It is gone")),
)]
#[delete("/v1/me")]
async fn delete_account(context: Data<Context>, request: HttpRequest) -> Reply {
    let bearer = bearer(&request)?;
    let key = account_key(&request, b"")?;
    let delete = async || profiles::delete(&context, &authentication::player(&context, bearer).await?, key).await;
    Ok(no_content(&profiles::once(&context, key, delete).await?))
}

/// Go on vacation
///
/// It stops your clocks in matches with a delay of an hour or more. You have 30 days in any 365.
#[utoipa::path(
    tag = "account", security(("token" = [])), request_body = VacationRequest,
    responses((status = 200, description = "The account", body = Account)),
)]
#[put("/v1/me/vacation")]
async fn start_vacation(
    context: Data<Context>,
    caller: Caller,
    request: HttpRequest,
    payload: Payload,
) -> Reply<Json<Account>> {
    let VacationRequest { until } = json(&request, payload).await?;
    account(&context, vacations::set(&context, &caller, Some(until)).await?).await
}

/// End your vacation
///
/// The rest of it is refunded.
#[utoipa::path(tag = "account", security(("token" = [])), responses((status = 204, description = "Your clocks run again")))]
#[delete("/v1/me/vacation")]
async fn end_vacation(context: Data<Context>, caller: Caller) -> Reply {
    vacations::set(&context, &caller, None).await?;
    Ok(HttpResponse::NoContent().finish())
}
