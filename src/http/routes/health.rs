//! What load balancers and Prometheus ask.

use actix_web::web::Data;
use actix_web::{HttpResponse, get};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::app::App;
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

/// Check that the server can reach its database
#[utoipa::path(tag = "monitoring", responses((status = 200, description = "It can", content_type = "text/plain", body = String)))]
#[get("/readyz")]
async fn readiness(app: Data<App>) -> Reply<&'static str> {
    app.check_ready().await?;
    Ok("ok\n")
}

/// Read the server's metrics
#[utoipa::path(
    tag = "monitoring",
    responses((status = 200, description = "For Prometheus", content_type = "application/openmetrics-text", body = String)),
)]
#[get("/metrics")]
async fn metrics(app: Data<App>) -> HttpResponse {
    HttpResponse::Ok()
        .content_type("application/openmetrics-text; version=1.0.0; charset=utf-8")
        .body(app.metrics().render())
}
