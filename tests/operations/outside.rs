//! A PostgreSQL or a PgBouncer as an operator would run it: on a TCP port, and with passwords.

use std::fs::{self, File};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use kotra::postgres::program;
use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, Uid, User, chown};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;

use crate::support::eventually;

/// Of every role.
pub const PASSWORD: &str = "swordfish";

/// Stopped when dropped.
pub struct Outside {
    pub port: u16,
    process: Child,
    stop_at_once: Signal,
    folder: Folder,
}

impl Outside {
    /// It offers TLS, with a certificate for 127.0.0.1 from `ca.crt`. `other-ca.crt` has signed nothing.
    pub async fn postgres() -> Outside {
        let (folder, port) = (Folder::new(), free_port());
        let certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -config /dev/null";
        let authority = "-addext basicConstraints=CA:TRUE";
        let script = format!(
            "set -e
            {certify} {authority} -subj /CN=ca -keyout ca.key -out ca.crt
            {certify} {authority} -subj /CN=other -keyout other-ca.key -out other-ca.crt
            {certify} -CA ca.crt -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -subj /CN=db -keyout db.key -out db.crt
            echo {PASSWORD} > password
            \"$0\" --no-sync --encoding=UTF8 --locale=C --auth=scram-sha-256 --username=admin --pwfile=password data"
        );
        let postgres = program("postgres").unwrap().canonicalize().unwrap();
        let made = folder.command("sh").args(["-c", &script]).arg(postgres.with_file_name("initdb")).status();
        assert!(made.unwrap().success(), "{}", folder.log());

        let mut command = folder.command(postgres);
        command.args(["-D", "data", "-h", "127.0.0.1", "-p", &port.to_string(), "-k", "", "--fsync=off", "--ssl=on"]);
        command.args(["--ssl_cert_file=../db.crt", "--ssl_key_file=../db.key"]);
        let outside = Outside { port, process: command.spawn().unwrap(), stop_at_once: Signal::SIGQUIT, folder };
        let url = outside.url("admin", "postgres");
        eventually("PostgreSQL is up", async || PgConnection::connect(&url).await.ok()).await;
        outside
    }

    /// A PgBouncer in front of this PostgreSQL, told only where things are.
    pub async fn pgbouncer(&self) -> Outside {
        let (folder, port) = (Folder::new(), free_port());
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n\
            [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_file = users\n",
            self.port
        );
        fs::write(folder.path("pgbouncer.ini"), settings).unwrap();
        fs::write(folder.path("users"), format!("\"admin\" \"{PASSWORD}\"\n")).unwrap();
        let process = folder.command("pgbouncer").arg("pgbouncer.ini").spawn().expect("pgbouncer is on the PATH");
        // PgBouncer has no handler for SIGQUIT, which the children of a shell's background job ignore.
        let outside = Outside { port, process, stop_at_once: Signal::SIGKILL, folder };
        eventually("PgBouncer is up", async || TcpStream::connect(("127.0.0.1", port)).ok()).await;
        outside
    }

    pub fn url(&self, role: &str, database: &str) -> String {
        format!("postgres://{role}:{PASSWORD}@127.0.0.1:{}/{database}", self.port)
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.path(name).display().to_string()
    }

    /// Runs statements one by one as the superuser, `admin`.
    pub async fn execute(&self, database: &str, statements: &[&str]) {
        let mut connection = PgConnection::connect(&self.url("admin", database)).await.unwrap();
        for &sql in statements {
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
        }
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        let _ = kill(Pid::from_raw(self.process.id().cast_signed()), self.stop_at_once);
        let _ = self.process.wait();
    }
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Neither program runs as root, so root lends the folder to `nobody`.
struct Folder {
    dir: TempDir,
    owner: Option<User>,
}

impl Folder {
    fn new() -> Folder {
        let dir = TempDir::new().unwrap();
        let owner = Uid::effective().is_root().then(|| User::from_name("nobody").unwrap().unwrap());
        chown(dir.path(), owner.as_ref().map(|owner| owner.uid), None).unwrap();
        Folder { dir, owner }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let log = File::options().create(true).append(true).open(self.path("log")).unwrap();
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.dir).stdout(log.try_clone().unwrap()).stderr(log);
        if let Some(owner) = &self.owner {
            command.uid(owner.uid.as_raw()).gid(owner.gid.as_raw());
        }
        command
    }

    fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }
}
