//! The data folder: its layout, its locks, and how PostgreSQL's programs reach it.
//!
//! ```text
//! *.lock            see `Lock`
//! postgres.log      what PostgreSQL has printed
//! postgres/         its home, closed to all but the account that runs it; holds the socket
//! postgres/data/    the cluster, which has this name only once it is complete
//! ```
//!
//! Kotra never changes the permissions of a folder that it did not make.

use std::ffi::OsStr;
use std::fmt;
use std::fs::{self, DirBuilder, File, TryLockError};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use nix::fcntl::OFlag;

use super::account::Account;
use super::socket::Socket;

pub(super) const CLUSTER: &str = "data";
const HOME: &str = "postgres";
const LOG: &str = "postgres.log";
const LONGEST_LOG: u64 = 8 << 20;

/// Linux lets a process use an open folder by its descriptor, whatever its path and whoever may
/// enter the folders above it. That is how a borrowed account works under /root.
const HAS_DESCRIPTOR_PATHS: bool = cfg!(target_os = "linux");

#[derive(Clone, Copy)]
pub(super) enum Lock {
    /// Held by the one server.
    Server,
    /// Held by the server or command that runs the cluster.
    Owner,
    /// Shared by the commands that use a cluster which another process runs.
    Guests,
    /// Inherited by every PostgreSQL process, so it is free only when the last has gone.
    Processes,
}

pub(super) fn version_file(data_dir: &Path) -> PathBuf {
    data_dir.join(HOME).join(CLUSTER).join("PG_VERSION")
}

#[derive(Clone)]
pub(super) struct Folder {
    path: PathBuf,
    account: Account,
    open_home: Arc<File>,
    socket: Socket,
}

impl Folder {
    pub fn open(data_dir: &Path) -> Result<Folder> {
        let path = create(data_dir).with_context(|| {
            format!("cannot use {} as the data folder (name another with --data-dir)", data_dir.display())
        })?;
        let home = path.join(HOME);
        let account = Account::for_home(&home)?;
        let open_home = Arc::new(account.private_dir(&home)?);
        let folder = Folder { path, account, open_home, socket: Socket::for_home(&home) };
        // Made now, so that a later `sudo kotra backup` leaves no file that the folder's user cannot open.
        for lock in [Lock::Server, Lock::Guests] {
            folder.lock_file(lock)?;
        }
        folder.prepare_socket_dir()?;
        Ok(folder)
    }

    pub fn account(&self) -> Account {
        self.account
    }

    pub fn socket(&self) -> &Socket {
        &self.socket
    }

    pub fn home(&self) -> PathBuf {
        self.path.join(HOME)
    }

    /// The cluster's major version, if it has been made.
    pub fn version(&self) -> Result<Option<u32>> {
        let file = version_file(&self.path);
        if !file.exists() {
            return Ok(None);
        }
        let unreadable = || format!("cannot read {}", file.display());
        let text = fs::read_to_string(&file).with_context(unreadable)?;
        text.trim().parse().map(Some).with_context(unreadable)
    }

    fn is_socket_at_home(&self) -> bool {
        self.socket.dir() == self.home()
    }

    /// Makes the socket's folder, which under /tmp may have been cleared away, and checks that it is private.
    pub fn prepare_socket_dir(&self) -> Result<()> {
        self.account.private_dir(self.socket.dir()).map(drop)
    }

    /// Removes the socket's folder if it is an empty one under /tmp.
    pub fn tidy_socket_dir(&self) {
        if !self.is_socket_at_home() {
            fs::remove_dir(self.socket.dir()).ok();
        }
    }

    fn goes_by_descriptor(&self) -> bool {
        HAS_DESCRIPTOR_PATHS && (self.account.is_borrowed() || !self.is_socket_at_home())
    }

    /// The home, as a program run by [`Folder::command`] must name it.
    pub fn inner_home(&self) -> PathBuf {
        if self.goes_by_descriptor() { "/proc/self/fd/4".into() } else { self.home() }
    }

    /// The socket's folder, as a program run by [`Folder::command`] must name it.
    pub fn inner_socket_dir(&self) -> PathBuf {
        if self.is_socket_at_home() { self.inner_home() } else { self.socket.dir().to_owned() }
    }

    /// A command that runs as the account and reports to the log. It and its children keep
    /// `processes` locked, by having it as their standard output.
    pub fn command(&self, program: impl AsRef<OsStr>, processes: &File) -> Result<Command> {
        let start_in = if self.goes_by_descriptor() {
            format!("/proc/self/fd/{}", self.open_home.as_raw_fd()).into()
        } else {
            self.home()
        };
        // PostgreSQL's programs fail in a working folder that they cannot reach by its name.
        let mut command = self.account.command("/bin/sh");
        command.current_dir(start_in).args(["-c", r#"exec 4<. && cd / && exec "$@""#, "sh"]).arg(program);
        command.stdout(processes.try_clone()?).stderr(self.log()?);
        Ok(command)
    }

    /// The error for a [`Folder::command`] that could not be spawned.
    pub fn out_of_reach(&self) -> String {
        format!("PostgreSQL's user cannot reach {self}: name a folder outside root's home with --data-dir")
    }

    pub fn lock_file(&self, lock: Lock) -> Result<File> {
        self.append_to(match lock {
            Lock::Server => "server.lock",
            Lock::Owner => "owner.lock",
            Lock::Guests => "guests.lock",
            Lock::Processes => "processes.lock",
        })
    }

    /// Takes `lock` until every copy of the file is closed. `None` if it is taken.
    pub fn try_lock(&self, lock: Lock) -> Result<Option<File>> {
        let file = self.lock_file(lock)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).with_context(|| format!("cannot lock a file in {self}")),
        }
    }

    fn log(&self) -> Result<File> {
        let path = self.path.join(LOG);
        if path.metadata().is_ok_and(|log| log.len() > LONGEST_LOG) {
            fs::rename(&path, path.with_extension("log.old"))?;
        }
        self.append_to(LOG)
    }

    /// An error that says `what` went wrong and quotes the end of the log.
    pub fn failure(&self, what: &str) -> anyhow::Error {
        let path = self.path.join(LOG);
        let log = fs::read(&path).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<&str> = log.lines().collect();
        anyhow!("{what}. {} ends:\n{}", path.display(), lines[lines.len().saturating_sub(6)..].join("\n"))
    }

    fn append_to(&self, name: &str) -> Result<File> {
        let path = self.path.join(name);
        let mut options = File::options();
        options.create(true).append(true).mode(0o600).custom_flags(OFlag::O_NOFOLLOW.bits());
        options.open(&path).with_context(|| format!("cannot write to {}", path.display()))
    }
}

impl fmt::Display for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

/// Makes the data folder if need be, and gives the one name that all processes know it by.
fn create(data_dir: &Path) -> Result<PathBuf> {
    let path = std::path::absolute(data_dir)?;
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent)?;
    }
    // Without descriptor paths, a borrowed account has to pass through.
    let mode = if HAS_DESCRIPTOR_PATHS { 0o700 } else { 0o711 };
    DirBuilder::new().recursive(true).mode(mode).create(&path)?;
    Ok(path.canonicalize()?)
}
