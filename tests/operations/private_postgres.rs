//! The private PostgreSQL, tried with real processes.
//!
//! A test that needs a Kotra to kill, or one with its own environment, runs this program again as
//! [`holder`].

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use kotra::postgres::{PrivatePostgres, exists, program};
use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::{Pid, getpgid};
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

const HOLDER_DIR: &str = "KOTRA_TEST_HOLDER_DIR";

/// Stands in for a server: runs a cluster until its input closes, and outlives Ctrl-C as if draining.
#[tokio::test]
#[ignore = "the other tests run it as a child process"]
async fn holder() {
    let Some(dir) = env::var_os(HOLDER_DIR) else { return };
    let _interrupts = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::interrupt()).unwrap();
    let postgres = PrivatePostgres::start(dir.as_ref());
    match &postgres {
        Ok(postgres) => eprintln!("{}", postgres.url()),
        Err(error) => eprintln!("{}", format!("{error:#}").replace('\n', " ")),
    }
    io::stdin().read_to_end(&mut Vec::new()).unwrap();
}

struct Holder(Child);

impl Holder {
    fn spawn(dir: &Path, adjust: impl FnOnce(&mut Command) -> &mut Command) -> Holder {
        let mut command = Command::new(env::current_exe().unwrap());
        command
            .args(["private_postgres::holder", "--exact", "--ignored", "--nocapture"])
            .env(HOLDER_DIR, dir)
            .process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        Holder(adjust(&mut command).spawn().unwrap())
    }

    /// The cluster's URL, or why it did not start.
    fn report(&mut self) -> String {
        BufReader::new(self.0.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }
}

impl Drop for Holder {
    fn drop(&mut self) {
        self.0.wait().unwrap();
    }
}

fn try_query(url: &str, sql: &'static str) -> sqlx::Result<String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { sqlx::query_scalar(sql).fetch_one(&mut PgConnection::connect(url).await?).await })
}

fn psql(url: &str, sql: &str) -> String {
    let output = Command::new(program("psql").unwrap()).args(["-XAtq", "-c", sql, url]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

fn write_note(url: &str) {
    psql(url, "CREATE TABLE notes AS SELECT 'kept' AS note");
}

fn has_note(url: &str) -> bool {
    try_query(url, "SELECT note FROM notes").is_ok_and(|note| note == "kept")
}

#[track_caller]
fn eventually(mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

fn pid_file(dir: &Path) -> PathBuf {
    dir.join("postgres/data/postmaster.pid")
}

fn postmaster(dir: &Path) -> Pid {
    Pid::from_raw(fs::read_to_string(pid_file(dir)).unwrap().lines().next().unwrap().parse().unwrap())
}

fn refusal(dir: &Path) -> String {
    format!("{:#}", PrivatePostgres::start(dir).err().expect("it started"))
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().permissions().mode() & 0o777
}

/// A closed folder, as `mktemp -d` makes.
fn closed_dir() -> TempDir {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir().unwrap()
}

/// A holder that serves from a new folder, and the URL of its database, which has the note.
fn served() -> (TempDir, Holder, String) {
    let dir = closed_dir();
    let mut holder = Holder::spawn(dir.path(), |command| command);
    let url = holder.report();
    write_note(&url);
    (dir, holder, url)
}

#[test]
fn a_cluster_is_durable_and_private_and_keeps_its_data_over_a_clean_stop() {
    let dir = closed_dir();
    assert!(!exists(dir.path()));
    let postgres = PrivatePostgres::start(dir.path()).unwrap();
    let settings = "SELECT current_database(), current_setting('is_superuser'), current_setting('fsync'),
        current_setting('listen_addresses'), current_setting('max_connections'), pg_encoding_to_char(encoding), datcollate
        FROM pg_database WHERE datname = current_database()";
    assert_eq!(psql(&postgres.url(), settings), "kotra|on|on||300|UTF8|C");
    assert_eq!(psql(&postgres.url().replace("/kotra?", "/postgres?"), "SELECT current_database()"), "postgres");
    assert_eq!(postgres.postmaster_pid().unwrap().cast_signed(), postmaster(dir.path()).as_raw());
    assert_eq!([mode(dir.path()), mode(postgres.socket_path().parent().unwrap())], [0o700; 2]);
    write_note(&postgres.url());
    drop(postgres);

    assert!(exists(dir.path()) && !pid_file(dir.path()).exists());
    assert!(has_note(&PrivatePostgres::start(dir.path()).unwrap().url()));
}

#[test]
fn a_folder_may_have_any_name() {
    let dir = closed_dir();
    let mut names = vec![PathBuf::from("þú & I+%41?"), "a,b'\"$(c)\n".into(), ["long"; 60].join("/").into()];
    if cfg!(target_os = "linux") {
        names.push(OsStr::from_bytes(b"not \xff unicode").into());
    }
    // Moving one cluster about is quicker than making one for each name.
    let mut last = dir.path().join("a \"first\", odd\nname");
    write_note(&PrivatePostgres::start(&last).unwrap().url());
    for name in names {
        let path = dir.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::rename(&last, &path).unwrap();
        let postgres = PrivatePostgres::start(&path).unwrap();
        assert!(has_note(&postgres.url()) && postgres.socket_path().exists(), "{path:?}");
        assert_eq!(psql(&PrivatePostgres::attach(&path).unwrap().url(), "TABLE notes"), "kept");
        last = path;
    }
}

#[test]
fn a_second_server_is_refused_by_whatever_name_it_knows_the_folder() {
    let dir = closed_dir();
    let mut first = Holder::spawn(Path::new("relative/data"), |command| command.current_dir(&dir));
    let url = first.report();
    symlink("relative/data", dir.path().join("link")).unwrap();
    assert!(refusal(&dir.path().join("link")).contains("another Kotra is already serving"));
    assert_eq!(psql(&url, "SELECT 1"), "1");
}

#[test]
fn the_cluster_stops_when_its_server_is_killed_and_the_next_starts_at_once() {
    let (dir, mut first, _) = served();
    first.0.kill().unwrap();
    let mut second = Holder::spawn(dir.path(), |command| command);
    assert!(has_note(&second.report()));
    second.0.kill().unwrap();
    eventually(|| !pid_file(dir.path()).exists());
}

#[test]
fn a_start_works_after_everything_is_killed_and_the_process_id_is_reused() {
    let (dir, mut holder, _) = served();
    let (postmaster, stale) = (postmaster(dir.path()), fs::read_to_string(pid_file(dir.path())).unwrap());
    kill(Pid::from_raw(holder.0.id().cast_signed()), Signal::SIGSTOP).unwrap();
    killpg(getpgid(Some(postmaster)).unwrap(), Signal::SIGKILL).unwrap();
    holder.0.kill().unwrap();
    // PostgreSQL only minds a process of its own user, such as another cluster's.
    let other_dir = closed_dir();
    let other = PrivatePostgres::start(other_dir.path()).unwrap();
    let reused = stale.replacen(&postmaster.to_string(), &other.postmaster_pid().unwrap().to_string(), 1);
    fs::write(pid_file(dir.path()), reused).unwrap();

    assert!(has_note(&PrivatePostgres::start(dir.path()).unwrap().url()));
    assert_eq!(psql(&other.url(), "SELECT 1"), "1");
}

#[test]
fn a_postmaster_is_replaced_when_it_or_its_watchdog_is_killed() {
    let (dir, _holder, url) = served();
    let guest = PrivatePostgres::attach(dir.path()).unwrap();
    for kill_the_watchdog in [false, true] {
        let before = postmaster(dir.path());
        kill(if kill_the_watchdog { getpgid(Some(before)).unwrap() } else { before }, Signal::SIGKILL).unwrap();
        eventually(|| guest.postmaster_pid().is_ok_and(|pid| pid.cast_signed() != before.as_raw()) && has_note(&url));
    }
}

#[test]
fn ctrl_c_does_not_reach_postgres() {
    let (dir, holder, url) = served();
    let before = postmaster(dir.path());
    killpg(Pid::from_raw(holder.0.id().cast_signed()), Signal::SIGINT).unwrap();
    assert!(has_note(&url));
    assert_eq!(postmaster(dir.path()), before);
}

#[test]
fn an_interrupted_first_start_does_no_harm() {
    let dir = closed_dir();
    let mut holder = Holder::spawn(dir.path(), |command| command);
    eventually(|| dir.path().join("postgres/data.new/PG_VERSION").exists());
    holder.0.kill().unwrap();
    assert!(!exists(dir.path()));
    assert_eq!(psql(&PrivatePostgres::start(dir.path()).unwrap().url(), "SELECT current_database()"), "kotra");
}

#[test]
fn a_command_uses_the_servers_cluster_or_runs_it_until_the_last_command_is_done() {
    let (dir, holder, url) = served();
    let before = postmaster(dir.path());
    assert_eq!(PrivatePostgres::attach(dir.path()).unwrap().url(), url);
    assert!(has_note(&url) && postmaster(dir.path()) == before);
    drop(holder);

    let host = PrivatePostgres::attach(dir.path()).unwrap();
    let guest = PrivatePostgres::attach(dir.path()).unwrap();
    let leaving = thread::spawn(|| drop(host));
    assert_eq!(psql(&guest.url(), "SELECT note FROM notes, pg_sleep(0.3)"), "kept");
    drop(guest);
    leaving.join().unwrap();
    assert!(!pid_file(dir.path()).exists());
}

#[test]
fn a_cluster_that_cannot_start_says_why() {
    let (dir, holder, _) = served();
    drop(holder);
    let home = dir.path().join("postgres");
    fs::write(home.join("data/postgresql.auto.conf"), "no_such_setting = 1").unwrap();
    assert!(refusal(dir.path()).contains("no_such_setting"));
    fs::write(home.join("data/PG_VERSION"), "99\n").unwrap();
    assert!(refusal(dir.path()).contains("PostgreSQL 99"));
    fs::remove_file(home.join("data/PG_VERSION")).unwrap();
    assert!(refusal(dir.path()).contains("has no PG_VERSION"));
    fs::set_permissions(&home, Permissions::from_mode(0o755)).unwrap();
    assert!(refusal(dir.path()).contains("chmod 700"));
    assert!(refusal(&dir.path().join("postgres.log")).contains("--data-dir"));
}

#[test]
fn a_missing_program_is_named_with_what_to_do() {
    let error = program("pg_nothing").unwrap_err().to_string();
    assert!(error.contains("`pg_nothing`") && error.contains("KOTRA_PG_BIN"), "{error}");

    let dir = closed_dir();
    let report = Holder::spawn(dir.path(), |command| command.env("KOTRA_PG_BIN", dir.path())).report();
    assert!(report.contains("KOTRA_PG_BIN names"), "{report}");
}

#[test]
fn a_cluster_keeps_to_its_own_version_when_a_newer_one_is_installed() {
    let (dir, holder, _) = served();
    drop(holder);
    let newer = tempfile::Builder::new().permissions(Permissions::from_mode(0o755)).tempdir().unwrap();
    // Written by a shell: a file that this process had open for writing might be too busy to run.
    let install = r#"for name in postgres initdb; do
        printf '#!/bin/sh\necho "(PostgreSQL) 99.1"; [ "$1" = --version ]' >$name && chmod 755 $name
    done"#;
    assert!(Command::new("sh").args(["-c", install]).current_dir(&newer).status().unwrap().success());
    let path = format!("{}:{}", env::var("PATH").unwrap(), newer.path().display());
    let report = |dir: &Path| Holder::spawn(dir, |command| command.env("PATH", &path)).report();

    assert!(report(dir.path()).starts_with("postgres://"));
    if env::var_os("KOTRA_PG_BIN").is_none() {
        assert!(report(closed_dir().path()).contains("could not create its cluster"), "a new one takes the newest");
    }
}
