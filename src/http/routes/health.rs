//! What load balancers ask.

use actix_web::get;
use actix_web::web::Data;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::app::Context;
use crate::http::problem::Reply;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(health).service(readiness);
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
