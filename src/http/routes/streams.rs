//! Server-sent events. A stream is pulled by its client, so a slow one holds no backlog in memory.

use std::time::Duration;

use actix_web::web::{Data, Path};
use actix_web::{Either, HttpRequest, HttpResponse, Responder, get};
use actix_web_lab::sse::{self, Sse};
use futures_util::{Stream, StreamExt, stream};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::{After, InviteCode, reader};
use super::replies::{render_match, to_json};
use crate::app::Context;
use crate::app::history::lists;
use crate::app::matches::feeds::{self, Update};
use crate::domain::message::Message;
use crate::domain::{Caller, View};
use crate::http::problem::{Problem, Reply};
use crate::http::request::{IncludeParameter, include, query};
use crate::http::wire::{ChatMessage, Include, MatchEvent};
use crate::runtime::Compute;

const HEARTBEAT: Duration = Duration::from_secs(15);

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(stream_match).service(stream_my_matches);
}

/// Follow a match
///
/// An `event` message, whose `id` is its `seq`, carries each event; none is missed or repeated. A `match` message
/// follows each batch. The two players also get each new ChatMessage, as `chat`. The stream ends once the match is over.
#[utoipa::path(
    tag = "streams", security((), ("token" = [])),
    params(
        After, IncludeParameter, InviteCode,
        ("Last-Event-ID" = Option<u32>, Header, description = "Where to resume; it overrides `after`"),
    ),
    responses(
        (status = 200, description = "Server-sent events", content_type = "text/event-stream", body = String),
        (status = 204, description = "The match is over and no event is left, so do not reconnect"),
    ),
)]
#[get("/v1/matches/{id}/stream")]
async fn stream_match(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply<impl Responder> {
    let include = include(&request)?;
    let After { after } = query(&request)?;
    let resumed = request.headers().get("last-event-id").filter(|id| !id.is_empty()).map(|id| {
        id.to_str()
            .ok()
            .and_then(|id| id.parse().ok())
            .ok_or_else(|| Problem::malformed("Last-Event-ID must be a `seq`"))
    });
    let after = resumed.transpose()?.or(after).unwrap_or(0);
    let (first, feed) = feeds::follow_match(&context, reader(&request, *id)?, after).await?;
    if first.match_.state.is_over() && after >= first.match_.state.version {
        return Ok(Either::Left(HttpResponse::NoContent().finish()));
    }
    let later = stream::unfold(feed, async |mut feed| Some((feed.next().await.ok()??, feed)));
    let updates = stream::iter([Update::Match(Box::new(first))]).chain(later);
    Ok(Either::Right(respond(updates.flat_map(move |update| match update {
        Update::Match(mut view) => {
            let variant = view.match_.state.variant();
            let events = view.events.take().unwrap_or_default().into_iter().map(move |event| {
                sse::Data::new(to_json(&MatchEvent::new(variant, &event)))
                    .event("event")
                    .id(event.seq.to_string())
                    .into()
            });
            stream::iter(events).chain(match_message(&context.reply_compute, *view, include)).left_stream()
        }
        Update::Chat(messages) => chat_messages(messages).right_stream(),
    }))))
}

/// Follow all of your matches
///
/// A `match` message, with the new `events`, comes each time one of them changes. The stream opens with the inbox.
/// Each new ChatMessage comes as `chat`.
#[utoipa::path(
    tag = "streams", security(("token" = [])), params(IncludeParameter),
    responses((status = 200, description = "Server-sent events", content_type = "text/event-stream", body = String)),
)]
#[get("/v1/me/stream")]
async fn stream_my_matches(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply<impl Responder> {
    let include = include(&request)?;
    let feed = feeds::follow_player(&context, &caller, async || lists::inbox_ids(&context, &caller).await).await?;
    let updates = stream::unfold(feed, async |mut feed| Some((feed.next().await.ok()??, feed)));
    Ok(respond(updates.flat_map(move |update| match update {
        Update::Match(view) => match_message(&context.reply_compute, *view, include).left_stream(),
        Update::Chat(messages) => chat_messages(messages).right_stream(),
    })))
}

/// They have no `id`, which would move the place from which a match's stream resumes.
fn chat_messages(messages: Vec<Message>) -> impl Stream<Item = sse::Event> {
    stream::iter(messages).map(|message| sse::Data::new(to_json(&ChatMessage::from(message))).event("chat").into())
}

/// The `match` message for a view. If the server is too busy to add its plays, it goes without them.
fn match_message(compute: &Compute, view: View, include: Include) -> impl Stream<Item = sse::Event> + use<> {
    let compute = compute.clone();
    stream::once(Box::pin(async move {
        let json = match render_match(&compute, view.clone(), include).await {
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
