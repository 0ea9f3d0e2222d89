//! How much TLS a URL asks for, where sqlx would give less than libpq does.

use std::path::Path;

use anyhow::{Context, Result, bail};
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::parameters::Parameters;
use crate::store::hosts::is_socket;

/// The `sslrootcert` that stands for the system's authorities.
const SYSTEM: &str = "system";

/// Sets `sslmode` and `sslrootcert` to what libpq would act on. Gives a warning if that is less safe than it looks.
pub(super) fn settle(parameters: &mut Parameters, home: &Path) -> Result<Option<String>> {
    let (names_root, default_root) = (parameters.get("sslrootcert").is_some(), home.join(".postgresql/root.crt"));
    if !names_root && default_root.exists() {
        parameters.set("sslrootcert", &default_root.to_string_lossy());
    }
    let asked = parameters.get("sslmode").map(str::to_lowercase);
    let mode = match (asked.as_deref(), parameters.get("sslrootcert")) {
        (None | Some("verify-full"), Some(SYSTEM)) => "verify-full",
        (_, Some(SYSTEM)) => bail!("sslrootcert=system needs sslmode=verify-full"),
        (Some("require"), Some(_)) => "verify-ca",
        (asked, _) => asked.unwrap_or("prefer"),
    };
    parameters.set("sslmode", mode);

    let warning = match mode {
        "allow" => "sslmode=allow is taken as disable",
        "prefer" if names_root => "sslrootcert checks nothing under sslmode=prefer: use verify-full",
        // sqlx adds the file to the system's authorities, where libpq trusts the file alone.
        "verify-ca" => {
            "the system's authorities are trusted besides sslrootcert, and the server's name is not checked, \
            so any public certificate would pass: use sslmode=verify-full"
        }
        _ => return Ok(None),
    };
    Ok(Some(warning.to_owned()))
}

/// sqlx would take a misspelt `PGSSLMODE` for `prefer`.
pub(super) fn mode(parameters: &Parameters) -> Result<PgSslMode> {
    let mode = parameters.get("sslmode").and_then(|mode| mode.parse().ok());
    mode.context("sslmode (PGSSLMODE) must be disable, allow, prefer, require, verify-ca or verify-full")
}

/// Gives `options` the parameters that [`settle`] left.
pub(super) fn apply(parameters: &Parameters, options: PgConnectOptions) -> Result<PgConnectOptions> {
    let options = match parameters.get("sslrootcert") {
        Some(SYSTEM) => options.ssl_root_cert_from_pem(Vec::new()),
        Some(file) if !is_inline(file) => options.ssl_root_cert(file),
        _ => options,
    };
    // PostgreSQL offers no TLS on a Unix socket.
    let mode = if is_socket(&options) { PgSslMode::Disable } else { mode(parameters)? };
    Ok(options.ssl_mode(mode))
}

/// In a variable, sqlx takes a certificate or a key itself as well as a file's name.
pub(super) fn is_inline(value: &str) -> bool {
    value.trim_start().starts_with("-----BEGIN")
}
