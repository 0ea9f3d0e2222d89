//! The connection parameters that Kotra honours. sqlx would pass over any other, so those are refused.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use percent_encoding::percent_decode_str;
use reqwest::Url;

use crate::store::hosts::Wanted;

/// Each keyword with its variable. sqlx acts on all but the last three, which choose among the hosts.
const HONOURED: [(&str, &str); 15] = [
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("port", "PGPORT"),
    ("user", "PGUSER"),
    ("password", "PGPASSWORD"),
    ("dbname", "PGDATABASE"),
    ("options", "PGOPTIONS"),
    ("application_name", "PGAPPNAME"),
    ("sslmode", "PGSSLMODE"),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslcert", "PGSSLCERT"),
    ("sslkey", "PGSSLKEY"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
];

/// libpq's variables that make a connection safer, or may, and that sqlx does not read. Its others do no harm.
const REFUSED_VARIABLES: [&str; 10] = [
    "PGCHANNELBINDING",
    "PGGSSENCMODE",
    "PGREQUIREAUTH",
    "PGREQUIREPEER",
    "PGREQUIRESSL",
    "PGSERVICE",
    "PGSSLCERTMODE",
    "PGSSLCRL",
    "PGSSLCRLDIR",
    "PGSSLMINPROTOCOLVERSION",
];

/// Values by keyword, from the URL or else from a variable. None is empty.
#[derive(Clone, Default)]
pub(super) struct Parameters(BTreeMap<String, String>);

impl Parameters {
    pub fn read(url: &Url, variable: impl Fn(&str) -> Option<String>) -> Result<Parameters> {
        for name in REFUSED_VARIABLES {
            ensure!(variable(name).is_none_or(|value| value == "disable"), "Kotra cannot honour {name}: unset it");
        }
        let mut parameters = Parameters::default();
        // PGHOST yields to the URL's hosts, whereas `host=` overrides them.
        for (keyword, name) in HONOURED.into_iter().filter(|(keyword, _)| *keyword != "host") {
            parameters.set(keyword, &variable(name).unwrap_or_default());
        }
        let password = percent_decode_str(url.password().unwrap_or_default()).decode_utf8();
        parameters.set("password", &password.ok().context("its password is not UTF-8")?);

        let mut follows_password = false;
        for (keyword, value) in url.query_pairs() {
            if !HONOURED.iter().any(|(known, _)| *known == keyword) {
                ensure!(!follows_password, "Kotra cannot honour a parameter after password: write a & in it as %26");
                bail!("Kotra cannot honour {keyword}: remove it. It takes {}", HONOURED.map(|pair| pair.0).join(", "));
            }
            follows_password |= keyword == "password";
            parameters.set(&keyword, &value);
        }
        // In a variable, sqlx would pass over these too.
        parameters.parsed::<u16>("port", "port (PGPORT) must be one number up to 65535")?;
        parameters.parsed::<IpAddr>("hostaddr", "hostaddr (PGHOSTADDR) must be one IP address")?;
        Ok(parameters)
    }

    pub fn set(&mut self, keyword: &str, value: &str) {
        if !value.is_empty() {
            self.0.insert(keyword.to_owned(), value.to_owned());
        }
    }

    pub fn get(&self, keyword: &str) -> Option<&str> {
        self.0.get(keyword).map(String::as_str)
    }

    fn parsed<T: FromStr>(&self, keyword: &str, refusal: &'static str) -> Result<Option<T>> {
        self.get(keyword).map(|text| text.parse().ok().context(refusal)).transpose()
    }

    pub fn as_variables(&self) -> impl Iterator<Item = (&'static str, String)> {
        HONOURED.into_iter().filter_map(|(keyword, name)| Some((name, self.get(keyword)?.to_owned())))
    }

    pub fn wanted(&self) -> Result<Wanted> {
        Ok(match self.get("target_session_attrs") {
            None | Some("any") => Wanted::Any,
            Some("read-write") => Wanted::ReadWrite,
            Some("read-only") => Wanted::ReadOnly,
            Some("primary") => Wanted::Primary,
            Some("standby") => Wanted::Standby,
            Some("prefer-standby") => Wanted::PreferStandby,
            _ => bail!("target_session_attrs must be any, read-write, read-only, primary, standby or prefer-standby"),
        })
    }

    pub fn in_random_order(&self) -> Result<bool> {
        match self.get("load_balance_hosts") {
            None | Some("disable") => Ok(false),
            Some("random") => Ok(true),
            _ => bail!("load_balance_hosts must be disable or random"),
        }
    }

    /// Zero means no limit.
    pub fn connect_timeout(&self) -> Result<Option<Duration>> {
        let seconds = self.parsed("connect_timeout", "connect_timeout must be a whole number of seconds")?;
        Ok(seconds.map(|seconds| if seconds == 0 { Duration::MAX } else { Duration::from_secs(seconds) }))
    }
}
