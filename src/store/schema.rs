//! Brings a database's schema up to date.

use std::cmp::Ordering;

use anyhow::{Context, anyhow, bail};
use sqlx::migrate::{MigrateError, Migration, Migrator};
use sqlx::{AssertSqlSafe, SqlSafeStr};

use super::{Connection, analyses, citus, imports, looks, matches};

static MIGRATOR: Migrator = sqlx::migrate!();

/// Applies the migrations that are missing, places new tables if the others are distributed, and fills in what SQL
/// could not.
pub(crate) async fn migrate(connection: &mut Connection) -> anyhow::Result<()> {
    require_utf8(connection).await?;
    // The migrator needs the right to create tables even when it has nothing to do.
    if !is_current(connection).await? {
        apply_migrations(connection).await?;
    }
    if citus::is_distributed(connection).await? {
        citus::distribute(connection).await?;
    }
    looks::fill_in(connection).await.context("cannot note what the players' names look like")?;
    matches::fill_in_offers(connection).await.context("cannot note the terms of the open offers")?;
    imports::fill_in(connection).await.context("cannot label the imports")?;
    analyses::fill_in(connection).await.context("cannot index the analyses")
}

/// A lock in the database makes servers take turns.
async fn apply_migrations(connection: &mut Connection) -> anyhow::Result<()> {
    match Migrator::with_migrations(MIGRATOR.iter().map(in_a_block).collect()).run(connection).await {
        Err(MigrateError::VersionMissing(version)) => Err(too_new(version)),
        Err(MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _)) if is_forbidden(&cause) => {
            bail!("this role may not migrate the database ({cause}); run `kotra migrate` as the owner of its tables")
        }
        outcome => outcome.context("cannot migrate the database"),
    }
}

/// For one `ALTER TABLE`, Citus sends its workers the whole text in which it came. In a block each statement is a text
/// of its own. The checksum stays that of the file.
fn in_a_block(migration: &Migration) -> Migration {
    let block = format!("DO $migration$ BEGIN\n{}\nEND $migration$", migration.sql.as_str());
    let sql = if migration.no_tx { migration.sql.clone() } else { AssertSqlSafe(block).into_sql_str() };
    Migration { sql, ..migration.clone() }
}

/// Whether exactly this version's migrations have been applied.
async fn is_current(connection: &mut Connection) -> anyhow::Result<bool> {
    if !exists(connection).await? {
        return Ok(false);
    }
    let sql = "SELECT checksum FROM _sqlx_migrations WHERE success ORDER BY version";
    let applied: Vec<Vec<u8>> = sqlx::query_scalar(sql).fetch_all(connection).await?;
    Ok(MIGRATOR.iter().map(|migration| &*migration.checksum).eq(applied.iter().map(Vec::as_slice)))
}

fn is_forbidden(error: &sqlx::Error) -> bool {
    const INSUFFICIENT_PRIVILEGE: &str = "42501";
    error.as_database_error().and_then(|cause| cause.code()).is_some_and(|code| code == INSUFFICIENT_PRIVILEGE)
}

/// In any other encoding, some names could not be stored.
pub(crate) async fn require_utf8(connection: &mut Connection) -> anyhow::Result<()> {
    let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(connection).await?;
    anyhow::ensure!(
        encoding == "UTF8",
        "the database's encoding is {encoding}, and Kotra needs UTF8. Make a database with \
        `createdb --encoding=UTF8 --template=template0`; `kotra backup` and `kotra restore` can move data to it"
    );
    Ok(())
}

/// Fails unless the schema is exactly this version's, and changes nothing.
pub(crate) async fn require_current(connection: &mut Connection) -> anyhow::Result<()> {
    anyhow::ensure!(exists(connection).await?, "this database holds none of Kotra's tables");
    let applied: i64 = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(connection).await?;
    match MIGRATOR.iter().map(|migration| migration.version).max().cmp(&Some(applied)) {
        Ordering::Equal => Ok(()),
        Ordering::Less => Err(too_new(applied)),
        Ordering::Greater => bail!("the database's schema is older than this Kotra; run `kotra migrate` first"),
    }
}

fn too_new(migration: i64) -> anyhow::Error {
    let version = env!("CARGO_PKG_VERSION");
    anyhow!("the database's schema (migration {migration}) is newer than this Kotra ({version}); upgrade Kotra")
}

/// Whether the database holds any of Kotra's tables.
pub(crate) async fn exists(connection: &mut Connection) -> anyhow::Result<bool> {
    Ok(sqlx::query_scalar("SELECT to_regclass('matches') IS NOT NULL").fetch_one(connection).await?)
}
