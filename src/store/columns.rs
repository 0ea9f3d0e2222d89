//! Writes wide rows, with each column's name beside its value.

use itertools::Itertools;
use sqlx::postgres::PgArguments;
use sqlx::{Arguments, Encode, Postgres, QueryBuilder, Type};

pub(super) type Sql = QueryBuilder<Postgres>;

/// Each method that gives [`Sql`] begins a statement, which the caller may go on with.
#[derive(Default)]
pub(super) struct Columns {
    names: Vec<&'static str>,
    /// Such as `$1`.
    parameters: Vec<String>,
    values: PgArguments,
}

impl Columns {
    pub fn set<'a>(self, name: &'static str, value: impl Encode<'a, Postgres> + Type<Postgres>) -> Columns {
        self.set_with_cast(name, value, "")
    }

    /// sqlx's own `Json` goes as `jsonb`, which rewrites the text and refuses some.
    pub fn set_json(self, name: &'static str, text: Option<String>) -> Columns {
        self.set_with_cast(name, text, "::json")
    }

    fn set_with_cast<'a, T>(mut self, name: &'static str, value: T, cast: &str) -> Columns
    where
        T: Encode<'a, Postgres> + Type<Postgres>,
    {
        self.names.push(name);
        self.parameters.push(format!("${}{cast}", self.names.len()));
        self.values.add(value).expect("no stored value comes near the protocol's limit on size");
        self
    }

    /// To insert several rows, set the same columns in the same order for each.
    pub fn insert_into(self, table: &str) -> Sql {
        let names: Vec<&str> = self.names.into_iter().unique().collect();
        let rows = self.parameters.chunks(names.len()).map(|row| row.join(", ")).join("), (");
        Sql::with_arguments(format!("INSERT INTO {table} ({}) VALUES ({rows})", names.join(", ")), self.values)
    }

    pub fn update(self, table: &str) -> Sql {
        let assign = |(name, parameter)| format!("{name} = {parameter}");
        let assignments = self.names.iter().zip(self.parameters).map(assign).join(", ");
        Sql::with_arguments(format!("UPDATE {table} SET {assignments}"), self.values)
    }

    /// Selects whether a row has these values already.
    pub fn compare_with(self, table: &str) -> Sql {
        let (names, parameters) = (self.names.join(", "), self.parameters.join(", "));
        Sql::with_arguments(format!("SELECT ({names}) IS NOT DISTINCT FROM ({parameters}) FROM {table}"), self.values)
    }
}
