//! How soon a waiter on another server, or a bot, answers a move; and what idle streams cost.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use serde_json::{Value, json};

use crate::connection::Connection;
use crate::measure::{cpu_micros, median, millis_since, peak_megabytes, quantile};
use crate::player::Table;
use crate::support::{Client, Server, TestDatabase};

const IDLE_STREAMS: usize = 10_000;
const STREAMS_A_PLAYER: usize = 20;

pub async fn run() {
    let database = TestDatabase::new().await;
    let (here, there) = (Server::start(&database, &[]), Server::start(&database, &[]));
    time_wake_ups(&here, &there).await;
    let player = here.player("impatient").await;
    for variant in ["icelandic", "backgammon", "long_nardy"] {
        report(&format!("bot-strong's turn in {variant}"), &mut time_bot(&player, variant, 200).await);
    }
    crowd_the_streams(&here).await;
    crowd_the_bots(&here, &player).await;
    drop((here, there));
    let database = TestDatabase::new().await;
    hold_idle_streams(&Server::start(&database, &[])).await;
}

async fn time_wake_ups(here: &Server, there: &Server) {
    let (mut table, mut latencies) = (Table::new(here, 0).await, Vec::new());
    while latencies.len() < 300 {
        let seen = table.command().await;
        let (path, mut version) = (format!("/v1/matches/{}/stream?after={}", seen.id, seen.version), seen.version);
        let mut stream = Connection::open(there).await;
        stream.send("GET", &path, &table.tokens.white, "").await;
        stream.skip_past("event: match").await;
        loop {
            tokio::time::sleep(Duration::from_millis(20)).await;
            let (sent, next_id) = (Instant::now(), format!("id: {}", version + 1));
            let (seen, ()) = tokio::join!(table.command(), stream.skip_past(&next_id));
            latencies.push(millis_since(sent));
            version = seen.version;
            if seen.waiting_for.is_none() {
                break;
            }
        }
    }
    report("from sending a command to its event on another server's stream", &mut latencies);
}

/// Times each of `bot-strong`'s turns, from the reply that hands it the turn to the one that hands it back.
async fn time_bot(player: &Client, variant: &str, turns: usize) -> Vec<f64> {
    let (mut latencies, mut seen) = (Vec::new(), Value::Null);
    let settings = json!({ "variant": variant, "opponent": "bot-strong", "use_cube": false, "auto_roll": true });
    while latencies.len() < turns {
        let path = format!("/v1/matches/{}", seen["id"].as_str().unwrap_or_default());
        seen = match seen["plays"].get(0) {
            Some(play) if seen["waiting_for"] == seen["you"] => {
                player.post(&format!("{path}/move?include=plays"), json!({ "steps": play["steps"] })).await.expect(200)
            }
            _ => player.post("/v1/matches?include=plays", settings.clone()).await.expect(201),
        };
        let (handed_over, bots_turn) =
            (Instant::now(), |seen: &Value| seen["status"] == "playing" && seen["waiting_for"] != seen["you"]);
        if bots_turn(&seen) {
            while bots_turn(&seen) {
                let (id, version) = (seen["id"].as_str().unwrap(), &seen["version"]);
                seen = player.get(&format!("/v1/matches/{id}?after={version}&wait=60&include=plays")).await.expect(200);
            }
            latencies.push(millis_since(handed_over));
        }
    }
    latencies
}

/// Times a command of a player at the limits of 500 live matches and 200 streams, until every stream has it.
async fn crowd_the_streams(server: &Server) {
    let (player, mut paths, mut streams) = (server.player("crowded").await, Vec::new(), Vec::new());
    for _ in 0..500 {
        let created = player.post("/v1/matches", json!({ "opponent": "me" })).await.expect(201);
        paths.push(format!("/v1/matches/{}/entropy", created["id"].as_str().unwrap()));
    }
    for _ in 0..200 {
        let mut stream = Connection::open(server).await;
        stream.send("GET", "/v1/me/stream", player.token.as_deref().unwrap(), "").await;
        for _ in &paths {
            stream.skip_past("event: match").await;
        }
        streams.push(stream);
    }
    let (mut latencies, cpu_before) = (Vec::new(), cpu_micros(server.pid()));
    for path in &paths[..100] {
        let sent = Instant::now();
        player.post(path, json!({ "value": "salt" })).await.expect(200);
        join_all(streams.iter_mut().map(|stream| stream.skip_past("event: match"))).await;
        latencies.push(millis_since(sent));
    }
    let server_millis = (cpu_micros(server.pid()) - cpu_before) / 1000.0 / latencies.len() as f64;
    report("a command reaching all 200 streams of a player with 500 matches", &mut latencies);
    println!("  the server's CPU time for it: {server_millis:.1} ms");
}

/// Times a bot's turns for one player just after another has left 450 bots to think.
async fn crowd_the_bots(server: &Server, player: &Client) {
    let greedy = server.player("greedy").await;
    let points = [-2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2];
    let start = json!({ "board": { "points": points }, "turn": "black" });
    let settings = json!({ "variant": "backgammon", "opponent": "bot-strong", "side": "white", "start": start });
    join_all((0..450).map(|_| greedy.post("/v1/matches", settings.clone()))).await;
    let mut latencies = time_bot(player, "icelandic", 10).await;
    let waiting = greedy.get("/v1/me/inbox?limit=200").await.expect(200)["items"].as_array().unwrap().len();
    report(
        &format!("a bot's turn beside another player's 450, of which {waiting} (up to 200) were then done"),
        &mut latencies,
    );
}

/// Half follow a match and half a player, and all sit through a poll and a heartbeat.
async fn hold_idle_streams(server: &Server) {
    let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most_files, most_files).unwrap();
    let mut streams = Vec::new();
    for number in 0..IDLE_STREAMS / STREAMS_A_PLAYER {
        let player = server.player(&format!("idle-{number}")).await;
        let created = player.post("/v1/matches", json!({ "opponent": "me" })).await.expect(201);
        let paths = [format!("/v1/matches/{}/stream", created["id"].as_str().unwrap()), "/v1/me/stream".to_owned()];
        for path in paths.iter().cycle().take(STREAMS_A_PLAYER) {
            let mut stream = Connection::open(server).await;
            stream.send("GET", path, player.token.as_deref().unwrap(), "").await;
            stream.skip_past("event: match").await;
            streams.push(stream);
        }
    }
    tokio::time::sleep(Duration::from_secs(20)).await;
    let metrics = server.metrics().await.text;
    let open = metrics.lines().find_map(|line| line.strip_prefix("kotra_open_streams ")).unwrap();
    println!("server's peak memory with {open} idle streams: {:.0} MB", peak_megabytes(server));
}

fn report(what: &str, latencies: &mut [f64]) {
    println!("{what}: p50 {:.1} ms, p99 {:.1} ms", median(latencies), quantile(latencies, 0.99));
}
