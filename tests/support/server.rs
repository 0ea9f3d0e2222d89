//! The real `kotra` program, serving on a free port.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;
use tempfile::NamedTempFile;

use super::{Client, Reply, TestDatabase};

/// The program that was built with these tests.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_kotra");

pub fn kotra() -> Command {
    without_settings(PROGRAM)
}

/// A program, with none of the caller's settings.
fn without_settings(program: &str) -> Command {
    let mut command = Command::new(program);
    let is_setting = |name: &str| name == "DATABASE_URL" || (name.starts_with("KOTRA_") && name != "KOTRA_PG_BIN");
    std::env::vars().filter(|(name, _)| is_setting(name)).for_each(|(name, _)| _ = command.env_remove(name));
    command
}

/// Killed when dropped. A failing test prints the last errors that it logged.
pub struct Server {
    /// Such as `http://127.0.0.1:40123`.
    pub url: String,
    metrics_url: String,
    process: Child,
    log: NamedTempFile,
}

impl Server {
    pub fn start(database: &TestDatabase, flags: &[&str]) -> Server {
        Server::with_flags(&[&["--database-url", &database.url], flags].concat())
    }

    /// Unless `flags` say otherwise, it has no rate limits and few connections.
    pub fn with_flags(flags: &[&str]) -> Server {
        Server::of_program(PROGRAM, flags)
    }

    /// For a benchmark that runs another version beside this one.
    pub fn of_program(program: &str, flags: &[&str]) -> Server {
        Server::spawn(without_settings(program), flags)
    }

    /// `levels` is a value of `RUST_LOG`.
    pub fn logging(levels: &str, flags: &[&str]) -> Server {
        let mut command = kotra();
        command.env("RUST_LOG", levels);
        Server::spawn(command, flags)
    }

    fn spawn<'a>(mut command: Command, flags: &[&'a str]) -> Server {
        let log = NamedTempFile::new().unwrap();
        let defaults = [
            ("KOTRA_LISTEN", "127.0.0.1:0"),
            ("KOTRA_METRICS_LISTEN", "127.0.0.1:0"),
            ("KOTRA_RATE_LIMIT", "off"),
            ("KOTRA_DATABASE_CONNECTIONS", "8"),
        ];
        // As for `env`, a word in capitals with a value is a variable.
        let variable = |word: &&'a str| word.split_once('=').filter(|(name, _)| name.starts_with(char::is_uppercase));
        command.envs(defaults).envs(flags.iter().filter_map(variable));
        let flags = flags.iter().filter(|word| variable(word).is_none());
        let mut process = command.args(flags).stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let (mut url, mut metrics_url) = (String::new(), String::new());
        for line in BufReader::new(process.stdout.as_mut().unwrap()).lines().map(Result::unwrap) {
            url = line.split_whitespace().last().unwrap_or_default().to_owned();
            if !line.starts_with("Metrics") {
                break;
            }
            metrics_url = std::mem::take(&mut url);
        }
        let server = Server { url, metrics_url, process, log };
        assert!(server.url.starts_with("http"), "the server did not start: {}", server.log());
        server
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    pub fn open_log(&self) -> std::fs::File {
        self.log.reopen().unwrap()
    }

    /// Sends a signal and waits for the process to end.
    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        kill(Pid::from_raw(self.pid().cast_signed()), signal).unwrap();
        self.process.wait().unwrap()
    }

    pub fn anonymous(&self) -> Client {
        Client::new(&self.url)
    }

    pub async fn metrics(&self) -> Reply {
        Client::new(&self.metrics_url).get("").await
    }

    /// A client for a new guest.
    pub async fn player(&self, name: &str) -> Client {
        let session = self.anonymous().post("/v1/players", json!({ "name": name })).await.expect(201);
        self.anonymous().with_token(session["token"].as_str().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        if std::thread::panicking() {
            let log = self.log();
            let errors: Vec<_> = log.lines().filter(|line| !line.contains("\"INFO\"")).collect();
            errors[errors.len().saturating_sub(40)..].iter().for_each(|line| eprintln!("{line}"));
        }
    }
}
