//! Brings a database's schema up to date, and spreads its tables over a Citus cluster.

use anyhow::{Context, bail};
use sqlx::migrate::{MigrateError, Migrator};

use super::Connection;

static MIGRATOR: Migrator = sqlx::migrate!();

/// Applies the migrations that are missing. A lock in the database makes servers take turns.
pub(crate) async fn migrate(connection: &mut Connection) -> anyhow::Result<()> {
    match MIGRATOR.run(connection).await {
        Err(MigrateError::VersionMissing(version)) => bail!(
            "the database's schema is newer than this Kotra: it has migration {version}, which version {} does not know. \
             Upgrade Kotra",
            env!("CARGO_PKG_VERSION")
        ),
        outcome => outcome.context("cannot migrate the database"),
    }
}

/// Whether the database holds any of Kotra's tables.
pub(crate) async fn exists(connection: &mut Connection) -> anyhow::Result<bool> {
    Ok(sqlx::query_scalar("SELECT to_regclass('matches') IS NOT NULL").fetch_one(connection).await?)
}

/// Shards every per-match table by match, and copies to each node the two that a move reads.
/// Tables that are already distributed are left alone.
pub(crate) async fn distribute(connection: &mut Connection) -> anyhow::Result<()> {
    sqlx::query("CREATE EXTENSION IF NOT EXISTS citus")
        .execute(&mut *connection)
        .await
        .context("this database is not a Citus coordinator")?;
    let copied = ["players", "tokens"].map(|table| (table, "SELECT create_reference_table($1::regclass)"));
    let first = [("matches", "SELECT create_distributed_table($1::regclass, 'id')")];
    let beside_it = ["events", "empty_commands", "seats", "rating_changes", "outbox"]
        .map(|table| (table, "SELECT create_distributed_table($1::regclass, 'match_id', colocate_with => 'matches')"));
    for (table, sql) in copied.into_iter().chain(first).chain(beside_it) {
        let is_done = "SELECT EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = $1::regclass)";
        if !sqlx::query_scalar(is_done).bind(table).fetch_one(&mut *connection).await? {
            let outcome = sqlx::query(sql).bind(table).execute(&mut *connection).await;
            outcome.with_context(|| format!("cannot distribute {table}"))?;
        }
    }
    Ok(())
}
