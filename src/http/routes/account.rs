//! The caller's own account: signing up and in, tokens, the profile and vacations.

use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post, put};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::IdempotencyKey;
use super::replies::{REPLAYED, created};
use crate::app::Context;
use crate::app::accounts::profiles::{self, Done, ProfileChange};
use crate::app::accounts::sessions::{self, SignUp};
use crate::app::accounts::{authentication, vacations};
use crate::domain::{Caller, Page, Player, Token};
use crate::http::address::client_address;
use crate::http::problem::Reply;
use crate::http::request::{JsonBody, Paging, account_key, bearer, idempotency_key, json, paging};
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
async fn sign_up(context: Data<Context>, request: HttpRequest, payload: Payload) -> Reply {
    let SignUpRequest { name, password } = json(&request, payload).await?;
    let address = client_address(&request);
    let (session, is_repeat) =
        match sessions::sign_up(&context, address, &name, password, idempotency_key(&request)?).await? {
            SignUp::New(session) => (session, false),
            SignUp::Repeated(session) => (session, true),
        };
    Ok(created(is_repeat).json(Session::from(session)))
}

/// Sign in
///
/// Get one token for each device.
#[utoipa::path(
    tag = "account", request_body = SignInRequest,
    responses((status = 201, description = "The player and a token", body = Session)),
)]
#[post("/v1/tokens")]
async fn sign_in(context: Data<Context>, request: HttpRequest, payload: Payload) -> Reply {
    let SignInRequest { name, password, label } = json(&request, payload).await?;
    let session = sessions::sign_in(&context, client_address(&request), &name, password, label.as_deref()).await?;
    Ok(HttpResponse::Created().json(Session::from(session)))
}

/// List your tokens
#[utoipa::path(
    tag = "account", security(("token" = [])), params(Paging),
    responses((status = 200, description = "The tokens", body = TokenList)),
)]
#[get("/v1/tokens")]
async fn list_tokens(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply<Json<TokenList>> {
    let (after, limit) = paging(&request)?;
    let mut tokens = profiles::tokens(&context, &caller).await?;
    let key = |token: &Token| (token.created_at, token.id);
    tokens.retain(|token| Some(key(token)) > after);

    Ok(Json(TokenList::new(Page::cut(tokens, limit, key), TokenInfo::from)))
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
    Ok(Json(Account::new(player, vacation)))
}

/// Read your account
#[utoipa::path(tag = "account", security(("token" = [])), responses((status = 200, description = "The account", body = Account)))]
#[get("/v1/me")]
async fn get_account(context: Data<Context>, caller: Caller) -> Reply<Json<Account>> {
    account(&context, caller.player).await
}

/// Change your name, display name or password
#[utoipa::path(
    tag = "account", security(("token" = [])), request_body = AccountChange, params(IdempotencyKey),
    responses((status = 200, description = "The account", body = Account)),
)]
#[patch("/v1/me")]
async fn change_account(context: Data<Context>, caller: Caller, request: HttpRequest, payload: Payload) -> Reply {
    let body = JsonBody::receive(&request, payload).await?;
    let AccountChange { name, display_name, password, current_password } = body.read()?;
    let key = body.account_key(&request)?;
    let change = ProfileChange { name, display_name, password, current_password };
    let mut response = HttpResponse::Ok();
    let attempt = async || profiles::change(&context, caller.clone(), change, key).await;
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
