//! Real matches over HTTP, with tokens, idempotency keys and clocks, in turns with pgbench.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use nix::sys::signal::Signal;
use serde_json::json;

use crate::connection::Connection;
use crate::measure::{median, millis_since, peak_megabytes, quantile};
use crate::pgbench::Yardstick;
use crate::player::Table;
use crate::support::{Server, TestDatabase};

const CLIENTS: usize = 32;
const ROUNDS: usize = 5;
const ROUND: Duration = Duration::from_secs(8);

pub async fn run() {
    let database = TestDatabase::new().await;
    assert_eq!(database.number("SELECT count(*) FROM pg_settings WHERE name = 'fsync' AND setting = 'on'").await, 1);
    let yardstick = Yardstick::minimal().await;
    let mut server = Server::start(&database, &["--database-connections", "24"]);
    let mut tables = join_all((0..CLIENTS).map(|number| Table::new(&server, number))).await;
    play_for(&mut tables, Duration::from_secs(2)).await;

    let (mut minimal_rates, mut rates, mut latencies) = (vec![], vec![], vec![]);
    for round in 1..=ROUNDS {
        let minimal = yardstick.transactions_a_second(CLIENTS, ROUND);
        let started = Instant::now();
        let round_latencies = play_for(&mut tables, ROUND).await;
        let rate = round_latencies.len() as f64 / started.elapsed().as_secs_f64();
        println!("round {round}: Kotra {rate:.0}/s; pgbench {minimal:.0}/s");
        minimal_rates.push(minimal);
        rates.push(rate);
        latencies.extend(round_latencies);
    }
    let reported = minimal_rates.iter().sum::<f64>() * ROUND.as_secs_f64();
    assert!(yardstick.events_appended().await as f64 > 0.9 * reported, "pgbench did not append what it reported");
    let (rate, minimal) = (median(&mut rates), median(&mut minimal_rates));
    println!("commands a second: {rate:.0}, {:.2} of pgbench's {minimal:.0}", rate / minimal);
    println!("latency: p50 {:.1} ms, p99 {:.1} ms", median(&mut latencies), quantile(&mut latencies, 0.99));
    println!("server's peak memory: {:.0} MB", peak_megabytes(&server));

    // Backends report their statistics when they close.
    drop(tables);
    server.stop(Signal::SIGTERM);
    report_storage(&database).await;
    compare_old_and_new_matches(&Server::start(&database, &[])).await;
}

/// The latency of each command, in milliseconds.
async fn play_for(tables: &mut [Table], time: Duration) -> Vec<f64> {
    let end = Instant::now() + time;
    let play = async |table: &mut Table| {
        let mut latencies = Vec::new();
        while let sent = Instant::now()
            && sent < end
        {
            table.command().await;
            latencies.push(millis_since(sent));
        }
        latencies
    };
    join_all(tables.iter_mut().map(play)).await.concat()
}

async fn report_storage(database: &TestDatabase) {
    let statistic =
        async |name| database.number(&format!("SELECT pg_stat_get_{name}('matches'::regclass)")).await as f64;
    println!("HOT updates: {:.1}%", 100.0 * statistic("tuples_hot_updated").await / statistic("tuples_updated").await);
    // The third byte of a stored event is its kind; a turn ends in a play or a pass.
    let turns = database.number("SELECT count(*) FROM events WHERE get_byte(body, 2) IN (3, 4)").await;
    let bytes = async |table| database.number(&format!("SELECT pg_total_relation_size('{table}')")).await;
    let (events, rest) = (bytes("events").await, bytes("matches").await + bytes("seats").await);
    println!("stored bytes a turn, with indexes and keys: {}, over {turns} turns", events / turns);
    println!("  {} with the matches' and seats' rows", (events + rest) / turns);
    database.execute("REINDEX TABLE events").await;
    println!("  {} in events once reindexed", bytes("events").await / turns);
}

/// Times the same command, a roll that passes, in a match with 10,000 events and in ones with 10.
async fn compare_old_and_new_matches(server: &Server) {
    let (player, mut connection) = (server.player("patient").await, Connection::open(server).await);
    let token = player.token.as_deref().unwrap();
    let mut roll = async |path: &str, dice: &str| {
        let sent = Instant::now();
        connection.call("POST", path, token, &format!(r#"{{"dice":{dice}}}"#)).await;
        millis_since(sent)
    };
    let create = async || {
        let created =
            player.post("/v1/matches", json!({ "opponent": "me", "dice_source": "manual" })).await.expect(201);
        format!("/v1/matches/{}/roll", created["id"].as_str().unwrap())
    };
    let old = create().await;
    for _ in 0..5000 {
        roll(&old, "[3,2]").await;
    }
    let (mut at_ten, mut at_ten_thousand) = (Vec::new(), Vec::new());
    for _ in 0..300 {
        let new = create().await;
        for _ in 0..3 {
            roll(&new, "[3,2]").await;
        }
        at_ten.push(roll(&new, "[3,2]").await);
        at_ten_thousand.push(roll(&old, "[3,2]").await);
    }
    let (early, late) = (median(&mut at_ten), median(&mut at_ten_thousand));
    println!("a command at event 10,000: {late:.2} ms, {:.2} times the {early:.2} ms at event 10", late / early);
}
