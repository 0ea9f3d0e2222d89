//! `backup`, `restore`, `verify` and `rebuild`, beside a running server and without one.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use kotra::postgres::PrivatePostgres;
use nix::sys::signal::Signal;
use serde_json::json;
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use crate::cluster::{Cluster, assert_says, fails, succeeds};
use crate::outside::{Outside, PASSWORD};
use crate::proxy::{Link, Proxy};
use crate::support::{Server, TestDatabase, kotra};
use crate::table::Table;

fn inside(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

#[tokio::test]
async fn a_match_goes_on_after_moving_by_backup_from_a_data_folder_to_an_outside_database_and_back() {
    let (folder, outside) = (TempDir::new().unwrap(), Cluster::start());
    let link = outside.proxy();
    let places = [
        format!("--data-dir={}", inside(&folder, "first")),
        format!("--database-url={}", link.url.replace("kotra@", "kotra:p%40ss@")),
        format!("--data-dir={}", inside(&folder, "second")),
    ];
    let mut server = Server::with_flags(&[&places[0]]);
    let mut table = Table::new(&server).await;
    let create = async |table: &Table| {
        table.white.with_header("idempotency-key", "before-the-backup").post("/v1/matches", json!({})).await
    };
    let created = create(&table).await.expect(201);

    for (number, [from, to]) in places.array_windows().enumerate() {
        let (file, history) = (inside(&folder, &format!("{number}.dump")), table.history().await);
        succeeds(&["backup", &file, from]);
        assert_eq!(std::fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        assert_says(&fails(&["backup", &file, from]), "cannot create");
        assert_says(&fails(&["restore", &file, from]), "already holds Kotra's tables");
        assert!(server.stop(Signal::SIGTERM).success());

        // A restore that fails leaves the database empty, so the next can succeed.
        let (whole, truncated) = (std::fs::read(&file).unwrap(), inside(&folder, "truncated.dump"));
        std::fs::write(&truncated, &whole[..whole.len() - 300]).unwrap();
        assert_says(&fails(&["restore", &truncated, to]), "pg_restore failed");
        succeeds(&["restore", &file, to]);

        server = Server::with_flags(&[to]);
        table.move_to(&server);
        assert_eq!(table.history().await, history);
        assert_eq!(create(&table).await.expect(201)["id"], created["id"]);
        table.play(4).await;
        assert_says(&succeeds(&["verify", to]), "Matches checked: 2.");
    }
    assert!(server.stop(Signal::SIGTERM).success());
}

#[test]
fn a_backup_that_fails_leaves_no_file() {
    let folder = TempDir::new().unwrap();
    let (file, dead_end) = (inside(&folder, "kotra.dump"), Proxy::to(folder.path().join("no-postgres")));
    dead_end.set(Link::Cut);
    fails(&["backup", &file, "--database-url", &dead_end.url]);
    assert_says(&fails(&["backup", &file, "--data-dir", &inside(&folder, "misspelt")]), "holds no database");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

async fn damage(folder: &TempDir, sql: &'static str) {
    let postgres = PrivatePostgres::attach(folder.path()).unwrap();
    sqlx::raw_sql(sql).execute(&mut PgConnection::connect(&postgres.url()).await.unwrap()).await.unwrap();
}

#[tokio::test]
async fn verify_and_rebuild_work_on_a_data_folder_with_its_server_running_or_not() {
    let folder = TempDir::new().unwrap();
    let data_dir = format!("--data-dir={}", folder.path().display());
    let find_and_repair = async || {
        damage(&folder, "DELETE FROM seats").await;
        assert_says(&fails(&["verify", &data_dir]), "the seats differ from the events (`kotra rebuild` repairs this)");
        assert_says(&succeeds(&["rebuild", &data_dir]), "Differences repaired: 1.");
        assert_says(&succeeds(&["verify", &data_dir]), "Matches checked: 1. Differences found: 0.");
    };
    let mut server = Server::with_flags(&[&data_dir]);
    let mut table = Table::new(&server).await;
    find_and_repair().await;
    table.play(4).await;
    assert!(server.stop(Signal::SIGTERM).success());
    find_and_repair().await;

    damage(&folder, "UPDATE matches SET secret = sha256(secret)").await;
    assert_says(&fails(&["rebuild", &data_dir]), "restore those from a backup");
    assert!(!folder.path().join("postgres/data/postmaster.pid").exists());
}

#[tokio::test]
async fn a_role_that_is_no_superuser_restores_a_backup_that_holds_extensions() {
    let postgres = Outside::postgres().await;
    let (role, file) = (format!("CREATE ROLE owner LOGIN PASSWORD '{PASSWORD}'"), postgres.path("kotra.dump"));
    // Only a superuser may create the first two, and the second is in the new database already.
    let extensions = ["CREATE EXTENSION pageinspect", "CREATE EXTENSION pg_buffercache", "CREATE EXTENSION pg_trgm"];
    postgres.execute("postgres", &[&extensions[..], &[&role, "CREATE DATABASE new OWNER owner"]].concat()).await;
    postgres.execute("new", &extensions[1..2]).await;
    let [old, new] = [("admin", "postgres"), ("owner", "new")]
        .map(|(role, database)| format!("--database-url={}", postgres.url(role, database)));
    Table::new(&Server::with_flags(&[&old])).await.play(2).await;
    postgres.execute("postgres", &["CREATE INDEX operators_own ON players USING gin (name gin_trgm_ops)"]).await;

    succeeds(&["backup", &file, &old]);
    let said = succeeds(&["restore", &file, &new]);
    assert_says(&said, "left out an extension: permission denied to create extension \"pageinspect\"");
    assert_says(&succeeds(&["verify", &new]), "Matches checked: 1. Differences found: 0.");
    postgres.execute("new", &["DROP INDEX operators_own"]).await;
}

#[tokio::test]
async fn a_backup_is_made_by_the_pg_dump_nearest_to_the_servers_version() {
    let (folder, database) = (TempDir::new().unwrap(), TestDatabase::new().await);
    let major = database.number("SELECT current_setting('server_version_num')::bigint / 10000").await;
    // Written by a shell: a file that this process had open for writing might be too busy to run.
    let install = r#"mkdir $0 && printf '#!/bin/sh\necho "(PostgreSQL) %s.0"' $0 >$0/pg_dump && chmod 755 $0/pg_dump"#;
    let folders = [major - 1, major + 1, major].map(|version| version.to_string()).map(|version| {
        assert!(Command::new("sh").args(["-c", install, &version]).current_dir(&folder).status().unwrap().success());
        inside(&folder, &version)
    });
    let file = inside(&folder, "kotra.dump");
    let mut backup = kotra();
    backup.args(["backup", &file, "--database-url", &database.url]);
    let too_old = backup.env("KOTRA_PG_BIN", &folders[0]).output().unwrap();
    assert_says(&String::from_utf8(too_old.stderr).unwrap(), &format!("`pg_dump` of PostgreSQL {major}"));
    let nearest = backup.env_remove("KOTRA_PG_BIN").env("PATH", folders.join(":")).output().unwrap();
    assert_says(&String::from_utf8(nearest.stdout).unwrap(), &format!("(PostgreSQL) {major}.0"));
}
