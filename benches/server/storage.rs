//! What finished matches take once folded, and what it costs to read them and very long ones.
//!
//! `KOTRA_RELEASED_BIN` names a released program to compare with.

use std::time::Instant;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::connection::Connection;
use crate::measure::{median, millis_since};
use crate::player::Table;
use crate::support::{Client, PROGRAM, Server, TestDatabase, eventually};

const CLIENTS: usize = 32;
const ROUNDS: usize = 12;
const MATCHES_A_CLIENT_A_ROUND: usize = 4;
const LONG_MATCH_EVENTS: u64 = 99_000;
const TIMINGS: usize = 31;

const NO_FOLDING: [&str; 2] = ["--fold-seconds", "86400"];

pub async fn run() {
    measure_growth().await;
    compare_folded_and_live().await;
    time_reads_of_a_long_match().await;
}

/// The bytes of some tables, with their indexes and TOAST, and the turns played.
#[derive(Clone, Copy)]
struct Size {
    turns: i64,
    events: i64,
    folds: i64,
    matches_and_seats: i64,
    all: i64,
}

impl Size {
    async fn of(database: &TestDatabase) -> Size {
        let bytes = async |tables: &str| {
            let own = "relnamespace = current_schema()::regnamespace AND relkind = 'r'";
            let sum = "sum(pg_total_relation_size(oid))::bigint";
            database.number(&format!("SELECT {sum} FROM pg_class WHERE {own} AND relname SIMILAR TO '{tables}'")).await
        };
        Size {
            // A turn is two events, and a match of one game has five more.
            turns: database.number("SELECT sum((version - 5) / 2) FROM matches").await,
            events: bytes("events").await,
            folds: bytes("folds|checkpoints").await,
            matches_and_seats: bytes("matches|seats").await,
            all: bytes("%").await,
        }
    }
}

/// Rounds of whole matches, with a key on every command. Each round stands for a minute of steady play, so it ends
/// in the vacuum that PostgreSQL would start by itself.
async fn measure_growth() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &["--fold-seconds", "0"]);
    let mut tables = join_all((0..CLIENTS).map(|number| Table::new(&server, number))).await;
    let mut sizes = Vec::new();
    println!("{:>6}{:>10}{:>12}{:>12}{:>12}", "round", "turns", "events, kB", "folds, kB", "all, kB");
    for round in 1..=ROUNDS {
        join_all(tables.iter_mut().map(|table| play_matches(table, MATCHES_A_CLIENT_A_ROUND))).await;
        wait_for(&database, "NOT EXISTS (SELECT FROM events)").await;
        database.execute("VACUUM events, matches, seats, jobs").await;
        let size @ Size { turns, events, folds, all, .. } = Size::of(&database).await;
        println!("{round:>6}{turns:>10}{:>12}{:>12}{:>12}", events / 1000, folds / 1000, all / 1000);
        sizes.push(size);
    }
    let (halfway, last) = (sizes[ROUNDS / 2 - 1], sizes[ROUNDS - 1]);
    let a_turn = |bytes: i64, turns: i64| bytes as f64 / turns as f64;
    println!("bytes a turn of a finished match, with keys and indexes: {:.1}", a_turn(last.folds, last.turns));
    println!("  {:.1} with the matches' and seats' rows", a_turn(last.folds + last.matches_and_seats, last.turns));
    let turns = last.turns - halfway.turns;
    println!("growth of all tables over the second half: {:.1} bytes a turn", a_turn(last.all - halfway.all, turns));
    println!("  {:.1} of them in events", a_turn(last.events - halfway.events, turns));
    database.assert_verifies();
}

/// The paths of the matches.
async fn play_matches(table: &mut Table, count: usize) -> Vec<String> {
    let mut paths = Vec::new();
    while paths.len() < count {
        let seen = table.command().await;
        if seen.waiting_for.is_none() && seen.version > 1 {
            paths.push(format!("/v1/matches/{}", seen.id));
        }
    }
    paths
}

/// The same matches in two databases, read in turns.
async fn compare_folded_and_live() {
    let live = TestDatabase::new().await;
    let live_server = Server::start(&live, &NO_FOLDING);
    let mut table = Table::new(&live_server, 0).await;
    let paths = play_matches(&mut table, TIMINGS).await;
    let folded = copy_of(&live, PROGRAM).await;
    assert!(folded.run(&["compact"]).status.success());
    let folded_server = Server::start(&folded, &[]);
    live.execute("VACUUM ANALYZE events").await;
    folded.execute("VACUUM ANALYZE events, folds").await;

    let mut connections = [Connection::open(&live_server).await, Connection::open(&folded_server).await];
    println!("{:<24}{:>10}{:>10}{:>8}", "median ms", "live", "folded", "ratio");
    for (name, route) in [("a page of events", "events?after=50"), ("a record", "record.json")] {
        let mut times = [Vec::new(), Vec::new()];
        for path in paths.iter().cycle().take(TIMINGS * TIMINGS) {
            for (connection, times) in connections.iter_mut().zip(&mut times) {
                let sent = Instant::now();
                connection.call("GET", &format!("{path}/{route}"), &table.tokens.white, "").await;
                times.push(millis_since(sent));
            }
        }
        let [live, folded] = times.map(|mut times| median(&mut times));
        println!("{name:<24}{live:>10.2}{folded:>10.2}{:>8.2}", folded / live);
    }
}

/// The released program plays the match. Today's then reads it after an upgrade, both live and folded.
async fn time_reads_of_a_long_match() {
    let released = std::env::var("KOTRA_RELEASED_BIN").ok();
    let first_program = released.as_deref().unwrap_or(PROGRAM);
    let original = TestDatabase::new().await;
    let first_server = Server::of_program(first_program, &["--database-url", &original.url]);
    let player = first_server.player("patient").await;
    let (path, version) = play_long_match(&first_server, &player).await;

    let (live, folded) = (copy_of(&original, first_program).await, copy_of(&original, first_program).await);
    let (live_server, folded_server) = (Server::start(&live, &[]), Server::start(&folded, &["--fold-seconds", "0"]));
    player.via(&folded_server).post(&format!("{path}/forfeit"), json!({})).await.expect(200);
    wait_for(&folded, "NOT EXISTS (SELECT FROM events)").await;
    wait_for(&live, &format!("(SELECT count(*) FROM checkpoints) = {}", version / 1000)).await;
    for database in [&original, &live, &folded] {
        database.execute("VACUUM ANALYZE events").await;
    }

    let mut servers = vec![("live", &live_server), ("folded", &folded_server)];
    servers.extend(released.is_some().then_some(("released", &first_server)));
    let heading: String = servers.iter().map(|(name, _)| format!("{name:>10}")).collect();
    println!("{:<24}{heading}", format!("median ms, {version} events"));
    let at = version - 1;
    for (name, route) in [
        ("?at=", format!("?at={at}")),
        ("/games", "/games".to_owned()),
        ("board.svg?at=", format!("/board.svg?at={at}")),
        ("a keyed retry", "/roll".to_owned()),
    ] {
        let mut times = vec![Vec::new(); servers.len()];
        for _ in 0..TIMINGS {
            for ((_, server), times) in servers.iter().zip(&mut times) {
                times.push(time_request(&player.via(server), &format!("{path}{route}")).await);
            }
        }
        let medians: String = times.iter_mut().map(|times| format!("{:>10.2}", median(times))).collect();
        println!("{name:<24}{medians}");
    }
}

/// A roll that has no play in the Icelandic game, and so adds two events.
fn pass() -> Value {
    json!({ "dice": [3, 2] })
}

fn retrying(player: &Client) -> Client {
    player.with_header("idempotency-key", "the-last-roll-but-one")
}

/// Gives the match's path and version. It stops just short of a checkpoint, where reads cost the most.
async fn play_long_match(server: &Server, player: &Client) -> (String, u64) {
    let created = player.post("/v1/matches", json!({ "opponent": "me", "dice_source": "manual" })).await.expect(201);
    let path = format!("/v1/matches/{}", created["id"].as_str().unwrap());
    let (roll, body, mut connection) = (format!("{path}/roll"), pass().to_string(), Connection::open(server).await);
    for _ in 0..(LONG_MATCH_EVENTS - 8) / 2 {
        connection.call("POST", &roll, player.token.as_deref().unwrap(), &body).await;
    }
    retrying(player).post(&roll, pass()).await.expect(200);
    (path, player.post(&roll, pass()).await.expect(200)["version"].as_u64().unwrap())
}

async fn time_request(player: &Client, path: &str) -> f64 {
    let (is_retry, sent) = (path.ends_with("/roll"), Instant::now());
    let reply = if is_retry { retrying(player).post(path, pass()).await } else { player.get(path).await };
    let time = millis_since(sent);
    assert_eq!((reply.status, reply.header("idempotency-replayed").is_some()), (200, is_retry), "{}", reply.text);
    time
}

/// Another database with the same rows, whose tables `program` makes.
async fn copy_of(source: &TestDatabase, program: &str) -> TestDatabase {
    let copy = TestDatabase::new().await;
    drop(Server::of_program(program, &["--database-url", &copy.url]));
    let names = "SELECT schemaname::text, tablename::text FROM pg_tables WHERE schemaname = current_schema()";
    let tables: Vec<(String, String)> = sqlx::query_as(names).fetch_all(&mut source.connect().await).await.unwrap();
    for (schema, table) in tables {
        copy.execute(&format!("TRUNCATE {table}; INSERT INTO {table} SELECT * FROM {schema}.{table}")).await;
    }
    copy
}

async fn wait_for(database: &TestDatabase, condition: &str) {
    let sql = format!("SELECT count(*) WHERE {condition}");
    eventually(condition, async || (database.number(&sql).await == 1).then_some(())).await;
}
