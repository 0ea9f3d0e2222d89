//! Every change made with the operator's key.

use sqlx::postgres::PgRow;
use sqlx::{FromRow, QueryBuilder, Row};
use uuid::Uuid;

use super::rows::from_columns;
use super::{Connection, Result, players};
use crate::domain::moderation::{Deed, LogEntry};
use crate::domain::search::Key;

macro_rules! deed_columns {
    () => {
        "action, player_id, other_player_id, match_id, report_id, reason, name, display_name, suspended_until, muted_until,
        tournament_id"
    };
}

from_columns!(Deed {
    action,
    player_id,
    other_player_id,
    match_id,
    report_id,
    reason,
    name,
    display_name,
    suspended_until,
    muted_until,
    tournament_id
});

impl FromRow<'_, PgRow> for LogEntry {
    fn from_row(row: &PgRow) -> sqlx::Result<LogEntry> {
        Ok(LogEntry { id: row.try_get("id")?, at: row.try_get("at")?, deed: Deed::from_row(row)? })
    }
}

/// Call it in the transaction that makes the change. A reason may name a player, so none is kept about a deleted one.
pub(crate) async fn add(connection: &mut Connection, deed: &Deed) -> Result<()> {
    let mut reason = deed.reason.as_deref();
    for player in [deed.player_id, deed.other_player_id].into_iter().flatten() {
        if reason.is_some() && players::by_id(connection, player).await?.is_none() {
            reason = None;
        }
    }
    let sql = concat!(
        "INSERT INTO operator_log (",
        deed_columns!(),
        ") VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)"
    );
    let query = sqlx::query(sql).bind(&deed.action).bind(deed.player_id).bind(deed.other_player_id);
    let query = query.bind(deed.match_id).bind(deed.report_id).bind(reason).bind(&deed.name);
    let query = query.bind(&deed.display_name).bind(deed.suspended_until).bind(deed.muted_until);
    query.bind(deed.tournament_id).execute(connection).await?;
    Ok(())
}

/// Newest first. A player's own entries leave out those that would tell of somebody's report.
pub(crate) async fn list(
    connection: &mut Connection,
    about: Option<Uuid>,
    before: Option<Key>,
    limit: usize,
) -> Result<Vec<LogEntry>> {
    let mut sql = QueryBuilder::new(concat!("SELECT id, at, ", deed_columns!(), " FROM operator_log WHERE true"));
    if let Some(player) = about {
        sql.push(" AND report_id IS NULL AND (player_id = ").push_bind(player);
        sql.push(" OR other_player_id = ").push_bind(player).push(")");
    }
    if let Some((at, id)) = before {
        sql.push(" AND (at, id) < (").push_bind(at).push(", ").push_bind(id).push(")");
    }
    sql.push(" ORDER BY at DESC, id DESC LIMIT ").push_bind(limit as i64);
    Ok(sql.build_query_as().fetch_all(connection).await?)
}
