//! The same play on a Citus cluster and on one PostgreSQL, with the CPU time that each process spends on a command.
//!
//! `DATABASE_URL` names the coordinator, and every node must be on this machine. `KOTRA_RELEASED_BIN` names a
//! released program to compare with. Each contender's server runs only for its own turns, so that its scans for due
//! work are charged to it alone.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use kotra::postgres::PrivatePostgres;
use nix::sys::signal::Signal;
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use crate::measure::median;
use crate::player::Table;
use crate::support::{PROGRAM, Server, TestDatabase};

const CLIENTS: usize = 32;
const ROUNDS: usize = 3;
const WARM_UP: Duration = Duration::from_secs(3);
const TURN: Duration = Duration::from_secs(8);
/// Linux reports CPU time in hundredths of a second.
const MICROS_A_TICK: f64 = 10_000.0;

/// A PostgreSQL, or one node of the cluster.
#[derive(Clone)]
struct Node {
    name: String,
    url: String,
    postmaster: u32,
}

struct Contender {
    name: &'static str,
    program: String,
    url: String,
    /// The coordinator first.
    nodes: Vec<Node>,
    tables: Vec<Table>,
    rates: Vec<f64>,
    timed_commands: f64,
    /// The server's, then each node's.
    ticks: Vec<f64>,
    /// With those of the warm-ups, since PostgreSQL's counts are exact only once its clients have left.
    all_commands: f64,
    prepared_transactions: f64,
}

pub async fn run() {
    let cluster = TestDatabase::new().await;
    if !cluster.is_citus().await {
        return println!("citus: skipped, since DATABASE_URL does not name a Citus coordinator");
    }
    let (folder, for_release) = (TempDir::new().unwrap(), TestDatabase::empty().await);
    let postgres = PrivatePostgres::start(folder.path()).unwrap();
    let alone = Node { name: "PostgreSQL".into(), url: postgres.url(), postmaster: postgres.postmaster_pid().unwrap() };
    let nodes = nodes_of(&cluster).await;

    let mut contenders = vec![
        Contender::new("one PostgreSQL", PROGRAM, &postgres.url(), vec![alone]).await,
        Contender::new("Citus", PROGRAM, &any_worker(&cluster, &nodes), nodes.clone()).await,
    ];
    if let Ok(released) = std::env::var("KOTRA_RELEASED_BIN") {
        assert!(
            Command::new(&released)
                .args(["distribute", "--database-url", &for_release.url])
                .status()
                .unwrap()
                .success()
        );
        contenders.push(Contender::new("Citus, released", &released, &for_release.url, nodes).await);
    }
    for round in 1..=ROUNDS {
        for contender in &mut contenders {
            let rate = contender.take_turn().await;
            println!("round {round}, {}: {rate:.0} commands a second", contender.name);
        }
    }
    contenders.iter_mut().for_each(Contender::report);
    compare(&mut contenders);
}

fn compare(contenders: &mut [Contender]) {
    let [alone, citus, released @ ..] = contenders else { unreachable!() };
    if let [released] = released {
        println!("Citus: {:.1} times the release's rate", median(&mut citus.rates) / median(&mut released.rates));
    }
    let (one, cluster) = (alone.micros_a_command()[1], citus.micros_a_command());
    let (coordinator, workers) = (cluster[1], cluster[2..].iter().sum::<f64>());
    println!("workers that together equal one PostgreSQL of their size: {:.1}", workers / one);
    println!("workers that one coordinator of their size can serve: {:.1}", workers / coordinator);
}

impl Contender {
    async fn new(name: &'static str, program: &str, url: &str, nodes: Vec<Node>) -> Contender {
        let server = Server::of_program(program, &["--database-url", url]);
        let mut tables = Vec::new();
        for number in 0..CLIENTS {
            // The first matches are created and joined one by one, since no real load begins them all at once.
            let mut table = Table::new(&server, number).await;
            table.command().await;
            table.command().await;
            tables.push(table);
        }
        Contender {
            name,
            program: program.to_owned(),
            url: url.to_owned(),
            ticks: vec![0.0; 1 + nodes.len()],
            nodes,
            tables,
            rates: Vec::new(),
            timed_commands: 0.0,
            all_commands: 0.0,
            prepared_transactions: 0.0,
        }
    }

    /// Gives the commands a second.
    async fn take_turn(&mut self) -> f64 {
        let prepared_before = prepared_transactions(&self.nodes).await;
        let flags = ["--database-url", &self.url, "--database-connections", "24"];
        let mut server = Server::of_program(&self.program, &flags);
        join_all(self.tables.iter_mut().map(|table| table.move_to(&server))).await;
        self.play_for(WARM_UP).await;

        let processes: Vec<u32> = [server.pid()].into_iter().chain(self.nodes.iter().map(|n| n.postmaster)).collect();
        let ticks_before: Vec<f64> = processes.iter().map(|&pid| ticks_of_family(pid)).collect();
        let started = Instant::now();
        let commands = self.play_for(TURN).await;
        let rate = commands / started.elapsed().as_secs_f64();
        for (index, &pid) in processes.iter().enumerate() {
            self.ticks[index] += ticks_of_family(pid) - ticks_before[index];
        }
        self.timed_commands += commands;
        self.rates.push(rate);

        server.stop(Signal::SIGKILL);
        tokio::time::sleep(Duration::from_millis(500)).await;
        self.prepared_transactions += prepared_transactions(&self.nodes).await - prepared_before;
        rate
    }

    /// Gives the number of commands.
    async fn play_for(&mut self, time: Duration) -> f64 {
        let end = Instant::now() + time;
        let play = async |table: &mut Table| {
            let mut commands = 0.0;
            while Instant::now() < end {
                table.command().await;
                commands += 1.0;
            }
            commands
        };
        let commands = join_all(self.tables.iter_mut().map(play)).await.iter().sum();
        self.all_commands += commands;
        commands
    }

    fn micros_a_command(&self) -> Vec<f64> {
        self.ticks.iter().map(|ticks| ticks * MICROS_A_TICK / self.timed_commands).collect()
    }

    fn report(&mut self) {
        println!("{}: {:.0} commands a second", self.name, median(&mut self.rates));
        let names = ["server"].into_iter().chain(self.nodes.iter().map(|node| node.name.as_str()));
        let times: Vec<_> =
            names.zip(self.micros_a_command()).map(|(name, time)| format!("{name} {time:.0}")).collect();
        println!("  µs of CPU a command: {}", times.join(", "));
        let (prepared, commands) = (self.prepared_transactions, self.all_commands);
        println!("  transactions prepared for two-phase commit: {prepared} in {commands} commands");
    }
}

async fn nodes_of(cluster: &TestDatabase) -> Vec<Node> {
    let sql = "SELECT nodeport FROM pg_dist_node WHERE groupid <> 0 AND noderole = 'primary' ORDER BY groupid";
    let ports: Vec<i32> = sqlx::query_scalar(sql).fetch_all(&mut cluster.connect().await).await.unwrap();
    let workers = (1..).zip(ports).map(|(n, port)| (format!("worker {n}"), format!("{}&port={port}", cluster.url)));
    let mut nodes = Vec::new();
    for (name, url) in [("coordinator".to_owned(), cluster.url.clone())].into_iter().chain(workers) {
        let mut connection = PgConnection::connect(&url).await.unwrap();
        let backend: i32 = sqlx::query_scalar("SELECT pg_backend_pid()").fetch_one(&mut connection).await.unwrap();
        let postmaster = Process::read(&backend.to_string()).expect("the node is on this machine").parent;
        nodes.push(Node { name, url, postmaster });
    }
    nodes
}

/// A URL that spreads a server's connections over the workers.
fn any_worker(cluster: &TestDatabase, nodes: &[Node]) -> String {
    let ports = nodes[1..].iter().map(|node| node.url.rsplit('=').next().unwrap());
    let workers: Vec<_> = ports.map(|port| format!("127.0.0.1:{port}")).collect();
    let url = reqwest::Url::parse(&cluster.url).unwrap();
    let coordinator = url.authority().rsplit('@').next().unwrap();
    cluster.url.replacen(coordinator, &workers.join(","), 1) + "&load_balance_hosts=random"
}

/// Citus adds a row to `pg_dist_transaction` for each other node that takes part in a two-phase commit.
async fn prepared_transactions(nodes: &[Node]) -> f64 {
    let sql = "SELECT coalesce(pg_stat_get_tuples_inserted(to_regclass('pg_dist_transaction')), 0)::float8";
    let count = async |node: &Node| -> f64 {
        sqlx::query_scalar(sql).fetch_one(&mut PgConnection::connect(&node.url).await.unwrap()).await.unwrap()
    };
    join_all(nodes.iter().map(count)).await.iter().sum()
}

struct Process {
    id: u32,
    parent: u32,
    /// With those of its children that have ended.
    ticks: f64,
}

impl Process {
    fn read(id: &str) -> Option<Process> {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = fields[11..15].iter().map(|field| field.parse::<f64>().unwrap()).sum();
        Some(Process { id: id.parse().ok()?, parent: fields[1].parse().ok()?, ticks })
    }
}

/// The CPU time of a process and its children.
fn ticks_of_family(head: u32) -> f64 {
    let all = fs::read_dir("/proc").unwrap().filter_map(|entry| Process::read(entry.ok()?.file_name().to_str()?));
    all.filter(|process| process.id == head || process.parent == head).map(|process| process.ticks).sum()
}
