//! Which PostgreSQL a command works on.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};

use super::flags::DatabaseFlags;
use super::url::DatabaseUrl;
use crate::postgres::{self, PrivatePostgres};
use crate::store::hosts::Hosts;
use crate::store::{Connection, citus};

/// A database, with the private PostgreSQL that holds it kept running if that is where it is.
pub(super) struct Target {
    url: DatabaseUrl,
    _private: Option<PrivatePostgres>,
}

impl Target {
    /// For a server, which must be the only one on its data folder.
    pub fn for_server(flags: &DatabaseFlags) -> anyhow::Result<Target> {
        Target::open(flags, |warning| tracing::warn!("{warning}"), PrivatePostgres::start)
    }

    /// For a command that may run beside a server, or before there has been one.
    pub fn create(flags: &DatabaseFlags) -> anyhow::Result<Target> {
        Target::open(flags, print_warning, PrivatePostgres::attach)
    }

    /// For a command that makes no sense on a data folder that was never used.
    pub fn existing(flags: &DatabaseFlags) -> anyhow::Result<Target> {
        Target::open(flags, print_warning, |folder| {
            ensure!(
                postgres::exists(folder),
                "{} holds no database; give --data-dir or --database-url",
                folder.display()
            );
            PrivatePostgres::attach(folder)
        })
    }

    fn open(
        flags: &DatabaseFlags,
        warn: fn(&str),
        run: impl FnOnce(&Path) -> anyhow::Result<PrivatePostgres>,
    ) -> anyhow::Result<Target> {
        // DATABASE_URL may be another program's, so a data folder that was asked for comes before it.
        let ambient = env::var("DATABASE_URL").ok().filter(|_| flags.data_dir.is_none());
        let (url, private) = match flags.database_url.clone().or(ambient).filter(|url| !url.is_empty()) {
            Some(url) => (url, None),
            None => {
                let postgres = match &flags.data_dir {
                    Some(folder) => run(folder)?,
                    None => run(&postgres::default_data_dir()?)?,
                };
                (postgres.url(), Some(postgres))
            }
        };
        // The user's PG* variables and files are meant for other databases than the private one.
        let read = match private {
            Some(_) => DatabaseUrl::read(&url, |_| None, Path::new("/nonexistent")),
            None => DatabaseUrl::read(&url, |name| env::var(name).ok(), &env::home_dir().unwrap_or_default()),
        };
        let url = read.context("cannot use the database URL")?;
        for warning in &url.warnings {
            warn(&format!("the database URL: {warning}"));
        }
        Ok(Target { url, _private: private })
    }

    pub fn hosts(&self) -> &Hosts {
        &self.url.hosts
    }

    /// On Citus, to the coordinator.
    pub async fn connect(&self) -> anyhow::Result<Connection> {
        let (mut connection, _host) = self.url.hosts.connect_to_coordinator().await?;
        citus::avoid_plan_leak(&mut connection).await?;
        Ok(connection)
    }

    /// Connects, and gives the means to send PostgreSQL's own programs to the same host.
    pub async fn connect_for_programs(&self) -> anyhow::Result<(Connection, Programs)> {
        let (mut connection, host) = self.url.hosts.connect().await?;
        let is_worker = citus::coordinator_elsewhere(&mut connection).await?.is_some();
        ensure!(!is_worker, "this is a Citus worker, which lacks some tables; name the coordinator");
        let version = connection.server_version_num().context("PostgreSQL did not say which version it is")?;
        Ok((connection, Programs { server_version: version / 10_000, variables: self.url.variables_for(&host) }))
    }
}

fn print_warning(warning: &str) {
    eprintln!("kotra: warning: {warning}");
}

/// Runs PostgreSQL's client programs on one server.
pub(super) struct Programs {
    /// Its major version.
    pub server_version: u32,
    variables: Vec<(&'static str, String)>,
}

impl Programs {
    /// All settings go by the environment, since anyone can read a command line.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        // Any other `PG*` variable might lead it to another database than Kotra's.
        let is_inherited = |name: &OsStr| name == "PGPASSFILE" || !name.as_encoded_bytes().starts_with(b"PG");
        command.env_clear().envs(env::vars_os().filter(|(name, _)| is_inherited(name)));
        command.envs(self.variables.iter().cloned()).arg("--no-password");
        command
    }
}
