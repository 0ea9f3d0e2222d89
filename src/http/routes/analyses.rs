//! Asking for analyses, and reading them.

use actix_web::http::StatusCode;
use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, get, post};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::filters::MatchFilters;
use super::parameters::{Wait, reader};
use super::replies::to_json;
use crate::app::Context;
use crate::app::analysis::requests;
use crate::domain::Caller;
use crate::domain::analysis::{Judged, Progress, Report};
use crate::http::memory::hold;
use crate::http::problem::Reply;
use crate::http::request::{context_of, filters};
use crate::http::wire::{Analysis, AnalysisCounts};

/// An analysis with more decisions is written on another thread.
const MOST_WRITTEN_AT_ONCE: usize = 1000;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(request_analysis).service(get_analysis).service(request_my_analyses).service(count_my_analyses);
}

/// Ask for a match's analysis
///
/// The match must be finished. A repeat changes nothing, and an older engine's analysis is renewed.
#[utoipa::path(
    tag = "analysis", security(("token" = [])),
    responses(
        (status = 200, description = "It is done", body = Analysis),
        (status = 202, description = "It is queued or running", body = Analysis),
    ),
)]
#[post("/v1/matches/{id}/analysis")]
async fn request_analysis(context: Data<Context>, caller: Caller, request: HttpRequest, id: Path<Uuid>) -> Reply {
    let report = requests::ask(&context, &caller, &reader(&request, *id)?).await?;
    answer(&request, if report.progress == Progress::Done { StatusCode::OK } else { StatusCode::ACCEPTED }, report)
        .await
}

/// Read a match's analysis
///
/// There is none until somebody has asked for it.
#[utoipa::path(
    tag = "analysis", security((), ("token" = [])), params(Wait),
    responses((status = 200, description = "The analysis, or how far it has got", body = Analysis)),
)]
#[get("/v1/matches/{id}/analysis")]
async fn get_analysis(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply {
    let reader = reader(&request, *id)?;
    answer(&request, StatusCode::OK, requests::read(&context, &reader, Wait::patience(&request)?).await?).await
}

async fn answer(request: &HttpRequest, status: StatusCode, report: Report) -> Reply {
    let decisions = report.analysis.as_ref().map_or(0, |analysis| analysis.decisions.len());
    let write = move || to_json(&Analysis::from(report));
    let json = if decisions > MOST_WRITTEN_AT_ONCE {
        hold(request, decisions * size_of::<Judged>())?;
        context_of(request).reply_compute.run(write).await?
    } else {
        write()
    };
    Ok(HttpResponse::build(status).content_type("application/json").body(json))
}

/// Ask for analyses of your matches
///
/// Each of your finished matches that fits the filters is queued, unless today's engine has analysed it or it is an import
/// in which you have no seat. `player` is you.
#[utoipa::path(
    tag = "analysis", security(("token" = [])), params(MatchFilters),
    responses((status = 202, description = "How many of them are queued", body = AnalysisCounts)),
)]
#[post("/v1/me/analyses")]
async fn request_my_analyses(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply {
    let mut asked = filters::<MatchFilters>(&request)?;
    asked.player.get_or_insert_with(|| "me".to_owned());
    let queued = requests::ask_for_all(&context, &caller, asked.read(&context, Some(&caller)).await?).await?;
    Ok(HttpResponse::Accepted().json(AnalysisCounts { queued: queued as i64, done: None }))
}

/// Count your analyses
#[utoipa::path(
    tag = "analysis", security(("token" = [])),
    responses((status = 200, description = "How many are queued, and how many done", body = AnalysisCounts)),
)]
#[get("/v1/me/analyses")]
async fn count_my_analyses(context: Data<Context>, caller: Caller) -> Reply<Json<AnalysisCounts>> {
    let (queued, done) = requests::counts(&context, &caller).await?;
    Ok(Json(AnalysisCounts { queued, done: Some(done) }))
}
