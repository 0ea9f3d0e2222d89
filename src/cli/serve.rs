//! Starts the server, and stops it in good order.

use std::io::IsTerminal;
use std::net::TcpListener;
use std::time::Duration;

use anyhow::Context;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use super::database::Target;
use super::flags::{LogFormat, ServeFlags, Switch};
use super::open_files::allow_many_connections;
use crate::app::{App, Policy};
use crate::store::{Database, schema};
use crate::workers::{self, Webhook};
use crate::{engine, http};

/// How long a request waits for the database before it is answered with 503.
const PATIENCE: Duration = Duration::from_secs(4);

pub(super) fn run(flags: ServeFlags) -> anyhow::Result<()> {
    start_logging(flags.log_format);
    allow_many_connections();
    let webhook =
        flags.webhook_url.clone().zip(flags.webhook_secret.as_deref()).map(|(url, secret)| Webhook::new(url, secret));
    let webhook = webhook.transpose()?;
    let target = Target::for_server(&flags.database)?;
    let listener = TcpListener::bind(&flags.listen)
        .with_context(|| format!("cannot listen on {}; choose another address with --listen", flags.listen))?;
    super::block_on(serve(flags, &target, listener, webhook))
}

async fn serve(
    flags: ServeFlags,
    target: &Target,
    listener: TcpListener,
    webhook: Option<Webhook>,
) -> anyhow::Result<()> {
    schema::migrate(&mut target.connect().await?).await?;
    let notify = flags.notify == Switch::On;
    let policy = Policy {
        signup: flags.signup == Switch::On,
        rate_limit: flags.rate_limit == Switch::On,
        operator_key: flags.operator_key.filter(|key| !key.is_empty()),
        webhooks: webhook.is_some(),
        notify_other_servers: notify,
        poll_interval: Duration::from_secs(flags.poll_seconds.into()),
    };
    // One connection for the heartbeat, and one for wake-ups.
    let (app, bot_turns) = App::start(policy, Database::new(&target.options, 2, PATIENCE)).await?;
    workers::start(&app, bot_turns, webhook, notify);
    std::thread::spawn(engine::warm_up);

    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let draining = app.clone();
    let stop = async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        tracing::info!("finishing the requests in flight");
        draining.release_waiters();
    };
    let options = http::Options {
        cors_origins: flags.cors_origins,
        trusted_proxies: flags.trusted_proxies,
        database_connections: flags.database_connections.into(),
    };
    let address = listener.local_addr()?;
    let server = http::serve(app, listener, options, stop)?;
    println!("Kotra is listening on http://{address}");
    Ok(server.await?)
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
