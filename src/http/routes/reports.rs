//! Players' reports: filing one, and the operator's queue of them.

use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::IdempotencyKey;
use super::replies::created;
use crate::app::Context;
use crate::app::moderation::reports::{self, Filed};
use crate::domain::Caller;
use crate::domain::moderation::ReportStatus;
use crate::domain::words::Word;
use crate::http::problem::Reply;
use crate::http::request::{JsonBody, Operator, Paging, filters, json, paging};
use crate::http::wire::{NewReport, Report, ReportList, ResolveRequest};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(file_report).service(list_reports).service(resolve_report);
}

/// Report a player to the operator
///
/// That player is not told.
#[utoipa::path(
    tag = "players", security(("token" = [])), request_body = NewReport, params(IdempotencyKey),
    responses((status = 201, description = "The report", body = Report)),
)]
#[post("/v1/reports")]
async fn file_report(context: Data<Context>, caller: Caller, request: HttpRequest, payload: Payload) -> Reply {
    let body = JsonBody::receive(&request, payload).await?;
    let new = body.read::<NewReport>()?.into();
    let key = body.key(&request, "report")?;
    let Filed { report, is_repeat } = reports::file(&context, &caller, new, key).await?;
    Ok(created(is_repeat).json(Report::from(report)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReportFilters {
    /// `open` or `resolved`.
    #[param(value_type = Option<String>)]
    status: Option<Word<ReportStatus>>,
}

/// List players' reports
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), params(ReportFilters, Paging),
    responses((status = 200, description = "The reports, oldest first", body = ReportList)),
)]
#[get("/v1/operator/reports")]
async fn list_reports(_: Operator, context: Data<Context>, request: HttpRequest) -> Reply<Json<ReportList>> {
    let ReportFilters { status } = filters(&request)?;
    let (after, limit) = paging(&request)?;
    Ok(Json(ReportList::new(
        reports::page(&context, status.map(|word| word.0), after, limit).await?,
        Report::with_evidence,
    )))
}

/// Mark a report as dealt with
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), request_body = ResolveRequest,
    responses((status = 200, description = "The report", body = Report)),
)]
#[post("/v1/operator/reports/{id}/resolve")]
async fn resolve_report(
    _: Operator,
    context: Data<Context>,
    request: HttpRequest,
    id: Path<Uuid>,
    payload: Payload,
) -> Reply<Json<Report>> {
    let ResolveRequest { reason } = json(&request, payload).await?;
    Ok(Json(reports::resolve(&context, *id, reason).await?.into()))
}
