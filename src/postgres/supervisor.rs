//! Brings the cluster up, and starts it again whenever it ends, until told to stop.

use std::convert::Infallible;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};

use super::folder::Folder;
use super::postmaster::{self, Postmaster};
use super::waiting::{PATIENCE, poll};
use super::{cluster, programs};

const CHECK_EVERY: Duration = Duration::from_millis(200);

/// Keeps a cluster that cannot start, on a full disk say, from flooding the logs.
const PAUSE_AFTER_RESTART: Duration = Duration::from_secs(2);

/// Dropping it shuts PostgreSQL down and waits.
pub(super) struct Supervisor {
    stop: Option<Sender<Infallible>>,
    thread: Option<JoinHandle<()>>,
}

impl Supervisor {
    /// Returns once the cluster accepts connections. The caller holds the owner's lock.
    pub fn start(folder: &Folder) -> Result<Supervisor> {
        let processes = poll(PATIENCE, || postmaster::try_clear(folder))?
            .with_context(|| format!("PostgreSQL processes from an earlier run in {folder} have not stopped"))?;
        let version = folder.version()?;
        let programs = programs::server_dir(folder.account(), version)?;
        if version.is_none() {
            cluster::create(folder, &programs, &processes)?;
        }
        let mut running = Postmaster::spawn(folder, &programs, processes)?;
        // Recovery after a crash takes as long as it takes.
        poll(Duration::MAX, || {
            if running.has_ended() {
                return Err(folder.failure("PostgreSQL did not start"));
            }
            Ok(postmaster::is_ready(folder).then_some(()))
        })?;

        let (stop, stopped) = mpsc::channel();
        let folder = folder.clone();
        let thread = thread::Builder::new().name("postgres-supervisor".into()).spawn(move || {
            keep_running(running, &folder, &programs, &stopped);
            folder.tidy_socket_dir();
        })?;
        Ok(Supervisor { stop: Some(stop), thread: Some(thread) })
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.stop = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

fn keep_running(mut running: Postmaster, folder: &Folder, programs: &Path, stopped: &Receiver<Infallible>) {
    let mut pause = CHECK_EVERY;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        pause = CHECK_EVERY;
        if !running.has_ended() {
            continue;
        }
        let Some(processes) = postmaster::try_clear(folder).transpose() else { continue };
        tracing::warn!(%folder, "the private PostgreSQL has ended (see postgres.log); starting it again");
        match processes.and_then(|processes| Postmaster::spawn(folder, programs, processes)) {
            Ok(restarted) => running = restarted,
            Err(error) => tracing::error!("could not start the private PostgreSQL again: {error:#}"),
        }
        pause = PAUSE_AFTER_RESTART;
    }
}
