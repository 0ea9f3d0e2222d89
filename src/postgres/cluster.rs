//! Makes a new cluster. It is built under another name and renamed when complete, so an interrupted
//! first start leaves nothing that the next could mistake for a database.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::folder::{CLUSTER, Folder};
use super::{DATABASE, SUPERUSER};

const UNFINISHED: &str = "data.new";

/// Kept in the cluster, where an operator can change them with `ALTER SYSTEM`.
const SETTINGS: [&str; 3] = [
    "max_connections = 300",
    "log_checkpoints = off",
    // The details of an error can quote a row, secrets and all.
    "log_error_verbosity = terse",
];

pub(super) fn create(folder: &Folder, programs: &Path, processes: &File) -> Result<()> {
    let (unfinished, finished) = (folder.home().join(UNFINISHED), folder.home().join(CLUSTER));
    ensure!(!finished.exists(), "{} has no PG_VERSION: restore it, or move the folder away", finished.display());
    tracing::info!(%folder, "creating the private PostgreSQL cluster");
    if unfinished.exists() {
        fs::remove_dir_all(&unfinished).with_context(|| format!("cannot remove {}", unfinished.display()))?;
    }
    let target = folder.inner_home().join(UNFINISHED);

    let mut initdb = folder.command(programs.join("initdb"), processes)?;
    initdb.args(["--encoding=UTF8", "--locale=C", "--data-checksums", "--auth-local=trust", "--auth-host=reject"]);
    run(folder, initdb.args(["--username", SUPERUSER, "-D"]).arg(&target))?;

    let (statements, mut script) = io::pipe()?;
    writeln!(script, "CREATE DATABASE {DATABASE}")?;
    for setting in SETTINGS {
        writeln!(script, "ALTER SYSTEM SET {setting}")?;
    }
    drop(script);
    let mut session = folder.command(programs.join("postgres"), processes)?;
    session.args(["--single", "-c", "exit_on_error=on", "-D"]).arg(&target).arg("postgres");
    run(folder, session.stdin(statements))?;

    // What the two printed on their standard output is of no use.
    processes.set_len(0)?;
    fs::rename(&unfinished, &finished).with_context(|| format!("cannot create {}", finished.display()))?;
    // The names that lead to the cluster must survive a power cut too.
    for dir in finished.ancestors().skip(1).take(2) {
        File::open(dir)?.sync_all()?;
    }
    Ok(())
}

fn run(folder: &Folder, command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| folder.out_of_reach())?;
    if status.success() { Ok(()) } else { Err(folder.failure("PostgreSQL could not create its cluster")) }
}
