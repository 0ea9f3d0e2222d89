//! A database URL, read as libpq reads it. sqlx's own reading drops what it does not know, and logs the values.

mod parameters;
mod passfile;
#[cfg(test)]
mod tests;
mod tls;
mod unsupported;

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;

use self::parameters::{Parameters, variable_of};
use self::passfile::Passfile;
use crate::store::hosts::{Hosts, Wanted};

const DEFAULT_PORT: u16 = 5432;

pub(super) struct DatabaseUrl {
    pub hosts: Hosts,
    /// What was asked for and will not be done. They quote no value.
    pub warnings: Vec<String>,
    parameters: Parameters,
    passfile: Passfile,
}

impl DatabaseUrl {
    /// `variable` looks up the `PG*` variables, and `home` holds libpq's default files.
    pub fn read(url: &str, variable: impl Fn(&str) -> Option<String>, home: &Path) -> Result<DatabaseUrl> {
        let (mut parameters, mut warnings) = (Parameters::read(url, variable)?, Vec::new());
        tls::settle(&mut parameters, home, &mut warnings)?;
        unsupported::review(&parameters, &mut warnings)?;
        let passfile = match parameters.get("password") {
            Some(_) => Passfile::default(),
            None => {
                let path = parameters.get("passfile").map_or_else(|| home.join(".pgpass"), PathBuf::from);
                Passfile::read(&path, &mut warnings)
            }
        };
        let hosts = Hosts {
            candidates: candidates(&parameters, &passfile)?,
            wanted: wanted(&parameters)?,
            in_random_order: in_random_order(&parameters)?,
            connect_timeout: connect_timeout(&parameters)?,
        };
        Ok(DatabaseUrl { hosts, warnings, parameters, passfile })
    }

    /// The variables that send PostgreSQL's own programs to `host`, which is one of [`Self::hosts`].
    pub fn variables_for(&self, host: &PgConnectOptions) -> Vec<(&'static str, String)> {
        let mut parameters = self.parameters.clone();
        let is_it = |other: &PgConnectOptions| std::ptr::eq(other, host);
        let address = self.hosts.candidates.iter().position(is_it).and_then(|index| address(&self.parameters, index));
        parameters.set("host", host.get_host());
        parameters.set("port", &host.get_port().to_string());
        parameters.set("user", host.get_username());
        parameters.set("options", host.get_options().unwrap_or_default());
        parameters.set("password", &self.passfile.password_for(host).unwrap_or_default());
        // A service would lead them to another database than Kotra's.
        let passed_on = parameters
            .iter()
            .filter(|(keyword, value)| !matches!(*keyword, "service" | "hostaddr") && !tls::is_inline(value))
            .chain(address.map(|address| ("hostaddr", address)));
        passed_on.filter_map(|(keyword, value)| Some((variable_of(keyword)?, value.to_owned()))).collect()
    }
}

fn candidates(parameters: &Parameters, passfile: &Passfile) -> Result<Vec<PgConnectOptions>> {
    let (names, addresses, ports) = (parameters.list("host"), parameters.list("hostaddr"), parameters.list("port"));
    let count = names.len().max(addresses.len()).max(1);
    let fits = |list: &[&str]| list.is_empty() || list.len() == count;
    ensure!(fits(&names) && fits(&addresses), "host and hostaddr must have as many items as each other");
    ensure!(fits(&ports) || ports.len() == 1, "there must be one port, or one for each host");

    let candidate = |index: usize| {
        let port = match ports.get(index).or(ports.first()).filter(|port| !port.is_empty()) {
            Some(port) => port.parse().ok().context("a port must be a number up to 65535")?,
            None => DEFAULT_PORT,
        };
        let address = address(parameters, index);
        let name = names.get(index).copied().filter(|name| !name.is_empty()).or(address);
        let mut options = session(parameters)?.host(name.unwrap_or_else(|| default_host(port))).port(port);
        if let Some(address) = address {
            options = options.hostaddr(address.parse::<IpAddr>().ok().context("hostaddr must be an IP address")?);
        }
        if let Some(password) = passfile.password_for(&options) {
            options = options.password(&password);
        }
        tls::apply(parameters, options)
    };
    (0..count).map(candidate).collect()
}

fn address(parameters: &Parameters, index: usize) -> Option<&str> {
    parameters.list("hostaddr").get(index).copied().filter(|address| !address.is_empty())
}

/// Where libpq looks depends on how it was built.
fn default_host(port: u16) -> &'static str {
    let has_socket = |folder: &&str| Path::new(folder).join(format!(".s.PGSQL.{port}")).exists();
    ["/var/run/postgresql", "/tmp"].into_iter().find(has_socket).unwrap_or("localhost")
}

/// What is the same for every host.
fn session(parameters: &Parameters) -> Result<PgConnectOptions> {
    // sqlx takes `options` whole only from a URL. Given a password, even an empty one, it reads no password file.
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.append_pair("password", parameters.get("password").unwrap_or_default());
    for keyword in ["user", "dbname", "options", "statement-cache-capacity"] {
        query.extend_pairs(parameters.get(keyword).map(|value| (keyword, value)));
    }
    let options: PgConnectOptions = format!("postgres://?{}", query.finish()).parse()?;
    let name = parameters.get("application_name").or(parameters.get("fallback_application_name"));
    // PgBouncer refuses `extra_float_digits`, and numbers travel in binary anyway.
    Ok(options.application_name(name.unwrap_or("kotra")).extra_float_digits(None).disable_statement_logging())
}

fn wanted(parameters: &Parameters) -> Result<Wanted> {
    Ok(match parameters.get("target_session_attrs") {
        None | Some("any") => Wanted::Any,
        Some("read-write") => Wanted::ReadWrite,
        Some("read-only") => Wanted::ReadOnly,
        Some("primary") => Wanted::Primary,
        Some("standby") => Wanted::Standby,
        Some("prefer-standby") => Wanted::PreferStandby,
        Some(_) => bail!("target_session_attrs must be any, read-write, read-only, primary, standby or prefer-standby"),
    })
}

fn in_random_order(parameters: &Parameters) -> Result<bool> {
    match parameters.get("load_balance_hosts") {
        None | Some("disable") => Ok(false),
        Some("random") => Ok(true),
        Some(_) => bail!("load_balance_hosts must be disable or random"),
    }
}

/// To libpq, zero or less means no limit.
fn connect_timeout(parameters: &Parameters) -> Result<Option<Duration>> {
    let Some(text) = parameters.get("connect_timeout") else { return Ok(None) };
    let seconds: i32 = text.trim().parse().ok().context("connect_timeout must be a whole number of seconds")?;
    Ok(Some(if seconds > 0 { Duration::from_secs(seconds.unsigned_abs().into()) } else { Duration::MAX }))
}
