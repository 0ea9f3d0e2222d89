//! Server-sent events. A stream is pulled by its client, so a slow one holds no backlog in memory.

use std::time::Duration;

use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, Responder, get};
use actix_web_lab::sse::{self, Sse};
use futures_util::{Stream, StreamExt, stream};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::matches::After;
use super::{InviteCode, reader, render_match, to_json};
use crate::app::{App, Caller, View};
use crate::http::problem::{Problem, Reply};
use crate::http::request::{IncludeParameter, include, query};
use crate::http::wire::{Include, MatchEvent};

const HEARTBEAT: Duration = Duration::from_secs(15);

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(stream_match).service(stream_my_matches);
}

/// Follow a match
///
/// An `event` message, whose `id` is its `seq`, carries each event; none is missed or repeated. A `match` message
/// follows each batch. The stream ends once the match is over.
#[utoipa::path(
    tag = "streams", security((), ("token" = [])),
    params(
        After, IncludeParameter, InviteCode,
        ("Last-Event-ID" = Option<u32>, Header, description = "Where to resume; it overrides `after`"),
    ),
    responses((status = 200, description = "Server-sent events", content_type = "text/event-stream", body = String)),
)]
#[get("/v1/matches/{id}/stream")]
async fn stream_match(app: Data<App>, request: HttpRequest, id: Path<Uuid>) -> Reply<impl Responder> {
    let (include, After { after }) = (include(&request)?, query(&request)?);
    let resumed = request.headers().get("last-event-id").filter(|id| !id.is_empty()).map(|id| {
        id.to_str()
            .ok()
            .and_then(|id| id.parse().ok())
            .ok_or_else(|| Problem::malformed("Last-Event-ID must be a `seq`"))
    });
    let (first, feed) = app.follow_match(reader(&request, *id)?, resumed.transpose()?.or(after).unwrap_or(0)).await?;
    let later = stream::unfold(feed, async |mut feed| Some((Box::pin(feed.next()).await.ok()??, feed)));
    let batches = stream::iter([first]).chain(later).then(move |mut view| {
        let variant = view.game.state.settings.variant;
        let events = view.events.take().unwrap_or_default().into_iter().map(move |event| {
            sse::Data::new(to_json(&MatchEvent::new(variant, &event))).event("event").id(event.seq.to_string()).into()
        });
        stream::iter(events).chain(match_message(&app, view, include)).collect::<Vec<_>>()
    });
    Ok(respond(batches.flat_map(stream::iter)))
}

/// Follow all of your matches
///
/// A `match` message, with the new `events`, comes each time one of them changes. The stream opens with the inbox.
#[utoipa::path(
    tag = "streams", security(("token" = [])), params(IncludeParameter),
    responses((status = 200, description = "Server-sent events", content_type = "text/event-stream", body = String)),
)]
#[get("/v1/me/stream")]
async fn stream_my_matches(app: Data<App>, caller: Caller, request: HttpRequest) -> Reply<impl Responder> {
    let include = include(&request)?;
    let feed = app.follow_player(&caller).await?;
    let views = stream::unfold(feed, async |mut feed| Some((Box::pin(feed.next()).await.ok()??, feed)));
    Ok(respond(views.flat_map(move |view| match_message(&app, view, include))))
}

/// The `match` message for a view. If the server is too busy to add its plays, it goes without them.
fn match_message(app: &App, view: View, include: Include) -> impl Stream<Item = sse::Event> + use<> {
    let app = app.clone();
    stream::once(Box::pin(async move {
        let json = match render_match(&app, view.clone(), include).await {
            Ok(json) => json,
            Err(_) => to_json(&crate::http::wire::Match::plain(view)),
        };
        sse::Data::new(json).event("match").into()
    }))
}

fn respond(messages: impl Stream<Item = sse::Event> + 'static) -> impl Responder {
    // The comment sends the headers on their way even when there is nothing to say yet.
    let messages = stream::iter([sse::Event::Comment("open".into())]).chain(messages);
    Sse::from_infallible_stream(messages)
        .with_keep_alive(HEARTBEAT)
        .customize()
        .insert_header(("X-Accel-Buffering", "no"))
}
