//! What load balancers and Prometheus ask.

use actix_web::web::Data;
use actix_web::{HttpResponse, get};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::app::Context;
use crate::http::problem::Reply;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(health).service(readiness).service(metrics);
}

/// Check that the server is running
#[utoipa::path(tag = "monitoring", responses((status = 200, description = "It is", content_type = "text/plain", body = String)))]
#[get("/healthz")]
async fn health() -> &'static str {
    "ok\n"
}

/// Check that the server can save a command
#[utoipa::path(tag = "monitoring", responses((status = 200, description = "It can", content_type = "text/plain", body = String)))]
#[get("/readyz")]
async fn readiness(context: Data<Context>) -> Reply<&'static str> {
    context.outages.check_writes().await?;
    Ok("ok\n")
}

/// Read the server's metrics
#[utoipa::path(
    tag = "monitoring",
    responses((status = 200, description = "For Prometheus", content_type = "application/openmetrics-text", body = String)),
)]
#[get("/metrics")]
async fn metrics(context: Data<Context>) -> HttpResponse {
    let text = context.metrics.render();
    HttpResponse::Ok().content_type("application/openmetrics-text; version=1.0.0; charset=utf-8").body(text)
}
