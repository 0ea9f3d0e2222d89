//! Commands to a tournament.

use actix_web::http::StatusCode;
use actix_web::web::{Data, Path, Payload};
use actix_web::{HttpRequest, delete, patch, post};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::IdempotencyKey;
use super::tournaments::answer_with_tournament;
use crate::app::Context;
use crate::app::accounts::{authentication, directory};
use crate::app::tournaments::commands;
use crate::domain::Caller;
use crate::domain::tournament::{Change, Command, Somebody, parse_description, parse_entrant_name, parse_name};
use crate::http::problem::Reply;
use crate::http::request::{JsonBody, bearer, context_of};
use crate::http::wire::{
    Moment, NewEntrant, PairingResult, Tournament, TournamentChange, TournamentEntry, TournamentRemoval,
};

pub(super) fn register(config: &mut ServiceConfig) {
    config
        .service(change_tournament)
        .service(join_tournament)
        .service(withdraw_from_tournament)
        .service(start_tournament)
        .service(cancel_tournament)
        .service(remove_from_tournament)
        .service(add_entrant)
        .service(report_result)
        .service(clear_result);
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoFields {}

async fn send<Body: DeserializeOwned>(
    request: &HttpRequest,
    id: Uuid,
    payload: Payload,
    read: impl AsyncFnOnce(Body, Option<Caller>) -> Reply<Command>,
) -> Reply {
    let context = context_of(request);
    let (actor, caller) = authentication::actor(context, bearer(request)?).await?;
    caller.iter().try_for_each(|caller| caller.player.sanctions.check_not_suspended())?;
    let body = JsonBody::receive(request, payload).await?;
    let command = read(body.read()?, caller).await?;
    let key = body.key(request, request.path())?;
    let view = commands::send(context, id, actor, &command, key).await?;
    Ok(answer_with_tournament(StatusCode::OK, view))
}

async fn somebody(context: &Context, text: String, caller: Option<&Caller>) -> Reply<Somebody> {
    // One whose account is deleted, or who has none, is still known by id.
    let id = match text.parse() {
        Ok(id) => Some(id),
        Err(_) => directory::find(context, &text, caller).await?.map(|player| player.id),
    };
    Ok(Somebody { text, id })
}

fn check_not_muted(caller: Option<&Caller>) -> Reply<()> {
    Ok(caller.map_or(Ok(()), |caller| caller.player.sanctions.check_not_muted())?)
}

/// Change a tournament
///
/// For its organiser. It starts if `max_players` then makes it full.
#[utoipa::path(
    tag = "tournaments", security(("token" = []), ("operator_key" = [])), params(IdempotencyKey), request_body = TournamentChange,
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[patch("/v1/tournaments/{id}")]
async fn change_tournament(context: Data<Context>, request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
    let read = async |change: TournamentChange, caller: Option<Caller>| {
        let TournamentChange { name, description, organiser, starts_at, max_players, rounds } = change;
        if name.is_some() || description.is_some() {
            check_not_muted(caller.as_ref())?;
        }
        let organiser = match organiser {
            Some(text) => Some(somebody(&context, text, caller.as_ref()).await?),
            None => None,
        };
        Ok(Command::Edit(Change {
            name: name.as_deref().map(parse_name).transpose()?,
            description: description.as_deref().map(parse_description).transpose()?,
            organiser,
            starts_at: starts_at.map(Moment::into_stored),
            max_players,
            rounds,
        }))
    };
    send(&request, *id, payload, read).await
}

/// Join a tournament
///
/// If that fills it, it starts. With `late_entry`, one that is running can be joined too.
#[utoipa::path(
    tag = "tournaments", security(("token" = [])), params(IdempotencyKey), request_body = Option<TournamentEntry>,
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[post("/v1/tournaments/{id}/join")]
async fn join_tournament(request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
    send(&request, *id, payload, async |TournamentEntry { invite_code }, _| Ok(Command::Join { invite_code })).await
}

/// Enter somebody who has no account
///
/// For the organiser of a tournament over the board. They are last in `players`, unless this has filled and started it.
#[utoipa::path(
    tag = "tournaments", security(("token" = []), ("operator_key" = [])), params(IdempotencyKey), request_body = NewEntrant,
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[post("/v1/tournaments/{id}/entrants")]
async fn add_entrant(request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
    let read = async |NewEntrant { name }, caller: Option<Caller>| {
        check_not_muted(caller.as_ref())?;
        Ok(Command::Enter { player: Uuid::new_v4(), name: parse_entrant_name(&name)? })
    };
    send(&request, *id, payload, read).await
}

/// Withdraw from a tournament
///
/// After the start you forfeit your running matches, and lose the rest by walkover.
#[utoipa::path(
    tag = "tournaments", security(("token" = [])), params(IdempotencyKey),
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[post("/v1/tournaments/{id}/withdraw")]
async fn withdraw_from_tournament(request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
    send(&request, *id, payload, async |NoFields {}, _| Ok(Command::Withdraw)).await
}

/// Start a tournament now
///
/// For its organiser. It needs two players, and unless it takes latecomers enough for its `rounds`.
#[utoipa::path(
    tag = "tournaments", security(("token" = []), ("operator_key" = [])), params(IdempotencyKey),
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[post("/v1/tournaments/{id}/start")]
async fn start_tournament(request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
    send(&request, *id, payload, async |NoFields {}, _| Ok(Command::Start)).await
}

/// Cancel a tournament
///
/// For its organiser. Running matches are cancelled too, but rated ones play on unless the operator sends this.
#[utoipa::path(
    tag = "tournaments", security(("token" = []), ("operator_key" = [])), params(IdempotencyKey),
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[post("/v1/tournaments/{id}/cancel")]
async fn cancel_tournament(request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
    send(&request, *id, payload, async |NoFields {}, _| Ok(Command::Cancel)).await
}

/// Remove a player from a tournament
///
/// For its organiser, though after the start not for one who plays matches here. The player loses all that is
/// undecided by walkover. Their running matches are cancelled, but rated ones play on unless the operator sends this.
#[utoipa::path(
    tag = "tournaments", security(("token" = []), ("operator_key" = [])), params(IdempotencyKey), request_body = TournamentRemoval,
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[post("/v1/tournaments/{id}/remove")]
async fn remove_from_tournament(
    context: Data<Context>,
    request: HttpRequest,
    id: Path<Uuid>,
    payload: Payload,
) -> Reply {
    let read = async |TournamentRemoval { player }, caller: Option<Caller>| {
        Ok(Command::Remove(somebody(&context, player, caller.as_ref()).await?))
    };
    send(&request, *id, payload, read).await
}

/// Report or correct a pairing's result
///
/// For the organiser, who if they play may report only over the board. With `players_report`, either player may report
/// a pairing that has no result. A correction takes back what followed by itself. It cannot change the winner while a
/// later match or result rests on that, nor make one who has left a winner. A running match is cancelled, but a rated
/// one plays on unless the operator sends this.
#[utoipa::path(
    tag = "tournaments", security(("token" = []), ("operator_key" = [])), params(IdempotencyKey), request_body = PairingResult,
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[post("/v1/tournaments/{id}/pairings/{number}/result")]
async fn report_result(request: HttpRequest, path: Path<(Uuid, u32)>, payload: Payload) -> Reply {
    let (id, number) = *path;
    send(&request, id, payload, async |result: PairingResult, _| Ok(Command::Report { number, result: result.into() }))
        .await
}

/// Clear a reported result
///
/// For whoever may correct it. It takes back what followed by itself: walkovers, pairings that have not begun, and the end.
#[utoipa::path(
    tag = "tournaments", security(("token" = []), ("operator_key" = [])), params(IdempotencyKey),
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[delete("/v1/tournaments/{id}/pairings/{number}/result")]
async fn clear_result(request: HttpRequest, path: Path<(Uuid, u32)>, payload: Payload) -> Reply {
    let (id, number) = *path;
    send(&request, id, payload, async |NoFields {}, _| Ok(Command::Clear { number })).await
}
