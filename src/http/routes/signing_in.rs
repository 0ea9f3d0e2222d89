//! Signing up and in, getting back in, and the logins that are tied to an account.

use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::replies::created;
use crate::app::Context;
use crate::app::accounts::sessions::{self, SignUp};
use crate::app::accounts::{identities, logins, recovery};
use crate::domain::Caller;
use crate::http::address::client_address;
use crate::http::problem::Reply;
use crate::http::request::{Paging, idempotency_key, json, page_of};
use crate::http::wire::{
    Identity, IdentityList, NewIdentity, NewRecovery, Session, SignInRequest, SignUpRequest, WayIn,
};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(sign_up).service(sign_in).service(request_recovery);
    config.service(list_identities).service(add_identity).service(remove_identity);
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
/// Get one token for each device. An ID token whose login is new makes a player, if the server allows signing up.
#[utoipa::path(
    tag = "account", request_body = SignInRequest,
    responses((status = 201, description = "The player and a token", body = Session)),
)]
#[post("/v1/tokens")]
async fn sign_in(context: Data<Context>, request: HttpRequest, payload: Payload) -> Reply {
    let (way, label) = json::<SignInRequest>(&request, payload).await?.read()?;
    let (from, label) = (client_address(&request), label.as_deref());
    let session = match way {
        WayIn::Password { name, password } => sessions::sign_in(&context, from, &name, password, label).await?,
        WayIn::RecoveryCode(code) => recovery::sign_in_by_code(&context, code, label).await?,
        WayIn::IdToken { id_token, name } => {
            logins::sign_in_by_id_token(&context, from, &id_token, name.as_deref(), label).await?
        }
    };
    Ok(HttpResponse::Created().json(Session::from(session)))
}

/// Ask for a link to get back in
///
/// If the address has been confirmed, it is sent a link whose `code` signs in once, within an hour. The answer is the
/// same for any address. One is sent three such letters at once, and then one an hour.
#[utoipa::path(
    tag = "account", request_body = NewRecovery,
    responses((status = 202, description = "A letter is on its way, if one is due")),
)]
#[post("/v1/recoveries")]
async fn request_recovery(context: Data<Context>, request: HttpRequest, payload: Payload) -> Reply {
    let NewRecovery { email } = json(&request, payload).await?;
    recovery::ask_by_mail(&context, client_address(&request), &email).await?;
    Ok(HttpResponse::Accepted().finish())
}

/// List your logins
#[utoipa::path(
    tag = "account", security(("token" = [])), params(Paging),
    responses((status = 200, description = "The logins", body = IdentityList)),
)]
#[get("/v1/me/identities")]
async fn list_identities(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply<Json<IdentityList>> {
    let page = page_of(&request, identities::list(&context, &caller).await?, |login| (login.created_at, login.id))?;
    Ok(Json(IdentityList::new(page, Identity::from)))
}

/// Tie a login to your account
///
/// From then on its ID tokens sign in as you. A guest keeps their matches this way. A repeat gives the same login.
#[utoipa::path(
    tag = "account", security(("token" = [])), request_body = NewIdentity,
    responses((status = 201, description = "The login", body = Identity)),
)]
#[post("/v1/me/identities")]
async fn add_identity(context: Data<Context>, caller: Caller, request: HttpRequest, payload: Payload) -> Reply {
    let id_token = json::<NewIdentity>(&request, payload).await?.into();
    Ok(HttpResponse::Created().json(Identity::from(identities::add(&context, &caller, &id_token).await?)))
}

/// Untie a login
///
/// It is `forbidden` if that would leave no password and no other login.
#[utoipa::path(tag = "account", security(("token" = [])), responses((status = 204, description = "It no longer signs you in")))]
#[delete("/v1/me/identities/{id}")]
async fn remove_identity(context: Data<Context>, caller: Caller, id: Path<Uuid>) -> Reply {
    identities::remove(&context, &caller, *id).await?;
    Ok(HttpResponse::NoContent().finish())
}
