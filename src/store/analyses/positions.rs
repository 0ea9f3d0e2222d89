//! The keys of an analysis's positions. A key is a hash, so only an analysis that has it can tell its board.

use itertools::Itertools;
use sqlx::Connection as _;
use uuid::Uuid;

use crate::domain::analysis::{Analysis, PositionKey};
use crate::store::{Connection, Result};

fn as_stored(key: PositionKey) -> i64 {
    key.whole().cast_signed()
}

fn keys(analysis: &Analysis) -> Vec<i64> {
    analysis.decisions.iter().map(|decision| as_stored(decision.position_key())).sorted().dedup().collect()
}

pub(super) async fn set(connection: &mut Connection, id: Uuid, analysis: &Analysis) -> Result<()> {
    let sql = "UPDATE analyses SET positions = $2 WHERE match_id = $1 AND positions IS DISTINCT FROM $2";
    sqlx::query(sql).bind(id).bind(keys(analysis)).execute(connection).await?;
    Ok(())
}

pub(super) async fn agree(connection: &mut Connection, id: Uuid, analysis: Option<&Analysis>) -> Result<bool> {
    let query =
        sqlx::query_scalar::<_, Option<Vec<i64>>>("SELECT positions FROM analyses WHERE match_id = $1").bind(id);
    Ok(query.fetch_optional(connection).await?.flatten() == analysis.map(keys))
}

/// Any match whose analysis has the position.
pub(super) async fn a_match_with(connection: &mut Connection, key: PositionKey) -> Result<Option<Uuid>> {
    // Told of the limit, the planner would rather read through the table, in the hope of meeting one soon.
    let begin = "BEGIN READ ONLY; DO $$ BEGIN
        SET LOCAL citus.propagate_set_commands = 'local'; SET LOCAL enable_seqscan = off; END $$";
    let mut by_index = connection.begin_with(begin).await?;
    let query = sqlx::query_scalar("SELECT match_id FROM analyses WHERE positions @> $1 LIMIT 1");
    let found = query.bind([as_stored(key)]).fetch_optional(&mut *by_index).await;
    by_index.rollback().await?;
    Ok(found?)
}
