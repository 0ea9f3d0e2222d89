//! What a URL is taken to mean. Nothing here connects; tests/operations/urls.rs does.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use sqlx::postgres::PgSslMode;
use tempfile::TempDir;

use super::*;

const REMOTE: &str = "postgres://kotra:swordfish@db.invalid/kotra";

fn read_with(url: &str, variables: &[(&str, &str)], home: &Path) -> Result<DatabaseUrl> {
    let variable = |name: &str| variables.iter().find(|(known, _)| *known == name).map(|pair| pair.1.to_owned());
    DatabaseUrl::read(url, variable, home)
}

fn read(url: &str) -> Result<DatabaseUrl> {
    read_with(url, &[], Path::new("/nonexistent"))
}

#[track_caller]
fn refusal(url: &str) -> String {
    format!("{:#}", read(url).err().expect("it was accepted"))
}

fn variable(url: &DatabaseUrl, host: usize, name: &str) -> Option<String> {
    let variables = url.variables_for(&url.hosts.candidates[host]);
    variables.into_iter().find(|(known, _)| *known == name).map(|(_, value)| value)
}

#[test]
fn hosts_and_ports_pair_up_however_they_are_written() {
    for (url, expected) in [
        ("postgres://a:1,b,[::1]:3/kotra", "a 1, b 5432, ::1 3"),
        ("postgresql:///kotra?host=a,b&port=7", "a 7, b 7"),
        ("postgres://%2Frun%2Fpg:9/kotra", "/run/pg 9"),
        ("postgres://a/kotra?host=/run/pg", "/run/pg 5432"),
        ("postgres://?hostaddr=127.0.0.1,127.0.0.2", "127.0.0.1 5432, 127.0.0.2 5432"),
    ] {
        let hosts = read(url).unwrap().hosts.candidates;
        let places: Vec<_> = hosts.iter().map(|host| format!("{} {}", host.get_host(), host.get_port())).collect();
        assert_eq!(places.join(", "), expected);
    }
    assert!(refusal("postgres://?host=a,b,c&port=1,2").contains("one for each host"));
}

#[test]
fn the_url_overrides_a_variable_and_a_variable_fills_a_gap() {
    let variables = [("PGHOST", "elsewhere"), ("PGPORT", "7"), ("PGAPPNAME", "club"), ("PGCONNECT_TIMEOUT", "3")];
    let url = read_with(REMOTE, &variables, Path::new("/nonexistent")).unwrap();
    let host = &url.hosts.candidates[0];
    assert_eq!((host.get_host(), host.get_port(), host.get_application_name()), ("db.invalid", 7, Some("club")));
    assert_eq!(url.hosts.connect_timeout, Some(Duration::from_secs(3)));
    assert_eq!(url.warnings, [""; 0]);
}

#[test]
fn what_only_sqlx_accepted_still_means_the_same() {
    let url = "postgres://kotra:p@ss@h/kotra?ssl-mode=VERIFY-FULL&options=-c+a%3D1&options[b]=2%203";
    let url = read(url).unwrap();
    let host = &url.hosts.candidates[0];
    assert!(matches!(host.get_ssl_mode(), PgSslMode::VerifyFull));
    assert!(host.get_options().unwrap().ends_with(r"-c a=1 -c b=2\ 3"));
    assert_eq!(variable(&url, 0, "PGPASSWORD").unwrap(), "p@ss");
    assert_eq!(url.warnings, [""; 0]);
}

#[test]
fn a_root_certificate_raises_the_mode_as_in_libpq() {
    let home = TempDir::new().unwrap();
    let mode = |query: &str, variables: &[(&str, &str)]| {
        let url = read_with(&format!("{REMOTE}?{query}"), variables, home.path()).unwrap();
        format!("{:?}", url.hosts.candidates[0].get_ssl_mode())
    };
    assert_eq!(mode("sslmode=require", &[]), "Require");
    assert_eq!(mode("", &[("PGREQUIRESSL", "1")]), "Require");
    assert_eq!(mode("sslrootcert=system", &[]), "VerifyFull");
    assert_eq!(mode("sslmode=require&host=/run/pg", &[]), "Disable");
    fs::create_dir(home.path().join(".postgresql")).unwrap();
    fs::write(home.path().join(".postgresql/root.crt"), "").unwrap();
    assert_eq!(mode("ssl=true", &[]), "VerifyCa");
    assert_eq!(mode("", &[]), "Prefer");
    assert!(refusal(&format!("{REMOTE}?sslmode=require&sslrootcert=system")).contains("needs sslmode=verify-full"));
    assert!(read_with(REMOTE, &[("PGSSLMODE", "verify_full")], home.path()).is_err());
}

#[test]
fn a_safeguard_that_cannot_be_kept_is_refused_unless_the_server_is_proved_in_another_way() {
    for safeguard in ["channel_binding=require", "gssencmode=require", "require_auth=scram-sha-256", "service=club"] {
        assert!(refusal(&format!("{REMOTE}?sslmode=require&{safeguard}")).contains("use sslmode=verify-full"));
        for proof in ["sslmode=verify-full", "host=/run/pg", "host=127.0.0.1"] {
            let warnings = read(&format!("{REMOTE}?{proof}&{safeguard}")).unwrap().warnings;
            assert!(warnings[0].starts_with(safeguard.split('=').next().unwrap()), "{warnings:?}");
        }
    }
    assert!(refusal(&format!("{REMOTE}?sslmode=verify-full&sslcrl=revoked.pem")).contains("sslcrl (PGSSLCRL)"));

    let folder = TempDir::new().unwrap();
    let url = format!("postgres://?host={}&requirepeer=postgres", folder.path().display());
    assert_eq!(read(&url).unwrap().warnings, ["requirepeer (PGREQUIREPEER) is ignored"]);
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o1777)).unwrap();
    assert!(refusal(&url).contains("requirepeer"));
}

#[test]
fn any_other_parameter_is_named_as_ignored_unless_it_asks_for_what_is_done_anyway() {
    let query =
        "keepalives_idle=5&sslpassword=swordfish&sslsni=1&client_encoding=utf8&ssl_min_protocol_version=TLSv1.3";
    let expected = ["keepalives_idle", "ssl_min_protocol_version (PGSSLMINPROTOCOLVERSION)", "sslpassword"];
    assert_eq!(read(&format!("{REMOTE}?{query}")).unwrap().warnings, expected.map(|name| format!("{name} is ignored")));
}

#[test]
fn no_piece_of_a_mistyped_password_is_quoted() {
    for password in ["cat/fish", "77/catfish", "cat?fish", "77?catfish", "cat#fish", "catfish%ff"] {
        let said = match read(&format!("postgres://kotra:{password}@db.invalid/kotra")) {
            Ok(url) => url.warnings.concat(),
            Err(error) => format!("{error:#}"),
        };
        assert!(!said.is_empty() && !said.contains("cat") && !said.contains("fish"), "{password}: {said}");
    }
}

#[test]
fn each_host_gets_its_own_password_from_a_private_file() {
    let home = TempDir::new().unwrap();
    let file = home.path().join(".pgpass");
    fs::write(&file, "#a:*:*:*:no\nswordfish\na:1:*:kotra:no\na:*:kotra:kotra:one\\:\\\\\n*:*:*:*:two\n").unwrap();
    let read_with_mode = |mode| {
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
        read_with("postgres://kotra@a,b/kotra", &[], home.path()).unwrap()
    };
    let url = read_with_mode(0o600);
    assert_eq!([0, 1].map(|host| variable(&url, host, "PGPASSWORD").unwrap()), [r"one:\", "two"]);
    let url = read_with_mode(0o644);
    assert_eq!(variable(&url, 0, "PGPASSWORD"), None);
    assert!(url.warnings[0].contains("chmod 600"));
}
