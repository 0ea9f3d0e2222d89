//! A file for each resource. One registration gives both the route and its place in the OpenAPI document.
//!
//! A handler's documentation comment is its published summary and description.

mod account;
mod commands;
mod health;
mod lists;
mod matches;
mod operator;
mod players;
mod ratings;
mod records;
mod streams;
mod variants;

use actix_web::http::StatusCode;
use actix_web::http::header::{ETAG, HeaderName};
use actix_web::{HttpRequest, HttpResponse};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::middleware::client_address;
use super::problem::Reply;
use super::request::{optional_bearer, query};
use super::wire::{Include, Match};
use crate::app::{App, Error, Reader, View};
use crate::domain::words::Named;
use crate::rules::Variant;

const REPLAYED: (&str, &str) = ("Idempotency-Replayed", "true");

/// Routes are tried in order: the busiest come first, and `/v1/matches/export` before `/v1/matches/{id}`.
pub(super) fn register(config: &mut ServiceConfig) {
    config
        .configure(commands::register)
        .configure(lists::register)
        .configure(matches::register)
        .configure(streams::register)
        .configure(records::register)
        .configure(variants::register)
        .configure(account::register)
        .configure(players::register)
        .configure(ratings::register)
        .configure(operator::register)
        .configure(health::register);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct InviteCode {
    /// Lets a friend see a private match while it is open.
    invite_code: Option<String>,
}

fn reader(request: &HttpRequest, id: Uuid) -> Reply<Reader> {
    let (bearer, InviteCode { invite_code }) = (optional_bearer(request)?, query(request)?);
    Ok(Reader { id, bearer, invite_code, address: client_address(request) })
}

fn variant_in_path(name: &str) -> Reply<Variant> {
    Ok(Variant::from_name(name).map_err(|_| Error::NotFound("variant"))?)
}

/// The Match as JSON, made on another thread if that may take long.
async fn render_match(app: &App, view: View, include: Include) -> Reply<String> {
    let costly = include.is_costly_for(&view);
    let render = move || to_json(&Match::new(&view, include));
    Ok(if costly { app.compute(render).await? } else { render() })
}

fn entity_tag(view: &View) -> (HeaderName, String) {
    (ETAG, format!("\"{}\"", view.game.state.version))
}

async fn answer_with_match(app: &App, status: StatusCode, view: View, include: Include) -> Reply {
    let mut response = HttpResponse::build(status);
    response.insert_header(entity_tag(&view)).content_type("application/json");
    if view.is_replayed() {
        response.insert_header(REPLAYED);
    }
    if status == StatusCode::CREATED {
        response.insert_header(("Location", format!("/v1/matches/{}", view.game.id)));
    }
    Ok(response.body(render_match(app, view, include).await?))
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("wire types have no map keys to refuse")
}
