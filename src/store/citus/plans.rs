//! Keeps Citus from caching plans, unless its cache is known to be sound.
//!
//! From 12.1.11, 13.2.1 and 14.0.0, a node misses its cache each time that it runs a reused statement on one of its own
//! shards, and adds another plan to it. A busy connection grows by megabytes a second. The mend is
//! <https://github.com/citusdata/citus/pull/8824>. A custom plan is never reused, so it never reaches that cache.

use sqlx::PgConnection as Connection;

use crate::store::Result;

/// Add one only when `the_plans_that_a_worker_keeps_do_not_grow_with_the_moves` passes with it listed.
const SOUND_VERSIONS: &[&str] = &["13.2.0"];

/// Overrides the connection's `plan_cache_mode` where that is needed. Without Citus it does nothing.
pub(crate) async fn avoid_plan_leak(connection: &mut Connection) -> Result<()> {
    let sql = "SELECT set_config('plan_cache_mode', 'force_custom_plan', false)
        WHERE current_setting('citus.version', true) <> ALL($1)";
    sqlx::query(sql).bind(SOUND_VERSIONS).persistent(false).execute(connection).await?;
    Ok(())
}
