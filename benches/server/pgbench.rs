//! The yardstick: what PostgreSQL alone does with one read and one update-and-append of the same sizes.

use std::io::Write;
use std::process::Command;
use std::time::Duration;

use kotra::store::private;

use crate::support::TestDatabase;

const TABLES: &str = "
    CREATE TABLE yardstick_matches (id integer PRIMARY KEY, version integer, state text) WITH (fillfactor = 80);
    CREATE TABLE yardstick_events (match_id integer, seq integer, at timestamptz, body text, PRIMARY KEY (match_id, seq));
    INSERT INTO yardstick_matches SELECT id, 0, repeat('s', 150) FROM generate_series(0, 999) id";

const SCRIPT: &str = r"
    SELECT version, state FROM yardstick_matches WHERE id = :client_id \gset
    WITH moved_on AS (
        UPDATE yardstick_matches SET version = version + 1, state = :state
        WHERE id = :client_id AND version = :version RETURNING id, version
    )
    INSERT INTO yardstick_events SELECT id, version, now(), repeat('e', 16) FROM moved_on;
";

pub async fn prepare(database: &TestDatabase) {
    database.execute(TABLES).await;
}

pub fn transactions_a_second(database: &TestDatabase, clients: usize, time: Duration) -> f64 {
    let mut script = tempfile::NamedTempFile::new().unwrap();
    script.write_all(SCRIPT.as_bytes()).unwrap();
    let output = Command::new(private::program("pgbench").unwrap())
        .args(["--no-vacuum", "--protocol=prepared", "--jobs=2"])
        .args([format!("--client={clients}"), format!("--time={}", time.as_secs())])
        .args(["--file".as_ref(), script.path().as_os_str(), database.url.as_ref()])
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    let rate = report.lines().find_map(|line| line.strip_prefix("tps = ")?.split(' ').next()?.parse().ok());
    rate.unwrap_or_else(|| panic!("pgbench failed: {}", String::from_utf8_lossy(&output.stderr)))
}
