//! Finds the matches of a list, at a cost that does not grow with the number of matches stored.
//!
//! A list is ordered as it stood when its first page was read, so a match that changes meanwhile is
//! neither missed nor repeated.

mod changed;
mod export;
mod label;
pub(super) mod lanes;
mod merge;
mod offers;
mod source;

use self::changed::Changed;
pub(crate) use self::export::Export;
use self::lanes::Stage;
use self::merge::Merge;
use self::source::{Found, Source, Span};
use super::snapshot::in_one_snapshot;
use super::{Connection, Result, citus};
use crate::domain::search::{Filter, Key, ListCursor, Sort};
use crate::matchplay::Time;

/// The keys of the first `limit` matches after `cursor`.
pub(crate) async fn page(
    connection: &mut Connection,
    filter: &Filter,
    cursor: ListCursor,
    limit: usize,
) -> Result<Vec<Key>> {
    let mut merge = Merge::new(Span::of(filter).up_to(cursor.as_of).after(cursor.after), limit);
    in_one_snapshot(connection, async |connection| {
        if filter.name.is_some() || filter.opponent_name.is_some() {
            keep_plans(connection).await?;
        }
        for source in Source::settled(filter) {
            merge.read(connection, &source).await?;
        }
        if filter.sort == Sort::Updated {
            merge_unsettled(connection, filter, cursor.as_of, &mut merge).await?;
        }
        Ok(())
    })
    .await?;
    Ok(merge.into_keys())
}

/// PostgreSQL would plan the search among players' names afresh each time, which costs more than all the rest.
/// Citus has to: it refuses a generic plan for a statement on many shards.
async fn keep_plans(connection: &mut Connection) -> Result<()> {
    if !citus::may_be_cluster(connection).await? {
        sqlx::raw_sql("SET LOCAL plan_cache_mode = force_generic_plan").execute(connection).await?;
    }
    Ok(())
}

/// Adds the matches that were live at `as_of`, each where it then stood.
async fn merge_unsettled(connection: &mut Connection, filter: &Filter, as_of: Time, merge: &mut Merge) -> Result<()> {
    let mut changed = Changed::since(as_of);
    for source in Source::all(filter, Stage::Live) {
        if source.is_ordered() {
            merge.read(connection, &source).await?;
            changed.find_live(connection, &source).await?;
        } else {
            let live = source.read(connection, Span::ALL, usize::MAX).await?;
            merge.add(live.iter().map(Found::key));
            changed.add_live(&live);
        }
    }
    for source in Source::all(filter, Stage::Ended) {
        changed.find_ended(connection, &source).await?;
    }
    merge.add(changed.former_keys(connection).await?);
    Ok(())
}
