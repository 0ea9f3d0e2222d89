//! Every change made with the operator's key.

use uuid::Uuid;

use super::columns::{Columns, Sql};
use super::rows::from_columns;
use super::{Connection, Result, players};
use crate::domain::moderation::{LogEntry, OperatorAction};
use crate::domain::search::Key;

from_columns!(LogEntry { id, at, ..logged });
from_columns!(OperatorAction {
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

/// Call it in the transaction that makes the change. A reason may name a player, so none is kept about a deleted one.
pub(crate) async fn add(connection: &mut Connection, logged: &OperatorAction) -> Result<()> {
    let mut reason = logged.reason.as_deref();
    for player in [logged.player_id, logged.other_player_id].into_iter().flatten() {
        if reason.is_some() && players::by_id(connection, player).await?.is_none() {
            reason = None;
        }
    }
    let columns = Columns::default()
        .set("action", &logged.action)
        .set("player_id", logged.player_id)
        .set("other_player_id", logged.other_player_id)
        .set("match_id", logged.match_id)
        .set("report_id", logged.report_id)
        .set("tournament_id", logged.tournament_id)
        .set("reason", reason)
        .set("name", &logged.name)
        .set("display_name", &logged.display_name)
        .set("suspended_until", logged.suspended_until)
        .set("muted_until", logged.muted_until);
    columns.insert_into("operator_log").build().execute(connection).await?;
    Ok(())
}

/// Newest first. A player's own entries leave out those that would tell of somebody's report.
pub(crate) async fn list(
    connection: &mut Connection,
    about: Option<Uuid>,
    before: Option<Key>,
    limit: usize,
) -> Result<Vec<LogEntry>> {
    let mut sql = Sql::new(
        "SELECT id, at, action, player_id, other_player_id, match_id, report_id, tournament_id, reason, name,
            display_name, suspended_until, muted_until
        FROM operator_log WHERE true",
    );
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
