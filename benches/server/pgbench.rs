//! Yardsticks: what PostgreSQL alone does with one read and one update-and-append.

use std::io::Write;
use std::process::Command;
use std::time::Duration;

use kotra::postgres;
use kotra::store::{APPEND_ONE, LOAD};

use crate::support::{TestDatabase, fill_in};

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

const KOTRAS_ROWS: &str = "
    INSERT INTO players (id, name) SELECT md5(n::text)::uuid, n FROM generate_series(0, 63) n;
    INSERT INTO tokens (hash, id, player_id) SELECT sha256(name::bytea), id, id FROM players WHERE NOT bot;
    INSERT INTO matches (id, secret, white_id, black_id, public, rated, variant, status, created_at, updated_at, version, state)
    SELECT md5(n::text)::uuid, sha256(''), md5((n % 32)::text)::uuid, md5((n % 32 + 32)::text)::uuid, true, false,
        'backgammon', 'playing', now(), now(), 0, repeat('s', 150)::bytea
    FROM generate_series(0, 999) n";

/// Gives each client its own match and token, once.
const KOTRAS_PREAMBLE: &str = r"
    \if :version < 0
    SELECT id, version, state, sha256(:client_id::text::bytea) AS token FROM matches WHERE id = md5(:client_id::text)::uuid \gset
    \endif
    \set next :version + 1
    \set key random(0, 9000000000000000000)
";

pub struct Yardstick {
    database: TestDatabase,
    script: String,
}

impl Yardstick {
    /// The least that could be called a read and an append: two tables, each with only a primary key.
    pub async fn minimal() -> Yardstick {
        let database = TestDatabase::new().await;
        database.execute(MINIMAL_TABLES).await;
        Yardstick { database, script: MINIMAL_SCRIPT.to_owned() }
    }

    /// Kotra's own two statements on its own tables, so that the difference is all the server's.
    pub async fn same_statements() -> Yardstick {
        let database = TestDatabase::new().await;
        assert!(database.run(&["migrate"]).status.success());
        database.execute(KOTRAS_ROWS).await;
        let load = fill_in(LOAD, &[":id", ":token"]);
        let (hour, event) = ("'2100-01-01Z'::timestamptz", "'sixteen bytes...'::bytea");
        let append = [":id", ":version", ":next::integer", ":state", "now()", hour, hour, ":key::bigint", "7", event];
        let append = fill_in(APPEND_ONE, &append);
        Yardstick { database, script: format!("{KOTRAS_PREAMBLE}{load};\n{append};\n\\set version :next\n") }
    }

    pub fn transactions_a_second(&self, clients: usize, time: Duration) -> f64 {
        let mut script = tempfile::NamedTempFile::new().unwrap();
        script.write_all(self.script.as_bytes()).unwrap();
        let output = Command::new(postgres::program("pgbench").unwrap())
            .args(["--no-vacuum", "--protocol=prepared", "--jobs=2", "--define=version=-1"])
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
