//! A schema of its own for each test, in `DATABASE_URL` or else in a private cluster that all share.
//!
//! PgBouncer refuses a URL that chooses a schema, so behind it each test has a database of its own too.

use std::path::Path;
use std::sync::{LazyLock, Mutex};

use kotra::postgres::PrivatePostgres;
use sqlx::postgres::PgConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, PgConnection};

static BASE_URL: LazyLock<String> = LazyLock::new(|| {
    std::env::var("DATABASE_URL").unwrap_or_else(|_| {
        let postgres = PrivatePostgres::attach(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("postgres")).unwrap();
        // The cluster stops by itself when this process ends.
        Box::leak(Box::new(postgres)).url()
    })
});

/// Without `extra_float_digits`, which PgBouncer refuses.
async fn connect(url: &str) -> sqlx::Result<PgConnection> {
    url.parse::<PgConnectOptions>()?.extra_float_digits(None).connect().await
}

/// Dropped with all its tables, so declare it before the servers that use it.
pub struct TestDatabase {
    pub url: String,
    /// The statement that drops it.
    removal: String,
}

impl TestDatabase {
    /// An empty schema, or on Citus one whose tables are already distributed.
    pub async fn new() -> TestDatabase {
        let database = TestDatabase::empty().await;
        if database.is_citus().await {
            let output = database.run(&["distribute"]);
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        database
    }

    /// An empty schema, even on Citus.
    pub async fn empty() -> TestDatabase {
        let name = uuid::Uuid::new_v4().simple();
        let schema = format!("test_{name}");
        let separator = if BASE_URL.contains('?') { '&' } else { '?' };
        let url = format!("{}{separator}options=-c%20search_path%3D{schema}", *BASE_URL);
        let database = match connect(&url).await {
            Err(refusal) if refusal.to_string().contains("unsupported startup parameter") => {
                TestDatabase::whole(&format!("kotra_{name}"), &schema, separator).await
            }
            _ => TestDatabase { url, removal: format!("DROP SCHEMA {schema} CASCADE") },
        };
        database.execute(&format!("CREATE SCHEMA {schema}")).await;
        database
    }

    async fn whole(name: &str, schema: &str, separator: char) -> TestDatabase {
        let mut connection = connect(&BASE_URL).await.unwrap();
        // With `pg_catalog` last, a test can put a clock of its own before PostgreSQL's.
        let choose_schema = format!("ALTER DATABASE {name} SET search_path = {schema}, pg_catalog");
        for sql in [format!("CREATE DATABASE {name}"), choose_schema] {
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
        }
        let url = format!("{}{separator}dbname={name}", *BASE_URL);
        TestDatabase { url, removal: format!("DROP DATABASE {name} WITH (FORCE)") }
    }

    pub async fn is_citus(&self) -> bool {
        self.number("SELECT count(*) FROM pg_extension WHERE extname = 'citus'").await > 0
    }

    pub async fn connect(&self) -> PgConnection {
        connect(&self.url).await.unwrap()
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
        // On Citus, two removals at once deadlock.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock();
        let sql = AssertSqlSafe(self.removal.as_str());
        let remove = async { sqlx::raw_sql(sql).execute(&mut connect(&BASE_URL).await?).await };
        let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        // A runtime cannot be blocked on from inside another, hence the thread.
        std::thread::scope(|scope| _ = scope.spawn(|| runtime().block_on(remove)).join());
    }
}
