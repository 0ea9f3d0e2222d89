//! How much TLS a URL asks for, by libpq's rules.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::parameters::Parameters;

/// The `sslrootcert` that stands for the system's authorities.
const SYSTEM: &str = "system";

/// Sets `sslmode` and `sslrootcert` to what libpq would act on.
pub(super) fn settle(parameters: &mut Parameters, home: &Path, warnings: &mut Vec<String>) -> Result<()> {
    let named_root = parameters.get("sslrootcert").map(str::to_owned);
    let default_mode = match (named_root.as_deref(), parameters.get("requiressl")) {
        (Some(SYSTEM), _) => "verify-full",
        (_, Some("1")) => "require",
        _ => "prefer",
    };
    let asked = parameters.get("sslmode").unwrap_or(default_mode).to_lowercase();
    let root = named_root.clone().unwrap_or_else(|| home.join(".postgresql/root.crt").display().to_string());
    let has_root = is_inline(&root) || Path::new(&root).exists();
    let mode = if asked == "require" && has_root { "verify-ca" } else { &asked };
    ensure!(root != SYSTEM || mode == "verify-full", "sslrootcert=system needs sslmode=verify-full");

    let warning = match mode {
        "allow" => Some("sslmode=allow is taken as disable"),
        "prefer" if named_root.is_some() => Some("sslrootcert checks nothing under sslmode=prefer: use verify-full"),
        "require" if named_root.is_some() => Some("the file that sslrootcert names is missing, so nothing is checked"),
        // sqlx adds the file to the system's authorities, where libpq trusts the file alone.
        "verify-ca" => Some(
            "the system's authorities are trusted besides sslrootcert, and the server's name is not checked, \
            so any public certificate would pass: use sslmode=verify-full",
        ),
        _ => None,
    };
    warnings.extend(warning.map(str::to_owned));
    parameters.set("sslmode", mode);
    if has_root {
        parameters.set("sslrootcert", &root);
    }
    Ok(())
}

/// Gives `options` the parameters that [`settle`] left.
pub(super) fn apply(parameters: &Parameters, mut options: PgConnectOptions) -> Result<PgConnectOptions> {
    let mode: PgSslMode = (parameters.get("sslmode").and_then(|mode| mode.parse().ok()))
        .context("sslmode must be disable, allow, prefer, require, verify-ca or verify-full")?;
    // libpq never uses TLS on a Unix socket.
    if options.get_host().starts_with('/') || matches!(mode, PgSslMode::Disable | PgSslMode::Allow) {
        return Ok(options.ssl_mode(PgSslMode::Disable));
    }
    options = match parameters.get("sslrootcert") {
        Some(SYSTEM) => options.ssl_root_cert_from_pem(Vec::new()),
        Some(root) if is_inline(root) => options.ssl_root_cert_from_pem(root.into()),
        Some(root) => options.ssl_root_cert(root),
        None => options,
    };
    options = match parameters.get("sslcert") {
        Some(certificate) if is_inline(certificate) => options.ssl_client_cert_from_pem(certificate),
        Some(certificate) => options.ssl_client_cert(certificate),
        None => options,
    };
    options = match parameters.get("sslkey") {
        Some(key) if is_inline(key) => options.ssl_client_key_from_pem(key),
        Some(key) => {
            let is_encrypted = fs::read_to_string(key).is_ok_and(|pem| pem.contains("ENCRYPTED"));
            ensure!(!is_encrypted, "sslkey is encrypted, and Kotra cannot use sslpassword: give it a decrypted key");
            options.ssl_client_key(key)
        }
        None => options,
    };
    Ok(options.ssl_mode(mode))
}

/// sqlx takes a certificate or a key itself where libpq takes only a file's name.
pub(super) fn is_inline(value: &str) -> bool {
    value.trim_start().starts_with("-----BEGIN")
}
