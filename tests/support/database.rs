//! A schema of its own for each test, in `DATABASE_URL` or else in a private cluster that all share.

use std::path::Path;
use std::sync::LazyLock;

use kotra::postgres::PrivatePostgres;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

static BASE_URL: LazyLock<String> = LazyLock::new(|| {
    std::env::var("DATABASE_URL").unwrap_or_else(|_| {
        let postgres = PrivatePostgres::attach(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("postgres")).unwrap();
        // The cluster stops by itself when this process ends.
        Box::leak(Box::new(postgres)).url()
    })
});

/// Dropped with all its tables, so declare it before the servers that use it.
pub struct TestDatabase {
    pub url: String,
    schema: String,
}

impl TestDatabase {
    /// An empty schema, or on Citus one whose tables are already distributed.
    pub async fn new() -> TestDatabase {
        let schema = format!("test_{}", uuid::Uuid::new_v4().simple());
        let separator = if BASE_URL.contains('?') { '&' } else { '?' };
        let url = format!("{}{separator}options=-c%20search_path%3D{schema}", *BASE_URL);
        let database = TestDatabase { url, schema };
        database.execute(&format!("CREATE SCHEMA {}", database.schema)).await;
        if database.is_citus().await {
            let output = database.run(&["distribute"]);
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        database
    }

    pub async fn is_citus(&self) -> bool {
        self.number("SELECT count(*) FROM pg_extension WHERE extname = 'citus'").await > 0
    }

    pub async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.url).await.unwrap()
    }

    pub async fn execute(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connect().await).await.unwrap();
    }

    /// The `bigint` that a query gives.
    pub async fn number(&self, sql: &str) -> i64 {
        sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(&mut self.connect().await).await.unwrap()
    }

    /// Runs one of `kotra`'s commands on this database.
    pub fn run(&self, arguments: &[&str]) -> std::process::Output {
        super::kotra().args(arguments).args(["--database-url", &self.url]).output().unwrap()
    }

    #[track_caller]
    pub fn assert_verifies(&self) {
        let output = self.run(&["verify"]);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    }
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        let sql = AssertSqlSafe(format!("DROP SCHEMA {} CASCADE", self.schema));
        let drop_schema = async { sqlx::raw_sql(sql).execute(&mut PgConnection::connect(&BASE_URL).await?).await };
        let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        // A runtime cannot be blocked on from inside another, hence the thread.
        std::thread::scope(|scope| _ = scope.spawn(|| runtime().block_on(drop_schema)).join());
    }
}

/// A statement with SQL expressions in place of `$1`, `$2` and so on.
pub fn fill_in(statement: &str, values: &[&str]) -> String {
    let fill = |sql: String, (index, value): (usize, &&str)| sql.replace(&format!("${}", index + 1), value);
    values.iter().enumerate().rev().fold(statement.to_owned(), fill)
}
