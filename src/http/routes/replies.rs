//! The replies that several routes give.

use std::io::Write;

use actix_web::http::StatusCode;
use actix_web::http::header::{
    AcceptEncoding, CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, ContentEncoding, ETAG, Encoding, HeaderName, VARY,
};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::domain::View;
use crate::http::memory::hold;
use crate::http::problem::Reply;
use crate::http::request::context_of;
use crate::http::wire::{Include, Match};
use crate::matchplay::Event;
use crate::runtime::Compute;

pub(super) const REPLAYED: (&str, &str) = ("Idempotency-Replayed", "true");

/// Once a reply of many items has this many bytes, the rest go without their plays and trees.
const INCLUDES_END_AT: usize = 6 << 20;
/// actix compresses only at the fastest level, which leaves many matches with their trees twice as large.
const ZIPPED_HERE_FROM: usize = 8 << 10;

/// The Match as JSON, made on another thread if that may take long.
pub(super) async fn render_match(compute: &Compute, view: View, include: Include) -> Reply<String> {
    let is_costly = include.is_costly_for(&view);
    let render = move || to_json(&Match::new(&view, include));
    Ok(if is_costly { compute.run(render).await? } else { render() })
}

pub(super) fn created(is_repeat: bool) -> HttpResponseBuilder {
    let mut response = HttpResponse::Created();
    if is_repeat {
        response.insert_header(REPLAYED);
    }
    response
}

/// A reply that a browser saves as a file. The name must hold no text of a user's.
pub(super) fn download(name: &str, media_type: &'static str) -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    response.content_type(media_type).insert_header((CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")));
    response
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
    Ok(response.body(render_match(&context_of(request).reply_compute, view, include).await?))
}

/// Answers with `envelope`, whose first field is an empty list for the matches to go in.
pub(super) async fn answer_with_matches(
    request: &HttpRequest,
    envelope: &impl serde::Serialize,
    views: Vec<View>,
    include: Include,
) -> Reply {
    let events: usize = views.iter().flat_map(|view| &view.events).map(Vec::len).sum();
    hold(request, views.len() * size_of::<View>() + events * size_of::<Event>())?;
    answer_with_list(request, envelope, views, include, |view, include| to_json(&Match::new(view, include))).await
}

/// The same for any items that may include plays and trees, each of which `write` gives as JSON.
pub(super) async fn answer_with_list<T: Send + 'static>(
    request: &HttpRequest,
    envelope: &impl serde::Serialize,
    items: Vec<T>,
    include: Include,
    write: fn(&T, Include) -> String,
) -> Reply {
    let envelope = to_json(envelope);
    let zips = accepts_gzip(request);
    let render = move || {
        let json = fill_in(&envelope, &items, include, write);
        if zips && json.len() >= ZIPPED_HERE_FROM {
            (Some(ContentEncoding::Gzip), zip(&json))
        } else {
            (None, json.into_bytes())
        }
    };
    let (encoding, body) = context_of(request).reply_compute.run(render).await?;
    let mut response = HttpResponse::Ok();
    if let Some(encoding) = encoding {
        response.insert_header(encoding).append_header((VARY, "accept-encoding"));
    }
    Ok(response.content_type("application/json").body(body))
}

fn accepts_gzip(request: &HttpRequest) -> bool {
    let offered = [Encoding::gzip(), Encoding::identity()];
    request
        .get_header::<AcceptEncoding>()
        .is_some_and(|accepted| accepted.negotiate(offered.iter()) == Some(Encoding::gzip()))
}

fn zip(json: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(json.as_bytes()).and_then(|()| encoder.finish()).expect("a vector takes any bytes")
}

/// One item is held in its wire form at a time, since a single tree can take a megabyte.
fn fill_in<T>(envelope: &str, items: &[T], include: Include, write: fn(&T, Include) -> String) -> String {
    let (opening, ending) = envelope.split_at(envelope.find(']').expect("the envelope has a list"));
    let mut json = opening.to_owned();
    for (index, item) in items.iter().enumerate() {
        json.extend((index > 0).then_some(','));
        let include = if json.len() < INCLUDES_END_AT { include } else { Include::default() };
        json += &write(item, include);
    }
    json + ending
}

pub(super) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("wire types have no map keys to refuse")
}

pub(super) fn picture(svg: String) -> HttpResponse {
    let no_scripts = (CONTENT_SECURITY_POLICY, "default-src 'none'");
    HttpResponse::Ok().content_type("image/svg+xml").insert_header(no_scripts).body(svg)
}
