//! Puts the routes and their layers on a listening socket.

use std::net::TcpListener;
use std::time::Duration;

use actix_cors::Cors;
use actix_web::dev::{ResourceDef, Server};
use actix_web::http::header;
use actix_web::middleware::{Compress, Condition, from_fn};
use actix_web::{HttpRequest, HttpResponse, HttpServer, web};
use ipnet::IpNet;
use utoipa_actix_web::AppExt;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::address::TrustedProxies;
use super::problem::Problem;
use super::{middleware, routes, spec};
use crate::app::{self, UseCases};

const DRAIN_SECONDS: u64 = 20;

#[derive(Clone)]
pub(crate) struct Options {
    /// Origins that browsers may call from; `*` allows any.
    pub cors_origins: Vec<String>,
    pub trusted_proxies: Vec<IpNet>,
    /// Shared out among the threads.
    pub database_connections: usize,
}

/// Serves until `stop` resolves, and then until the requests in flight are answered.
pub(crate) fn serve(
    server: app::Server,
    listener: TcpListener,
    options: Options,
    stop: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<Server> {
    let threads = app::Server::threads_for(options.database_connections);
    close_stalled_connections(&listener)?;
    let factory = move || {
        let explorer = Config::from("/openapi.json").validator_url("none");
        actix_web::App::new()
            .configure(|config| provide(config, &server, options.database_connections / threads))
            .app_data(web::Data::new(TrustedProxies(options.trusted_proxies.clone())))
            .into_utoipa_app()
            .configure(routes::register)
            .into_app()
            .route(
                "/openapi.json",
                web::get().to(async || HttpResponse::Ok().content_type("application/json").body(spec::document())),
            )
            .service(web::redirect("/docs", "/docs/"))
            .service(SwaggerUi::new("/docs/{_:.*}").config(explorer))
            .configure(super::web::register)
            .default_service(web::to(no_route))
            .wrap(from_fn(middleware::limit_and_label))
            .wrap(Compress::default())
            .wrap(Condition::new(!options.cors_origins.is_empty(), cors(&options.cors_origins)))
            .wrap(from_fn(middleware::observe))
    };
    let http = HttpServer::new(factory)
        .workers(threads)
        .tcp_nodelay(true)
        // Longer than proxies commonly keep an idle connection, so that they close it first.
        .keep_alive(Duration::from_secs(75))
        // A stream whose client has hung up gives back its place at once.
        .h1_allow_half_closed(false)
        .shutdown_signal(stop)
        .shutdown_timeout(DRAIN_SECONDS);
    Ok(http.listen(listener)?.run())
}

/// Lets each handler take the use cases that it needs as arguments.
fn provide(config: &mut web::ServiceConfig, server: &app::Server, connections: usize) {
    use web::Data;
    let cases: UseCases = server.use_cases(connections);
    config
        .app_data(Data::new(cases.authentication))
        .app_data(Data::new(cases.sessions))
        .app_data(Data::new(cases.profiles))
        .app_data(Data::new(cases.vacations))
        .app_data(Data::new(cases.directory))
        .app_data(Data::new(cases.commands))
        .app_data(Data::new(cases.creation))
        .app_data(Data::new(cases.reading))
        .app_data(Data::new(cases.feeds))
        .app_data(Data::new(cases.advice))
        .app_data(Data::new(cases.lists))
        .app_data(Data::new(cases.ratings))
        .app_data(Data::new(cases.imports))
        .app_data(Data::new(server.compute.clone()))
        .app_data(Data::from(server.limits.clone()))
        .app_data(Data::from(server.metrics.clone()))
        .app_data(Data::from(server.outages.clone()));
}

/// Has the kernel close a connection whose client has taken nothing for a minute, such as a slow stream's.
fn close_stalled_connections(listener: &TcpListener) -> std::io::Result<()> {
    let socket = socket2::SockRef::from(listener);
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(Duration::from_secs(60)))?;
    socket.set_keepalive(true)?;
    // The standard library's backlog is too short for the reconnections after a restart.
    socket.listen(4096)
}

fn cors(origins: &[String]) -> Cors {
    let origins = origins.to_vec();
    Cors::default()
        .allowed_origin_fn(move |origin, _| origins.iter().any(|allowed| allowed == "*" || allowed == origin))
        .allow_any_method()
        .allow_any_header()
        .expose_any_header()
        .max_age(3600)
}

/// 405 if the API has this path under other methods, and otherwise 404.
async fn no_route(request: HttpRequest) -> HttpResponse {
    static PATHS: std::sync::LazyLock<Vec<(ResourceDef, String)>> = std::sync::LazyLock::new(|| {
        let pages = ["/", "/openapi.json"].map(|path| (path.to_owned(), "GET".to_owned()));
        spec::methods_by_path().chain(pages).map(|(path, methods)| (ResourceDef::new(path), methods)).collect()
    });
    let Some((_, methods)) = PATHS.iter().find(|(path, _)| path.is_match(request.path())) else {
        return HttpResponse::NotFound().finish();
    };
    let mut response = HttpResponse::from_error(Problem::new(405, "method_not_allowed", format!("use {methods}")));
    response.headers_mut().insert(header::ALLOW, methods.try_into().expect("methods are ASCII"));
    response
}
