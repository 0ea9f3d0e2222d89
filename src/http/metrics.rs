//! Serves the metrics, on an address of their own that the public need not reach.

use std::net::TcpListener;
use std::sync::Arc;

use actix_web::dev::Server;
use actix_web::{App, HttpResponse, HttpServer, web};

use crate::runtime::Metrics;

const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const MOST_CONNECTIONS: usize = 32;

/// It serves until the process ends, so a server that is draining can still be watched.
pub(crate) fn serve(metrics: Arc<Metrics>, listener: TcpListener) -> std::io::Result<Server> {
    let answer =
        async |metrics: web::Data<Metrics>| HttpResponse::Ok().content_type(CONTENT_TYPE).body(metrics.render());
    let app = move || App::new().app_data(web::Data::from(metrics.clone())).route("/metrics", web::get().to(answer));
    Ok(HttpServer::new(app).workers(1).max_connections(MOST_CONNECTIONS).disable_signals().listen(listener)?.run())
}
