//! The command line. Each flag is also `KOTRA_<FLAG>` in the environment.

use std::net::IpAddr;
use std::path::PathBuf;

use clap::{Arg, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};
use ipnet::IpNet;
use reqwest::Url;

use crate::app::services::Audience;
use crate::domain::reach::{Links, PushOrigin};

/// Those of Chrome and its relatives, Chromium, Firefox, Safari and Edge.
const PUSH_ORIGINS: &str = "https://fcm.googleapis.com,https://jmt17.google.com,https://*.push.services.mozilla.com,\
    https://*.push.apple.com,https://*.notify.windows.com";

/// Referees Icelandic backgammon, backgammon and long nardy over HTTP, and keeps every match.
#[derive(Parser)]
#[command(name = "kotra", version, args_conflicts_with_subcommands = true)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub serve: Box<ServeFlags>,
}

impl Cli {
    /// An empty variable counts as unset, since that is how compose files pass on one that is.
    pub fn read() -> Cli {
        let skip_empty = |flag: Arg| match flag.get_env().and_then(std::env::var_os) {
            Some(value) if value.is_empty() => flag.env(None),
            _ => flag,
        };
        let command = Cli::command().mut_args(skip_empty).mut_subcommands(|command| command.mut_args(skip_empty));
        Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run the server (the default)
    Serve(Box<ServeFlags>),
    /// Bring the database's schema up to date, as the server does when it starts
    Migrate(DatabaseFlags),
    /// Print the OpenAPI document
    Openapi(DatabaseFlags),
    /// Replay every match and check the stored state, legality and dice; exit 1 on any difference
    Verify(DatabaseFlags),
    /// Rewrite what is derived from events, wherever it differs
    Rebuild(DatabaseFlags),
    /// Fold every match that is over into less space now; it can be stopped and run again
    Compact(DatabaseFlags),
    /// Add match files, folders and zips to a player's library; those that it has already are skipped
    Import(ImportFlags),
    /// Write the whole database to a new file
    Backup {
        file: PathBuf,
        #[command(flatten)]
        database: DatabaseFlags,
    },
    /// Fill an empty database from a backup
    Restore {
        file: PathBuf,
        #[command(flatten)]
        database: DatabaseFlags,
    },
    /// Migrate a Citus coordinator's database and shard its tables by match
    Distribute(DatabaseFlags),
    /// Send one letter with the settings for mail, and print why if it is not accepted
    SendTest {
        #[arg(long, value_name = "ADDRESS")]
        to: String,
        #[command(flatten)]
        mail: MailFlags,
    },
}

#[derive(Args)]
pub(super) struct MailFlags {
    /// The address at which players reach this server, for the links in notices; mail needs it
    #[arg(long, env = "KOTRA_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<Links>,
    /// The mail server: smtp://USER:PASSWORD@HOST:587, or smtps:// for port 465. Without it no mail is sent
    #[arg(long, env = "KOTRA_SMTP_URL", hide_env_values = true, requires = "mail_from", value_name = "URL")]
    pub smtp_url: Option<String>,
    /// Who letters are from, such as "Our club <kotra@example.org>"
    #[arg(long, env = "KOTRA_MAIL_FROM", requires = "smtp_url", value_name = "ADDRESS")]
    pub mail_from: Option<String>,
}

#[derive(Args)]
pub(super) struct DatabaseFlags {
    /// The PostgreSQL to use; DATABASE_URL is honoured too. Without one, Kotra runs its own
    #[arg(long, env = "KOTRA_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    pub database_url: Option<String>,
    /// The folder of Kotra's own PostgreSQL [default: kotra in the user's data folder]
    #[arg(long, env = "KOTRA_DATA_DIR", value_name = "FOLDER")]
    pub data_dir: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct ImportFlags {
    /// The name or id of the player who gets the imports
    #[arg(long, value_name = "NAME")]
    pub player: String,
    /// A name that the player has in the files; that seat becomes theirs. It may be given several times
    #[arg(long = "as", value_name = "NAME")]
    pub own_names: Vec<String>,
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub database: DatabaseFlags,
}

#[derive(Args)]
pub(super) struct ServeFlags {
    /// The address to serve on
    #[arg(long, env = "KOTRA_LISTEN", default_value = "127.0.0.1:8080", value_name = "HOST:PORT")]
    pub listen: String,
    /// An address on which to serve /metrics, for Prometheus; without it they are not served
    #[arg(long, env = "KOTRA_METRICS_LISTEN", value_name = "HOST:PORT")]
    pub metrics_listen: Option<String>,
    #[command(flatten)]
    pub database: DatabaseFlags,
    /// The most connections that requests may use; background work takes up to 11 more
    #[arg(long, env = "KOTRA_DATABASE_CONNECTIONS", default_value_t = 24, value_name = "COUNT")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    pub database_connections: u16,
    /// Limit how fast each player and address may call
    #[arg(long, env = "KOTRA_RATE_LIMIT", default_value = "on")]
    pub rate_limit: Switch,
    /// Let anyone create a player
    #[arg(long, env = "KOTRA_SIGNUP", default_value = "on")]
    pub signup: Switch,
    /// Let a player from the operator's own login also sign in by a password, a letter or an ID token
    #[arg(long, env = "KOTRA_EXTERNAL_PASSWORDS", default_value = "off")]
    pub external_passwords: Switch,
    /// The key with which an app's back end gets tokens for its users
    #[arg(long, env = "KOTRA_OPERATOR_KEY", hide_env_values = true, value_name = "KEY")]
    pub operator_key: Option<String>,
    /// Whose ID tokens sign players in. It may be given several times, or with commas between
    #[arg(long, env = "KOTRA_OIDC", value_delimiter = ',', value_name = "ISSUER=CLIENT_ID")]
    pub oidc: Vec<Audience>,
    #[command(flatten)]
    pub mail: MailFlags,
    /// Where a Web Push endpoint may lead, with commas between
    #[arg(long, env = "KOTRA_PUSH_ORIGINS", value_delimiter = ',', default_value = PUSH_ORIGINS, value_name = "ORIGINS")]
    pub push_origins: Vec<PushOrigin>,
    /// The JSON key of a service account for Firebase Cloud Messaging
    #[arg(long, env = "KOTRA_FCM_CREDENTIALS", value_name = "FILE")]
    pub fcm_credentials: Option<PathBuf>,
    /// Where Firebase Cloud Messaging is, if not at Google
    #[arg(long, env = "KOTRA_FCM_URL", default_value = "https://fcm.googleapis.com", value_name = "URL")]
    #[arg(value_parser = web_address)]
    pub fcm_url: Url,
    /// Where to send notices of turns, challenges and results
    #[arg(long, env = "KOTRA_WEBHOOK_URL", hide_env_values = true, requires = "webhook_secret", value_name = "URL")]
    #[arg(value_parser = web_address)]
    pub webhook_url: Option<Url>,
    /// The key that signs webhooks: `whsec_` and 24 bytes or more in base64
    #[arg(long, env = "KOTRA_WEBHOOK_SECRET", hide_env_values = true, value_name = "SECRET")]
    pub webhook_secret: Option<String>,
    /// While the secret is being changed: the one before, which also signs each webhook
    #[arg(long, env = "KOTRA_WEBHOOK_OLD_SECRET", hide_env_values = true, value_name = "SECRET")]
    pub webhook_old_secret: Option<String>,
    /// Origins from which browsers may call the API, with commas between; `*` for any
    #[arg(long, env = "KOTRA_CORS_ORIGINS", value_delimiter = ',', value_parser = origin, value_name = "ORIGINS")]
    pub cors_origins: Vec<String>,
    /// Addresses or networks whose X-Forwarded-For is believed, with commas between
    #[arg(long, env = "KOTRA_TRUSTED_PROXIES", value_delimiter = ',', value_parser = network, value_name = "NETWORKS")]
    pub trusted_proxies: Vec<IpNet>,
    /// Wake other servers' streams through PostgreSQL's NOTIFY
    #[arg(long, env = "KOTRA_NOTIFY", default_value = "on")]
    pub notify: Switch,
    /// The longest that a stream goes without looking for changes it was not woken for
    #[arg(long, env = "KOTRA_POLL_SECONDS", default_value_t = 15, value_name = "SECONDS")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    pub poll_seconds: u16,
    /// How long after a match ends its events are folded into less space
    #[arg(long, env = "KOTRA_FOLD_SECONDS", default_value_t = 600, value_name = "SECONDS")]
    pub fold_seconds: u32,
    /// Which finished matches are analysed
    #[arg(long, env = "KOTRA_ANALYSIS", default_value = "requested")]
    pub analysis: AnalysisFlag,
    /// How log lines are written to standard error; RUST_LOG sets the level
    #[arg(long, env = "KOTRA_LOG_FORMAT", default_value = "auto")]
    pub log_format: LogFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum AnalysisFlag {
    /// Those that somebody asks for
    Requested,
    /// Also every match between two people, as it ends
    All,
    /// None; those that are done can still be read
    Off,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum LogFormat {
    /// Text on a terminal, and JSON otherwise
    Auto,
    Text,
    Json,
}

fn web_address(text: &str) -> Result<Url, &'static str> {
    Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or("it must be an http or https URL")
}

/// An origin as browsers send it: in lower case, and with no path.
fn origin(text: &str) -> Result<String, &'static str> {
    let origin = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_valid = origin == "*" || origin.split_once("://").is_some_and(|(_, host)| !host.contains(['/', '*']));
    is_valid.then_some(origin).ok_or("an origin looks like https://app.example.com")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .or(Err("give an address, or a network such as 10.0.0.0/8"))
}
