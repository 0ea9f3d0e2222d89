//! What becomes of the parameters that sqlx has no means to honour.

use std::net::IpAddr;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Result, bail};

use super::parameters::{Parameters, variable_of};

const HONOURED: [&str; 19] = [
    "application_name",
    "connect_timeout",
    "dbname",
    "fallback_application_name",
    "host",
    "hostaddr",
    "load_balance_hosts",
    "options",
    "passfile",
    "password",
    "port",
    "requiressl",
    "sslcert",
    "sslkey",
    "sslmode",
    "sslrootcert",
    "statement-cache-capacity",
    "target_session_attrs",
    "user",
];

/// Values that ask for no more than sqlx does anyway.
const ALREADY_SO: [(&str, &[&str]); 13] = [
    ("channel_binding", &["disable"]),
    ("client_encoding", &["UTF8", "UTF-8"]),
    ("gssdelegation", &["0"]),
    ("gssencmode", &["disable"]),
    ("keepalives", &["0"]),
    ("max_protocol_version", &["3.0"]),
    ("min_protocol_version", &["3.0"]),
    ("ssl_max_protocol_version", &["TLSv1.3"]),
    ("ssl_min_protocol_version", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ("sslcertmode", &["allow"]),
    ("sslcompression", &["0"]),
    ("sslnegotiation", &["postgres"]),
    ("sslsni", &["1"]),
];

/// Warns of each parameter that is ignored. Fails if one of them is all that would keep out an impostor.
pub(super) fn review(parameters: &Parameters, warnings: &mut Vec<String>) -> Result<()> {
    for (keyword, value) in parameters.iter() {
        let is_so = |values: &[&str]| values.iter().any(|known| known.eq_ignore_ascii_case(value));
        if HONOURED.contains(&keyword) || ALREADY_SO.iter().any(|(known, values)| *known == keyword && is_so(values)) {
            continue;
        }
        let name = name_of(keyword);
        if let Some(advice) = danger_of_ignoring(keyword, value, parameters) {
            bail!("Kotra cannot honour {name}, and the connection would be less safe without it: {advice}");
        }
        warnings.push(format!("{name} is ignored"));
    }
    Ok(())
}

fn danger_of_ignoring(keyword: &str, value: &str, parameters: &Parameters) -> Option<&'static str> {
    let hosts = parameters.list(if parameters.get("hostaddr").is_some() { "hostaddr" } else { "host" });
    let is_remote = !hosts.iter().all(|host| is_on_this_machine(host));
    let mode = parameters.get("sslmode").unwrap_or_default();
    match (keyword, value) {
        // A service's file may hold any of the others.
        ("channel_binding" | "gssencmode", "require") | ("require_auth" | "service", _) => {
            (is_remote && mode != "verify-full").then_some("use sslmode=verify-full, which proves who the server is")
        }
        ("sslcrl" | "sslcrldir", _) => (is_remote && mode.starts_with("verify"))
            .then_some("put a proxy that checks for revoked certificates in between, or remove it"),
        ("requirepeer", _) => (hosts.is_empty() || hosts.iter().any(|host| is_folder_open_to_all(host)))
            .then_some("name as host a socket's folder in which other users cannot write"),
        _ => None,
    }
}

fn is_on_this_machine(host: &str) -> bool {
    let is_loopback = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
    host.is_empty() || host.starts_with('/') || is_loopback
}

fn is_folder_open_to_all(host: &str) -> bool {
    host.starts_with('/') && Path::new(host).metadata().is_ok_and(|folder| folder.permissions().mode() & 0o002 != 0)
}

fn name_of(keyword: &str) -> String {
    match variable_of(keyword) {
        Some(variable) => format!("{keyword} ({variable})"),
        None if keyword.chars().all(|c| c.is_ascii_alphabetic() || c == '_' || c == '-') => keyword.to_owned(),
        // It may be the tail of a password that holds a `?`.
        None => "a parameter with an odd name".to_owned(),
    }
}
