//! Gives long matches their checkpoints, and folds those that are over.
//!
//! Each transaction does a thousand events at most, so none holds a match up, and work that is cut short goes on
//! from where it stopped.

use futures_util::{StreamExt, stream};
use uuid::Uuid;

use crate::runtime::{Error, Result};
use crate::store::{self, Connection, Database, checkpoints, folds, matches};

/// How many matches [`compact_all`] works on at once, each on a connection of its own.
pub(crate) const AT_ONCE: usize = 4;

pub(crate) async fn add_checkpoints(database: &Database, id: Uuid) -> Result<()> {
    while database.transaction(async |connection| add_checkpoint(connection, id).await).await? {}
    Ok(())
}

/// Adds a match's checkpoints, and folds it if it is over.
pub(crate) async fn compact(database: &Database, id: Uuid) -> Result<()> {
    while database.transaction(async |connection| compact_further(connection, id).await).await? {}
    Ok(())
}

/// Compacts every match that needs it, and gives their number. One that cannot be read is left as it is.
pub(crate) async fn compact_all(
    database: &Database,
    mut on_progress: impl FnMut(u64, u64),
    mut on_unreadable: impl FnMut(Uuid, Error),
) -> Result<u64> {
    let total = database.with(matches::count).await?.cast_unsigned();
    let (mut done, mut compacted, mut after) = (0, 0, Uuid::nil());
    loop {
        let page = database.with(async |connection| matches::survey_after(connection, after).await).await?;
        let Some(last) = page.last() else { return Ok(compacted) };
        let ids: Vec<Uuid> = page.iter().filter(|found| !found.is_compact).map(|found| found.id).collect();
        done += (page.len() - ids.len()) as u64;
        on_progress(done, total);
        let compactions = stream::iter(ids).map(async |id| (id, compact(database, id).await));
        let mut outcomes = compactions.buffer_unordered(AT_ONCE);
        while let Some((id, outcome)) = outcomes.next().await {
            match outcome {
                Ok(()) => compacted += 1,
                Err(error) if error.is_of_one_match() => on_unreadable(id, error),
                Err(error) => return Err(error),
            }
            done += 1;
            on_progress(done, total);
        }
        after = last.id;
    }
}

/// True if there may be more to do.
async fn add_checkpoint(connection: &mut Connection, id: Uuid) -> store::Result<bool> {
    let Some(progress) = matches::lock_progress(connection, id).await? else { return Ok(false) };
    checkpoints::add_next(connection, id, progress.version).await
}

/// True if there may be more to do.
async fn compact_further(connection: &mut Connection, id: Uuid) -> store::Result<bool> {
    let Some(progress) = matches::lock_progress(connection, id).await? else { return Ok(false) };
    if checkpoints::add_next(connection, id, progress.version).await? {
        return Ok(true);
    }
    Ok(progress.is_over && folds::fold_next(connection, id, progress.version).await?)
}
