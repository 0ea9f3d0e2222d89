//! Reads the domain's values from rows, so that the domain need know nothing of SQL.
//!
//! A row's struct takes whatever its columns can hold, so failing to decode one is a slip in Kotra's SQL and fails the
//! whole statement. Damage is looked for afterwards, row by row, and is [`Error::Unreadable`].

use super::{Error, Result};
use crate::domain::words::Named;

/// Derives `FromRow` from outside, for a struct of the domain's whose fields are columns of the same names.
/// A last `..field` is flattened.
macro_rules! from_columns {
    ($type:ident { $($field:ident),+ $(, ..$flattened:ident)? }) => {
        impl sqlx::FromRow<'_, sqlx::postgres::PgRow> for $type {
            fn from_row(row: &sqlx::postgres::PgRow) -> sqlx::Result<$type> {
                Ok($type {
                    $($field: sqlx::Row::try_get(row, stringify!($field))?,)+
                    $($flattened: sqlx::FromRow::from_row(row)?,)?
                })
            }
        }
    };
}
pub(super) use from_columns;

/// The value that a stored word stands for.
pub(super) fn read_word<T: Named>(word: &str) -> Result<T> {
    T::from_name(word).map_err(|cause| Error::Unreadable(format!("the word {word:?} {cause}")))
}
