//! Makes one page out of sources that give their rows in no overall order.

use super::select;
use super::source::Source;
use super::span::Span;
use crate::domain::search::Key;
use crate::store::snapshot::in_one_snapshot;
use crate::store::{Connection, Result};

/// A statement reads this many pages' worth of rows. More would make fewer statements, each dearer.
const PAGES_A_READ: usize = 4;
const FEWEST_ROWS_A_READ: usize = 100;

/// The first `limit` keys of `span` among all the sources.
///
/// Once the page is full, only keys that would displace one of its own are asked for. There are several times fewer
/// of those after each read, and a source is done with when one read gives them all.
pub(super) async fn first_keys(
    connection: &mut Connection,
    sources: &[Source],
    mut span: Span,
    limit: usize,
) -> Result<Vec<Key>> {
    let most_rows = limit.saturating_mul(PAGES_A_READ).max(FEWEST_ROWS_A_READ);
    in_one_snapshot(connection, async |connection| {
        let mut page = Vec::new();
        for source in sources {
            let mut may_hold_more = true;
            while may_hold_more {
                let keys = select::some_keys(connection, source, span, most_rows).await?;
                may_hold_more = keys.len() == most_rows;
                page.extend(keys);
                span.keep_first(&mut page, limit);
                if let Some(&last) = page.last().filter(|_| page.len() == limit) {
                    span = span.before(last);
                }
            }
        }
        Ok(page)
    })
    .await
}
