//! Real matches over HTTP, with tokens, idempotency keys and clocks, in turns with pgbench and with the
//! released program that `KOTRA_RELEASED_BIN` names, if it names one.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use nix::sys::signal::Signal;
use serde_json::json;

use crate::connection::Connection;
use crate::measure::{cpu_micros, median, millis_since, peak_megabytes, quantile};
use crate::pgbench::Yardstick;
use crate::player::Table;
use crate::support::{PROGRAM, Server, TestDatabase};

const CLIENTS: usize = 32;
const ROUNDS: usize = 5;
const ROUND: Duration = Duration::from_secs(6);
/// A lone client's turns are short, so that the machine's drift falls on each program alike.
const LONE_TURNS: usize = 20;
const LONE_TURN: Duration = Duration::from_millis(200);

/// A program under load, and what has been measured of it.
struct Contender {
    name: &'static str,
    tables: Vec<Table>,
    server: Server,
    database: TestDatabase,
    rates: Vec<f64>,
    latencies: Vec<f64>,
    lone_latencies: Vec<f64>,
    server_micros: f64,
    client_micros: f64,
}

pub async fn run() {
    let yardstick = Yardstick::minimal().await;
    let mut contenders = vec![Contender::start("this version", PROGRAM).await];
    if let Ok(released) = std::env::var("KOTRA_RELEASED_BIN") {
        contenders.push(Contender::start("released", &released).await);
    }
    let mut bare_rates = Vec::new();
    for round in 1..=ROUNDS {
        let bare_rate = yardstick.transactions_a_second(CLIENTS, ROUND);
        print!("round {round}: pgbench {bare_rate:.0}/s");
        bare_rates.push(bare_rate);
        for contender in &mut contenders {
            let rate = contender.play_round().await;
            print!("; {} {rate:.0}/s", contender.name);
        }
        println!();
    }
    let reported = bare_rates.iter().sum::<f64>() * ROUND.as_secs_f64();
    assert!(yardstick.events_appended().await as f64 > 0.9 * reported, "pgbench did not append what it reported");
    for _ in 0..LONE_TURNS {
        for contender in &mut contenders {
            contender.lone_latencies.extend(play_for(&mut contender.tables[..1], LONE_TURN).await);
        }
    }
    contenders.iter_mut().for_each(|contender| contender.report(median(&mut bare_rates)));
    if let [this, released] = &mut contenders[..] {
        let rate = median(&mut this.rates) / median(&mut released.rates);
        let lone = median(&mut this.lone_latencies) / median(&mut released.lone_latencies);
        println!("against the release: {rate:.2} times the commands a second, {lone:.2} times a lone client's latency");
    }
    contenders.swap_remove(0).report_writes().await;
}

impl Contender {
    async fn start(name: &'static str, program: &str) -> Contender {
        let database = TestDatabase::new().await;
        let is_durable = "SELECT count(*) FROM pg_settings WHERE name = 'fsync' AND setting = 'on'";
        assert_eq!(database.number(is_durable).await, 1);
        let server = Server::of_program(program, &["--database-url", &database.url, "--database-connections", "24"]);
        let mut tables = join_all((0..CLIENTS).map(|number| Table::new(&server, number))).await;
        play_for(&mut tables, Duration::from_secs(2)).await;
        let (rates, latencies, lone_latencies, server_micros, client_micros) = Default::default();
        Contender { name, tables, server, database, rates, latencies, lone_latencies, server_micros, client_micros }
    }

    /// Gives the commands a second.
    async fn play_round(&mut self) -> f64 {
        let (server, client) = (self.server.pid(), std::process::id());
        let (started, server_before, client_before) = (Instant::now(), cpu_micros(server), cpu_micros(client));
        let latencies = play_for(&mut self.tables, ROUND).await;
        let rate = latencies.len() as f64 / started.elapsed().as_secs_f64();
        self.server_micros += cpu_micros(server) - server_before;
        self.client_micros += cpu_micros(client) - client_before;
        self.latencies.extend(latencies);
        self.rates.push(rate);
        rate
    }

    fn report(&mut self, bare_rate: f64) {
        let (rate, commands) = (median(&mut self.rates), self.latencies.len() as f64);
        println!("{}: {rate:.0} commands a second, {:.2} of pgbench's {bare_rate:.0}", self.name, rate / bare_rate);
        println!(
            "  latency: p50 {:.1} ms, p99 {:.1} ms",
            median(&mut self.latencies),
            quantile(&mut self.latencies, 0.99)
        );
        println!("  a lone client's latency: p50 {:.3} ms", median(&mut self.lone_latencies));
        let (server, client) = (self.server_micros / commands, self.client_micros / commands);
        println!("  CPU time a command: server {server:.0} µs, client {client:.0} µs");
        println!("  server's peak memory: {:.0} MB", peak_megabytes(&self.server));
    }

    async fn report_writes(mut self) {
        // Backends report their statistics when they close.
        self.tables.clear();
        self.server.stop(Signal::SIGTERM);
        let statistic =
            async |name| self.database.number(&format!("SELECT pg_stat_get_{name}('matches'::regclass)")).await;
        let share = statistic("tuples_hot_updated").await as f64 / statistic("tuples_updated").await as f64;
        println!("HOT updates: {:.1}%", 100.0 * share);
        compare_old_and_new_matches(&Server::start(&self.database, &[])).await;
    }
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
