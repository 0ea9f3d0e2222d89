//! Where each table goes on a Citus cluster.

use anyhow::Context;
use sqlx::{AssertSqlSafe, PgConnection as Connection};

use crate::store::Result;

const FUNCTIONS: &str = include_str!("functions.sql");

/// An arbitrary key, for the lock under which servers take turns to change the layout.
const LAYOUT_LOCK: i64 = 0x6b6f_7472_6100;

/// Which form of a move's two statements the tables need.
#[derive(Clone, Copy)]
pub(crate) enum Layout {
    Whole,
    Sharded,
}

#[derive(Clone, Copy)]
enum Distribution {
    /// Copied to every node, for what a move reads.
    Everywhere,
    /// Sharded beside `matches`, by the column that holds the match's id.
    ByMatch(&'static str),
    /// On the coordinator, where any node can reach it.
    Shared,
    /// On the coordinator, for its own connections only.
    Private,
}

const TABLES: &[(&str, Distribution)] = &[
    ("players", Distribution::Everywhere),
    ("tokens", Distribution::Everywhere),
    ("matches", Distribution::ByMatch("id")),
    ("events", Distribution::ByMatch("match_id")),
    ("empty_commands", Distribution::ByMatch("match_id")),
    ("folds", Distribution::ByMatch("match_id")),
    ("checkpoints", Distribution::ByMatch("match_id")),
    ("seats", Distribution::ByMatch("match_id")),
    ("rating_changes", Distribution::ByMatch("match_id")),
    ("analyses", Distribution::ByMatch("match_id")),
    ("analysis_drafts", Distribution::ByMatch("match_id")),
    ("analysed_seats", Distribution::ByMatch("match_id")),
    ("messages", Distribution::ByMatch("match_id")),
    ("jobs", Distribution::ByMatch("subject_id")),
    ("barred_logins", Distribution::Shared),
    ("blocks", Distribution::Shared),
    ("card_locks", Distribution::Shared),
    ("cards", Distribution::Shared),
    ("changes", Distribution::Shared),
    ("codes", Distribution::Shared),
    ("contacts", Distribution::Shared),
    ("devices", Distribution::Shared),
    ("holdups", Distribution::Shared),
    ("identities", Distribution::Shared),
    ("mistakes", Distribution::Shared),
    ("operator_log", Distribution::Shared),
    ("quotas", Distribution::Shared),
    ("ratings", Distribution::Shared),
    ("rations", Distribution::Shared),
    ("removed_imports", Distribution::Shared),
    ("report_messages", Distribution::Shared),
    ("reports", Distribution::Shared),
    ("request_keys", Distribution::Shared),
    ("rollouts", Distribution::Shared),
    ("tournaments", Distribution::Shared),
    ("tournament_entrants", Distribution::Shared),
    ("tournament_pairings", Distribution::Shared),
    ("vacations", Distribution::Shared),
    ("vacation_changes", Distribution::Shared),
    ("installation", Distribution::Private),
    ("outages", Distribution::Private),
];

pub(super) async fn has_citus(connection: &mut Connection) -> Result<bool> {
    Ok(sqlx::query_scalar("SELECT to_regclass('pg_dist_partition') IS NOT NULL").fetch_one(connection).await?)
}

pub(crate) async fn is_distributed(connection: &mut Connection) -> Result<bool> {
    Ok(has_citus(connection).await? && is_placed(connection, "matches").await?)
}

/// Puts each table in its place, and installs the functions. If all that is done, it needs no right to change anything.
pub(crate) async fn distribute(connection: &mut Connection) -> anyhow::Result<()> {
    if !has_citus(connection).await? {
        let outcome = sqlx::raw_sql("CREATE EXTENSION citus").execute(&mut *connection).await;
        outcome.context("this database is not a Citus coordinator")?;
    }
    sqlx::query("SELECT pg_advisory_lock($1)").bind(LAYOUT_LOCK).execute(&mut *connection).await?;
    for &(table, distribution) in TABLES {
        put(connection, table, distribution).await.with_context(|| format!("cannot distribute {table}"))?;
    }
    if !are_functions_current(connection).await? {
        sqlx::raw_sql(FUNCTIONS).execute(&mut *connection).await.context("cannot install the functions for Citus")?;
    }
    sqlx::query("SELECT pg_advisory_unlock($1)").bind(LAYOUT_LOCK).execute(connection).await?;
    Ok(())
}

async fn put(connection: &mut Connection, table: &str, distribution: Distribution) -> Result<()> {
    if is_placed(connection, table).await? {
        return Ok(());
    }
    // Citus keeps the rows that it has copied, out of reach of an account's deletion.
    let drop_original = format!("SELECT truncate_local_data_after_distributing_table('{table}')");
    let sql = match distribution {
        Distribution::Everywhere => format!("SELECT create_reference_table('{table}'); {drop_original}"),
        Distribution::ByMatch(column) => {
            let beside = if table == "matches" { "default" } else { "matches" };
            format!(
                "SELECT create_distributed_table('{table}', '{column}', colocate_with => '{beside}'); {drop_original}"
            )
        }
        // Workers cannot reach a coordinator that has not registered itself.
        Distribution::Shared => format!(
            "SELECT citus_add_local_table_to_metadata('{table}') FROM pg_dist_node
            WHERE groupid = 0 AND noderole = 'primary'"
        ),
        Distribution::Private => return Ok(()),
    };
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(connection).await?;
    Ok(())
}

async fn is_placed(connection: &mut Connection, table: &str) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = to_regclass($1))";
    Ok(sqlx::query_scalar(sql).bind(table).fetch_one(connection).await?)
}

async fn are_functions_current(connection: &mut Connection) -> Result<bool> {
    let bodies: Vec<&str> = FUNCTIONS.split("$$").skip(1).step_by(2).collect();
    let sql = "SELECT $1 <@ ARRAY(SELECT prosrc FROM pg_proc WHERE pronamespace = current_schema()::regnamespace)";
    Ok(sqlx::query_scalar(sql).bind(bodies).fetch_one(connection).await?)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::TABLES;

    #[test]
    fn every_table_that_the_migrations_leave_has_a_place() {
        let mut tables = BTreeSet::new();
        for migration in sqlx::migrate!().iter() {
            for line in migration.sql.as_str().lines() {
                let name_after = |start| Some(line.strip_prefix(start)?.split([' ', ';']).next()?.to_owned());
                tables.extend(name_after("CREATE TABLE "));
                name_after("DROP TABLE ").map(|table| tables.remove(&table));
            }
        }
        assert_eq!(tables, TABLES.iter().map(|(table, _)| table.to_string()).collect());
    }
}
