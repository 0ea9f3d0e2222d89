//! Players' reports to the operator.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::columns::{Columns, Sql};
use super::rows::from_columns;
use super::{Connection, Result};
use crate::domain::moderation::{Report, ReportStatus};
use crate::domain::search::Key;

const COLUMNS: &str = "id, reporter_id, player_id, match_id, text, created_at, resolved_at";

from_columns!(Report { id, reporter_id, player_id, match_id, text, created_at, resolved_at });

/// Both accounts must be locked.
pub(crate) async fn add(connection: &mut Connection, report: &Report) -> Result<()> {
    let columns = Columns::default()
        .set("id", report.id)
        .set("reporter_id", report.reporter_id)
        .set("player_id", report.player_id)
        .set("match_id", report.match_id)
        .set("text", &report.text)
        .set("holds_evidence", true)
        .set("created_at", report.created_at);
    columns.insert_into("reports").build().execute(connection).await?;
    Ok(())
}

pub(crate) async fn by_id(connection: &mut Connection, id: Uuid) -> Result<Option<Report>> {
    let sql = AssertSqlSafe(format!("SELECT {COLUMNS} FROM reports WHERE id = $1"));
    Ok(sqlx::query_as(sql).bind(id).fetch_optional(connection).await?)
}

pub(crate) async fn count_open(connection: &mut Connection, reporter: Uuid) -> Result<u32> {
    let sql = "SELECT count(*) FROM reports WHERE reporter_id = $1 AND resolved_at IS NULL";
    Ok(sqlx::query_scalar::<_, i64>(sql).bind(reporter).fetch_one(connection).await? as u32)
}

/// `None` unless the report was open.
pub(crate) async fn resolve(connection: &mut Connection, id: Uuid) -> Result<Option<Report>> {
    let sql =
        format!("UPDATE reports SET resolved_at = now() WHERE id = $1 AND resolved_at IS NULL RETURNING {COLUMNS}");
    Ok(sqlx::query_as(AssertSqlSafe(sql)).bind(id).fetch_optional(connection).await?)
}

/// Oldest first.
pub(crate) async fn list(
    connection: &mut Connection,
    reporter: Option<Uuid>,
    status: Option<ReportStatus>,
    after: Option<Key>,
    limit: usize,
) -> Result<Vec<Report>> {
    let mut sql = Sql::new(format!("SELECT {COLUMNS} FROM reports WHERE true"));
    if let Some(reporter) = reporter {
        sql.push(" AND reporter_id = ").push_bind(reporter);
    }
    if let Some(status) = status {
        sql.push(" AND (resolved_at IS NULL) = ").push_bind(status == ReportStatus::Open);
    }
    if let Some((at, id)) = after {
        sql.push(" AND (created_at, id) > (").push_bind(at).push(", ").push_bind(id).push(")");
    }
    sql.push(" ORDER BY created_at, id LIMIT ").push_bind(limit as i64);
    Ok(sql.build_query_as().fetch_all(connection).await?)
}
