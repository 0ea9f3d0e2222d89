//! Creating tournaments, and reading them.

use actix_web::http::StatusCode;
use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, get, post};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::IdempotencyKey;
use super::replies::{REPLAYED, download, picture};
use crate::app::Context;
use crate::app::accounts::{authentication, directory};
use crate::app::tournaments::commands;
use crate::app::tournaments::reading::{self, TournamentView};
use crate::domain::Caller;
use crate::domain::tournament::{Actor, TournamentFilter, TournamentStatus};
use crate::domain::words::Word;
use crate::http::csv;
use crate::http::problem::{Problem, Reply};
use crate::http::request::{JsonBody, Paging, context_of, filters, optional_bearer, paging, query};
use crate::http::wire::{NewTournament, PairingRow, Tournament, TournamentList};
use crate::rules::Variant;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(create_tournament).service(list_tournaments).service(get_tournament);
    config.service(get_tournament_results).service(get_tournament_qr_code);
}

pub(super) fn answer_with_tournament(status: StatusCode, view: TournamentView) -> HttpResponse {
    let mut response = HttpResponse::build(status);
    if view.is_replayed {
        response.insert_header(REPLAYED);
    }
    if status == StatusCode::CREATED {
        response.insert_header(("Location", format!("/v1/tournaments/{}", view.tournament.id)));
    }
    response.json(Tournament::from(view))
}

async fn viewer(request: &HttpRequest) -> Reply<(Option<Actor>, Option<Caller>)> {
    let Some(bearer) = optional_bearer(request)? else { return Ok((None, None)) };
    let (actor, caller) = authentication::actor(context_of(request), bearer).await?;
    Ok((Some(actor), caller))
}

/// Create a tournament
///
/// You are its organiser, and play only by joining. It starts when it is full, at `starts_at`, or when you say.
#[utoipa::path(
    tag = "tournaments", security(("token" = [])), request_body = NewTournament, params(IdempotencyKey),
    responses((status = 201, description = "The tournament", body = Tournament)),
)]
#[post("/v1/tournaments")]
async fn create_tournament(context: Data<Context>, caller: Caller, request: HttpRequest, payload: Payload) -> Reply {
    let body = JsonBody::receive(&request, payload).await?;
    let view =
        commands::create(&context, &caller, body.read::<NewTournament>()?.read()?, body.key(&request, "tournament")?)
            .await?;
    Ok(answer_with_tournament(StatusCode::CREATED, view))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TournamentFilters {
    /// `open`, `running`, `finished` or `cancelled`.
    #[param(value_type = Option<String>)]
    status: Option<Word<TournamentStatus>>,
    /// Only those that this player has joined or organises: an id, a name or `me`.
    player: Option<String>,
    #[param(value_type = Option<String>)]
    variant: Option<Word<Variant>>,
}

/// Search tournaments
///
/// Public ones are listed, and the caller's own.
#[utoipa::path(
    tag = "tournaments", security((), ("token" = []), ("operator_key" = [])), params(TournamentFilters, Paging),
    responses((status = 200, description = "The tournaments", body = TournamentList)),
)]
#[get("/v1/tournaments")]
async fn list_tournaments(context: Data<Context>, request: HttpRequest) -> Reply<Json<TournamentList>> {
    let (viewer, caller) = viewer(&request).await?;
    let asked = filters::<TournamentFilters>(&request)?;
    let filter = TournamentFilter {
        viewer,
        player: directory::player_id(&context, asked.player.as_deref(), caller.as_ref()).await?,
        status: asked.status.map(|word| word.0),
        variant: asked.variant.map(|word| word.0),
    };
    let (after, limit) = paging(&request)?;
    Ok(Json(TournamentList::new(reading::page(&context, filter, after, limit).await?, Tournament::from)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct InviteCode {
    /// Lets somebody who has not joined see a private tournament.
    invite_code: Option<String>,
}

/// Read a tournament
#[utoipa::path(
    tag = "tournaments", security((), ("token" = []), ("operator_key" = [])), params(InviteCode),
    responses((status = 200, description = "The tournament", body = Tournament)),
)]
#[get("/v1/tournaments/{id}")]
async fn get_tournament(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply {
    Ok(answer_with_tournament(StatusCode::OK, read(&context, &request, *id).await?))
}

/// Download a tournament's results
///
/// A table with a row for each pairing.
#[utoipa::path(
    tag = "tournaments", security((), ("token" = []), ("operator_key" = [])), params(InviteCode),
    responses((status = 200, description = "The table", content_type = "text/csv", body = String)),
)]
#[get("/v1/tournaments/{id}/results.csv")]
async fn get_tournament_results(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply {
    let view = read(&context, &request, *id).await?;
    let table = [csv::heading::<PairingRow>(), csv::lines(PairingRow::all_of(&view))].concat();
    Ok(download("results.csv", csv::MEDIA_TYPE).body(table))
}

/// Draw a QR code to join a tournament by
///
/// It leads to the tournament's page on the web board, with the `invite_code` given. The address is `--public-url`, or else the one that was asked.
#[utoipa::path(
    tag = "tournaments", security((), ("token" = []), ("operator_key" = [])), params(InviteCode),
    responses((status = 200, description = "A picture", content_type = "image/svg+xml", body = String)),
)]
#[get("/v1/tournaments/{id}/qr.svg")]
async fn get_tournament_qr_code(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply {
    read(&context, &request, *id).await?;
    let InviteCode { invite_code } = query(&request)?;
    let asked = request.connection_info().clone();
    let links = context.links().or_at(&format!("{}://{}", asked.scheme(), asked.host()));
    let links = links.ok_or_else(|| Problem::malformed("the Host header is not an address"))?;
    let code = QrCode::new(links.to_join_tournament(*id, invite_code.as_deref()))
        .map_err(|_| Problem::invalid("invite_code", "is too long for a QR code"))?;
    Ok(picture(code.render::<svg::Color>().build()))
}

async fn read(context: &Context, request: &HttpRequest, id: Uuid) -> Reply<TournamentView> {
    let (viewer, _) = viewer(request).await?;
    let InviteCode { invite_code } = query(request)?;
    Ok(reading::read(context, id, viewer, invite_code.as_deref()).await?)
}
