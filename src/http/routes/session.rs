//! A cookie that gives a browser its session back. Safari clears a script's storage after a week, but not such a cookie.
//!
//! No other route reads it, and CORS allows no credentials, so another site can neither act with it nor read the token.

use actix_web::cookie::time::Duration;
use actix_web::cookie::{Cookie, SameSite};
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get, put};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::app::Context;
use crate::app::accounts::{authentication, sessions};
use crate::domain::Bearer;
use crate::http::problem::Reply;
use crate::http::request::token;
use crate::http::wire::Session;

const COOKIE: &str = "kotra_session";
/// The longest that browsers allow.
const KEPT_FOR: Duration = Duration::days(400);

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(keep_session).service(restore_session);
}

/// Keep your session in a cookie
///
/// For a page of the server's own origin. The cookie is `HttpOnly`, lasts 400 days, and is good only for getting the session back.
#[utoipa::path(
    tag = "account", security(("token" = [])),
    responses((status = 204, description = "The cookie is set")),
)]
#[put("/v1/session")]
async fn keep_session(context: Data<Context>, request: HttpRequest) -> Reply {
    // Not a `Caller`, since a guest who is suspended must not be lost for it.
    let token = token(&request)?;
    authentication::player(&context, Bearer::new(token)).await?;
    // A proxy may not say that it speaks HTTPS, but the browser does.
    let is_https = request.headers().get("origin").is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let cookie = Cookie::build(COOKIE, token)
        .path("/v1/session")
        .max_age(KEPT_FOR)
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(is_https);
    Ok(HttpResponse::NoContent().cookie(cookie.finish()).finish())
}

/// Get back the session that a cookie keeps
#[utoipa::path(
    tag = "account",
    responses(
        (status = 200, description = "The player and the token that set the cookie", body = Session),
        (status = 204, description = "There is no cookie, or its token has been revoked"),
    ),
)]
#[get("/v1/session")]
async fn restore_session(context: Data<Context>, request: HttpRequest) -> Reply {
    let Some(cookie) = request.cookie(COOKIE) else { return Ok(HttpResponse::NoContent().finish()) };
    Ok(match sessions::of_token(&context, cookie.value()).await? {
        Some(session) => HttpResponse::Ok().json(Session::from(session)),
        None => HttpResponse::NoContent().finish(),
    })
}
