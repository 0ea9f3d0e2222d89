//! The PostgreSQL that Kotra runs for itself, in its data folder, when it is given no database URL.
//!
//! The cluster is durable, listens only on a Unix socket in a folder that nobody else may enter, and
//! never outlives the process that started it. Processes agree on who runs it through file locks,
//! which the system releases however their holder ends.

mod account;
mod cluster;
mod folder;
mod postmaster;
mod programs;
mod socket;
mod supervisor;
mod waiting;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use self::folder::{Folder, Lock};
use self::postmaster::PidFile;
pub(crate) use self::programs::pg_dump_for;
pub use self::programs::program;
use self::supervisor::Supervisor;
use self::waiting::{PATIENCE, poll};

const SUPERUSER: &str = "kotra";
const DATABASE: &str = "kotra";

/// A server that has just been killed keeps its locks for a moment.
const LOCKS_LINGER_FOR: Duration = Duration::from_secs(2);

/// The data folder to use when none is named: `kotra` in the user's folder for application data.
pub fn default_data_dir() -> Result<PathBuf> {
    let folders =
        choose_native_strategy().context("this user has no home folder: name a data folder with --data-dir")?;
    Ok(folders.data_dir().join("kotra"))
}

/// Whether a cluster has been made in `data_dir`.
pub fn exists(data_dir: &Path) -> bool {
    // A folder that may not be read counts, so that opening it reports the real cause.
    folder::version_file(data_dir).try_exists().unwrap_or(true)
}

/// A running private cluster. If this value started it, dropping the value stops it and waits.
pub struct PrivatePostgres {
    folder: Folder,
    role: Role,
}

/// Fields drop in order, so the cluster stops before the locks are released.
enum Role {
    Server { _supervisor: Supervisor, _locks: [File; 2] },
    Host { _supervisor: Supervisor, _owner: File, guests: File },
    Guest { _guests: File },
}

impl PrivatePostgres {
    /// Runs the cluster for a server, making it if need be, and returns once it accepts connections.
    /// Only one server may use a data folder at a time.
    pub fn start(data_dir: &Path) -> Result<Self> {
        let folder = Folder::open(data_dir)?;
        let server = poll(LOCKS_LINGER_FOR, || folder.try_lock(Lock::Server))?.with_context(|| {
            format!("another Kotra is already serving from {folder}: stop it, or name another folder with --data-dir")
        })?;
        let owner = poll(PATIENCE, || folder.try_lock(Lock::Owner))?
            .with_context(|| format!("another Kotra command is using {folder}: try again when it has finished"))?;
        let role = Role::Server { _supervisor: Supervisor::start(&folder)?, _locks: [owner, server] };
        Ok(PrivatePostgres { folder, role })
    }

    /// Uses the cluster if another Kotra runs it. Otherwise runs it, making it if need be, until this
    /// value and any that were attached after it are dropped.
    pub fn attach(data_dir: &Path) -> Result<Self> {
        let folder = Folder::open(data_dir)?;
        let role = poll(PATIENCE, || {
            let guests = folder.lock_file(Lock::Guests)?;
            if let Some(owner) = folder.try_lock(Lock::Owner)? {
                return Ok(Some(Role::Host { _supervisor: Supervisor::start(&folder)?, _owner: owner, guests }));
            }
            let admitted = guests.try_lock_shared().is_ok() && postmaster::is_ready(&folder);
            Ok(admitted.then_some(Role::Guest { _guests: guests }))
        })?
        .with_context(|| format!("another Kotra is using {folder}, but its PostgreSQL does not accept connections"))?;
        Ok(PrivatePostgres { folder, role })
    }

    /// A superuser's URL for the `kotra` database, which both sqlx and libpq accept.
    pub fn url(&self) -> String {
        format!("postgres://{SUPERUSER}@{}/{DATABASE}?sslmode=disable", self.folder.socket().url_host())
    }

    /// The socket file that the cluster listens on.
    pub fn socket_path(&self) -> PathBuf {
        self.folder.socket().path()
    }

    /// The process id of PostgreSQL's main process, which changes when it is started again.
    pub fn postmaster_pid(&self) -> Result<u32> {
        let file = PidFile::read(&self.folder);
        Ok(file.with_context(|| format!("PostgreSQL is not running in {}", self.folder))?.pid)
    }
}

impl Drop for PrivatePostgres {
    fn drop(&mut self) {
        // A short command must not cut off a long one that joined it. A server told to stop does not wait.
        if let Role::Host { guests, .. } = &self.role
            && let Err(error) = guests.lock()
        {
            tracing::warn!(%error, "could not wait for other commands to finish with PostgreSQL");
        }
    }
}
