//! A server that is given no flags, only variables.

use std::fs::{self, File};
use std::process::Child;

use tempfile::TempDir;

use crate::support::{Client, eventually, kotra};

/// Killed when dropped.
pub struct Configured {
    pub client: Client,
    process: Child,
    output: TempDir,
}

impl Configured {
    pub async fn start(variables: &[(&str, &str)]) -> Configured {
        let output = TempDir::new().unwrap();
        let [greeting, log] = ["greeting", "log"].map(|name| File::create(output.path().join(name)).unwrap());
        let mut command = kotra();
        command.env("KOTRA_LISTEN", "127.0.0.1:0").envs(variables.iter().copied()).stdout(greeting).stderr(log);
        let mut server = Configured { client: Client::new(""), process: command.spawn().unwrap(), output };
        server.client = eventually("the server listens", async || {
            assert_eq!(server.process.try_wait().unwrap(), None, "{}", server.log());
            Some(Client::new(server.read("greeting").strip_suffix('\n')?.rsplit(' ').next()?))
        })
        .await;
        server
    }

    pub fn log(&self) -> String {
        self.read("log")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.output.path().join(name)).unwrap()
    }
}

impl Drop for Configured {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
