//! `kotra backup`: PostgreSQL's own dump, pointed at the right database.

use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};

use super::database::Target;
use crate::postgres;

pub(super) fn run(target: &Target, path: &Path) -> anyhow::Result<()> {
    let (_, programs) = super::executor::block_on(target.connect_for_programs())?;
    let pg_dump = programs.command(&postgres::pg_dump_for(programs.server_version)?);
    // A backup holds password hashes and dice secrets, so only its owner may read it.
    let file = File::options().write(true).create_new(true).mode(0o600).open(path);
    let file = file.with_context(|| format!("cannot create {}", path.display()))?;
    // Half a backup would be taken for a whole one.
    dump(pg_dump, path, &file).inspect_err(|_| _ = fs::remove_file(path))?;
    println!("Wrote {}.", path.display());
    Ok(())
}

fn dump(mut pg_dump: Command, path: &Path, file: &File) -> anyhow::Result<()> {
    // By name, since on its standard output a recent pg_dump appends the table of contents that it means to rewrite.
    let status = pg_dump.arg("--format=custom").arg("--file").arg(path).status()?;
    ensure!(status.success(), "{} failed", pg_dump.get_program().display());
    Ok(file.sync_all()?)
}
