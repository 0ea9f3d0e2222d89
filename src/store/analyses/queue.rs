//! Requests for analyses. A request is nothing but its job.

use uuid::Uuid;

use crate::domain::JobKind;
use crate::domain::analysis::Request;
use crate::domain::words::Named;
use crate::engine::analysis;
use crate::store::{Connection, Result};

/// A player's requests that are waiting, and their matches that have an analysis.
pub(crate) struct Counts {
    pub queued: i64,
    pub done: i64,
}

pub(super) async fn dequeue(connection: &mut Connection, id: Uuid) -> Result<()> {
    let query = sqlx::query("DELETE FROM jobs WHERE subject_id = $1 AND kind = $2").bind(id);
    query.bind(JobKind::Analysis.name()).execute(connection).await?;
    Ok(())
}

pub(crate) async fn forget_requests(connection: &mut Connection, asker: Uuid) -> Result<()> {
    let query = sqlx::query("DELETE FROM jobs WHERE kind = $1 AND owner_id = $2").bind(JobKind::Analysis.name());
    query.bind(asker).execute(connection).await?;
    Ok(())
}

/// Those of `ids` that lack an analysis by today's engine, but for the player's imports in which they have no seat.
pub(crate) async fn lacking(connection: &mut Connection, player: Uuid, ids: &[Uuid]) -> Result<Vec<Uuid>> {
    let sql = "SELECT s.match_id FROM seats s LEFT JOIN analyses a ON a.match_id = s.match_id AND a.engine >= $3
        WHERE s.match_id = ANY($1) AND s.player_id = $2 AND (s.side IS NOT NULL OR NOT s.imported) AND a.match_id IS NULL";
    let query = sqlx::query_scalar(sql).bind(ids).bind(player).bind(i32::from(analysis::VERSION));
    Ok(query.persistent(false).fetch_all(connection).await?)
}

/// How many requests besides this one the asker has made as a spectator.
pub(crate) async fn count_as_spectator(connection: &mut Connection, request: Request) -> Result<u32> {
    let sql = "SELECT count(*) FROM jobs WHERE kind = $1 AND owner_id = $2 AND payload = $3 AND subject_id <> $4";
    let query = sqlx::query_scalar::<_, i64>(sql).bind(JobKind::Analysis.name()).bind(request.asker);
    Ok(query.bind(Request::BY_A_SPECTATOR).bind(request.match_id).fetch_one(connection).await? as u32)
}

/// Those that are done are counted last, so that none is missed as it passes from one count to the other.
pub(crate) async fn counts(connection: &mut Connection, player: Uuid) -> Result<Counts> {
    let query = sqlx::query_scalar("SELECT count(*) FROM jobs WHERE kind = $1 AND owner_id = $2");
    let queued = query.bind(JobKind::Analysis.name()).bind(player).fetch_one(&mut *connection).await?;
    let query = sqlx::query_scalar("SELECT count(*) FROM analysed_seats WHERE player_id = $1");
    Ok(Counts { queued, done: query.bind(player).fetch_one(connection).await? })
}
