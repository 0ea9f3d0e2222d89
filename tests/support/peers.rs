//! The programs in `tests/peers`: a mail server, a push service, FCM's stand-in and an OpenID provider.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Client, eventually};

/// Where the links in letters lead.
pub const PUBLIC_URL: &str = "https://club.example";

/// Killed when dropped.
pub struct Peer {
    pub port: u16,
    /// Those with which a server uses it.
    pub flags: Vec<String>,
    folder: TempDir,
    process: Child,
    lines: Arc<Mutex<Vec<Value>>>,
}

impl Peer {
    pub fn mail() -> Peer {
        let mut peer = Peer::start("python3", "smtp.py");
        peer.flags = vec![
            format!("SSL_CERT_FILE={}", peer.file("certificate.pem")),
            format!("--smtp-url=smtp://kotra%40club.example:p%40ss%3Aw%2Frd@127.0.0.1:{}?tls=required", peer.port),
            "--mail-from=Klúbburinn <kotra@club.example>".to_owned(),
            format!("--public-url={PUBLIC_URL}"),
        ];
        peer
    }

    pub fn push() -> Peer {
        let mut peer = Peer::start("node", "push.js");
        peer.flags = vec![format!("--push-origins={}", peer.url())];
        peer
    }

    pub fn fcm() -> Peer {
        let mut peer = Peer::start("node", "fcm.js");
        peer.flags =
            vec![format!("--fcm-credentials={}", peer.file("account.json")), format!("--fcm-url={}", peer.url())];
        peer
    }

    pub fn oidc() -> Peer {
        let mut peer = Peer::start("node", "oidc.js");
        peer.flags = ["ios", "android"].map(|client| format!("--oidc={}={client}", peer.url())).into();
        peer
    }

    fn start(interpreter: &str, script: &str) -> Peer {
        let folder = TempDir::new().unwrap();
        let mut command = Command::new(interpreter);
        command.arg(format!("{}/tests/peers/{script}", env!("CARGO_MANIFEST_DIR"))).arg(folder.path());
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let printed = BufReader::new(process.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut printed = printed.map(|line| serde_json::from_str::<Value>(&line).unwrap());
        let greeting = printed.next().unwrap_or_else(|| panic!("{script} did not start; see docs/testing.md"));
        let lines = Arc::new(Mutex::new(Vec::new()));
        let for_reader = lines.clone();
        std::thread::spawn(move || printed.for_each(|line| for_reader.lock().unwrap().push(line)));
        Peer { port: greeting["port"].as_u64().unwrap() as u16, flags: Vec::new(), folder, process, lines }
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    pub fn file(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    pub async fn ask(&self, control: &str, body: Value) -> Value {
        Client::new(&self.url()).post(&format!("/test/{control}"), body).await.expect(200)
    }

    /// What it has been sent. It fails if the peer has found fault with any of it.
    pub fn seen(&self) -> Vec<Value> {
        let lines = self.lines.lock().unwrap().clone();
        for line in &lines {
            assert!(line["fault"].is_null() && line["defects"][0].is_null(), "{line}");
        }
        lines
    }

    pub fn has_seen(&self, is_wanted: impl Fn(&Value) -> bool) -> bool {
        self.lines.lock().unwrap().iter().rev().any(is_wanted)
    }

    /// What it has been sent that is wanted, once there are at least `count`.
    pub async fn wait_for(&self, count: usize, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        let wanted = || self.seen().into_iter().filter(&is_wanted).collect::<Vec<_>>();
        eventually(&format!("a peer was sent {count}"), async || Some(wanted()).filter(|all| all.len() >= count)).await
    }

    /// Of the mail server: the letter that is the `number`th to this address, from 1.
    pub async fn letter(&self, to: &str, number: usize) -> Value {
        self.wait_for(number, |letter| letter["recipients"] == json!([to])).await.swap_remove(number - 1)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The values of a parameter in the links of a letter.
pub fn in_links(letter: &Value, parameter: &str) -> Vec<String> {
    let lines = letter["text"].as_str().unwrap().lines().filter(|line| line.starts_with(PUBLIC_URL));
    lines.filter_map(|link| Some(link.split_once(&format!("?{parameter}="))?.1.to_owned())).collect()
}
