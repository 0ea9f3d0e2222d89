//! What folding and checkpoints need of `matches`.

use sqlx::FromRow;
use uuid::Uuid;

use crate::domain::Checkpoint;
use crate::store::{Connection, Result};

/// How far a match has got.
#[derive(FromRow)]
pub(crate) struct Progress {
    #[sqlx(try_from = "i32")]
    pub version: u32,
    pub is_over: bool,
}

#[derive(FromRow)]
pub(crate) struct Surveyed {
    pub id: Uuid,
    /// Whether it has its last checkpoint and, if it is over, its last fold.
    pub is_compact: bool,
}

/// Keeps every writer off a match until the transaction ends. `None` if there is no such match.
pub(crate) async fn lock_progress(connection: &mut Connection, id: Uuid) -> Result<Option<Progress>> {
    let sql = "SELECT version, ended_at IS NOT NULL AS is_over FROM matches WHERE id = $1 FOR UPDATE";
    Ok(sqlx::query_as(sql).bind(id).fetch_optional(connection).await?)
}

/// The next matches after `after`, for a walk over all of them.
pub(crate) async fn survey_after(connection: &mut Connection, after: Uuid) -> Result<Vec<Surveyed>> {
    // PostgreSQL does not carry `> $1` across a join, and would read the other two from their start each time.
    let sql = "SELECT m.id,
            (m.ended_at IS NULL OR fold.match_id IS NOT NULL)
                AND (m.version < $2 OR checkpoint.match_id IS NOT NULL) AS is_compact
        FROM matches m
        LEFT JOIN folds fold ON fold.match_id = m.id AND fold.match_id > $1 AND fold.last_seq = m.version
        LEFT JOIN checkpoints checkpoint ON checkpoint.match_id = m.id AND checkpoint.match_id > $1
            AND checkpoint.seq = m.version / $2 * $2
        WHERE m.id > $1 ORDER BY m.id LIMIT 1000";
    Ok(sqlx::query_as(sql).bind(after).bind(Checkpoint::EVERY.cast_signed()).fetch_all(connection).await?)
}
