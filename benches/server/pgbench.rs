//! A yardstick: what PostgreSQL alone does with one read and one update-and-append.

use std::io::Write;
use std::process::Command;
use std::time::Duration;

use kotra::postgres;

use crate::support::TestDatabase;

const MINIMAL_TABLES: &str = "
    CREATE TABLE matches (id integer PRIMARY KEY, version integer, state text) WITH (fillfactor = 80);
    CREATE TABLE events (match_id integer, seq integer, at timestamptz, body text, PRIMARY KEY (match_id, seq));
    INSERT INTO matches SELECT id, 0, repeat('s', 150) FROM generate_series(0, 999) id";

const MINIMAL_SCRIPT: &str = r"
    SELECT version, state FROM matches WHERE id = :client_id \gset
    WITH moved_on AS (
        UPDATE matches SET version = version + 1, state = :state
        WHERE id = :client_id AND version = :version RETURNING id, version
    )
    INSERT INTO events SELECT id, version, now(), repeat('e', 16) FROM moved_on;
";

pub struct Yardstick {
    database: TestDatabase,
}

impl Yardstick {
    /// The least that could be called a read and an append: two tables, each with only a primary key.
    pub async fn minimal() -> Yardstick {
        let database = TestDatabase::new().await;
        database.execute(MINIMAL_TABLES).await;
        Yardstick { database }
    }

    pub fn transactions_a_second(&self, clients: usize, time: Duration) -> f64 {
        let mut script = tempfile::NamedTempFile::new().unwrap();
        script.write_all(MINIMAL_SCRIPT.as_bytes()).unwrap();
        let output = Command::new(postgres::program("pgbench").unwrap())
            .args(["--no-vacuum", "--protocol=prepared", "--jobs=2"])
            .args([format!("--client={clients}"), format!("--time={}", time.as_secs())])
            .args(["--file".as_ref(), script.path().as_os_str(), self.database.url.as_ref()])
            .output()
            .unwrap();
        assert!(output.status.success(), "pgbench failed: {}", String::from_utf8_lossy(&output.stderr));
        let report = String::from_utf8_lossy(&output.stdout);
        report.lines().find_map(|line| line.strip_prefix("tps = ")?.split(' ').next()?.parse().ok()).unwrap()
    }

    pub async fn events_appended(&self) -> i64 {
        self.database.number("SELECT count(*) FROM events").await
    }
}
