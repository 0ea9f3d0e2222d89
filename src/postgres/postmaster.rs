//! One run of PostgreSQL's main process, under a watchdog that stops it when Kotra lets go.
//!
//! A run begins only when every process of the one before has gone.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use anyhow::{Context, Result, ensure};

use super::folder::{CLUSTER, Folder, Lock};
use super::socket::PORT;

const WATCHDOG: &str = include_str!("watchdog.sh");

/// Given on the command line, where no configuration file can undo them.
fn fixed_settings(system: &str) -> impl Iterator<Item = &'static str> {
    // macOS's `fsync` leaves data in the drive's cache. Other systems refuse this setting.
    let through_the_cache = (system == "macos").then_some("wal_sync_method=fsync_writethrough");
    ["listen_addresses=", "fsync=on", "synchronous_commit=on", "full_page_writes=on"]
        .into_iter()
        .chain(through_the_cache)
}

/// Dropping it shuts PostgreSQL down and waits.
pub(super) struct Postmaster {
    watchdog: Child,
}

impl Postmaster {
    /// Starts PostgreSQL without waiting for it. `processes` comes from [`try_clear`].
    pub fn spawn(folder: &Folder, programs: &Path, processes: File) -> Result<Postmaster> {
        folder.prepare_socket_dir()?;
        forget_last_run(folder)?;
        let mut socket_dir = OsString::from("--unix_socket_directories=");
        socket_dir.push(folder.inner_socket_dir());
        let mut command = folder.command("/bin/sh", &processes)?;
        command.args(["-c", WATCHDOG, "kotra-watchdog"]).arg(programs.join("postgres"));
        command.arg("-D").arg(folder.inner_home().join(CLUSTER)).arg(socket_dir).arg(format!("--port={PORT}"));
        command.args(fixed_settings(std::env::consts::OS).map(|setting| format!("--{setting}")));
        let watchdog = command.stdin(Stdio::piped()).spawn().with_context(|| folder.out_of_reach())?;
        Ok(Postmaster { watchdog })
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.watchdog.try_wait(), Ok(None))
    }
}

impl Drop for Postmaster {
    fn drop(&mut self) {
        // `wait` first closes the watchdog's input, which is its cue.
        if let Err(error) = self.watchdog.wait() {
            tracing::warn!(%error, "could not wait for PostgreSQL to stop");
        }
    }
}

/// The lock that a new run needs, or `None` while processes of an earlier run remain. A postmaster
/// among them may have lost its watchdog, so it is asked to stop. Only the cluster's owner may call this.
pub(super) fn try_clear(folder: &Folder) -> Result<Option<File>> {
    let processes = folder.try_lock(Lock::Processes)?;
    // A listening socket shows that the process id is still the postmaster's.
    if processes.is_none()
        && let Some(file) = PidFile::read(folder)
        && file.status != "stopping"
        && folder.socket().is_listening()
    {
        // Sent as the account that wrote the file, so that the file cannot direct a signal of root's.
        let mut kill = folder.account().command("/bin/sh");
        kill.arg("-c").arg(format!("kill -INT {}", file.pid)).stderr(Stdio::null()).status()?;
    }
    Ok(processes)
}

pub(super) fn is_ready(folder: &Folder) -> bool {
    PidFile::read(folder).is_some_and(|file| file.status == "ready") && folder.socket().is_listening()
}

/// Removes the lock files of a run that was killed. PostgreSQL would refuse to start if their process
/// id now belonged to a zombie or, after a reboot, to another program.
fn forget_last_run(folder: &Folder) -> Result<()> {
    ensure!(!folder.socket().is_listening(), "a PostgreSQL that Kotra did not start is running in {folder}: stop it");
    // A run with another socket was started by hand, and is for PostgreSQL to judge.
    if PidFile::read(folder).is_some_and(|file| file.socket_dir == folder.inner_socket_dir()) {
        fs::remove_file(PidFile::path(folder))?;
    }
    fs::remove_file(folder.socket().path().with_added_extension("lock")).ok();
    Ok(())
}

/// What a postmaster says of itself in `postmaster.pid`.
pub(super) struct PidFile {
    pub pid: u32,
    socket_dir: PathBuf,
    status: String,
}

impl PidFile {
    fn path(folder: &Folder) -> PathBuf {
        folder.home().join(CLUSTER).join("postmaster.pid")
    }

    pub fn read(folder: &Folder) -> Option<PidFile> {
        let text = fs::read_to_string(PidFile::path(folder)).ok()?;
        let line = |index| text.lines().nth(index).unwrap_or_default().trim();
        Some(PidFile { pid: line(0).parse().ok()?, socket_dir: line(4).into(), status: line(7).to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::fixed_settings;

    #[test]
    fn only_macos_is_told_to_write_through_the_drives_cache() {
        let method = |system| fixed_settings(system).find_map(|setting| setting.strip_prefix("wal_sync_method="));
        assert_eq!([method("macos"), method("linux")], [Some("fsync_writethrough"), None]);
    }
}
