//! The database URL against a real PostgreSQL with TLS and passwords, with `psql` as the judge of what it means.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use kotra::postgres::program;

use crate::cluster::{assert_says, fails, succeeds};
use crate::configured::Configured;
use crate::outside::{Outside, PASSWORD};
use crate::support::{Server, kotra};
use crate::table::Table;

#[tokio::test]
async fn a_certificate_is_accepted_or_refused_just_as_psql_does() {
    let postgres = Outside::postgres().await;
    let (right, wrong) = (postgres.path("ca.crt"), postgres.path("other-ca.crt"));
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
    ] {
        let url = format!("{}?{query}", postgres.url("admin", "postgres"));
        let (mut psql, mut migrate) = (Command::new(program("psql").unwrap()), kotra());
        for command in [psql.args(["-Xc", "SELECT", &url]), migrate.args(["migrate", "--database-url", &url])] {
            let output = command.envs(variables.clone()).env("HOME", postgres.path("")).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.success(), is_accepted, "{command:?}: {said}");
            assert!(is_accepted || said.contains("certificate"), "{command:?}: {said}");
        }
    }
}

#[tokio::test]
async fn no_secret_reaches_the_log_an_error_or_a_command_line() {
    let postgres = Outside::postgres().await;
    let url = format!("{}?sslpassword={PASSWORD}&oauth_client_secret={PASSWORD}", postgres.url("admin", "postgres"));
    let passfile = postgres.path("pgpass");
    fs::write(&passfile, format!("{PASSWORD}\n*:*:*:admin:{PASSWORD}\n")).unwrap();
    fs::set_permissions(&passfile, fs::Permissions::from_mode(0o600)).unwrap();
    let without_password = url.replace(&format!(":{PASSWORD}@"), "@");
    let variables = [("DATABASE_URL", &*without_password), ("PGPASSFILE", &passfile), ("RUST_LOG", "trace")];
    let log = Configured::start(&variables).await.log();
    assert_says(&log, "sslpassword is ignored");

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

    let refusal = fails(&["migrate", "--database-url", &url.replace("/postgres?", "/missing?")]);
    for text in [log, said, arguments, refusal] {
        assert!(!text.contains(PASSWORD), "{text}");
    }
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
