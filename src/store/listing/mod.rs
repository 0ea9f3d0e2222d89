//! Finds the matches of a list, at a cost that does not grow with the number of matches stored.
//!
//! `source` says which rows to look among, `conditions` what a filter asks of a row, `select` how an index gives
//! them in order, and `merge` makes one page of them.
//!
//! Two costs do grow:
//!
//! - By `updated`, a page reads every live match of the people whose seats it searches, and the public ones last played
//!   in the same ten minutes as one of its own.
//! - A filter by opponent, side, result, source, name or event that few of a player's matches fit passes over that
//!   player's index entries, about 50 to a buffer. A search by name reads their rows too, until those have been
//!   vacuumed.

mod conditions;
mod export;
mod merge;
mod offers;
mod select;
mod source;
mod span;

pub(crate) use self::export::Export;
use self::source::Source;
use self::span::Span;
use super::{Connection, Result};
use crate::domain::search::{Filter, Key};

/// The keys of the first `limit` matches that are listed after `after`.
pub(crate) async fn page(
    connection: &mut Connection,
    filter: &Filter,
    after: Option<Key>,
    limit: usize,
) -> Result<Vec<Key>> {
    let mut sources = Source::settled(filter);
    sources.extend(Source::moving(filter));
    merge::first_keys(connection, &sources, Span::of(filter).after(after), limit).await
}
