//! A server's peak memory while clients at many addresses make it hold all that they can.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;

use crate::measure::peak_megabytes;
use crate::support::raw::{Raw, allow_many_connections, head, long_match_file};
use crate::support::{Client, Reply, Server, TestDatabase};

/// How long each client may spend sending, and then how long they all stay.
const STAY: Duration = Duration::from_secs(5);

/// Enough to take nearly all of the memory that is shared out.
const PLAYERS: usize = 20;

/// A token, and the path of a long match that it may read.
type Greedy = (Client, String);
type BytesFromAddress = dyn Fn(&Greedy, &str) -> String;

/// Many connections that each send the same, from an address of their own, and read nothing.
struct Abuse {
    name: &'static str,
    connections: usize,
    bytes: Box<BytesFromAddress>,
}

pub async fn run() {
    allow_many_connections();
    let database = TestDatabase::new().await;
    let start = || Server::start(&database, &["--trusted-proxies=127.0.0.1"]);
    let first = start();
    let (bystander, mut players) = (first.player("bystander").await, Vec::new());
    for number in 0..PLAYERS {
        let player = first.player(&format!("greedy-{number}")).await;
        let import = player.request(Method::POST, "/v1/imports").body(long_match_file());
        let long = Reply::to(import).await.unwrap().expect(201);
        players.push((player, format!("/v1/matches/{}", long["id"].as_str().unwrap())));
    }
    drop(first);
    let abuses = abuses();

    println!("{:<46}{:>8}  statuses that another client gets meanwhile (0: none)", "connections", "peak MB");
    for abuse in &abuses {
        measure(&format!("{} {}", abuse.connections, abuse.name), &start(), &players, &bystander, &[abuse]).await;
    }
    measure("all of them together", &start(), &players, &bystander, &abuses.iter().collect::<Vec<_>>()).await;
}

/// In a path, `LONG` stands for the long match.
fn abuses() -> Vec<Abuse> {
    let abuse = |name, connections, request: String, header: &'static str, body: String, times: usize| {
        let length = format!("content-length: {}", body.len() + usize::from(header == "unfinished: yes"));
        let bytes = move |(player, long): &Greedy, address: &str| {
            (head(&request.replace("LONG", long), player, address, &[header, &length]) + &body).repeat(times)
        };
        Abuse { name, connections, bytes: Box::new(bytes) }
    };
    let readers = |name, connections, path: &str, header, times| {
        abuse(name, connections, format!("GET {path}"), header, String::new(), times)
    };
    let senders =
        |name, connections, path: &str, header, body| abuse(name, connections, format!("POST {path}"), header, body, 1);
    let (plain, gzip, unfinished) = ("accept: */*", "accept-encoding: gzip", "unfinished: yes");
    let raw =
        |name, connections, bytes: String| Abuse { name, connections, bytes: Box::new(move |_, _| bytes.clone()) };
    let guess = json!({ "name": "greedy-0", "password": "wrong horse" }).to_string();
    let nested = json!({ "name": vec![json!({ "": 0 }); 8000] }).to_string();
    let large_reply = "GET /openapi.json HTTP/1.1\nhost: kotra\n\n";
    // The shortest that is well formed, since HTTP/1.1 needs a host.
    let short_requests = "GET / HTTP/1.0\n\n".repeat(7000);
    vec![
        senders("unfinished 1 MB uploads", 400, "/v1/imports", unfinished, " ".repeat((1 << 20) - 1)),
        senders("unfinished 64 KB bodies", 3000, "/v1/matches", unfinished, " ".repeat(65_000)),
        senders("long imports", 100, "/v1/imports", plain, long_match_file()),
        senders("64 KB of small JSON objects", 500, "/v1/matches", plain, nested),
        senders("password guesses", 500, "/v1/tokens", plain, guess),
        readers("stalled readers of record.json", 400, "LONG/record.json", plain, 1),
        readers("stalled readers of it, with gzip", 400, "LONG/record.json", gzip, 1),
        readers("stalled readers of record.mat", 200, "LONG/record.mat", plain, 1),
        readers("stalled exports", 200, "/v1/matches/export", plain, 1),
        readers("stalled readers of 1,000 events", 1000, "LONG?after=0", plain, 1),
        readers("readers of its games", 100, "LONG/games", plain, 1),
        readers("readers of its past", 100, "LONG?at=15000", plain, 1),
        readers("pipelines of 500 requests", 3000, "/openapi.json", plain, 500),
        raw("pipelines of 7,000 short requests", 1200, format!("{large_reply}{short_requests}")),
        raw("unfinished 16 KB heads", 5000, format!("GET / HTTP/1.1\r\npadding: {}", "x".repeat(16_000))),
        raw("unfinished 120 KB heads", 3000, format!("GET / HTTP/1.1\r\npadding: {}", "x".repeat(120_000))),
    ]
}

async fn measure(name: &str, server: &Server, players: &[Greedy], bystander: &Client, abuses: &[&Abuse]) {
    let clients = abuses.iter().map(async |abuse| {
        let client = async |number: usize| {
            let mut connection = Raw::try_open(server).await.ok()?;
            let bytes = (abuse.bytes)(&players[number % PLAYERS], &format!("10.0.{}.{}", number / 256, number % 256));
            _ = tokio::time::timeout(STAY, connection.send(bytes)).await;
            Some(connection)
        };
        join_all((0..abuse.connections).map(client)).await
    });
    let _held = join_all(clients).await;
    let (bystander, mut statuses) = (bystander.via(server), BTreeMap::<u16, u32>::new());
    for _ in 0..10 {
        tokio::time::sleep(STAY / 10).await;
        let reply = Reply::to(bystander.request(Method::GET, "/v1/me")).await;
        *statuses.entry(reply.map_or(0, |reply| reply.status)).or_default() += 1;
    }
    println!("{name:<46}{:>8.0}  {statuses:?}", peak_megabytes(server));
}
