//! The replies that several routes give.

use actix_web::http::StatusCode;
use actix_web::http::header::{ETAG, HeaderName};
use actix_web::{HttpRequest, HttpResponse};

use crate::domain::View;
use crate::http::problem::Reply;
use crate::http::request::registered;
use crate::http::wire::{Include, Match};
use crate::runtime::Compute;

pub(super) const REPLAYED: (&str, &str) = ("Idempotency-Replayed", "true");

/// The Match as JSON, made on another thread if that may take long.
pub(super) async fn render_match(compute: &Compute, view: View, include: Include) -> Reply<String> {
    let is_costly = include.is_costly_for(&view);
    let render = move || to_json(&Match::new(&view, include));
    Ok(if is_costly { compute.run(render).await? } else { render() })
}

pub(super) fn entity_tag(view: &View) -> (HeaderName, String) {
    (ETAG, format!("\"{}\"", view.match_.state.version))
}

pub(super) async fn answer_with_match(
    request: &HttpRequest,
    status: StatusCode,
    view: View,
    include: Include,
) -> Reply {
    let mut response = HttpResponse::build(status);
    response.insert_header(entity_tag(&view)).content_type("application/json");
    if view.is_replayed() {
        response.insert_header(REPLAYED);
    }
    if status == StatusCode::CREATED {
        response.insert_header(("Location", format!("/v1/matches/{}", view.match_.id)));
    }
    Ok(response.body(render_match(registered(request), view, include).await?))
}

pub(super) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("wire types have no map keys to refuse")
}
