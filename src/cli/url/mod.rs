//! A database URL. sqlx reads it, with the `PG*` variables and `~/.pgpass`, once for each host that it lists.
//!
//! No message here quotes a value: in a mistyped URL, any of them may be a piece of the password.

mod parameters;
#[cfg(test)]
mod tests;
mod tls;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use reqwest::Url;
use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;
use tracing::Dispatch;

use self::parameters::Parameters;
use crate::store::hosts::{Hosts, is_socket};

pub(super) struct DatabaseUrl {
    pub hosts: Hosts,
    pub warnings: Vec<String>,
    parameters: Parameters,
}

impl DatabaseUrl {
    /// `variable` looks up the `PG*` variables, and `home` holds libpq's default files.
    pub fn read(text: &str, variable: impl Fn(&str) -> Option<String>, home: &Path) -> Result<DatabaseUrl> {
        let variable = |name: &str| variable(name).filter(|value| !value.is_empty());
        let urls = url_for_each_host(text.trim())?;
        let mut parameters = Parameters::read(&urls[0], variable)?;
        let passfile = variable("PGPASSFILE").map_or_else(|| home.join(".pgpass"), PathBuf::from);
        let warnings = [tls::settle(&mut parameters, home)?, passfile_warning(&passfile, &parameters)];
        let ssl_mode = tls::mode(&parameters)?;

        let candidates: Vec<_> = urls.iter().map(|url| options_for(url, &parameters)).collect::<Result<_>>()?;
        // sqlx would send every host's connections to the one address, and a socket's never.
        let has_one_name = matches!(candidates.as_slice(), [only] if !is_socket(only));
        ensure!(has_one_name || parameters.get("hostaddr").is_none(), "hostaddr needs a URL that names one host");
        let hosts = Hosts {
            candidates,
            ssl_mode,
            wanted: parameters.wanted()?,
            in_random_order: parameters.in_random_order()?,
            connect_timeout: parameters.connect_timeout()?,
        };
        Ok(DatabaseUrl { hosts, warnings: warnings.into_iter().flatten().collect(), parameters })
    }

    /// The variables that send PostgreSQL's own programs to `host`, which is one of [`Self::hosts`].
    pub fn variables_for(&self, host: &PgConnectOptions) -> Vec<(&'static str, String)> {
        let mut parameters = self.parameters.clone();
        parameters.set("host", host.get_host());
        parameters.set("port", &host.get_port().to_string());
        parameters.set("user", host.get_username());
        parameters.set("dbname", host.get_database().unwrap_or_default());
        parameters.set("options", host.get_options().unwrap_or_default());
        // They would take a key for a file's name, and print it.
        parameters.as_variables().filter(|(_, value)| !tls::is_inline(value)).collect()
    }
}

/// Makes a URL of each host in `postgres://user:password@host:port,host:port/dbname?keyword=value`.
fn url_for_each_host(text: &str) -> Result<Vec<Url>> {
    let rest = text.strip_prefix("postgres://").or_else(|| text.strip_prefix("postgresql://"));
    let rest = rest.context("it must look like postgres://user:password@host/database")?;
    ensure!(!rest.contains('#'), "all that follows a # would be ignored: write it as %23");
    let (authority, tail) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    ensure!(!tail.contains('@'), "write a / or ? in the password as %2F or %3F, and an @ after the host as %40");
    let (login, hosts) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));

    // libpq lets a URL have a user or a port but no host, and sqlx's parser does not.
    let defaults = PgConnectOptions::new_without_pgpass();
    let default_host = utf8_percent_encode(defaults.get_host(), NON_ALPHANUMERIC).to_string();
    let url_for = |host: &str| {
        let name = if host.is_empty() || host.starts_with(':') { default_host.as_str() } else { "" };
        Ok(Url::parse(&format!("postgres://{login}{name}{host}{tail}"))?)
    };
    hosts.split(',').map(url_for).collect()
}

fn options_for(url: &Url, parameters: &Parameters) -> Result<PgConnectOptions> {
    let written = percent_decode_str(url.host_str().unwrap_or_default()).decode_utf8()?;
    let host = parameters.get("host").unwrap_or(written.trim_matches(['[', ']']));
    ensure!(!host.contains(','), "host (PGHOST) takes one name: list several as in postgres://a:5432,b:5433/kotra");

    // Options in which sqlx has seen a socket stay with it, and could never be pointed at a Citus node.
    let name = if host.starts_with('/') { "localhost" } else { host };
    let others = url.query_pairs().filter(|(keyword, value)| keyword != "host" && !value.is_empty());
    let mut plain = url.clone();
    plain.set_host(Some("localhost"))?;
    plain.query_pairs_mut().clear().extend_pairs(others).append_pair("host", name);

    // sqlx logs any line of the password file that it cannot read.
    let options = tracing::dispatcher::with_default(&Dispatch::none(), || PgConnectOptions::from_url(&plain))?;
    let options = options.host(host).application_name(parameters.get("application_name").unwrap_or("kotra"));
    // PgBouncer refuses `extra_float_digits`, and numbers travel in binary anyway.
    tls::apply(parameters, options.extra_float_digits(None).disable_statement_logging())
}

fn passfile_warning(path: &Path, parameters: &Parameters) -> Option<String> {
    let is_open = path.metadata().is_ok_and(|file| file.permissions().mode() & 0o077 != 0);
    let is_needed = parameters.get("password").is_none();
    (is_open && is_needed).then(|| format!("other users may read {}: run `chmod 600` on it", path.display()))
}
