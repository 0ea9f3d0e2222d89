//! Starting a server, and what it says when it cannot.

use std::net::TcpListener;

use nix::sys::signal::Signal;
use tempfile::TempDir;

use crate::cluster::{assert_says, fails, succeeds};
use crate::outside::{Outside, PASSWORD};
use crate::proxy::{Link, Proxy};
use crate::support::{Server, TestDatabase, kotra};
use crate::table::Table;

const ANY_PORT: &str = "--listen=127.0.0.1:0";

#[tokio::test]
async fn a_second_kotra_on_one_data_folder_is_refused_and_the_first_carries_on() {
    let folder = TempDir::new().unwrap();
    let data_dir = format!("--data-dir={}", folder.path().display());
    let mut first = Server::with_flags(&[&data_dir]);
    assert_says(&fails(&[ANY_PORT, &data_dir]), "another Kotra is already serving from");
    Table::new(&first).await.play(2).await;
    assert!(first.stop(Signal::SIGTERM).success());
}

#[test]
fn the_data_folder_is_by_default_among_the_users_own() {
    let mut verify = kotra();
    let refusal = verify.arg("verify").env("HOME", "/nonexistent").env_remove("XDG_DATA_HOME").output().unwrap().stderr;
    let folder = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    assert_says(&String::from_utf8(refusal).unwrap(), &format!("/nonexistent/{folder}/kotra holds no database"));
}

#[tokio::test]
async fn a_port_in_use_is_named_with_the_flag_that_changes_it() {
    let (database, taken) = (TestDatabase::new().await, TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    let refusal = fails(&["--listen", &address, "--database-url", &database.url]);
    assert_says(&refusal, &format!("cannot listen on {address}; choose another address with --listen"));
}

#[test]
fn an_unreachable_database_is_named_without_its_password() {
    let folder = TempDir::new().unwrap();
    let dead_end = Proxy::to(folder.path().join("no-postgres"));
    dead_end.set(Link::Cut);
    let url = dead_end.url.replace("kotra@", "kotra:swordfish@");
    for command in [ANY_PORT, "migrate", "verify"] {
        let refusal = fails(&[command, "--database-url", &url]);
        assert_says(&refusal, "cannot connect to PostgreSQL at 127.0.0.1:");
        assert!(!refusal.contains("swordfish"), "{refusal}");
    }
    assert_says(&fails(&[ANY_PORT, "--database-url=kotra.db"]), "must look like postgres://");
}

#[tokio::test]
async fn a_schema_newer_than_the_program_is_refused_by_every_command() {
    let database = TestDatabase::new().await;
    succeeds(&["migrate", "--database-url", &database.url]);
    let later = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
        VALUES (9999, 'from a later release', true, '', 0)";
    database.execute(later).await;
    for command in [ANY_PORT, "migrate", "verify", "rebuild"] {
        let refusal = fails(&[command, "--database-url", &database.url]);
        assert_says(&refusal, "the database's schema (migration 9999) is newer than this Kotra");
    }
}

#[tokio::test]
async fn servers_that_start_together_on_an_empty_database_migrate_it_once() {
    let database = TestDatabase::new().await;
    let servers = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(|| Server::start(&database, &[]))).map(|starting| starting.join().unwrap())
    });
    assert_eq!(database.number("SELECT count(*) FROM installation").await, 1);
    let mut table = Table::new(&servers[0]).await;
    for server in &servers {
        table.move_to(server);
        table.play(2).await;
    }
    database.assert_verifies();
}

#[tokio::test]
async fn a_role_that_may_not_create_tables_serves_once_another_has_migrated() {
    let postgres = Outside::postgres().await;
    let role = format!("CREATE ROLE server LOGIN PASSWORD '{PASSWORD}'");
    let grant = "ALTER DEFAULT PRIVILEGES GRANT SELECT, INSERT, UPDATE, DELETE ON TABLES TO server";
    postgres.execute("postgres", &[&role, grant]).await;
    let as_server = format!("--database-url={}", postgres.url("server", "postgres"));
    assert_says(&fails(&[ANY_PORT, &as_server]), "run `kotra migrate` as the owner");
    succeeds(&["migrate", "--database-url", &postgres.url("admin", "postgres")]);
    let server = Server::with_flags(&[&as_server]);
    Table::new(&server).await.play(4).await;
    assert_says(&succeeds(&["verify", &as_server]), "Matches checked: 1. Differences found: 0.");
}

#[tokio::test]
async fn a_database_that_is_not_utf8_is_refused_before_anything_is_put_in_it() {
    let postgres = Outside::postgres().await;
    postgres.execute("postgres", &["CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0"]).await;
    let (latin, file) = (format!("--database-url={}", postgres.url("admin", "latin")), postgres.path("latin.dump"));
    // A backup is the way out of such a database.
    succeeds(&["backup", &file, &latin]);
    for command in [&[ANY_PORT][..], &["migrate"], &["restore", &file]] {
        assert_says(&fails(&[command, &[&latin]].concat()), "encoding is LATIN1, and Kotra needs UTF8");
    }
    assert_says(&fails(&["verify", &latin]), "holds none of Kotra's tables");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_server_raises_its_limit_on_open_files_as_far_as_it_may() {
    let (_, most) = rlimit::Resource::NOFILE.get().unwrap();
    let database = TestDatabase::new().await;
    // The server inherits this. One short of the most takes nothing from the tests that run beside this one.
    rlimit::Resource::NOFILE.set(most - 1, most).unwrap();
    let server = Server::start(&database, &[]);
    let limits = std::fs::read_to_string(format!("/proc/{}/limits", server.pid())).unwrap();
    let soft = limits.lines().find_map(|line| line.strip_prefix("Max open files")?.split_whitespace().next());
    assert_eq!(soft, Some(&*most.to_string()));
}
