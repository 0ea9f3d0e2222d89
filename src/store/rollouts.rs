//! Players' rollouts. A job whose rollout has gone ends at its next turn.

use sqlx::FromRow;
use uuid::Uuid;

use super::codec::{read_rollout, write_rollout};
use super::{Connection, Error, Result};
use crate::domain::analysis::{KeptRollout, RolloutCounts, RolloutWork};
use crate::domain::search::Key;
use crate::matchplay::Time;

/// So that one statement stays short, however many have piled up.
const MOST_EXPIRED_AT_ONCE: i64 = 10_000;

#[derive(FromRow)]
struct RolloutRow {
    id: Uuid,
    created_at: Time,
    body: Option<Vec<u8>>,
}

impl RolloutRow {
    /// A damaged one counts as failed, and can be asked for again.
    fn read(self) -> Result<KeptRollout> {
        let work = match self.body.as_deref().map(read_rollout) {
            Some(Err(Error::Unreadable(_))) => None,
            work => work.transpose()?,
        };
        Ok(KeptRollout { id: self.id, created_at: self.created_at, work })
    }
}

pub(crate) async fn add(connection: &mut Connection, id: Uuid, player: Uuid, work: &RolloutWork) -> Result<()> {
    let query = sqlx::query("INSERT INTO rollouts (id, player_id, body) VALUES ($1, $2, $3)").bind(id).bind(player);
    query.bind(write_rollout(work)).execute(connection).await?;
    Ok(())
}

pub(crate) async fn read(connection: &mut Connection, id: Uuid, player: Uuid) -> Result<Option<KeptRollout>> {
    let sql = "SELECT id, created_at, body FROM rollouts WHERE id = $1 AND player_id = $2 AND created_at > now() - $3";
    let query = sqlx::query_as(sql).bind(id).bind(player).bind(KeptRollout::KEPT_FOR);
    query.fetch_optional(connection).await?.map(RolloutRow::read).transpose()
}

/// Oldest first.
pub(crate) async fn list(
    connection: &mut Connection,
    player: Uuid,
    after: Key,
    limit: usize,
) -> Result<Vec<KeptRollout>> {
    let sql = "SELECT id, created_at, body FROM rollouts WHERE player_id = $1 AND (created_at, id) > ($2, $3)
        ORDER BY created_at, id LIMIT $4";
    let query = sqlx::query_as(sql).bind(player).bind(after.0).bind(after.1).bind(limit as i64);
    query.fetch_all(connection).await?.into_iter().map(RolloutRow::read).collect()
}

pub(crate) async fn count(connection: &mut Connection, player: Uuid) -> Result<RolloutCounts> {
    let sql = "SELECT count(*) FILTER (WHERE is_under_way), count(*) FROM rollouts WHERE player_id = $1";
    let (under_way, kept) = sqlx::query_as(sql).bind(player).fetch_one(connection).await?;
    Ok(RolloutCounts { under_way, kept })
}

/// With no `work`, it has failed. Of two servers at one rollout, the slower does not take it up again once it is over.
pub(crate) async fn save(connection: &mut Connection, id: Uuid, work: Option<&RolloutWork>) -> Result<()> {
    let query = sqlx::query("UPDATE rollouts SET body = $2, is_under_way = $3 WHERE id = $1 AND is_under_way").bind(id);
    query.bind(work.map(write_rollout)).bind(work.is_some_and(|work| !work.is_complete())).execute(connection).await?;
    Ok(())
}

pub(crate) async fn erase(connection: &mut Connection, player: Uuid) -> Result<()> {
    sqlx::query("DELETE FROM rollouts WHERE player_id = $1").bind(player).execute(connection).await?;
    Ok(())
}

pub(crate) async fn remove_expired(connection: &mut Connection) -> Result<()> {
    let sql = "DELETE FROM rollouts WHERE id IN (SELECT id FROM rollouts WHERE created_at <= now() - $1 LIMIT $2)";
    sqlx::query(sql).bind(KeptRollout::KEPT_FOR).bind(MOST_EXPIRED_AT_ONCE).execute(connection).await?;
    Ok(())
}
