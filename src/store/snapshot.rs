//! Several reads of the database as it stood at one moment, each in the order of an index.

use sqlx::Connection as _;

use super::{Connection, Result};

/// Runs reads that see the same matches, so that one whose status changes between them is not missed.
pub(crate) async fn in_one_snapshot<T>(
    connection: &mut Connection,
    reads: impl AsyncFnOnce(&mut Connection) -> Result<T>,
) -> Result<T> {
    // Statistics cannot tell a full stretch of an index from an empty one, so the planner is left no way but the
    // index's order. The block keeps Citus from sending its workers this whole text for each setting.
    let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; DO $$ BEGIN
        SET LOCAL citus.propagate_set_commands = 'local';
        SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_sort = off;
        SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off;
        SET LOCAL jit = off; SET LOCAL max_parallel_workers_per_gather = 0; END $$";
    let mut snapshot = connection.begin_with(begin).await?;
    let outcome = reads(&mut snapshot).await;
    snapshot.rollback().await?;
    outcome
}
