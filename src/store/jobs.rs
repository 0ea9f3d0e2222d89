//! Notes that a player's matches must be visited, kept until that has been done.

use uuid::Uuid;

use super::{Connection, Result};

#[derive(Clone, Copy, sqlx::FromRow)]
pub(crate) struct Job {
    pub id: Uuid,
    pub player_id: Uuid,
}

/// The server that adds a job runs it at once; others take it up if it is still there soon after.
pub(crate) async fn add(connection: &mut Connection, player: Uuid) -> Result<Job> {
    let sql = "INSERT INTO player_jobs VALUES (gen_random_uuid(), $1, now() + interval '3 s') RETURNING id, player_id";
    Ok(sqlx::query_as(sql).bind(player).fetch_one(connection).await?)
}

/// Takes a job that is due, for a while. Running one twice does no harm.
pub(crate) async fn claim(connection: &mut Connection) -> Result<Option<Job>> {
    let sql = "UPDATE player_jobs SET due_at = now() + interval '30 s'
        WHERE due_at <= now() AND id = (SELECT id FROM player_jobs WHERE due_at <= now() ORDER BY due_at LIMIT 1)
        RETURNING id, player_id";
    Ok(sqlx::query_as(sql).fetch_optional(connection).await?)
}

pub(crate) async fn finish(connection: &mut Connection, job: Job) -> Result<()> {
    sqlx::query("DELETE FROM player_jobs WHERE id = $1").bind(job.id).execute(connection).await?;
    Ok(())
}
