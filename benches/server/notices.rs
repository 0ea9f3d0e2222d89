//! Moves and pushes while 10,000 letters wait for a mail server that hangs, and the letters once it is back.

use std::net::TcpListener;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::json;

use crate::measure::{median, millis_since, quantile};
use crate::player::{Table, time_moves_during};
use crate::support::peers::Peer;
use crate::support::{Server, TestDatabase};

const LETTERS: usize = 10_000;
const AT_ONCE: usize = 8;
const PUSHES: usize = 200;
const RECOVERIES: usize = 1000;

fn start(database: &TestDatabase, flags: &[String]) -> Server {
    Server::start(database, &flags.iter().map(String::as_str).collect::<Vec<_>>())
}

pub async fn run() {
    let (database, mail, push) = (TestDatabase::new().await, Peer::mail(), Peer::push());
    let hanging = TcpListener::bind("127.0.0.1:0").unwrap();
    let ports = [mail.port, hanging.local_addr().unwrap().port()].map(|port| format!(":{port}?"));
    let flags = mail.flags.iter().chain(&push.flags).map(|flag| flag.replace(&ports[0], &ports[1]));
    let server = start(&database, &flags.collect::<Vec<_>>());
    let mut table = Table::new(&server, 0).await;
    let pause = || tokio::time::sleep(Duration::from_secs(10));
    time_moves_during("with no letters", &mut table, pause()).await;

    let ask_for_letters = async |first: usize| {
        for number in (first..LETTERS).step_by(AT_ONCE) {
            let (player, change) =
                (server.player(&format!("player-{number}")).await, json!({ "email": format!("{number}@example.org") }));
            player.send(Method::PATCH, "/v1/me", change).await.expect(200);
        }
    };
    join_all((0..AT_ONCE).map(ask_for_letters)).await;
    let queued = async || database.number("SELECT count(*) FROM jobs WHERE kind = 'mail'").await;
    time_moves_during(&format!("with {} letters waiting", queued().await), &mut table, pause()).await;
    time_pushes(&server, &push).await;

    drop(server);
    let (server, started) = (start(&database, &mail.flags), Instant::now());
    table.move_to(&server).await;
    let drain = async {
        while queued().await > 0 {
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    };
    time_moves_during("while they are sent", &mut table, drain).await;
    println!("{} letters had come after {:.0} ms", mail.seen().len(), millis_since(started));
    time_recoveries(&server, &database).await;
}

/// From sending a challenge until its push has been decrypted.
async fn time_pushes(server: &Server, service: &Peer) {
    let (challenger, reader) = (server.player("challenger").await, server.player("reader").await);
    let key = &reader.get("/v1/server").await.expect(200)["web_push_key"];
    reader.post("/v1/me/devices", service.ask("subscribe", json!({ "key": key })).await).await.expect(201);
    let mut latencies = Vec::new();
    for _ in 0..PUSHES {
        let sent = Instant::now();
        let id = challenger.post("/v1/matches", json!({ "opponent": "reader" })).await.expect(201)["id"].take();
        while !service.has_seen(|push| push["payload"]["match_id"] == id) {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        latencies.push(millis_since(sent));
        reader.post(&format!("/v1/matches/{}/cancel", id.as_str().unwrap()), json!({})).await.expect(200);
    }
    println!("a push meanwhile: p50 {:.1} ms, p99 {:.1} ms", median(&mut latencies), quantile(&mut latencies, 0.99));
}

/// In a random order, since a letter that is being sent slows whichever request comes next.
async fn time_recoveries(server: &Server, database: &TestDatabase) {
    database.execute("UPDATE contacts SET email = unconfirmed_email, email_key = unconfirmed_key").await;
    let (nobody, mut latencies) = (server.anonymous(), [Vec::new(), Vec::new()]);
    for number in 0..RECOVERIES {
        let is_known = rand::random::<bool>();
        let (address, sent) = (format!("{number}@example.{}", if is_known { "org" } else { "net" }), Instant::now());
        nobody.post("/v1/recoveries", json!({ "email": address })).await.expect(202);
        latencies[usize::from(is_known)].push(millis_since(sent));
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    let [unknown, known] = latencies.map(|mut times| median(&mut times));
    println!("asking for a recovery: p50 {known:.2} ms with an account, and {unknown:.2} ms without");
}
