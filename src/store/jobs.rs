//! The queue of jobs. It is scanned without locks, which Citus could not take across shards, and a
//! conditional update then settles who runs each.

use chrono::TimeDelta;
use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, FromRow, Postgres};
use uuid::Uuid;

use super::{Connection, Result};
use crate::domain::words::Named;
use crate::domain::{Job, JobKind, NewJob, Priority};
use crate::matchplay::Time;

/// A duplicate adds no row. It takes the lease away, so that a run which began too early to do its work
/// cannot remove the job.
pub(super) const ON_DUPLICATE_JOB: &str =
    "ON CONFLICT (subject_id, kind, key) DO UPDATE SET due_at = excluded.due_at, lease = NULL, attempts = 0";

/// A job as it was seen in the queue.
pub(crate) struct Queued {
    pub job: Job,
    due_at: Time,
}

/// A job that this server may run until its lease runs out.
pub(crate) struct Claimed {
    pub job: Job,
    /// How often it has failed by its own fault.
    pub failures: u32,
    lease: Uuid,
}

#[derive(FromRow)]
struct JobRow {
    subject_id: Uuid,
    key: Uuid,
    owner_id: Uuid,
    payload: Option<String>,
    due_at: Time,
}

/// A statement whose `$1` to `$3` are the job's subject, kind and key.
fn about<'a>(job: &Job, sql: &'static str) -> Query<'a, Postgres, PgArguments> {
    sqlx::query(sql).bind(job.subject_id).bind(job.kind.name()).bind(job.key)
}

/// Call it in the transaction of whatever makes the job necessary. A duplicate also replaces the payload.
pub(crate) async fn add(connection: &mut Connection, NewJob { job, delay }: &NewJob) -> Result<Queued> {
    let sql = AssertSqlSafe(format!(
        "INSERT INTO jobs (subject_id, kind, key, owner_id, payload, due_at) VALUES ($1, $2, $3, $4, $5, now() + $6)
        {ON_DUPLICATE_JOB}, payload = excluded.payload RETURNING due_at"
    ));
    let query = sqlx::query_scalar(sql).bind(job.subject_id).bind(job.kind.name()).bind(job.key);
    let due_at = query.bind(job.owner_id).bind(&job.payload).bind(delay).fetch_one(connection).await?;
    Ok(Queued { job: job.clone(), due_at })
}

/// Adds many, for work that a run already under way does as well. A duplicate may move a waiting job forward.
pub(crate) async fn add_all(connection: &mut Connection, jobs: &[NewJob], priority: Priority) -> Result<()> {
    if jobs.is_empty() {
        return Ok(());
    }
    let sql = "INSERT INTO jobs (subject_id, kind, key, owner_id, payload, due_at, in_bulk)
        SELECT subject_id, kind, key, owner_id, payload, now() + delay, $7
        FROM unnest($1::uuid[], $2::text[], $3::uuid[], $4::uuid[], $5::text[], $6::interval[])
            AS new (subject_id, kind, key, owner_id, payload, delay)
        ORDER BY subject_id
        ON CONFLICT (subject_id, kind, key) DO UPDATE
        SET due_at = least(jobs.due_at, excluded.due_at), in_bulk = jobs.in_bulk AND excluded.in_bulk
        WHERE jobs.lease IS NULL";
    NewJobs::of(jobs).bind_to(sqlx::query(sql)).bind(priority == Priority::Bulk).execute(connection).await?;
    Ok(())
}

/// Those of `kinds` that have a job due.
pub(crate) async fn kinds_due(connection: &mut Connection, kinds: &[JobKind]) -> Result<Vec<JobKind>> {
    let names: Vec<&str> = kinds.iter().map(|kind| kind.name()).collect();
    let sql = "SELECT DISTINCT kind FROM jobs WHERE kind = ANY($1) AND due_at <= now()";
    let due: Vec<String> = sqlx::query_scalar(sql).bind(names).fetch_all(connection).await?;
    Ok(due.iter().filter_map(|name| JobKind::from_name(name).ok()).collect())
}

/// The next job of each of the first `limit` owners after `after`.
pub(crate) async fn due_by_owner(
    connection: &mut Connection,
    kind: JobKind,
    after: Uuid,
    limit: usize,
) -> Result<Vec<Queued>> {
    let sql = "SELECT DISTINCT ON (owner_id) subject_id, key, owner_id, payload, due_at FROM jobs
        WHERE kind = $1 AND owner_id > $2 AND due_at <= now() ORDER BY owner_id, in_bulk, due_at LIMIT $3";
    let rows = sqlx::query_as(sql).bind(kind.name()).bind(after).bind(limit as i64).fetch_all(connection).await?;
    let queued = |JobRow { subject_id, key, owner_id, payload, due_at }| Queued {
        job: Job { subject_id, kind, key, owner_id, payload },
        due_at,
    };
    Ok(rows.into_iter().map(queued).collect())
}

/// Keeps other servers off a job for `time`. `None` if one of them was quicker.
pub(crate) async fn claim(connection: &mut Connection, queued: Queued, time: TimeDelta) -> Result<Option<Claimed>> {
    let sql = "UPDATE jobs SET lease = $5, due_at = now() + $6, in_bulk = false
        WHERE subject_id = $1 AND kind = $2 AND key = $3 AND due_at = $4 RETURNING attempts";
    let (Queued { job, due_at }, lease) = (queued, Uuid::new_v4());
    let query = sqlx::query_scalar::<_, i32>(sql).bind(job.subject_id).bind(job.kind.name()).bind(job.key);
    let failures = query.bind(due_at).bind(lease).bind(time).fetch_optional(connection).await?;
    Ok(failures.map(|failures| Claimed { job, failures: failures.cast_unsigned(), lease }))
}

/// Makes a job due `time` from now, which renews its lease or sets its next run.
pub(crate) async fn postpone(connection: &mut Connection, claimed: &Claimed, time: TimeDelta) -> Result<()> {
    let sql = "UPDATE jobs SET due_at = now() + $5 WHERE subject_id = $1 AND kind = $2 AND key = $3 AND lease = $4";
    about(&claimed.job, sql).bind(claimed.lease).bind(time).execute(connection).await?;
    Ok(())
}

/// Counts an attempt that has failed, and makes the job due `time` from now.
pub(crate) async fn count_failure(connection: &mut Connection, claimed: &Claimed, time: TimeDelta) -> Result<()> {
    let sql = "UPDATE jobs SET due_at = now() + $5, attempts = attempts + 1
        WHERE subject_id = $1 AND kind = $2 AND key = $3 AND lease = $4";
    about(&claimed.job, sql).bind(claimed.lease).bind(time).execute(connection).await?;
    Ok(())
}

pub(crate) async fn finish(connection: &mut Connection, claimed: &Claimed) -> Result<()> {
    let sql = "DELETE FROM jobs WHERE subject_id = $1 AND kind = $2 AND key = $3 AND lease = $4";
    about(&claimed.job, sql).bind(claimed.lease).execute(connection).await?;
    Ok(())
}

/// New rows of `jobs`, as an array for each column.
#[derive(Default)]
pub(super) struct NewJobs {
    subject_ids: Vec<Uuid>,
    kinds: Vec<&'static str>,
    keys: Vec<Uuid>,
    owner_ids: Vec<Uuid>,
    payloads: Vec<Option<String>>,
    delays: Vec<TimeDelta>,
}

impl NewJobs {
    pub fn of<'a>(jobs: impl IntoIterator<Item = &'a NewJob>) -> NewJobs {
        let mut rows = NewJobs::default();
        for NewJob { job, delay } in jobs {
            rows.subject_ids.push(job.subject_id);
            rows.kinds.push(job.kind.name());
            rows.keys.push(job.key);
            rows.owner_ids.push(job.owner_id);
            rows.payloads.push(job.payload.clone());
            rows.delays.push(*delay);
        }
        rows
    }

    /// Binds `subject_id`, `kind`, `key`, `owner_id`, `payload` and the delay.
    pub fn bind_to(self, query: Query<'_, Postgres, PgArguments>) -> Query<'_, Postgres, PgArguments> {
        let query = query.bind(self.subject_ids).bind(self.kinds).bind(self.keys);
        query.bind(self.owner_ids).bind(self.payloads).bind(self.delays)
    }
}
