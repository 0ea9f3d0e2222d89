//! Creating a match, and reading one.

use std::time::Duration;

use actix_web::http::StatusCode;
use actix_web::http::header::EntityTag;
use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::{After, At, IdempotencyKey, InviteCode, reader};
use super::replies::{answer_with_match, entity_tag};
use crate::app::Context;
use crate::app::matches::{creation, feeds, pairing, reading};
use crate::domain::{Caller, Page, View};
use crate::http::problem::{Problem, Reply};
use crate::http::request::{IncludeParameter, JsonBody, Paging, has_current_copy, include, paging, query};
use crate::http::wire::{EventList, GameList, GameSummary, Match, MatchEvent, NewMatch, Seeking};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(get_match).service(create_match).service(list_events).service(list_games);
}

/// Create a match
///
/// It is an open challenge until somebody joins. Against a bot or oneself it starts at once.
#[utoipa::path(
    tag = "matches", security(("token" = [])), request_body = NewMatch, params(IncludeParameter, IdempotencyKey),
    responses(
        (status = 200, description = "With `pair`: the offer that was joined, or the caller's own", body = Match),
        (status = 201, description = "The match, with its first events", body = Match),
    ),
)]
#[post("/v1/matches")]
async fn create_match(context: Data<Context>, caller: Caller, request: HttpRequest, payload: Payload) -> Reply {
    let body = JsonBody::receive(&request, payload).await?;
    let include = include(&request)?;
    let (offer, seeking) = body.read::<NewMatch>()?.read()?;
    let key = body.key(&request, "create")?;
    let view = match seeking {
        Seeking::Opponent(opponent) => creation::create(&context, &caller, offer, opponent.as_deref(), key).await?,
        Seeking::Pair => pairing::pair(&context, &caller, offer, key).await?,
    };
    let status = if view.is_of_creation() { StatusCode::CREATED } else { StatusCode::OK };
    answer_with_match(&request, status, view, include).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wait {
    /// With `after`: the seconds to wait for an event, if there is none yet.
    #[param(maximum = 60)]
    wait: Option<u32>,
}

/// Read a match
///
/// `after` adds the events since then, up to 1,000 of them.
#[utoipa::path(
    tag = "matches", security((), ("token" = [])),
    params(
        At, After, Wait, IncludeParameter, InviteCode,
        ("If-None-Match" = Option<String>, Header, description = "The `ETag` last seen"),
    ),
    responses(
        (status = 200, description = "The match", body = Match),
        (status = 304, description = "The match is still at that version"),
    ),
)]
#[get("/v1/matches/{id}")]
async fn get_match(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply {
    let reader = reader(&request, *id)?;
    let include = include(&request)?;
    let At { at } = query(&request)?;
    let After { after } = query(&request)?;
    let Wait { wait } = query(&request)?;
    let view = match (wait, after, at) {
        (None | Some(0), ..) => reading::read(&context, &reader, at, after).await?,
        (Some(wait @ ..=60), Some(after), None) => {
            feeds::wait_for_events(&context, reader, after, Duration::from_secs(wait.into())).await?
        }
        _ => return Err(Problem::invalid("wait", "must be at most 60, with `after` and without `at`")),
    };
    if is_cached(&request, &view) {
        return Ok(HttpResponse::NotModified().insert_header(entity_tag(&view)).finish());
    }
    answer_with_match(&request, StatusCode::OK, view, include).await
}

fn is_cached(request: &HttpRequest, view: &View) -> bool {
    let current = EntityTag::new_strong(view.match_.state.version.to_string());
    // A rematch, a message and an import's amendment come without a new version, so a copy of that version may lack them.
    let may_differ = view.match_.rematch_id.is_some() || view.unread_messages() > 0 || view.match_.import.is_some();
    !may_differ && has_current_copy(request, &current)
}

/// List a match's events
#[utoipa::path(
    tag = "matches", security((), ("token" = [])), params(After, Paging, InviteCode),
    responses((status = 200, description = "The events, oldest first", body = EventList)),
)]
#[get("/v1/matches/{id}/events")]
async fn list_events(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply<Json<EventList>> {
    let After { after } = query(&request)?;
    let (cursor, limit) = paging(&request)?;
    let after = cursor.or(after).unwrap_or(0);
    let (view, events) = reading::events(&context, &reader(&request, *id)?, after, limit as u32 + 1).await?;
    let page = Page::cut(events, limit, |event| event.seq);
    Ok(Json(EventList::new(page, |event| MatchEvent::new(view.match_.state.variant(), &event))))
}

/// List a match's games
#[utoipa::path(
    tag = "matches", security((), ("token" = [])), params(Paging, InviteCode),
    responses((status = 200, description = "A summary of each game", body = GameList)),
)]
#[get("/v1/matches/{id}/games")]
async fn list_games(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply<Json<GameList>> {
    let (after, limit) = paging(&request)?;
    let mut games = reading::games(&context, &reader(&request, *id)?).await?;
    games.retain(|game| Some(game.number) > after);
    Ok(Json(GameList::new(Page::cut(games, limit, |game| game.number), GameSummary::from)))
}
