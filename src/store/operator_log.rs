//! Every change made with the operator's key.

use uuid::Uuid;

use super::columns::{Columns, Sql};
use super::rows::from_columns;
use super::{Connection, Result, players};
use crate::domain::moderation::{Deed, LogEntry};
use crate::domain::search::Key;

from_columns!(LogEntry { id, at, ..deed });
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

/// Call it in the transaction that makes the change. A reason may name a player, so none is kept about a deleted one.
pub(crate) async fn add(connection: &mut Connection, deed: &Deed) -> Result<()> {
    let mut reason = deed.reason.as_deref();
    for player in [deed.player_id, deed.other_player_id].into_iter().flatten() {
        if reason.is_some() && players::by_id(connection, player).await?.is_none() {
            reason = None;
        }
    }
    let columns = Columns::default()
        .set("action", &deed.action)
        .set("player_id", deed.player_id)
        .set("other_player_id", deed.other_player_id)
        .set("match_id", deed.match_id)
        .set("report_id", deed.report_id)
        .set("tournament_id", deed.tournament_id)
        .set("reason", reason)
        .set("name", &deed.name)
        .set("display_name", &deed.display_name)
        .set("suspended_until", deed.suspended_until)
        .set("muted_until", deed.muted_until);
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
