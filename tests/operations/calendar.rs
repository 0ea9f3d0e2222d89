//! Moves a test database's clock, which is the only one that Kotra goes by.
//!
//! It hides PostgreSQL's time functions behind ones in the test's own schema.

use sqlx::{AssertSqlSafe, PgConnection};

use crate::support::TestDatabase;

pub struct Calendar {
    pub schema: String,
    connection: PgConnection,
}

impl Calendar {
    /// It affects the servers that are started after the first [`turn_to`](Self::turn_to).
    pub async fn install(database: &mut TestDatabase) -> Calendar {
        let mut connection = database.connect().await;
        let schema: String = sqlx::query_scalar("SELECT current_schema()").fetch_one(&mut connection).await.unwrap();
        database.url = database.url.replace(&schema, &format!("{schema}%2Cpg_catalog"));
        Calendar { schema, connection }
    }

    pub async fn turn_to(&mut self, days_from_now: i32) {
        // Citus would take a bare name for the built-in function, and not copy this one to its workers.
        let schema = &self.schema;
        for function in ["now", "clock_timestamp"] {
            let sql = format!(
                "CREATE OR REPLACE FUNCTION {schema}.{function}() RETURNS timestamptz
                RETURN pg_catalog.{function}() + interval '{days_from_now} days'"
            );
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connection).await.unwrap();
        }
    }

    pub async fn remove(&mut self) {
        let sql = format!("DROP FUNCTION {0}.now, {0}.clock_timestamp", self.schema);
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connection).await.unwrap();
    }
}
