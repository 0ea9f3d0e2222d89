//! The system account that PostgreSQL runs as. It is never root, which PostgreSQL refuses.

use std::env;
use std::ffi::OsStr;
use std::fs::{DirBuilder, File};
use std::io::ErrorKind;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, fchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use nix::fcntl::OFlag;
use nix::unistd::{Gid, Uid, User};

#[derive(Clone, Copy)]
pub(super) struct Account {
    uid: u32,
    gid: u32,
}

impl Account {
    pub fn current() -> Account {
        Account { uid: Uid::effective().as_raw(), gid: Gid::effective().as_raw() }
    }

    /// The current user. Root borrows the account that already owns `home`, or an unprivileged one.
    pub fn for_home(home: &Path) -> Result<Account> {
        if !Uid::effective().is_root() {
            return Ok(Account::current());
        }
        if let Ok(existing) = home.symlink_metadata()
            && existing.uid() != 0
        {
            return Ok(Account { uid: existing.uid(), gid: existing.gid() });
        }
        let user = ["postgres", "nobody"].into_iter().find_map(|name| User::from_name(name).ok().flatten()).context(
            "PostgreSQL will not run as root, and there is no user `postgres` or `nobody`: run Kotra as an ordinary user",
        )?;
        Ok(Account { uid: user.uid.as_raw(), gid: user.gid.as_raw() })
    }

    pub fn is_borrowed(self) -> bool {
        self.uid != Uid::effective().as_raw()
    }

    /// A command that runs as this account. It sees none of Kotra's secrets or the user's `PG*`
    /// settings, and has its own process group, so Ctrl-C in a terminal does not reach it.
    pub fn command(self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        let inherited = env::vars_os().filter(|(name, _)| name == "PATH" || name == "LD_LIBRARY_PATH");
        command.env_clear().envs(inherited).envs([("HOME", "/"), ("LC_ALL", "C"), ("TZ", "UTC")]);
        command.current_dir("/").stdin(Stdio::null()).process_group(0);
        if self.is_borrowed() {
            command.uid(self.uid).gid(self.gid);
        }
        command
    }

    /// Opens a folder that only this account may enter, making it if need be. It must not be a link.
    pub fn private_dir(self, path: &Path) -> Result<File> {
        let shown = path.display();
        if let Err(error) = DirBuilder::new().mode(0o700).create(path)
            && error.kind() != ErrorKind::AlreadyExists
        {
            return Err(error).with_context(|| format!("cannot create {shown}"));
        }
        let flags = OFlag::O_DIRECTORY | OFlag::O_NOFOLLOW;
        let dir = File::options().read(true).custom_flags(flags.bits()).open(path);
        let dir = dir.with_context(|| format!("cannot open {shown}, which must be a folder of this user's"))?;
        if self.is_borrowed() && dir.metadata()?.uid() == 0 && path.read_dir()?.next().is_none() {
            fchown(&dir, Some(self.uid), Some(self.gid)).with_context(|| {
                format!("cannot give {shown} to the user that runs PostgreSQL: run Kotra as an ordinary user")
            })?;
        }
        let found = dir.metadata()?;
        let Account { uid, gid } = self;
        ensure!(
            found.uid() == uid,
            "{shown} belongs to another user: if it is Kotra's, run `chown -R {uid}:{gid}` on it"
        );
        ensure!(found.mode() & 0o077 == 0, "other users may enter {shown}: run `chmod 700` on it");
        Ok(dir)
    }
}
