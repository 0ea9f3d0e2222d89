//! `kotra backup` and `kotra restore`: PostgreSQL's own dump, pointed at the right database.

use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use reqwest::Url;

use super::database::Target;
use crate::store::schema;

pub(super) fn write(target: &Target, path: &Path) -> anyhow::Result<()> {
    let mut dump = client(target, "pg_dump")?;
    // A backup holds password hashes and dice secrets, so only its owner may read it.
    let file = File::options().write(true).create_new(true).mode(0o600).open(path);
    let file = file.with_context(|| format!("cannot create {}", path.display()))?;
    let dumped = run(dump.arg("--format=custom").stdout(file.try_clone()?)).and_then(|()| Ok(file.sync_all()?));
    // Half a backup would be taken for a whole one.
    dumped.inspect_err(|_| _ = fs::remove_file(path))?;
    println!("Wrote {}.", path.display());
    Ok(())
}

pub(super) fn restore(target: &Target, path: &Path) -> anyhow::Result<()> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let in_use = super::block_on(async { schema::exists(&mut target.connect().await?).await })?;
    ensure!(!in_use, "this database already holds Kotra's tables; restore into a new database or data folder");
    run(client(target, "pg_restore")?.args(["--no-owner", "--no-privileges", "--single-transaction"]).stdin(file))?;
    println!("Restored {}.", path.display());
    Ok(())
}

/// The password goes by the environment, since anyone can read a command line.
fn client(target: &Target, program: &str) -> anyhow::Result<Command> {
    let mut command = Command::new(target.program(program)?);
    let mut url = Url::parse(&target.url)?;
    // The query is filtered as text, because libpq would not read it back if it were encoded afresh.
    let query = url.query().unwrap_or_default().to_owned();
    let (passwords, others): (Vec<_>, Vec<_>) = query.split('&').partition(|pair| pair.starts_with("password="));
    if let Some(password) = passwords.last().and_then(|pair| pair.strip_prefix("password=")).or(url.password()) {
        command.env("PGPASSWORD", &*percent_encoding::percent_decode_str(password).decode_utf8()?);
        url.set_query(Some(others.join("&").as_str()).filter(|query| !query.is_empty()));
        let _ = url.set_password(None);
    }
    command.arg("--dbname").arg(url.as_str());
    Ok(command)
}

fn run(command: &mut Command) -> anyhow::Result<()> {
    ensure!(command.status()?.success(), "{} failed", command.get_program().display());
    Ok(())
}
