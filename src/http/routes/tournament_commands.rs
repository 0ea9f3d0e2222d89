//! Commands to a tournament.

use actix_web::http::StatusCode;
use actix_web::web::{Data, Path, Payload};
use actix_web::{HttpRequest, patch, post};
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
use crate::domain::tournament::{Command, parse_name};
use crate::http::problem::{Problem, Reply};
use crate::http::request::{JsonBody, bearer, context_of};
use crate::http::wire::{PairingResult, Tournament, TournamentChange, TournamentEntry, TournamentRemoval};

pub(super) fn register(config: &mut ServiceConfig) {
    config
        .service(change_tournament)
        .service(join_tournament)
        .service(withdraw_from_tournament)
        .service(start_tournament)
        .service(cancel_tournament)
        .service(remove_from_tournament)
        .service(report_result);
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

/// Rename a tournament
///
/// For its organiser.
#[utoipa::path(
    tag = "tournaments", security(("token" = []), ("operator_key" = [])), params(IdempotencyKey), request_body = TournamentChange,
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[patch("/v1/tournaments/{id}")]
async fn change_tournament(request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
    let read = async |TournamentChange { name }, caller: Option<Caller>| {
        caller.iter().try_for_each(|caller| caller.player.sanctions.check_not_muted())?;
        Ok(Command::Edit { name: name.as_deref().map(parse_name).transpose()? })
    };
    send(&request, *id, payload, read).await
}

/// Join a tournament
///
/// If that fills it, it starts.
#[utoipa::path(
    tag = "tournaments", security(("token" = [])), params(IdempotencyKey), request_body = Option<TournamentEntry>,
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[post("/v1/tournaments/{id}/join")]
async fn join_tournament(request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
    send(&request, *id, payload, async |TournamentEntry { invite_code }, _| Ok(Command::Join { invite_code })).await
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
/// For its organiser. It needs two players.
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
/// For its organiser, and after the start only for one who does not play. The player loses all that is undecided by
/// walkover. Their running matches are cancelled, but rated ones play on unless the operator sends this.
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
        // One whose account is deleted is still known by id.
        let found = match player.parse() {
            Ok(player) => Some(player),
            Err(_) => directory::find(&context, &player, caller.as_ref()).await?.map(|player| player.id),
        };
        Ok(Command::Remove { player: found.ok_or_else(|| Problem::invalid("player", "is not in this tournament"))? })
    };
    send(&request, *id, payload, read).await
}

/// Report or correct a pairing's result
///
/// For the organiser, until a later pairing depends on it. A running match is cancelled, but a rated one plays on
/// unless the operator sends this. An organiser who plays may report only over the board.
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
