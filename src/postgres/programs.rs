//! Finds PostgreSQL's programs, which most systems install outside the PATH.
//!
//! scripts/prerequisites.sh looks in the same places before it installs anything.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::env;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::account::Account;

/// Names the only folder to look in.
const OVERRIDE: &str = "KOTRA_PG_BIN";

/// Folders that hold installations, and how the names of those begin.
const INSTALLED_UNDER: [(&str, &str); 7] = [
    ("/usr/lib/postgresql", ""),                      // Debian, Ubuntu
    ("/usr", "pgsql-"),                               // Red Hat, Fedora
    ("/opt/homebrew/opt", "postgresql"),              // Homebrew on Apple silicon
    ("/usr/local/opt", "postgresql"),                 // Homebrew on Intel
    ("/home/linuxbrew/.linuxbrew/opt", "postgresql"), // Homebrew on Linux
    ("/usr/local", "pgsql"),                          // built from source
    ("/opt", SCRIPT_INSTALLATION),
];

/// What the scripts install from conda-forge: in /opt as root, and otherwise in ~/.local/share.
const SCRIPT_INSTALLATION: &str = "kotra-postgresql";

/// The program `name` (`pg_restore`, `psql`, ...) of the newest PostgreSQL installed.
pub fn program(name: &str) -> Result<PathBuf> {
    newest(clients(name), Account::current(), None).with_context(|| missing(name, None))
}

/// The `pg_dump` for a server of `version`. An older one refuses, and the newer it is, the fewer can read its dumps.
pub(crate) fn pg_dump_for(version: u32) -> Result<PathBuf> {
    let installed = with_versions(clients("pg_dump"), Account::current());
    let nearest = installed.filter(|(found, _)| *found >= version).min_by_key(|(found, _)| *found);
    nearest.map(|(_, path)| path).with_context(|| missing("pg_dump", Some(version)))
}

fn clients(name: &str) -> impl Iterator<Item = PathBuf> {
    search_path().into_iter().map(move |dir| dir.join(name))
}

/// The folder with the `postgres` and `initdb` of `version`, or of the newest one, that `account` can run.
pub(super) fn server_dir(account: Account, version: Option<u32>) -> Result<PathBuf> {
    let mut seen = HashSet::new();
    let candidates = search_path()
        .into_iter()
        .filter_map(|dir| dir.join("postgres").canonicalize().ok())
        .filter(|postgres| postgres.with_file_name("initdb").is_file() && seen.insert(postgres.clone()));
    let mut found = newest(candidates, account, version).with_context(|| {
        let caveat =
            if account.is_borrowed() { " It cannot run as root, so a copy under /root does not count." } else { "" };
        missing("postgres", version) + caveat
    })?;
    found.pop();
    Ok(found)
}

/// The first of the newest candidates that run, and are of the `wanted` version if there is one.
fn newest(candidates: impl Iterator<Item = PathBuf>, account: Account, wanted: Option<u32>) -> Option<PathBuf> {
    with_versions(candidates, account)
        .filter(|(version, _)| wanted.is_none_or(|wanted| wanted == *version))
        .min_by_key(|(version, _)| Reverse(*version))
        .map(|(_, path)| path)
}

/// The candidates that `account` can run, each after its major version.
fn with_versions(candidates: impl Iterator<Item = PathBuf>, account: Account) -> impl Iterator<Item = (u32, PathBuf)> {
    candidates.filter(|path| path.is_file()).filter_map(move |path| {
        let output = account.command(&path).arg("--version").output().ok()?;
        Some((major_version(&String::from_utf8_lossy(&output.stdout))?, path))
    })
}

fn major_version(banner: &str) -> Option<u32> {
    let (_, version) = banner.split_once("(PostgreSQL) ")?;
    version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn chosen_dir() -> Option<PathBuf> {
    path::absolute(env::var_os(OVERRIDE)?).ok()
}

fn search_path() -> Vec<PathBuf> {
    if let Some(dir) = chosen_dir() {
        return vec![dir];
    }
    let installations = INSTALLED_UNDER
        .into_iter()
        .flat_map(|(parent, prefix)| folders_in(parent, prefix))
        .chain(env::var_os("CONDA_PREFIX").map(PathBuf::from))
        .chain(env::home_dir().map(|home| home.join(".local/share").join(SCRIPT_INSTALLATION)));
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .chain(installations.map(|installation| installation.join("bin")))
        .filter(|dir| dir.is_absolute())
        .collect()
}

/// The entries of `parent` whose names begin with `prefix`; none if it cannot be read.
fn folders_in(parent: &str, prefix: &str) -> Vec<PathBuf> {
    let Ok(entries) = Path::new(parent).read_dir() else { return Vec::new() };
    let fitting = entries.flatten().filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    fitting.map(|entry| entry.path()).collect()
}

fn missing(name: &str, version: Option<u32>) -> String {
    let wanted = match version {
        Some(version) => format!("`{name}` of PostgreSQL {version}, the version of this database"),
        None => format!("PostgreSQL's `{name}`"),
    };
    if let Some(dir) = chosen_dir() {
        return format!("cannot run {wanted}: {OVERRIDE} names {}. Correct it, or unset it.", dir.display());
    }
    let (apt, brew, conda) = match version {
        Some(version) => (format!("-{version}"), format!("@{version}"), format!("={version}")),
        None => (String::new(), "@17".to_owned(), String::new()),
    };
    format!(
        "cannot find {wanted}. Install it with one of\n  \
           sudo apt-get install postgresql{apt}\n  \
           sudo dnf install postgresql-server postgresql-contrib\n  \
           brew install postgresql{brew}\n  \
           conda install -c conda-forge postgresql{conda}\n\
         or set {OVERRIDE} to the folder that holds it."
    )
}

#[cfg(test)]
mod tests {
    use super::major_version;

    #[test]
    fn the_major_version_is_read_from_any_banner() {
        assert_eq!(major_version("postgres (PostgreSQL) 15.18 (Debian 15.18-0+deb12u1)\n"), Some(15));
        assert_eq!(major_version("pg_dump (PostgreSQL) 19beta1\n"), Some(19));
        assert_eq!(major_version("psql: not found"), None);
    }
}
