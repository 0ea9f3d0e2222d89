//! Puts the routes and their layers on a listening socket.

use std::net::TcpListener;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use actix_cors::Cors;
use actix_http::HttpService;
use actix_service::{Service, apply_fn_factory, map_config};
use actix_web::body::MessageBody;
use actix_web::dev::{AppConfig, ResourceDef, Server, ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::http::header;
use actix_web::middleware::{Compress, Condition, from_fn};
use actix_web::{HttpRequest, HttpResponse, web};
use futures_util::FutureExt;
use ipnet::IpNet;
use tokio::net::TcpStream;
use utoipa_actix_web::AppExt;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::address::TrustedProxies;
use super::connections::{Roster, Socket};
use super::memory::Memory;
use super::problem::Problem;
use super::upload::Disk;
use super::{middleware, outgoing, routes, spec};
use crate::app::{self, Context};

const DRAIN_SECONDS: u64 = 20;
/// Longer than proxies commonly keep an idle connection, so that they close it first.
const LONGEST_IDLE: Duration = Duration::from_secs(75);
/// Enough for a phone to wake its radio and send a few packets several times over.
const SLOWEST_HEAD: Duration = Duration::from_secs(30);
/// How long the rest of a refused body is read, so that its client gets to see the refusal.
const LINGER: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct Options {
    /// Origins that browsers may call from; `*` allows any.
    pub cors_origins: Vec<String>,
    pub trusted_proxies: Vec<IpNet>,
    /// Shared out among the threads.
    pub database_connections: usize,
}

/// Serves until `stop` resolves, and then until the requests in flight are answered.
///
/// This is what actix's `HttpServer` does, which has no way to be given the `Socket`.
pub(crate) fn serve(
    context: Context,
    listener: TcpListener,
    options: Options,
    stop: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<Server> {
    let threads = app::threads_for(options.database_connections);
    close_stalled_connections(&listener)?;
    let (memory, disk) = (Memory::new(context.metrics.held_bytes.clone()), Disk::new());
    let connections = Arc::new(AtomicUsize::new(0));
    let builder = Server::build()
        .workers(threads)
        // The roster sets the limit, as actix would leave new clients waiting behind idle ones.
        .max_concurrent_connections(usize::MAX / 2)
        .shutdown_signal(stop)
        .shutdown_timeout(DRAIN_SECONDS);
    let draining = builder.graceful_shutdown_signal();
    let for_each_thread = move || {
        let routes = routes_in_layers(&context, threads, memory.clone(), disk.clone(), &options);
        let draining = draining.clone();
        let http = HttpService::build()
            .keep_alive(LONGEST_IDLE)
            .client_request_timeout(SLOWEST_HEAD)
            .client_disconnect_timeout(LINGER)
            // A stream whose client has hung up gives back its place at once.
            .h1_allow_half_closed(false)
            .h1_write_buffer_size(outgoing::SLICE)
            .graceful_shutdown_signal(move || {
                let draining = draining.clone();
                async move { draining.notified().await }
            })
            .on_connect_ext(|socket: &Socket, data| _ = data.insert(socket.connection.clone()))
            .h1(map_config(routes, |()| AppConfig::default()));
        let roster = Roster::new(connections.clone(), context.metrics.waiters.clone());
        apply_fn_factory(http, move |stream: TcpStream, http| {
            _ = stream.set_nodelay(true);
            let peer = stream.peer_addr().ok();
            let socket = Socket::new(stream);
            roster.clone().admit(socket.connection.clone(), http.call((socket, peer))).map(Ok)
        })
    };
    Ok(builder.listen("http", listener, for_each_thread)?.run())
}

fn routes_in_layers(
    context: &Context,
    threads: usize,
    memory: Memory,
    disk: Disk,
    options: &Options,
) -> actix_web::App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody + use<>>,
        Error = actix_web::Error,
        InitError = (),
    > + use<>,
> {
    let explorer = Config::from("/openapi.json").validator_url("none");
    actix_web::App::new()
        .app_data(web::Data::new(context.with_connections(options.database_connections / threads)))
        .app_data(web::Data::new(TrustedProxies(options.trusted_proxies.clone())))
        .app_data(memory)
        .app_data(disk)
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
}

/// Has the kernel close a connection whose client has taken nothing for a minute, such as a slow stream's.
fn close_stalled_connections(listener: &TcpListener) -> std::io::Result<()> {
    let socket = socket2::SockRef::from(listener);
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(Duration::from_secs(60)))?;
    // Otherwise the kernel would queue megabytes for each such client meanwhile.
    #[cfg(target_os = "linux")]
    socket.set_tcp_notsent_lowat(64 << 10)?;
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
    static PATHS: LazyLock<Vec<(ResourceDef, String)>> = LazyLock::new(|| {
        let pages = ["/", "/openapi.json"].map(|path| (path.to_owned(), "GET".to_owned()));
        let with_head =
            |(path, methods): (String, String)| (ResourceDef::new(path), methods.replace("GET", "GET, HEAD"));
        spec::methods_by_path().chain(pages).map(with_head).collect()
    });
    let Some((_, methods)) = PATHS.iter().find(|(path, _)| path.is_match(request.path())) else {
        return HttpResponse::NotFound().finish();
    };
    let mut response = HttpResponse::from_error(Problem::new(405, "method_not_allowed", format!("use {methods}")));
    response.headers_mut().insert(header::ALLOW, methods.try_into().expect("methods are ASCII"));
    response
}
