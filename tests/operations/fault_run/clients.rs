//! Clients that behave as an app should: they repeat a request, with its key, until it is answered.
//!
//! A lost connection or a 503 is the only failure that they put up with. They send no `If-Match`, so
//! nothing but the key keeps a repeat from acting twice.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use reqwest::{Body, Method, RequestBuilder};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::sleep;

use crate::support::{Client, Reply, Server, eventually};
use crate::table::{VARIANTS, items, next_command, path_of, text};

/// It only keeps a failing test from hanging.
pub const GIVE_UP_AFTER: Duration = Duration::from_secs(120);

pub const BOT_TABLES: usize = 2;

/// What the clients share: where the two servers are, and how the run is going.
#[derive(Default)]
pub struct Fleet {
    servers: Mutex<[Option<Client>; 2]>,
    /// Otherwise players think before each command, which keeps a long run light.
    hurrying: AtomicBool,
    pub hanging_up: AtomicBool,
    pub closing: AtomicBool,
    pub answers: AtomicU64,
    pub retries: AtomicU64,
    pub hang_ups: AtomicU64,
    /// For each table with a bot.
    pub bot_turns: [AtomicU64; BOT_TABLES],
}

/// A match as its clients knew it.
pub struct Played {
    pub path: String,
    /// The events in the answers to the players' commands.
    pub acknowledged: Vec<Value>,
    /// The events that a spectator was shown as they happened.
    pub watched: Vec<Value>,
}

impl Fleet {
    pub fn new(servers: &[Server; 2]) -> Fleet {
        let servers = Mutex::new(servers.each_ref().map(|server| Some(server.anonymous())));
        Fleet { servers, ..Fleet::default() }
    }

    /// A stopped server is taken off the list, since another test may be given its port.
    pub fn route(&self, index: usize, server: Option<&Server>) {
        self.servers.lock().unwrap()[index] = server.map(Server::anonymous);
    }

    /// Lets the clients play flat out, and returns after so many answers, and a turn of every bot's, with more in flight.
    pub async fn hurry_through(&self, answers: u64) {
        let so_far = || self.answers.load(Ordering::Relaxed);
        let goal = so_far() + answers;
        self.hurrying.store(true, Ordering::Relaxed);
        let bots_began_at = self.bot_turns.each_ref().map(|turns| turns.load(Ordering::Relaxed));
        eventually("play goes on", async || (so_far() >= goal).then_some(())).await;
        for (turns, before) in self.bot_turns.iter().zip(bots_began_at) {
            eventually("a bot plays on", async || (turns.load(Ordering::Relaxed) > before).then_some(())).await;
        }
        self.hurrying.store(false, Ordering::Relaxed);
    }

    async fn think(&self) {
        let is_pressed = || self.hurrying.load(Ordering::Relaxed) || self.closing.load(Ordering::Relaxed);
        for _ in 0..20 {
            if is_pressed() {
                return;
            }
            sleep(Duration::from_millis(10)).await;
        }
    }

    /// Writes a whole request to a server, and closes the connection soon after.
    async fn hang_up_on(&self, request: impl Fn(&Client) -> RequestBuilder, random: &mut StdRng) {
        let server = self.servers.lock().unwrap()[random.random_range(0..2)].clone();
        let Some(request) = server.map(|server| request(&server).build().unwrap()) else { return };
        let (url, body) = (request.url(), request.body().and_then(Body::as_bytes).unwrap());
        let (path, query, host) = (url.path(), url.query().unwrap_or_default(), url.authority());
        let mut head = format!("POST {path}?{query} HTTP/1.1\r\nhost: {host}\r\ncontent-length: {}\r\n", body.len());
        for (name, value) in request.headers() {
            head += &format!("{name}: {}\r\n", value.to_str().unwrap());
        }
        let Ok(mut connection) = TcpStream::connect(host).await else { return };
        if connection.write_all(&[head.as_bytes(), b"\r\n", body].concat()).await.is_ok() {
            sleep(Duration::from_millis(random.random_range(0..3))).await;
            self.hang_ups.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Tries the servers in turn, beginning with `first`, until one answers.
    pub async fn insist(&self, first: usize, request: impl Fn(&Client) -> RequestBuilder) -> Value {
        let (started, mut turn) = (Instant::now(), first);
        loop {
            let server = self.servers.lock().unwrap()[turn % 2].clone();
            turn += 1;
            let Some(server) = server else { continue };
            match Reply::to(request(&server).timeout(GIVE_UP_AFTER)).await {
                Ok(reply) if reply.status < 300 => return reply.json,
                Ok(reply) => _ = reply.expect_problem(503, "unavailable"),
                Err(_) => {}
            }
            assert!(started.elapsed() < GIVE_UP_AFTER, "no server answers");
            self.retries.fetch_add(1, Ordering::Relaxed);
            sleep((started.elapsed() / 4).clamp(Duration::from_millis(100), Duration::from_millis(500))).await;
        }
    }

    /// Sends one command. Now and then it goes to both servers at once, as from an app that lost patience.
    pub async fn post(&self, token: Option<&str>, path: &str, body: Value, random: &mut StdRng) -> Value {
        let key = format!("{:032x}", random.random::<u128>());
        let request = |server: &Client| {
            let request = server.request(Method::POST, path).header("idempotency-key", &key).json(&body);
            token.into_iter().fold(request, RequestBuilder::bearer_auth)
        };
        self.think().await;
        if self.hanging_up.load(Ordering::Relaxed) {
            self.hang_up_on(request, random).await;
        }
        let answer = if random.random_ratio(1, 5) {
            let (one, other) = tokio::join!(self.insist(0, request), self.insist(1, request));
            assert_eq!(one["events"], other["events"], "one key was given two answers");
            one
        } else {
            self.insist(random.random_range(0..2), request).await
        };
        self.answers.fetch_add(1, Ordering::Relaxed);
        answer
    }

    /// Follows a match to its end, asking each server in turn for what comes next.
    async fn watch(&self, path: &str) -> Vec<Value> {
        let mut seen = Vec::new();
        loop {
            let next = format!("{path}?after={}&wait=1", seen.len());
            let view = self.insist(seen.len(), |server| server.request(Method::GET, &next)).await;
            seen.extend_from_slice(items(&view["events"]));
            if view["status"] == "finished" && view["version"] == seen.len() {
                return seen;
            }
        }
    }
}

/// Two players play match after match until the run closes.
pub async fn play(fleet: Arc<Fleet>, table: usize, seed: u64) -> Vec<Played> {
    let (mut random, mut tokens, mut played) = (StdRng::seed_from_u64(seed), Vec::new(), Vec::new());
    for side in ["white", "black"] {
        let session = fleet.post(None, "/v1/players", json!({ "name": format!("{side}-{table}") }), &mut random).await;
        tokens.push(text(&session["token"]).to_owned());
    }
    while !fleet.closing.load(Ordering::Relaxed) {
        // Half the tables always have a clock running, so that every outage meets one.
        let timed = table.is_multiple_of(2) || random.random_bool(0.3);
        let rated = timed && random.random_bool(0.7);
        let settings = json!({
            "variant": VARIANTS.choose(&mut random), "side": "white", "visibility": "public", "rated": rated,
            "clock": timed.then(|| json!({ "delay_seconds": 10, "reserve_seconds": 600 })),
            "auto_roll": random.random_bool(0.5),
        });
        let created = fleet.post(Some(&tokens[0]), "/v1/matches", settings, &mut random).await;
        let path = path_of(&created);
        let (acknowledged, watched) =
            tokio::join!(play_match(&fleet, &tokens, created, &mut random), fleet.watch(&path));
        played.push(Played { path, acknowledged, watched });
    }
    played
}

/// Most matches are given up early, since starts and finishes are the writes that touch many tables.
async fn play_match(fleet: &Fleet, tokens: &[String], mut view: Value, random: &mut StdRng) -> Vec<Value> {
    let mut events = items(&view["events"]).to_vec();
    while view["status"] != "finished" {
        let (command, body) = match text(&view["status"]) {
            "open" => ("join", json!({})),
            _ if fleet.closing.load(Ordering::Relaxed) || random.random_ratio(1, 25) => ("forfeit", json!({})),
            _ => next_command(&view, random),
        };
        let token = &tokens[usize::from(view["waiting_for"] != "white")];
        view = fleet.post(Some(token), &format!("{}/{command}?include=plays", path_of(&view)), body, random).await;
        events.extend_from_slice(items(&view["events"]));
    }
    events
}
