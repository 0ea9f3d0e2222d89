//! The variants, and questions about a position that need no match.

use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, get, post};
use utoipa_actix_web::service_config::ServiceConfig;

use super::parameters::variant_in_path;
use super::replies::to_json;
use crate::app::Context;
use crate::app::analysis::advice;
use crate::domain::{Caller, Page};
use crate::http::problem::Reply;
use crate::http::request::{IncludeParameter, include, json, viewer};
use crate::http::wire::{Evaluation, EvaluationRequest, LegalPlays, PositionRequest, VariantInfo, VariantList};
use crate::rules::Variant;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(list_variants).service(list_legal_plays).service(get_evaluation);
}

/// List the variants
///
/// Each comes with its options and all that is needed to draw it.
#[utoipa::path(tag = "variants", responses((status = 200, description = "The variants", body = VariantList)))]
#[get("/v1/variants")]
async fn list_variants() -> Json<VariantList> {
    Json(VariantList::new(Page::whole(Variant::ALL.to_vec()), VariantInfo::from))
}

/// List the legal plays in a position
#[utoipa::path(
    tag = "variants", security((), ("token" = [])), request_body = PositionRequest, params(IncludeParameter),
    responses((status = 200, description = "The plays", body = LegalPlays)),
)]
#[post("/v1/variants/{variant}/plays")]
async fn list_legal_plays(
    context: Data<Context>,
    request: HttpRequest,
    variant: Path<String>,
    payload: Payload,
) -> Reply {
    // With a token, the work waits in its player's turn and not in its address's.
    viewer(&request).await?;
    let variant = variant_in_path(&variant)?;
    let with_tree = include(&request)?.tree;
    let (position, dice) = json::<PositionRequest>(&request, payload).await?.read(variant)?;
    let plays = context.reply_compute.run(move || to_json(&LegalPlays::new(&position, dice, with_tree))).await?;
    Ok(HttpResponse::Ok().content_type("application/json").body(plays))
}

/// Judge a position by its score and cube
///
/// With dice, the plays are ranked, and the first is the one that `bot-strong` would make. Without, the cube is judged.
/// The position of one of your running rated or tournament matches is `forbidden`.
#[utoipa::path(
    tag = "variants", security(("token" = [])), request_body = EvaluationRequest,
    responses((status = 200, description = "The plays, or the equities before the roll", body = Evaluation)),
)]
#[post("/v1/variants/{variant}/evaluation")]
async fn get_evaluation(
    context: Data<Context>,
    caller: Caller,
    request: HttpRequest,
    variant: Path<String>,
    payload: Payload,
) -> Reply<Json<Evaluation>> {
    let variant = variant_in_path(&variant)?;
    let question = json::<EvaluationRequest>(&request, payload).await?.question(variant)?;
    Ok(Json(Evaluation::new(&question, &advice::evaluate(&context, &caller, question.clone()).await?)))
}
