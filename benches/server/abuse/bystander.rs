//! How long another player waits while one client asks for all the work that it can.

use std::pin::pin;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use futures_util::future::select;
use serde_json::json;
use tokio::sync::oneshot;
use tokio::time::sleep;

use super::loads::{GREEDY_ADDRESS, LOADS, Load, PASSWORD, VICTIM, sign_up_those_guessed_at};
use crate::files::Files;
use crate::library::import;
use crate::measure::{millis_since, quantile};
use crate::player::Table;
use crate::support::raw::allow_many_connections;
use crate::support::{Client, Server, TestDatabase};

const TIME_TO_BUILD_UP: Duration = Duration::from_secs(3);
const ROUNDS: usize = 200;
/// As many as an address has while a name is under attack.
const SIGN_INS: usize = 3;

pub async fn run() {
    allow_many_connections();
    let file = Files::from_matches(1).get(0).1;
    println!("{:<58}p99 ms: move, sync, tree | worst sign-in ms, own address and shared | analysis s", "in flight");
    measure("nothing", None, &file).await;
    for (load, name, in_flight) in LOADS {
        measure(&format!("{in_flight} {name}"), Some((load, in_flight)), &file).await;
    }
}

async fn measure(name: &str, load: Option<(Load, usize)>, file: &str) {
    let database = TestDatabase::new().await;
    // The rate limits would only lighten the other loads.
    let limits = if matches!(load, Some((Load::Lockout, _))) { "--rate-limit=on" } else { "--rate-limit=off" };
    let flags = ["--trusted-proxies=127.0.0.1", "--database-connections=24", limits];
    let server = Arc::new(Server::start(&database, &flags));
    sign_up_those_guessed_at(&server).await;
    let mut bystander = Bystander::new(&server).await;
    let (stop, stopped) = oneshot::channel();
    let greedy = load.map(|load| keep_up_until(stopped, load, server.clone()));

    sleep(TIME_TO_BUILD_UP).await;
    let [play, sync, tree] = bystander.time_play().await;
    let [own, shared] = [bystander.time_sign_in("192.0.2.2").await, bystander.time_sign_in(GREEDY_ADDRESS).await];
    let analysis = bystander.time_analysis(file).await / 1000.0;
    bystander.be_challenged().await;
    println!("{name:<58}{play:>8.1}{sync:>8.1}{tree:>8.1} |{own:>8.0}{shared:>8.0} |{analysis:>6.1}");
    drop(stop);
    greedy.into_iter().for_each(|thread| thread.join().unwrap());
}

/// The load has a thread of its own, so that reading its replies delays none of the bystander's.
fn keep_up_until(
    stopped: oneshot::Receiver<()>,
    (load, in_flight): (Load, usize),
    server: Arc<Server>,
) -> JoinHandle<()> {
    std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(select(pin!(load.keep_up(&server, in_flight)), stopped));
    })
}

/// Unless it is said otherwise, they share the greedy client's address, which is the harder case.
struct Bystander {
    nobody: Client,
    player: Client,
    friend: Client,
    table: Table,
}

impl Bystander {
    async fn new(server: &Server) -> Bystander {
        let nobody = server.anonymous();
        let session = nobody.post("/v1/players", json!({ "name": VICTIM, "password": PASSWORD })).await.expect(201);
        let player = nobody.with_token(session["token"].as_str().unwrap());
        Bystander { player, nobody, friend: server.player("friend").await, table: Table::new(server, 0).await }
    }

    /// The p99 of a command, of a `sync` with trees, and of a position's tree.
    async fn time_play(&mut self) -> [f64; 3] {
        let player = self.nobody.with_token(&self.table.tokens.white);
        let opening = json!({ "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", "dice": [4, 2] });
        let mut latencies = [(); 3].map(|()| Vec::new());
        for _ in 0..ROUNDS {
            latencies[0].push(timed(self.table.command()).await);
            latencies[1]
                .push(timed(async { player.post("/v1/me/sync?include=tree", json!({})).await.expect(200) }).await);
            let tree = player.post("/v1/variants/backgammon/plays?include=tree", opening.clone());
            latencies[2].push(timed(async { tree.await.expect(200) }).await);
            sleep(Duration::from_millis(20)).await;
        }
        latencies.map(|mut latencies| quantile(&mut latencies, 0.99))
    }

    async fn time_sign_in(&self, address: &str) -> f64 {
        let (client, mut worst) = (self.nobody.with_header("x-forwarded-for", address), 0.0);
        for _ in 0..SIGN_INS {
            let sign_in = client.post("/v1/tokens", json!({ "name": VICTIM, "password": PASSWORD }));
            worst = timed(async { sign_in.await.expect(201) }).await.max(worst);
        }
        worst
    }

    /// The match comes in a batch.
    async fn time_analysis(&self, file: &str) -> f64 {
        let line = import(&self.player, file.into(), 1).await.json;
        let path = format!("/v1/matches/{}/analysis", line["match_id"].as_str().unwrap());
        timed(async {
            self.player.post(&path, json!({})).await.expect(202);
            assert_eq!(self.player.get(&format!("{path}?wait=60")).await.json["status"], "done");
        })
        .await
    }

    async fn be_challenged(&self) {
        self.friend.post("/v1/matches", json!({ "opponent": VICTIM })).await.expect(201);
    }
}

async fn timed(work: impl Future) -> f64 {
    let started = Instant::now();
    work.await;
    millis_since(started)
}
