//! libpq's connection parameters, as a URL and the `PG*` variables give them.
//!
//! No message here quotes a value: in a mistyped URL, any of them may be a piece of the password.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use percent_encoding::percent_decode_str;

/// Each parameter that has a variable, as of PostgreSQL 18.
const VARIABLES: [(&str, &str); 39] = [
    ("application_name", "PGAPPNAME"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("client_encoding", "PGCLIENTENCODING"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("datestyle", "PGDATESTYLE"),
    ("dbname", "PGDATABASE"),
    ("geqo", "PGGEQO"),
    ("gssdelegation", "PGGSSDELEGATION"),
    ("gssencmode", "PGGSSENCMODE"),
    ("gsslib", "PGGSSLIB"),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("krbsrvname", "PGKRBSRVNAME"),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS"),
    ("max_protocol_version", "PGMAXPROTOCOLVERSION"),
    ("min_protocol_version", "PGMINPROTOCOLVERSION"),
    ("options", "PGOPTIONS"),
    ("passfile", "PGPASSFILE"),
    ("password", "PGPASSWORD"),
    ("port", "PGPORT"),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("requiressl", "PGREQUIRESSL"),
    ("service", "PGSERVICE"),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("sslcert", "PGSSLCERT"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcompression", "PGSSLCOMPRESSION"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslkey", "PGSSLKEY"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslsni", "PGSSLSNI"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("timezone", "PGTZ"),
    ("user", "PGUSER"),
];

/// sqlx's own spellings.
const ALIASES: [(&str, &str); 5] = [
    ("ssl-mode", "sslmode"),
    ("ssl-root-cert", "sslrootcert"),
    ("ssl-ca", "sslrootcert"),
    ("ssl-cert", "sslcert"),
    ("ssl-key", "sslkey"),
];

/// Values by libpq's keywords. None is empty.
#[derive(Clone, Default)]
pub(super) struct Parameters(BTreeMap<String, String>);

impl Parameters {
    /// Reads `postgres://user:password@host:port,host:port/dbname?keyword=value`. Variables fill in what it omits.
    pub fn read(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Parameters> {
        let (_, rest) = (url.trim().split_once("://").filter(|(scheme, _)| scheme.starts_with("postgres")))
            .context("it must look like postgres://user:password@host/database")?;
        let (rest, _fragment) = split(rest, '#');
        let (rest, query) = split(rest, '?');
        let (authority, dbname) = split(rest, '/');
        let (credentials, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));
        let (user, password) = split(credentials, ':');
        let has_late_at = dbname.contains('@') || split(query, '=').0.contains('@');
        let is_cut_short = credentials.is_empty() && hosts.contains(':') && has_late_at;
        ensure!(!is_cut_short, "write a / or ? in the password as %2F or %3F, and an @ in the database's name as %40");
        let (hosts, ports): (Vec<_>, Vec<_>) = hosts.split(',').map(host_and_port).unzip();

        let mut parameters = Parameters::default();
        // sqlx reads PGOPTIONS by itself, and puts the URL's options after them.
        for (keyword, name) in VARIABLES.into_iter().filter(|(keyword, _)| *keyword != "options") {
            parameters.set(keyword, &variable(name).unwrap_or_default());
        }
        let (hosts, ports) = (hosts.join(","), ports.join(","));
        let parts = [("user", user), ("password", password), ("host", &hosts), ("port", &ports), ("dbname", dbname)];
        for (keyword, encoded) in parts {
            let value = percent_decode_str(encoded).decode_utf8().ok();
            parameters.set(keyword, &value.with_context(|| format!("its {keyword} is not UTF-8"))?);
        }
        for (keyword, value) in form_urlencoded::parse(query.as_bytes()) {
            parameters.set_from_query(&keyword, &value);
        }
        Ok(parameters)
    }

    fn set_from_query(&mut self, keyword: &str, value: &str) {
        if let Some(setting) = keyword.strip_prefix("options[").and_then(|rest| rest.strip_suffix(']')) {
            return self.add_options(&format!("-c {setting}={}", value.replace('\\', r"\\").replace(' ', r"\ ")));
        }
        match (keyword, value) {
            ("options", _) => self.add_options(value),
            ("ssl", "true") | ("requiressl", "1") => self.set("sslmode", "require"),
            _ => self.set(ALIASES.iter().find(|(alias, _)| *alias == keyword).map_or(keyword, |pair| pair.1), value),
        }
    }

    fn add_options(&mut self, more: &str) {
        let all = self.get("options").map_or(more.to_owned(), |earlier| format!("{earlier} {more}"));
        self.set("options", &all);
    }

    pub fn set(&mut self, keyword: &str, value: &str) {
        if !value.is_empty() {
            self.0.insert(keyword.to_owned(), value.to_owned());
        }
    }

    pub fn get(&self, keyword: &str) -> Option<&str> {
        self.0.get(keyword).map(String::as_str)
    }

    /// The items of a value that has one for each host.
    pub fn list(&self, keyword: &str) -> Vec<&str> {
        self.get(keyword).map_or(Vec::new(), |items| items.split(',').collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(keyword, value)| (keyword.as_str(), value.as_str()))
    }
}

pub(super) fn variable_of(keyword: &str) -> Option<&'static str> {
    VARIABLES.iter().find(|(known, _)| *known == keyword).map(|(_, name)| *name)
}

fn split(text: &str, separator: char) -> (&str, &str) {
    text.split_once(separator).unwrap_or((text, ""))
}

fn host_and_port(text: &str) -> (&str, &str) {
    match text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((ipv6, rest)) => (ipv6, rest.strip_prefix(':').unwrap_or(rest)),
        None => split(text, ':'),
    }
}
