//! The database URL against a real PostgreSQL with TLS and passwords, with `psql` as the judge of what it means.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use kotra::postgres::program;

use crate::cluster::{Cluster, assert_says, fails, succeeds};
use crate::configured::Configured;
use crate::outside::{Outside, PASSWORD};
use crate::support::{Server, kotra};
use crate::table::Table;

fn write_passfile(postgres: &Outside, lines: &str) -> String {
    let path = postgres.path("pgpass");
    fs::write(&path, lines).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    path
}

#[tokio::test]
async fn a_certificate_is_accepted_or_refused_just_as_psql_does() {
    let postgres = Outside::postgres().await;
    let (right, wrong) = (postgres.path("ca.crt"), postgres.path("other-ca.crt"));
    let home_with_wrong_root = postgres.path("home");
    fs::create_dir_all(postgres.path("home/.postgresql")).unwrap();
    fs::copy(&wrong, postgres.path("home/.postgresql/root.crt")).unwrap();
    let misnamed = "host=localhost&hostaddr=127.0.0.1";
    for (query, variables, is_accepted) in [
        ("sslmode=require".to_owned(), vec![], true),
        (format!("sslmode=require&sslrootcert={right}"), vec![], true),
        (format!("sslmode=require&sslrootcert={wrong}"), vec![], false),
        ("sslmode=require".to_owned(), vec![("PGSSLROOTCERT", &*wrong)], false),
        (format!("sslrootcert={wrong}"), vec![("PGSSLMODE", "require")], false),
        (format!("sslmode=prefer&sslrootcert={wrong}"), vec![], true),
        (format!("sslmode=require&sslrootcert={right}&{misnamed}"), vec![], true),
        (format!("sslmode=verify-full&sslrootcert={right}&{misnamed}"), vec![], false),
        (format!("sslmode=verify-full&sslrootcert={right}"), vec![], true),
        ("sslmode=verify-full".to_owned(), vec![], false),
        ("sslmode=require".to_owned(), vec![("HOME", &*home_with_wrong_root)], false),
    ] {
        let url = format!("{}?{query}", postgres.url("admin", "postgres"));
        let (mut psql, mut migrate) = (Command::new(program("psql").unwrap()), kotra());
        for command in [psql.args(["-Xc", "SELECT", &url]), migrate.args(["migrate", "--database-url", &url])] {
            let output = command.env("HOME", postgres.path("")).envs(variables.clone()).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.success(), is_accepted, "{command:?}: {said}");
            assert!(is_accepted || said.contains("certificate"), "{command:?}: {said}");
        }
    }
}

#[tokio::test]
async fn no_secret_reaches_the_log_an_error_or_a_command_line() {
    let postgres = Outside::postgres().await;
    let url = postgres.url("admin", "postgres");
    // sqlx logs a line that it cannot read, and any parameter that it does not know.
    let passfile = write_passfile(&postgres, &format!("*:{PASSWORD}\n{PASSWORD}\n*:*:*:admin:{PASSWORD}\n"));
    let without_password = url.replace(&format!(":{PASSWORD}@"), "@") + "?connect_timeout=30";
    let variables = [("DATABASE_URL", &*without_password), ("PGPASSFILE", &passfile), ("RUST_LOG", "trace")];
    let log = Configured::start(&variables).await.log();
    assert!(log.contains("TRACE") && !log.contains("connect_timeout"), "{log}");

    // Written by a shell: a file that this process had open for writing might be too busy to run.
    let spy = r#"printf '#!/bin/sh\necho "$@" >>"$0.arguments"; exec "%s" "$@"' "$0" >pg_dump && chmod 755 pg_dump"#;
    let mut install = Command::new("sh");
    install.args(["-c", spy]).arg(program("pg_dump").unwrap()).current_dir(postgres.path(""));
    assert!(install.status().unwrap().success());
    let mut backup = kotra();
    backup.args(["backup", &postgres.path("kotra.dump")]).env("DATABASE_URL", &url);
    let backup = backup.env("KOTRA_PG_BIN", postgres.path("")).output().unwrap();
    let (said, arguments) = (String::from_utf8(backup.stderr).unwrap(), postgres.path("pg_dump.arguments"));
    assert!(backup.status.success(), "{said}");
    let arguments = fs::read_to_string(arguments).unwrap();
    assert_says(&arguments, "--format=custom");

    let [missing, unknown] = ["dbname=missing", &format!("sslpassword={PASSWORD}")]
        .map(|query| fails(&["migrate", "--database-url", &format!("{url}?{query}")]));
    assert_says(&unknown, "cannot honour sslpassword");
    for text in [log, said, arguments, missing, unknown] {
        assert!(!text.contains(PASSWORD), "{text}");
    }
}

#[tokio::test]
async fn variables_and_the_password_file_fill_in_what_the_url_leaves_out() {
    let postgres = Outside::postgres().await;
    let port = postgres.port.to_string();
    let passfile = write_passfile(&postgres, &format!("localhost:*:*:*:wrong\n127.0.0.1:{port}:*:admin:{PASSWORD}\n"));
    let place = [("PGHOST", "127.0.0.1"), ("PGPORT", &port), ("PGUSER", "admin"), ("PGDATABASE", "postgres")];
    let second_host = format!("postgres://localhost:{port},127.0.0.1:{port}");
    for (dump, url, password) in [
        ("first.dump", "postgres://", ("PGPASSWORD", PASSWORD)),
        ("second.dump", &second_host, ("PGPASSFILE", &passfile)),
    ] {
        let mut backup = kotra();
        backup.args(["backup", &postgres.path(dump), "--database-url", url]).envs(place).envs([password]);
        let output = backup.output().unwrap();
        assert!(output.status.success(), "{url}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn a_hash_does_not_drop_the_sslmode_after_it() {
    let cluster = Cluster::start();
    let without_tls = cluster.proxy();
    let url = without_tls.url.replace("sslmode=disable", "application_name=club#1&sslmode=require");
    assert_says(&fails(&["migrate", "--database-url", &url]), "write it as %23");
    assert_says(&fails(&["migrate", "--database-url", &url.replace('#', "%23")]), "server does not support TLS");
}

#[tokio::test]
async fn of_several_hosts_the_first_that_answers_and_is_of_the_kind_asked_for_is_used() {
    let (read_only, writable) = tokio::join!(Outside::postgres(), Outside::postgres());
    read_only.execute("postgres", &["ALTER ROLE admin SET default_transaction_read_only = on"]).await;
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = |ports: &[u16]| {
        let hosts: Vec<_> = ports.iter().map(|port| format!("127.0.0.1:{port}")).collect();
        let query = "target_session_attrs=read-write&connect_timeout=2";
        format!("postgres://admin:{PASSWORD}@{}/postgres?{query}", hosts.join(","))
    };
    let refusal = fails(&["migrate", "--database-url", &url(&[silent.local_addr().unwrap().port(), read_only.port])]);
    assert_says(&refusal, "it did not answer in time; or at");
    assert_says(&refusal, "it is read-only");

    // A busy machine may take longer than that over a password.
    let both = url(&[read_only.port, writable.port]).replace("connect_timeout=2", "connect_timeout=30");
    succeeds(&["migrate", "--database-url", &both]);
    succeeds(&["backup", &writable.path("kotra.dump"), "--database-url", &both]);
    Table::new(&Server::with_flags(&["--database-url", &both])).await.play(2).await;
    assert_says(&succeeds(&["verify", "--database-url", &writable.url("admin", "postgres")]), "Matches checked: 1.");
}

#[tokio::test]
#[ignore = "needs PgBouncer"]
async fn pgbouncer_with_its_default_settings_accepts_kotra() {
    let postgres = Outside::postgres().await;
    let pgbouncer = postgres.pgbouncer().await;
    let database = format!("--database-url={}", pgbouncer.url("admin", "postgres"));
    let server = Server::with_flags(&[&database]);
    Table::new(&server).await.play(4).await;
    assert_says(&succeeds(&["verify", &database]), "Matches checked: 1. Differences found: 0.");
    succeeds(&["backup", &postgres.path("kotra.dump"), &database]);
}
