//! Which PostgreSQL a command works on.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;

use super::flags::DatabaseFlags;
use crate::postgres::{self, PrivatePostgres};
use crate::store::Connection;

/// A database, with the private PostgreSQL that holds it kept running if that is where it is.
pub(super) struct Target {
    pub url: String,
    pub options: PgConnectOptions,
    private: Option<PrivatePostgres>,
}

impl Target {
    /// For a server, which must be the only one on its data folder.
    pub fn for_server(flags: &DatabaseFlags) -> anyhow::Result<Target> {
        Target::open(flags, PrivatePostgres::start)
    }

    /// For a command that may run beside a server, or before there has been one.
    pub fn create(flags: &DatabaseFlags) -> anyhow::Result<Target> {
        Target::open(flags, PrivatePostgres::attach)
    }

    /// For a command that makes no sense on a data folder that was never used.
    pub fn existing(flags: &DatabaseFlags) -> anyhow::Result<Target> {
        Target::open(flags, |folder| {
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
        run: impl FnOnce(&Path) -> anyhow::Result<PrivatePostgres>,
    ) -> anyhow::Result<Target> {
        // DATABASE_URL may be another program's, so a data folder that was asked for comes before it.
        let ambient = std::env::var("DATABASE_URL").ok().filter(|_| flags.data_dir.is_none());
        let (url, private) = match flags.database_url.clone().or(ambient).filter(|url| !url.is_empty()) {
            Some(url) => (url, None),
            None => {
                let postgres = run(&flags.data_dir.clone().map_or_else(postgres::default_data_dir, Ok)?)?;
                (postgres.url(), Some(postgres))
            }
        };
        ensure!(url.starts_with("postgres"), "the database URL must look like postgres://user:password@host/database");
        let options = url.parse::<PgConnectOptions>().context("cannot read the database URL")?;
        Ok(Target { url, options: options.application_name("kotra").disable_statement_logging(), private })
    }

    pub async fn connect(&self) -> anyhow::Result<Connection> {
        let connecting = tokio::time::timeout(std::time::Duration::from_secs(10), self.options.connect()).await;
        let place = format!("cannot connect to PostgreSQL at {}:{}", self.options.get_host(), self.options.get_port());
        connecting.context(place.clone())?.map_err(|cause| anyhow::anyhow!("{place}: {cause}"))
    }

    /// One of PostgreSQL's client programs.
    pub fn program(&self, name: &str) -> anyhow::Result<PathBuf> {
        self.private.as_ref().map_or_else(|| postgres::program(name), |postgres| postgres.program(name))
    }
}
