//! Lists, statistics and exports on 100,000 and then 1,000,000 matches, a twentieth of them one player's.

use std::time::Instant;

use reqwest::Method;
use serde_json::json;

use crate::connection::Connection;
use crate::measure::{median, millis_since, peak_megabytes};
use crate::player::Table;
use crate::support::{Client, Server, TestDatabase};

const QUERIES: [(&str, &str); 10] = [
    ("history by updated", "/v1/matches?player=me"),
    ("history by finished", "/v1/matches?player=me&sort=finished"),
    ("history by created", "/v1/matches?player=me&sort=created"),
    ("head to head", "/v1/matches?player=me&opponent=player-40"),
    ("head-to-head statistics", "/v1/players/me/stats?opponent=player-40"),
    ("inbox", "/v1/me/inbox"),
    ("lobby", "/v1/matches?status=open"),
    ("everyone's matches", "/v1/matches"),
    ("leaderboard", "/v1/leaderboards/backgammon"),
    ("statistics", "/v1/players/me/stats"),
];

pub async fn run() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let keen = server.player("keen").await;
    play_originals(&server).await;
    database.execute(include_str!("history_players.sql")).await;

    let mut timings = Vec::new();
    for (first, last) in [(1, 100_000), (100_001, 1_000_000)] {
        println!("generating matches {first} to {last}");
        let sql = include_str!("history_matches.sql")
            .replace(":first", &first.to_string())
            .replace(":last", &last.to_string());
        database.execute(&sql).await;
        for table in ["matches", "seats", "events", "players", "ratings"] {
            database.execute(&format!("VACUUM ANALYZE {table}")).await;
        }
        // Otherwise PostgreSQL is still writing out the new rows while the queries are timed.
        database.execute("CHECKPOINT").await;
        timings.push(time_queries(&server, &keen).await);
    }
    println!("{:<26}{:>10}{:>12}{:>7}", "median ms", "100,000", "1,000,000", "ratio");
    for (((name, _), small), large) in QUERIES.iter().zip(&timings[0]).zip(&timings[1]) {
        println!("{name:<26}{small:>10.1}{large:>12.1}{:>7.2}", large / small);
    }
    let bytes = database.number("SELECT pg_total_relation_size('matches') + pg_total_relation_size('seats')").await;
    println!("stored bytes a match beside its events, with indexes: {}", bytes / 1_000_000);
    let fresh = Server::start(&database, &[]);
    export(&fresh, &keen.via(&fresh)).await;
}

/// Leaves one open, one live and one finished match, of which all the others are copies.
async fn play_originals(server: &Server) {
    for (number, commands) in [1, 40, 40].into_iter().enumerate() {
        let mut table = Table::new(server, number).await;
        let white = server.anonymous().with_token(&table.tokens.white);
        // With no clock, so that the copies stay as they are.
        let settings = json!({ "variant": "backgammon", "side": "white", "visibility": "public" });
        let created = white.post("/v1/matches", settings).await.expect(201);
        let forfeit = format!("/v1/matches/{}/forfeit", created["id"].as_str().unwrap());
        table.seen = serde_json::from_value(created).unwrap();
        for _ in 1..commands {
            table.command().await;
        }
        if number == 2 {
            white.post(&forfeit, json!({})).await.expect(200);
        }
    }
}

async fn time_queries(server: &Server, keen: &Client) -> Vec<f64> {
    let (mut connection, mut medians) = (Connection::open(server).await, Vec::new());
    for (name, path) in QUERIES {
        let reply = keen.get(path).await.expect(200);
        let found = reply["items"].as_array().map_or_else(|| reply["matches"].as_u64().unwrap() as usize, Vec::len);
        assert!(found >= 10, "{name} found only {found}");
        let mut latencies = Vec::new();
        for _ in 0..101 {
            let sent = Instant::now();
            connection.call("GET", path, keen.token.as_deref().unwrap(), "").await;
            latencies.push(millis_since(sent));
        }
        medians.push(median(&mut latencies));
    }
    medians
}

async fn export(server: &Server, keen: &Client) {
    let (before, started) = (peak_megabytes(server), Instant::now());
    let mut reply = keen.request(Method::GET, "/v1/matches/export?player=me").send().await.unwrap();
    let (mut lines, mut bytes) = (0, 0);
    while let Some(chunk) = reply.chunk().await.unwrap() {
        lines += chunk.iter().filter(|&&byte| byte == b'\n').count();
        bytes += chunk.len();
    }
    println!("exported {lines} matches, {} MB, in {:.0} s", bytes / 1_000_000, started.elapsed().as_secs_f64());
    println!("a fresh server's peak memory: {before:.0} MB before the export, {:.0} MB after", peak_megabytes(server));
}
