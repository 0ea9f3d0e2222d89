//! A PostgreSQL that one test has to itself, and `kotra`'s commands run to their end.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::Command;

use kotra::postgres::PrivatePostgres;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;

use crate::proxy::Proxy;
use crate::support::{eventually, kotra};

pub struct Cluster {
    /// `None` only while it is being restarted.
    postgres: Option<PrivatePostgres>,
    folder: TempDir,
}

impl Cluster {
    pub fn start() -> Cluster {
        let folder = TempDir::new().unwrap();
        Cluster { postgres: Some(PrivatePostgres::start(folder.path()).unwrap()), folder }
    }

    fn postgres(&self) -> &PrivatePostgres {
        self.postgres.as_ref().expect("the cluster is running")
    }

    pub fn url(&self) -> String {
        self.postgres().url()
    }

    pub fn socket(&self) -> PathBuf {
        self.postgres().socket_path()
    }

    /// A way in over TCP, as to any outside PostgreSQL.
    pub fn proxy(&self) -> Proxy {
        Proxy::to(self.socket())
    }

    /// Waits for the cluster if it is recovering.
    pub async fn connect(&self) -> PgConnection {
        eventually("PostgreSQL is up", async || PgConnection::connect(&self.url()).await.ok()).await
    }

    pub async fn number(&self, sql: &'static str) -> i64 {
        sqlx::query_scalar(sql).fetch_one(&mut self.connect().await).await.unwrap()
    }

    pub async fn execute(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut self.connect().await).await.unwrap();
    }

    /// Holds the locks that `statement` takes until the connection is dropped.
    pub async fn lock(&self, statement: &str) -> PgConnection {
        // It may be the one chosen to end a deadlock.
        let take = async || {
            let mut holder = self.connect().await;
            let taken = sqlx::raw_sql(AssertSqlSafe(format!("BEGIN; {statement}"))).execute(&mut holder).await;
            taken.ok().map(|_| holder)
        };
        eventually(statement, take).await
    }

    /// How many connections others have to it.
    pub async fn clients(&self) -> i64 {
        let sql = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'";
        self.number(sql).await - 1
    }

    /// Shuts down cleanly, and waits.
    pub fn stop(&mut self) {
        self.postgres = None;
    }

    /// Replaces all that this stopped cluster holds with a copy of `primary`.
    pub fn copy_from(&self, primary: &Cluster) {
        let owner = self.data().metadata().unwrap();
        fs::remove_dir_all(self.data()).unwrap();
        let mut copy = Command::new(kotra::postgres::program("pg_basebackup").unwrap());
        copy.args(["--checkpoint=fast", "--no-sync", "--no-manifest", "--dbname", &primary.url(), "--pgdata"]);
        let mut hand_over = Command::new("chown");
        hand_over.arg("-R").arg(format!("{}:{}", owner.uid(), owner.gid()));
        for command in [&mut copy, &mut hand_over] {
            let output = command.arg(self.data()).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
    }

    /// Starts this stopped cluster as a hot standby that streams from `primary`.
    pub fn follow(&mut self, primary: &Cluster) {
        let file = self.data().join("postgresql.auto.conf");
        let settings = fs::read_to_string(&file).unwrap();
        let source = format!("primary_conninfo = '{}'", primary.url());
        let others = settings.lines().filter(|line| !line.starts_with("primary_conninfo"));
        fs::write(file, others.chain([&*source, ""]).collect::<Vec<_>>().join("\n")).unwrap();
        // PostgreSQL opens the file, and may be another user.
        let (signal, owner) = (self.data().join("standby.signal"), self.data().metadata().unwrap());
        fs::write(&signal, "").unwrap();
        std::os::unix::fs::chown(signal, Some(owner.uid()), Some(owner.gid())).unwrap();
        self.postgres = Some(PrivatePostgres::start(self.folder.path()).unwrap());
    }

    fn data(&self) -> PathBuf {
        self.folder.path().join("postgres/data")
    }

    /// Sends SIGKILL to every process of the cluster. Its supervisor then starts it again.
    pub async fn kill(&self) {
        let query = sqlx::query_scalar("SELECT pid FROM pg_stat_activity");
        let mut connection = self.connect().await;
        let children: Vec<i32> = query.fetch_all(&mut connection).await.unwrap();
        kill(Pid::from_raw(self.postgres().postmaster_pid().unwrap().cast_signed()), Signal::SIGKILL).unwrap();
        // Some will have ended by themselves.
        children.into_iter().for_each(|child| _ = kill(Pid::from_raw(child), Signal::SIGKILL));
    }

    /// What `kotra verify` says.
    pub async fn verify(&self) -> String {
        self.connect().await;
        succeeds(&["verify", "--database-url", &self.url()])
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
