//! Starts the server, and stops it in good order.

use std::io::IsTerminal;
use std::net::TcpListener;
use std::time::Duration;

use anyhow::Context as _;
use chrono::TimeDelta;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use super::database::Target;
use super::flags::{AnalysisFlag, LogFormat, ServeFlags, Switch};
use super::open_files::allow_many_connections;
use super::services;
use crate::app::services::Services;
use crate::app::webhooks::Receiver;
use crate::app::{self, Config, Context};
use crate::domain::analysis::AnalysisMode;
use crate::domain::plan::Policy;
use crate::domain::{Bearer, Channels};
use crate::store::{Database, schema};
use crate::{engine, http};

/// How long a request waits for the database before it is answered with 503.
const PATIENCE: Duration = Duration::from_secs(4);

pub(super) fn run(flags: ServeFlags) -> anyhow::Result<()> {
    start_logging(flags.log_format);
    allow_many_connections();
    require_temporary_folder()?;
    let (webhook, services) = (services::webhook_receiver(&flags)?, services::from_flags(&flags)?);
    let target = Target::for_server(&flags.database)?;
    let listeners = Listeners {
        api: listen("--listen", &flags.listen)?,
        metrics: flags.metrics_listen.as_deref().map(|address| listen("--metrics-listen", address)).transpose()?,
    };
    super::executor::block_on(serve(flags, &target, listeners, webhook, services))
}

struct Listeners {
    api: TcpListener,
    metrics: Option<TcpListener>,
}

fn listen(flag: &str, address: &str) -> anyhow::Result<TcpListener> {
    TcpListener::bind(address)
        .with_context(|| format!("cannot listen on {address}; choose another address with {flag}"))
}

/// Without one, every batch of imports would be answered with 503.
fn require_temporary_folder() -> anyhow::Result<()> {
    let folder = std::env::temp_dir();
    let advice = || format!("cannot write to {}, where imports wait; name another folder in TMPDIR", folder.display());
    tempfile::tempfile().with_context(advice)?;
    Ok(())
}

async fn serve(
    flags: ServeFlags,
    target: &Target,
    listeners: Listeners,
    webhook: Option<Receiver>,
    services: Services,
) -> anyhow::Result<()> {
    schema::migrate(&mut target.connect().await?).await?;
    let analysis = match flags.analysis {
        AnalysisFlag::Requested => AnalysisMode::Requested,
        AnalysisFlag::All => AnalysisMode::All,
        AnalysisFlag::Off => AnalysisMode::Off,
    };
    let config = Config {
        signup: flags.signup == Switch::On,
        external_passwords: flags.external_passwords == Switch::On,
        rate_limit: flags.rate_limit == Switch::On,
        operator_key: flags.operator_key.filter(|key| !key.is_empty()).map(|key| Bearer::new(&key)),
        policy: Policy {
            channels: Channels { webhook: webhook.is_some() },
            fold_after: TimeDelta::seconds(flags.fold_seconds.into()),
            analysis,
        },
        poll_interval: Duration::from_secs(flags.poll_seconds.into()),
        services,
    };
    // This connection goes on to serve the heartbeat.
    let context = Context::new(config, Database::new(target.hosts(), 1, PATIENCE)).await?;
    app::start_background_work(&context, webhook, flags.notify == Switch::On).await;
    std::thread::spawn(engine::warm_up);

    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let hub = context.hub.clone();
    let stop = async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        tracing::info!("finishing the requests in flight");
        hub.close();
    };
    let options = http::Options {
        cors_origins: flags.cors_origins,
        trusted_proxies: flags.trusted_proxies,
        database_connections: flags.database_connections.into(),
    };
    let (address, metrics) = (listeners.api.local_addr()?, context.metrics.clone());
    let serving = http::serve(context, listeners.api, options, stop)?;
    if let Some(listener) = listeners.metrics {
        println!("Metrics are at http://{}/metrics", listener.local_addr()?);
        tokio::task::spawn_local(http::serve_metrics(metrics, listener)?);
    }
    println!("Kotra is listening on http://{address}");
    Ok(serving.await?)
}

fn start_logging(format: LogFormat) {
    let is_terminal = std::io::stderr().is_terminal();
    let chosen = std::env::var("RUST_LOG").ok().filter(|levels| !levels.is_empty());
    let filter = EnvFilter::new(chosen.as_deref().unwrap_or("warn,kotra=info"));
    let logger = tracing_subscriber::fmt().with_env_filter(filter).with_target(false).with_writer(std::io::stderr);
    if format == LogFormat::Text || (format == LogFormat::Auto && is_terminal) {
        logger.with_ansi(is_terminal).init();
    } else {
        logger.json().flatten_event(true).init();
        std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    }
}
