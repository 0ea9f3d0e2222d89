//! Asking for rollouts, and reading them.

use actix_web::http::{StatusCode, header};
use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, get, post};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::{IdempotencyKey, Wait, variant_in_path};
use super::replies::created;
use crate::app::Context;
use crate::app::analysis::rollouts::{self, Asked};
use crate::domain::Caller;
use crate::domain::words::Named;
use crate::http::problem::Reply;
use crate::http::request::JsonBody;
use crate::http::wire::{Rollout, RolloutRequest};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(request_rollout).service(get_rollout);
}

/// Ask for a rollout
///
/// The plays of a roll, or else the position and its cube, are played out many times on the same dice. You may have three
/// under way at once. The position of one of your running rated or tournament matches is `forbidden`.
#[utoipa::path(
    tag = "analysis", security(("token" = [])), request_body = RolloutRequest, params(IdempotencyKey),
    responses((status = 202, description = "The rollout, to be read once it is done", body = Rollout)),
)]
#[post("/v1/variants/{variant}/rollouts")]
async fn request_rollout(
    context: Data<Context>,
    caller: Caller,
    request: HttpRequest,
    variant: Path<String>,
    payload: Payload,
) -> Reply {
    let variant = variant_in_path(&variant)?;
    let body = JsonBody::receive(&request, payload).await?;
    let asked = body.read::<RolloutRequest>()?.read(variant)?;
    let key = body.key(&request, &format!("rollout {}", variant.name()))?;
    let Asked { rollout, is_repeat } = rollouts::ask(&context, &caller, asked, key).await?;
    let location = (header::LOCATION, format!("/v1/rollouts/{}", rollout.id));
    Ok(created(is_repeat).status(StatusCode::ACCEPTED).insert_header(location).json(Rollout::from(&rollout)))
}

/// Read one of your rollouts
///
/// It is kept for 30 days. The same request gives the same figures, as long as the `engine` is the same.
#[utoipa::path(
    tag = "analysis", security(("token" = [])), params(Wait),
    responses((status = 200, description = "The rollout, or how far it has got", body = Rollout)),
)]
#[get("/v1/rollouts/{id}")]
async fn get_rollout(
    context: Data<Context>,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
) -> Reply<Json<Rollout>> {
    Ok(Json(Rollout::from(&rollouts::read(&context, &caller, *id, Wait::patience(&request)?).await?)))
}
