//! An operator's webhook, which checks each signature with the `standardwebhooks` library.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use reqwest::header::{HeaderMap, HeaderName};

use super::*;

const SECRET: &str = "whsec_YSBrZXkgdGhhdCBzaWducyB0ZXN0cycgd2ViaG9va3M=";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Accept,
    Fail,
    Hang,
    /// A status, with a `Retry-After`.
    Later(u16, &'static str),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub id: String,
    pub body: Value,
    pub answer: Answer,
    pub verified: bool,
    pub signatures: usize,
    pub at: Instant,
}

#[derive(Default)]
struct Log {
    script: VecDeque<Answer>,
    calls: Vec<Call>,
    hanging: Vec<TcpStream>,
}

pub struct Receiver {
    url: String,
    log: Arc<Mutex<Log>>,
}

impl Receiver {
    /// Answers its first calls as `script` says, and accepts the rest.
    pub fn start(script: &[Answer]) -> Receiver {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let log = Arc::new(Mutex::new(Log { script: script.iter().copied().collect(), ..Log::default() }));
        let receiver = Receiver { url: format!("http://{}/hook", listener.local_addr().unwrap()), log: log.clone() };
        std::thread::spawn(move || listener.incoming().flatten().for_each(|socket| _ = answer(socket, &log)));
        receiver
    }

    pub fn flags(&self) -> [&str; 4] {
        ["--webhook-url", &self.url, "--webhook-secret", SECRET]
    }

    pub fn calls(&self) -> Vec<Call> {
        let calls = self.log.lock().unwrap().calls.clone();
        assert!(calls.iter().all(|call| call.verified), "{calls:?}");
        calls
    }

    /// The bodies of the accepted webhooks of one type, each once however often it came.
    pub fn accepted(&self, kind: &str) -> Vec<Value> {
        let mut calls = self.calls();
        let mut seen = std::collections::HashSet::new();
        calls.retain(|call| call.answer == Answer::Accept && call.body["type"] == kind && seen.insert(call.id.clone()));
        calls.into_iter().map(|call| call.body).collect()
    }

    /// The bodies of the webhooks of one type, once there are at least `count`.
    pub async fn wait_for(&self, count: usize, kind: &str) -> Vec<Value> {
        eventually(&format!("{count} of {kind} came"), async || {
            Some(self.accepted(kind)).filter(|it| it.len() >= count)
        })
        .await
    }
}

fn answer(mut socket: TcpStream, log: &Mutex<Log>) -> Option<()> {
    let (mut reader, mut headers) = (BufReader::new(&socket), HeaderMap::new());
    for line in reader.by_ref().lines().skip(1).map_while(Result::ok).take_while(|line| !line.is_empty()) {
        let (name, value) = line.split_once(": ")?;
        headers.insert(name.parse::<HeaderName>().ok()?, value.parse().ok()?);
    }
    let header = |name| headers.get(name)?.to_str().ok();
    let mut body = vec![0; header("content-length")?.parse().ok()?];
    reader.read_exact(&mut body).ok()?;

    let verified = standardwebhooks::Webhook::new(SECRET).ok()?.verify(&body, &headers).is_ok();
    let mut log = log.lock().ok()?;
    let answer = log.script.pop_front().unwrap_or(Answer::Accept);
    let id = header("webhook-id")?.to_owned();
    let signatures = header("webhook-signature")?.split(' ').count();
    let body = serde_json::from_slice(&body).ok()?;
    log.calls.push(Call { id, body, answer, verified, signatures, at: Instant::now() });
    let head = match answer {
        Answer::Accept => "200 OK".to_owned(),
        Answer::Fail => "500 Internal Server Error".to_owned(),
        Answer::Later(status, wait) => format!("{status} Later\r\nretry-after: {wait}"),
        Answer::Hang => {
            log.hanging.push(socket);
            return Some(());
        }
    };
    write!(socket, "HTTP/1.1 {head}\r\ncontent-length: 0\r\nconnection: close\r\n\r\n").ok()
}
