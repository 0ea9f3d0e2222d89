//! A PostgreSQL that one test has to itself, and `kotra`'s commands run to their end.

use kotra::postgres::PrivatePostgres;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use crate::proxy::Proxy;
use crate::support::{eventually, kotra};

pub struct Cluster {
    postgres: PrivatePostgres,
    _folder: TempDir,
}

impl Cluster {
    pub fn start() -> Cluster {
        let folder = TempDir::new().unwrap();
        Cluster { postgres: PrivatePostgres::start(folder.path()).unwrap(), _folder: folder }
    }

    /// A way in over TCP, as to any outside PostgreSQL.
    pub fn proxy(&self) -> Proxy {
        Proxy::to(self.postgres.socket_path())
    }

    /// Waits for the cluster if it is recovering.
    pub async fn connect(&self) -> PgConnection {
        eventually("PostgreSQL is up", async || PgConnection::connect(&self.postgres.url()).await.ok()).await
    }

    pub async fn number(&self, sql: &'static str) -> i64 {
        sqlx::query_scalar(sql).fetch_one(&mut self.connect().await).await.unwrap()
    }

    /// Sends SIGKILL to every process of the cluster. Its supervisor then starts it again.
    pub async fn kill(&self) {
        let query = sqlx::query_scalar("SELECT pid FROM pg_stat_activity");
        let mut connection = self.connect().await;
        let children: Vec<i32> = query.fetch_all(&mut connection).await.unwrap();
        kill(Pid::from_raw(self.postgres.postmaster_pid().unwrap().cast_signed()), Signal::SIGKILL).unwrap();
        // Some will have ended by themselves.
        children.into_iter().for_each(|child| _ = kill(Pid::from_raw(child), Signal::SIGKILL));
    }

    /// What `kotra verify` says.
    pub async fn verify(&self) -> String {
        self.connect().await;
        succeeds(&["verify", "--database-url", &self.postgres.url()])
    }
}

/// All that a command prints, which must exit with 0.
#[track_caller]
pub fn succeeds(arguments: &[&str]) -> String {
    run(arguments, 0)
}

/// All that a command prints, which must exit with 1.
#[track_caller]
pub fn fails(arguments: &[&str]) -> String {
    run(arguments, 1)
}

#[track_caller]
pub fn run(arguments: &[&str], code: i32) -> String {
    let output = kotra().args(arguments).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "kotra {arguments:?}: {text}");
    text
}

#[track_caller]
pub fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in: {text}");
}
