//! Lists, statistics and exports on 100,000 and then 1,000,000 matches, a twentieth of them one player's.

use std::time::Instant;

use reqwest::Method;

use crate::measure::{peak_megabytes, time_read};
use crate::support::archive::{Archive, Search};
use crate::support::meter::Meter;
use crate::support::{Client, Server, TestDatabase};

const QUERIES: [(&str, &str); 10] = [
    ("history by updated", "/v1/matches?player=me&sort=updated"),
    ("history by finished", "/v1/matches?player=me&sort=finished"),
    ("history by created", "/v1/matches?player=me"),
    ("head to head", "/v1/matches?player=me&opponent=player-40"),
    ("head-to-head statistics", "/v1/players/me/stats?opponent=player-40"),
    ("inbox", "/v1/me/inbox"),
    ("lobby", "/v1/matches?status=open"),
    ("everyone's matches", "/v1/matches"),
    ("leaderboard", "/v1/leaderboards/backgammon"),
    ("statistics", "/v1/players/me/stats"),
];

const SIZES: [u32; 2] = [100_000, 1_000_000];

pub async fn run() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let mut archive = Archive::new(&database, &server).await;

    let mut timings = Vec::new();
    for size in SIZES {
        println!("generating matches up to {size}");
        archive.grow_to(&database, size).await;
        for table in ["matches", "seats", "players", "ratings"] {
            database.execute(&format!("VACUUM ANALYZE {table}")).await;
        }
        // Otherwise PostgreSQL is still writing out the new rows while the queries are timed.
        database.execute("CHECKPOINT").await;
        timings.push(time_queries(&server, &archive.keen).await);
        count_buffers(&database, &archive).await;
    }
    println!("{:<26}{:>10}{:>12}{:>7}", "median ms", "100,000", "1,000,000", "ratio");
    for (((name, _), small), large) in QUERIES.iter().zip(&timings[0]).zip(&timings[1]) {
        println!("{name:<26}{small:>10.1}{large:>12.1}{:>7.2}", large / small);
    }
    let bytes = database.number("SELECT pg_total_relation_size('matches') + pg_total_relation_size('seats')").await;
    println!("stored bytes a match beside its events, with indexes: {}", bytes / i64::from(archive.size));
    archive.add_keens_events(&database).await;
    database.execute("VACUUM ANALYZE events").await;
    let fresh = Server::start(&database, &[]);
    export(&fresh, &archive.keen.via(&fresh)).await;
}

/// Asks for a page of every search that could find anything: from the top, and from one other beginning in turn.
async fn count_buffers(database: &TestDatabase, archive: &Archive) {
    let mut meter = Meter::start(database);
    let (keen, nobody) = (archive.keen.via(&meter.server), meter.server.anonymous());
    let mut cost_of = async |client: &Client, path: &str| {
        meter.take();
        client.get(path).await.expect(200);
        meter.take()
    };
    for (name, path) in QUERIES {
        println!("{name:<26}{:?}", cost_of(&keen, path).await);
    }
    let beginnings = archive.beginnings();
    let (top, others) = beginnings.split_first().unwrap();
    let searches = Search::all().into_iter().filter(|search| !search.is_contradictory());
    let (mut from_top, mut from_elsewhere) = (Vec::new(), Vec::new());
    for (search, other) in searches.zip(others.iter().cycle()) {
        let client = if search.signed_in { &keen } else { &nobody };
        for (costs, beginning) in [(&mut from_top, top), (&mut from_elsewhere, other)] {
            let path = search.path(*beginning);
            costs.push((cost_of(client, &path).await, path));
        }
    }
    for (name, mut costs) in [("from the top", from_top), ("from a cursor or a time", from_elsewhere)] {
        costs.sort();
        let statements = costs.iter().map(|(cost, _)| cost.statements).max().unwrap();
        let (median, (worst, path)) = (costs[costs.len() / 2].0.buffers, costs.last().unwrap());
        println!("{} pages {name}: median {median} buffers, at most {statements} statements", costs.len());
        println!("  the worst read {} buffers: {path}", worst.buffers);
    }
}

async fn time_queries(server: &Server, keen: &Client) -> Vec<f64> {
    let mut medians = Vec::new();
    for (name, path) in QUERIES {
        let (millis, found) = time_read(server, keen, path).await;
        assert!(found >= 10, "{name} found only {found}");
        medians.push(millis);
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
