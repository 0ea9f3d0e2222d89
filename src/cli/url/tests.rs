//! What a URL is taken to mean. Nothing here connects; tests/operations/urls.rs does, and tries the variables that
//! only sqlx reads.

use std::fs;
use std::time::Duration;

use sqlx::postgres::PgSslMode;
use tempfile::TempDir;

use super::*;
use crate::store::citus::Node;

const REMOTE: &str = "postgres://kotra:swordfish@db.invalid/kotra";

fn read_with(url: &str, variables: &[(&str, &str)], home: &Path) -> Result<DatabaseUrl> {
    let variable = |name: &str| variables.iter().find(|(known, _)| *known == name).map(|pair| pair.1.to_owned());
    DatabaseUrl::read(url, variable, home)
}

fn read(url: &str, variables: &[(&str, &str)]) -> DatabaseUrl {
    read_with(url, variables, Path::new("/nonexistent")).unwrap()
}

#[track_caller]
fn refusal(url: &str, variables: &[(&str, &str)]) -> String {
    format!("{:#}", read_with(url, variables, Path::new("/nonexistent")).err().expect("it was accepted"))
}

/// What PostgreSQL's programs are told when they are sent to the last host.
fn passed_on(url: &DatabaseUrl, name: &str) -> Option<String> {
    let variables = url.variables_for(url.hosts.candidates.last().unwrap());
    variables.into_iter().find(|(known, _)| *known == name).map(|(_, value)| value)
}

#[test]
fn each_host_keeps_its_own_port() {
    for (url, expected) in [
        ("postgres://a:1,b,[::1]:3/kotra", "a 1, b 5432, ::1 3"),
        ("postgresql://kotra:a,b@a,b?port=7", "a 7, b 7"),
        ("postgres://%2Frun%2FPg:9/kotra", "/run/Pg 9"),
        ("postgres://a:8/kotra?host=/run/pg", "/run/pg 8"),
        ("postgres://kotra:swordfish@/kotra?host=/run/pg", "/run/pg 5432"),
        ("postgres://kotra@:9/kotra?host=a&sslmode=", "a 9"),
    ] {
        let hosts = read(url, &[]).hosts.candidates;
        let places: Vec<_> = hosts.iter().map(|host| format!("{} {}", host.get_host(), host.get_port())).collect();
        assert_eq!(places.join(", "), expected);
    }
}

#[test]
fn the_url_overrides_a_variable_and_a_variable_fills_a_gap() {
    let variables = [("PGHOST", "b"), ("PGPASSWORD", "other"), ("PGAPPNAME", "club"), ("PGCONNECT_TIMEOUT", "3")];
    let url = read(REMOTE, &variables);
    let host = &url.hosts.candidates[0];
    assert_eq!((host.get_host(), host.get_application_name()), ("db.invalid", Some("club")));
    assert_eq!(passed_on(&url, "PGPASSWORD").unwrap(), "swordfish");
    assert_eq!(url.hosts.connect_timeout, Some(Duration::from_secs(3)));
    assert_eq!(url.warnings, [""; 0]);
}

#[test]
fn postgresqls_programs_are_sent_to_one_host_with_the_same_settings() {
    let query = "sslmode=require&sslrootcert=ca.crt&options=-c+a%3D1&options=-c+b%3D2";
    let url = read(&format!("postgres://k%40x:p@s%23s@a,[::1]:7/my%20db?{query}"), &[("PGSSLKEY", "-----BEGIN")]);
    for (name, value) in [
        ("PGHOST", "::1"),
        ("PGPORT", "7"),
        ("PGUSER", "k@x"),
        ("PGPASSWORD", "p@s#s"),
        ("PGDATABASE", "my db"),
        ("PGOPTIONS", "-c a=1 -c b=2"),
        ("PGSSLMODE", "verify-ca"),
        ("PGSSLROOTCERT", "ca.crt"),
    ] {
        assert_eq!(passed_on(&url, name).as_deref(), Some(value));
    }
    assert_eq!(passed_on(&url, "PGSSLKEY"), None);
}

#[test]
fn a_root_certificate_raises_the_mode_as_in_libpq() {
    let home = TempDir::new().unwrap();
    let mode = |query: &str| {
        let url = read_with(&format!("{REMOTE}?{query}"), &[], home.path()).unwrap();
        format!("{:?}", url.hosts.candidates[0].get_ssl_mode())
    };
    assert_eq!(mode("sslmode=require"), "Require");
    assert_eq!(mode("sslmode=require&sslrootcert=missing.crt"), "VerifyCa");
    assert_eq!(mode("sslrootcert=system"), "VerifyFull");
    assert_eq!(mode("sslmode=require&host=/run/pg"), "Disable");
    fs::create_dir(home.path().join(".postgresql")).unwrap();
    fs::write(home.path().join(".postgresql/root.crt"), "").unwrap();
    assert_eq!(mode("sslmode=REQUIRE"), "VerifyCa");
    assert_eq!(mode(""), "Prefer");
}

#[test]
fn tls_that_is_weaker_than_it_looks_is_warned_of() {
    for (query, words) in [
        ("sslmode=allow", "taken as disable"),
        ("sslrootcert=ca.crt", "checks nothing"),
        ("sslmode=verify-ca", "any public certificate would pass"),
    ] {
        assert!(read(&format!("{REMOTE}?{query}"), &[]).warnings[0].contains(words), "{query}");
    }
}

#[test]
fn from_a_socket_a_citus_node_is_reached_over_tls_that_is_no_weaker_than_was_asked_for() {
    let node = Node { host: "worker.invalid".to_owned(), port: 7 };
    let reach = |mode: &str| {
        let url = read(&format!("postgres://kotra@%2Frun%2Fpg/kotra?sslmode={mode}"), &[]);
        url.hosts.only(&node).candidates.remove(0)
    };
    assert_eq!((reach("disable").get_host(), reach("disable").get_socket()), ("worker.invalid", None));
    assert!(matches!(reach("disable").get_ssl_mode(), PgSslMode::Require));
    assert!(matches!(reach("verify-full").get_ssl_mode(), PgSslMode::VerifyFull));
}

#[test]
fn what_sqlx_would_ignore_or_misread_in_a_url_is_refused_by_name() {
    for (query, words) in [
        ("application_name=club#1&sslmode=verify-full", "write it as %23"),
        ("channel_binding=require", "cannot honour channel_binding"),
        ("sslcrl=revoked.pem", "cannot honour sslcrl"),
        ("ssl=true", "cannot honour ssl:"),
        ("passfile=secrets", "cannot honour passfile"),
        ("keepalives_idle=5", "cannot honour keepalives_idle"),
        ("sslmode=require&sslrootcert=system", "needs sslmode=verify-full"),
        ("host=a,b", "list several as in"),
        ("port=1,2", "port (PGPORT)"),
        ("host=/run/pg&hostaddr=127.0.0.1", "hostaddr needs"),
        ("target_session_attrs=master", "target_session_attrs must be"),
        ("load_balance_hosts=on", "load_balance_hosts must be"),
        ("connect_timeout=2s", "connect_timeout must be"),
    ] {
        let said = refusal(&format!("{REMOTE}?{query}"), &[]);
        assert!(said.contains(words), "{query}: {said}");
    }
    assert!(refusal("postgres://a,b/kotra?hostaddr=127.0.0.1", &[]).contains("hostaddr needs"));
}

#[test]
fn a_variable_that_sqlx_would_ignore_is_refused_by_name_unless_it_is_harmless() {
    for (name, value) in [
        ("PGSSLMODE", "verify_full"),
        ("PGREQUIRESSL", "1"),
        ("PGCHANNELBINDING", "require"),
        ("PGSERVICE", "club"),
        ("PGPORT", "1,2"),
        ("PGHOSTADDR", "db"),
    ] {
        assert!(refusal(REMOTE, &[(name, value)]).contains(name), "{name}");
    }
    let harmless = [("PGGSSENCMODE", "disable"), ("PGSERVICE", ""), ("PGTZ", "UTC"), ("PGDATA", "/data")];
    assert_eq!(read(REMOTE, &harmless).warnings, [""; 0]);
}

#[test]
fn no_piece_of_a_mistyped_password_is_quoted() {
    let in_login = ["cat/fish", "77/catfish", "cat?fish", "77?cat=fish", "x@cat/fish", "cat#fish", "catfish%ff"]
        .map(|password| format!("postgres://kotra:{password}@db.invalid/kotra"));
    let in_query = ["password=cat&fish", "sslpassword=catfish", "sslmode=catfish"]
        .map(|query| format!("postgres://db.invalid/kotra?{query}"));
    for url in in_login.iter().chain(&in_query) {
        let said = refusal(url, &[]).replace("application", "");
        assert!(!said.contains("cat") && !said.contains("fish"), "{url}: {said}");
    }
}

#[test]
fn a_password_file_that_others_may_read_is_warned_of() {
    let home = TempDir::new().unwrap();
    let file = home.path().join(".pgpass");
    fs::write(&file, "").unwrap();
    let warnings = |url: &str, mode| {
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
        read_with(url, &[], home.path()).unwrap().warnings.concat()
    };
    assert!(warnings("postgres://kotra@a/kotra", 0o644).contains("chmod 600"));
    assert_eq!([warnings("postgres://kotra@a/kotra", 0o600), warnings(REMOTE, 0o644)], ["", ""]);
}
