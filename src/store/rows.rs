//! Reads the domain's values from rows, so that the domain need know nothing of SQL.

use sqlx::Row;
use sqlx::postgres::PgRow;

use crate::domain::words::Named;

/// Implements `FromRow` for a struct whose fields are columns of the same names.
macro_rules! from_columns {
    ($type:ident { $($field:ident),+ $(,)? }) => {
        impl sqlx::FromRow<'_, sqlx::postgres::PgRow> for $type {
            fn from_row(row: &sqlx::postgres::PgRow) -> sqlx::Result<$type> {
                Ok($type { $($field: sqlx::Row::try_get(row, stringify!($field))?),+ })
            }
        }
    };
}
pub(super) use from_columns;

/// The value whose word is in a column.
pub(super) fn word<T: Named>(row: &PgRow, column: &str) -> sqlx::Result<T> {
    let unknown = |cause: String| sqlx::Error::ColumnDecode { index: column.to_owned(), source: cause.into() };
    T::from_name(row.try_get(column)?).map_err(unknown)
}

/// A column that counts something.
pub(super) fn count(row: &PgRow, column: &str) -> sqlx::Result<u32> {
    Ok(row.try_get::<i32, _>(column)?.cast_unsigned())
}
