//! Where the cluster's Unix socket is. PostgreSQL trusts whoever reaches it, so its folder is private.

use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sha2::{Digest, Sha256};

/// No TCP port is opened: the number only names the socket file.
pub(super) const PORT: u16 = 5432;

/// The limit of macOS and the BSDs. Linux allows 107.
const LONGEST_PATH: usize = 103;

#[derive(Clone)]
pub(super) struct Socket {
    dir: PathBuf,
}

impl Socket {
    /// In `home` if its name allows, and otherwise in a folder under /tmp that is named after it.
    pub fn for_home(home: &Path) -> Socket {
        let at_home = Socket { dir: home.to_owned() };
        // To PostgreSQL and libpq, a comma separates two folders.
        let is_plain = home.to_str().is_some_and(|name| !name.contains(|c: char| c == ',' || c.is_control()));
        if is_plain && at_home.path().as_os_str().len() <= LONGEST_PATH {
            return at_home;
        }
        // Not TMPDIR, which may be long too, and may differ between a server and a command.
        let digest = Sha256::digest(home.as_os_str().as_bytes());
        Socket { dir: format!("/tmp/kotra-{}", hex::encode(&digest[..12])).into() }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn path(&self) -> PathBuf {
        self.dir.join(format!(".s.PGSQL.{PORT}"))
    }

    pub fn is_listening(&self) -> bool {
        UnixStream::connect(self.path()).is_ok()
    }

    /// The host and port of a connection URL.
    pub fn url_host(&self) -> String {
        format!("{}:{PORT}", percent_encode(self.dir.as_os_str().as_bytes(), NON_ALPHANUMERIC))
    }
}
