//! The caller's own account: signing up and in, tokens, the profile and vacations.

use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post, put};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::REPLAYED;
use crate::app::{self, App, Caller, Page, ProfileChange};
use crate::http::middleware::client_address;
use crate::http::problem::Reply;
use crate::http::request::{Paging, idempotency_key, json, paging};
use crate::http::wire::{
    Account, AccountChange, Session, SignInRequest, SignUpRequest, TokenInfo, TokenList, VacationRequest,
};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(sign_up).service(sign_in).service(list_tokens).service(revoke_token);
    config.service(get_account).service(change_account).service(delete_account);
    config.service(start_vacation).service(end_vacation);
}

/// Sign up
#[utoipa::path(
    tag = "account", request_body = SignUpRequest,
    params((
        "Idempotency-Key" = Option<String>, Header,
        description = "32 or more random characters. A repeat within an hour gives the same player and a working token.",
    )),
    responses((status = 201, description = "The player and a token", body = Session)),
)]
#[post("/v1/players")]
async fn sign_up(app: Data<App>, request: HttpRequest, payload: Payload) -> Reply {
    let SignUpRequest { name, password } = json(&request, payload).await?;
    let (session, replayed) =
        app.sign_up(client_address(&request), &name, password, idempotency_key(&request)?).await?;
    let mut response = HttpResponse::Created();
    if replayed {
        response.insert_header(REPLAYED);
    }
    Ok(response.json(Session::from(session)))
}

/// Sign in
///
/// Get one token for each device.
#[utoipa::path(
    tag = "account", request_body = SignInRequest,
    responses((status = 201, description = "The player and a token", body = Session)),
)]
#[post("/v1/tokens")]
async fn sign_in(app: Data<App>, request: HttpRequest, payload: Payload) -> Reply {
    let SignInRequest { name, password, label } = json(&request, payload).await?;
    let session = app.sign_in(client_address(&request), &name, password, label.as_deref()).await?;
    Ok(HttpResponse::Created().json(Session::from(session)))
}

/// List your tokens
#[utoipa::path(
    tag = "account", security(("token" = [])), params(Paging),
    responses((status = 200, description = "The tokens", body = TokenList)),
)]
#[get("/v1/tokens")]
async fn list_tokens(app: Data<App>, caller: Caller, request: HttpRequest) -> Reply<Json<TokenList>> {
    let ((after, limit), mut tokens) = (paging(&request)?, app.tokens(&caller).await?);
    let key = |token: &app::Token| (token.created_at, token.id);
    tokens.retain(|token| Some(key(token)) > after);
    let describe = |token: app::Token| TokenInfo {
        current: caller.holds(&token),
        id: token.id,
        label: token.label,
        created_at: token.created_at,
    };
    Ok(Json(TokenList::new(Page::cut(tokens, limit, key), describe)))
}

/// Revoke one of your tokens
#[utoipa::path(tag = "account", security(("token" = [])), responses((status = 204, description = "It no longer works")))]
#[delete("/v1/tokens/{id}")]
async fn revoke_token(app: Data<App>, caller: Caller, id: Path<Uuid>) -> Reply {
    app.revoke_token(&caller, *id).await?;
    Ok(HttpResponse::NoContent().finish())
}

async fn account(app: &App, player: app::Player) -> Reply<Json<Account>> {
    let vacation = app.vacation(&player).await?;
    Ok(Json(Account::new(player, vacation)))
}

/// Read your account
#[utoipa::path(tag = "account", security(("token" = [])), responses((status = 200, description = "The account", body = Account)))]
#[get("/v1/me")]
async fn get_account(app: Data<App>, caller: Caller) -> Reply<Json<Account>> {
    account(&app, caller.player).await
}

/// Change your name or password
#[utoipa::path(
    tag = "account", security(("token" = [])), request_body = AccountChange,
    responses((status = 200, description = "The account", body = Account)),
)]
#[patch("/v1/me")]
async fn change_account(
    app: Data<App>,
    caller: Caller,
    request: HttpRequest,
    payload: Payload,
) -> Reply<Json<Account>> {
    let AccountChange { name, password, current_password } = json(&request, payload).await?;
    account(&app, app.change_profile(&caller, ProfileChange { name, password, current_password }).await?).await
}

/// Delete your account
///
/// Running matches are forfeited and all personal data is removed. Opponents keep their history.
#[utoipa::path(tag = "account", security(("token" = [])), responses((status = 204, description = "It is gone")))]
#[delete("/v1/me")]
async fn delete_account(app: Data<App>, caller: Caller) -> Reply {
    app.delete_account(&caller.player).await?;
    Ok(HttpResponse::NoContent().finish())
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
    app: Data<App>,
    caller: Caller,
    request: HttpRequest,
    payload: Payload,
) -> Reply<Json<Account>> {
    let VacationRequest { until } = json(&request, payload).await?;
    account(&app, app.set_vacation(&caller, Some(until)).await?).await
}

/// End your vacation
///
/// The rest of it is refunded.
#[utoipa::path(tag = "account", security(("token" = [])), responses((status = 204, description = "Your clocks run again")))]
#[delete("/v1/me/vacation")]
async fn end_vacation(app: Data<App>, caller: Caller) -> Reply {
    app.set_vacation(&caller, None).await?;
    Ok(HttpResponse::NoContent().finish())
}
