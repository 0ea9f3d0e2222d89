//! Clients play through two servers while servers, PostgreSQL and the links between them fail.
//!
//! `FAULT_RUN_SECONDS` lengthens the run, and `FAULT_RUN_SEED` changes the order and length of the
//! faults and the clients' choices. Dice and thread timing are not seeded.

mod clients;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use nix::sys::signal::Signal;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tokio::task::JoinHandle;
use tokio::time::sleep;

use self::clients::{Fleet, Played};
use crate::cluster::{Cluster, assert_says};
use crate::proxy::{Link, Proxy};
use crate::support::{Server, eventually};
use crate::table::items;

const TABLES: u64 = 6;
const ANSWERS_BETWEEN_FAULTS: u64 = 30;

#[derive(Clone, Copy, Debug)]
enum Fault {
    KillServer,
    RestartServer,
    KillPostgres,
    /// The link of one server stalls, and then carries on with what it held back.
    Stall,
    Cut,
    /// Both servers' writes commit, and the links are cut before either hears so.
    LoseAnswers,
}

struct Site {
    servers: [Server; 2],
    links: [Proxy; 2],
    cluster: Cluster,
    fleet: Arc<Fleet>,
}

fn serve(link: &Proxy) -> Server {
    Server::with_flags(&["--database-url", &link.url])
}

impl Site {
    fn start() -> Site {
        let cluster = Cluster::start();
        let links = [cluster.proxy(), cluster.proxy()];
        let servers = links.each_ref().map(serve);
        Site { fleet: Arc::new(Fleet::new(&servers)), servers, links, cluster }
    }

    async fn suffer(&mut self, fault: Fault, random: &mut StdRng) {
        let (one, pause) = (random.random_range(0..2), Duration::from_millis(random.random_range(200..1000)));
        match fault {
            Fault::KillServer => self.replace(one, Signal::SIGKILL),
            Fault::RestartServer => self.replace(one, Signal::SIGTERM),
            Fault::KillPostgres => self.cluster.kill().await,
            // Long enough for the server to give up, so that its writes arrive after their retries.
            Fault::Stall => hold(&self.links[one..=one], Link::Stalled, Duration::from_secs(4) + pause).await,
            Fault::Cut => hold(&self.links[one..=one], Link::Cut, pause).await,
            Fault::LoseAnswers => {
                hold(&self.links, Link::OneWay, pause).await;
                hold(&self.links, Link::Cut, pause).await;
            }
        }
        self.links.iter().for_each(|link| link.set(Link::Up));
        for server in &self.servers {
            let is_ready = async || (server.anonymous().get("/readyz").await.status == 200).then_some(());
            eventually("the server has recovered by itself", is_ready).await;
        }
    }

    fn replace(&mut self, index: usize, signal: Signal) {
        self.fleet.route(index, None);
        assert_eq!(self.servers[index].stop(signal).success(), signal == Signal::SIGTERM);
        self.servers[index] = serve(&self.links[index]);
        self.fleet.route(index, Some(&self.servers[index]));
    }

    async fn wait_for_play(&self, tables: &[JoinHandle<Vec<Played>>]) {
        let answers = || self.fleet.answers.load(Ordering::Relaxed);
        let goal = answers() + ANSWERS_BETWEEN_FAULTS;
        eventually("play goes on", async || (answers() >= goal).then_some(())).await;
        assert!(!tables.iter().any(JoinHandle::is_finished), "a client failed");
    }
}

async fn hold(links: &[Proxy], state: Link, time: Duration) {
    links.iter().for_each(|link| link.set(state));
    sleep(time).await;
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("the setting is a whole number"))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_acknowledged_command_is_stored_exactly_once_whatever_fails() {
    use Fault::*;
    let (seed, length) = (setting("FAULT_RUN_SEED", 1), Duration::from_secs(setting("FAULT_RUN_SECONDS", 10)));
    let (mut site, mut random) = (Site::start(), StdRng::seed_from_u64(seed));
    let tables: Vec<_> =
        (0..TABLES).map(|table| tokio::spawn(clients::play(site.fleet.clone(), table, random.random()))).collect();

    let (started, mut suffered) = (Instant::now(), 0);
    while suffered == 0 || started.elapsed() < length {
        let mut round = [KillServer, KillServer, RestartServer, KillPostgres, Stall, Cut, LoseAnswers, LoseAnswers];
        round.shuffle(&mut random);
        for fault in round {
            site.wait_for_play(&tables).await;
            println!("{fault:?}");
            site.suffer(fault, &mut random).await;
            suffered += 1;
        }
    }
    site.wait_for_play(&tables).await;
    site.fleet.closing.store(true, Ordering::Relaxed);

    let (mut matches, mut rated) = (0, 0);
    for table in tables {
        for played in table.await.unwrap() {
            let reader = site.servers[0].anonymous();
            let record = reader.get(&format!("{}/record.json", played.path)).await.expect(200);
            let stored = items(&record["events"]);
            assert_eq!(played.watched, stored, "the spectator saw another history");
            // Time given back after an outage is the only event that no command asks for.
            let commanded: Vec<Value> = stored.iter().filter(|event| event["refund_ms"].is_null()).cloned().collect();
            assert_eq!(played.acknowledged, commanded, "what is stored is not what was acknowledged");
            matches += 1;
            rated += i64::from(record["match"]["rated"] == true);
        }
    }
    assert_says(&site.cluster.verify().await, &format!("Matches checked: {matches}. Differences found: 0."));
    assert_eq!(site.cluster.number("SELECT count(*) FROM rating_changes").await, 2 * rated);
    assert_eq!(site.cluster.number("SELECT count(*) FROM players WHERE NOT bot").await, 2 * TABLES.cast_signed());
    let [answers, retries] = [&site.fleet.answers, &site.fleet.retries].map(|count| count.load(Ordering::Relaxed));
    assert!(retries > 0, "no fault was felt");
    println!("seed {seed}: {suffered} faults, {matches} matches, {answers} commands, {retries} retries");
}
