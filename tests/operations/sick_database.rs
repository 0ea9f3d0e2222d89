//! A database that answers, but cannot be written to or cannot be believed.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use futures_util::future::{join_all, select_all};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::calendar::Calendar;
use crate::cluster::{Cluster, assert_says};
use crate::disk;
use crate::replicas::Replicas;
use crate::support::{Client, Reply, Server, TestDatabase, eventually};
use crate::table::{Table, items, text};

/// What docs/operations.md allows a server beyond its `--database-connections`.
const BACKGROUND_CONNECTIONS: i64 = 11;
const SHARE_LOCK: &str = "LOCK matches IN SHARE MODE";

fn serve(cluster: &Cluster) -> Server {
    Server::with_flags(&["--database-url", &cluster.url()])
}

/// A match that its first player loses after `seconds`.
async fn timed_match(white: &Client, black: &Client, seconds: u32) -> Table {
    let clock = json!({ "delay_seconds": seconds, "reserve_seconds": 0 });
    Table::start(white, black, json!({ "variant": "backgammon", "clock": clock })).await
}

fn time(value: &Value) -> DateTime<Utc> {
    text(value).parse().unwrap()
}

async fn refunded(table: &Table) -> TimeDelta {
    let history = table.history().await;
    items(&history).iter().filter_map(|event| event["refund_ms"].as_i64()).map(TimeDelta::milliseconds).sum()
}

/// A command that is allowed on either side's turn, and starts no clock afresh.
async fn add_entropy(table: &Table) -> Reply {
    let player = table.white.with_header("idempotency-key", "salt");
    player.post(&format!("{}/entropy", table.path()), json!({ "value": "salt" })).await
}

async fn until_ready_is(status: u16, server: &Server) {
    let is_so = async || (server.anonymous().get("/readyz").await.status == status).then_some(());
    eventually(&format!("/readyz gives {status}"), is_so).await;
}

async fn until_saved(table: &Table) -> Value {
    let answered = async || Some(add_entropy(table).await).filter(|reply| reply.status != 503);
    eventually("the command is answered", answered).await.expect(200)
}

async fn until_overdue(table: &Table) {
    let left = time(&table.view["deadline"]) + TimeDelta::seconds(1) - Utc::now();
    sleep(left.to_std().unwrap_or_default()).await;
}

#[tokio::test]
async fn statements_abandoned_behind_a_lock_do_not_pile_up_connections() {
    let cluster = Cluster::start();
    let server = Server::with_flags(&["--database-url", &cluster.url(), "--database-connections", "24"]);
    let mut tables = Vec::new();
    for number in 0..24 {
        let player = server.player(&format!("player-{number}")).await;
        tables.push(Table::offer(&player, &player, json!({ "opponent": "me" })).await);
    }

    let holder = cluster.lock(SHARE_LOCK).await;
    let keep_trying = async |table: &Table| {
        for _ in 0..3 {
            let (command, offer) = tokio::join!(add_entropy(table), table.white.post("/v1/matches", json!({})));
            command.expect_problem(503, "unavailable");
            offer.expect_problem(503, "unavailable");
        }
    };
    let mut most = 0;
    let count_connections = async {
        // One connection, so that those of earlier counts are not counted as they close.
        let mut counter = cluster.connect().await;
        let sql = "SELECT count(*) - 2 FROM pg_stat_activity WHERE backend_type = 'client backend'";
        loop {
            most = most.max(sqlx::query_scalar(sql).fetch_one(&mut counter).await.unwrap());
            sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::select! {
        _ = join_all(tables.iter().map(keep_trying)) => {}
        _ = count_connections => {}
    }
    assert!((1..=24 + BACKGROUND_CONNECTIONS).contains(&most), "the server had {most} connections");

    drop(holder);
    join_all(tables.iter().map(until_saved)).await;
}

#[tokio::test]
async fn after_a_switchover_reads_go_on_and_the_server_leaves_the_standby_by_itself() {
    let mut replicas = Replicas::start().await;
    let link = replicas.primary.proxy();
    let server = Server::with_flags(&["--database-url", &link.url]);
    let untimed = Table::new(&server).await;
    let timed = timed_match(&untimed.white, &untimed.black, 10).await;

    // The link still leads to the old primary.
    replicas.switch_over().await;
    until_overdue(&timed).await;
    for table in [&untimed, &timed] {
        add_entropy(table).await.expect_problem(503, "unavailable");
        for view in join_all((0..8).map(async |_| table.white.get(&table.path()).await.expect(200))).await {
            assert_eq!((&view["status"], &view["version"]), (&json!("playing"), &table.view["version"]));
        }
    }
    assert_eq!(items(&untimed.white.get("/v1/matches?player=me").await.expect(200)["items"]).len(), 2);
    server.anonymous().get("/readyz").await.expect_problem(503, "unavailable");
    assert!(replicas.standby.clients().await > 0);

    link.switch_to(replicas.primary.socket());
    until_ready_is(200, &server).await;
    add_entropy(&untimed).await.expect(200);
    assert_eq!(add_entropy(&timed).await.expect(200)["status"], "playing");
    // An idle connection is dropped when it is next wanted.
    let has_left = async || {
        join_all((0..16).map(|_| add_entropy(&untimed))).await.into_iter().for_each(|reply| _ = reply.expect(200));
        (replicas.standby.clients().await == 0).then_some(())
    };
    eventually("no connection to the standby is left", has_left).await;
    assert_says(&replicas.primary.verify().await, "Matches checked: 2.");
}

/// Keeps commands from being saved until a match is overdue, with a second server looking on. `trouble` ends when
/// what it gives has been passed to `cure`.
async fn assert_time_is_given_back<T>(trouble: impl AsyncFnOnce(&Cluster) -> T, cure: impl AsyncFnOnce(&Cluster, T)) {
    let cluster = Cluster::start();
    disk::install(&cluster).await;
    let (server, onlooker) = (serve(&cluster), serve(&cluster));
    let (asa, masha) = (server.player("Ása").await, server.player("Маша").await);
    let (tried, untouched) = (timed_match(&asa, &masha, 10).await, timed_match(&asa, &masha, 10).await);

    let held = trouble(&cluster).await;
    let began = Utc::now();
    add_entropy(&tried).await.expect_problem(503, "unavailable");
    until_ready_is(503, &server).await;
    until_ready_is(503, &onlooker).await;
    until_overdue(&untouched).await;
    assert_eq!(asa.via(&onlooker).get(&untouched.path()).await.expect(200)["status"], "playing");
    let lasted = Utc::now() - began;
    cure(&cluster, held).await;

    until_ready_is(200, &server).await;
    for table in [&tried, &untouched] {
        assert_eq!(until_saved(table).await["status"], "playing");
        let refund = refunded(table).await;
        // The servers may have had a few beats before the command failed.
        assert!(refund > lasted - TimeDelta::seconds(3), "{refund} was given back of {lasted}");
        assert!(refund <= Utc::now() - time(&table.view["updated_at"]), "{refund} is more than has passed");
    }
    assert_says(&cluster.verify().await, "Matches checked: 2.");
}

#[tokio::test]
async fn time_lost_to_a_full_disk_is_given_back() {
    assert_time_is_given_back(disk::fill, async |cluster, ()| disk::free(cluster).await).await;
}

#[tokio::test]
async fn time_lost_to_a_table_lock_is_given_back() {
    assert_time_is_given_back(async |cluster| cluster.lock(SHARE_LOCK).await, async |_, holder| drop(holder)).await;
}

#[tokio::test]
async fn time_lost_to_a_locked_row_is_given_back_to_that_match_alone() {
    let cluster = Cluster::start();
    let (server, onlooker) = (serve(&cluster), serve(&cluster));
    let (asa, masha) = (server.player("Ása").await, server.player("Маша").await);
    let (mut locked, other) = (timed_match(&asa, &masha, 6).await, timed_match(&asa, &masha, 600).await);
    let holder =
        cluster.lock(&format!("SELECT FROM matches WHERE id = '{}' FOR UPDATE", text(&locked.view["id"]))).await;

    let began = Utc::now();
    add_entropy(&locked).await.expect_problem(503, "unavailable");
    until_overdue(&locked).await;
    assert_eq!(asa.via(&onlooker).get(&locked.path()).await.expect(200)["status"], "playing");
    add_entropy(&other).await.expect(200);
    let lasted = Utc::now() - began;
    drop(holder);

    assert_eq!(until_saved(&locked).await["status"], "playing");
    let refund = refunded(&locked).await;
    assert!(refund > lasted - TimeDelta::seconds(1), "{refund} was given back of {lasted}");
    assert_eq!(refunded(&other).await, TimeDelta::zero());
    locked.send("white", "give-time", json!({ "seconds": 1 })).await;
    assert_eq!(refunded(&locked).await, refund);
    let result = async || Some(asa.get(&locked.path()).await.json["result"].take()).filter(Value::is_object);
    assert_eq!(eventually("its clock runs again", result).await["reason"], "timeout");
    let is_forgotten = async || (cluster.number("SELECT count(*) FROM holdups").await == 0).then_some(());
    eventually("the holdup is forgotten", is_forgotten).await;
    assert_says(&cluster.verify().await, "Matches checked: 2.");
}

#[tokio::test]
async fn more_locked_rows_than_connections_hold_up_no_other_request() {
    let cluster = Cluster::start();
    let server = Server::with_flags(&["--database-url", &cluster.url(), "--database-connections", "6"]);
    let (asa, masha) = (server.player("Ása").await, server.player("Маша").await);
    let mut tables = Vec::new();
    for _ in 0..8 {
        tables.push(timed_match(&asa, &masha, 600).await);
    }
    let _holder = cluster.lock("SELECT FROM matches FOR UPDATE").await;

    let list_once_all_wait = async {
        let are_held_up = async || (cluster.number("SELECT count(*) FROM holdups").await == 8).then_some(());
        eventually("every command is held up", are_held_up).await;
        asa.get("/v1/matches").await.expect(200)
    };
    tokio::select! {
        _ = select_all(tables.iter().map(|table| Box::pin(add_entropy(table)))) => panic!("the list waited for a lock"),
        _ = list_once_all_wait => {}
    }
}

#[tokio::test]
async fn the_heartbeat_stops_while_a_table_that_commands_only_read_is_locked() {
    let cluster = Cluster::start();
    let server = serve(&cluster);
    let holder = cluster.lock("LOCK tokens IN ACCESS EXCLUSIVE MODE").await;
    until_ready_is(503, &server).await;
    // Readiness gives up after just as long as the longest gap that is no outage.
    sleep(Duration::from_secs(1)).await;
    drop(holder);
    until_ready_is(200, &server).await;
    assert!(cluster.number("SELECT count(*) FROM outages").await > 0);
}

#[tokio::test]
async fn a_clock_that_jumps_a_day_ahead_and_back_gives_later_matches_no_refund() {
    let mut database = TestDatabase::new().await;
    if database.is_citus().await {
        return eprintln!("skipped: the workers have clocks of their own");
    }
    assert!(database.run(&["migrate"]).status.success());
    let mut calendar = Calendar::install(&mut database).await;
    calendar.turn_to(0).await;
    let server = Server::start(&database, &[]);
    let (asa, masha) = (server.player("Ása").await, server.player("Маша").await);

    calendar.turn_to(1).await;
    let noticed = "SELECT count(*) FROM outages WHERE ended_at - started_at > interval '23 hours'";
    eventually("the jump is taken for an outage", async || (database.number(noticed).await > 0).then_some(())).await;
    sleep(Duration::from_secs(3)).await;
    calendar.turn_to(0).await;

    let table = timed_match(&asa, &masha, 600).await;
    let view = until_saved(&table).await;
    // A machine that is busy enough can cause a true outage, but not of an hour.
    assert!(refunded(&table).await < TimeDelta::hours(1));
    assert!(time(&view["deadline"]) < Utc::now() + TimeDelta::hours(1), "{view}");

    let short = timed_match(&asa, &masha, 1).await;
    let result = async || Some(asa.get(&short.path()).await.json["result"].take()).filter(Value::is_object);
    assert_eq!(eventually("clocks run again", result).await["reason"], "timeout");
    database.assert_verifies();
}

#[tokio::test]
async fn a_lock_timeout_gives_503() {
    let cluster = Cluster::start();
    cluster.execute("ALTER DATABASE kotra SET lock_timeout = '200ms'").await;
    let server = serve(&cluster);
    let table = Table::new(&server).await;
    let holder = cluster.lock("SELECT FROM matches FOR UPDATE").await;
    add_entropy(&table).await.expect_problem(503, "unavailable");
    assert_says(&server.log(), "lock timeout");
    drop(holder);
    until_saved(&table).await;
}

/// Only PostgreSQL 17 and later have the timeout that raises 25P04, so a trigger does.
#[tokio::test]
async fn errors_that_pass_give_503_and_others_500() {
    let cluster = Cluster::start();
    disk::install(&cluster).await;
    let server = serve(&cluster);
    let table = Table::new(&server).await;
    for (sqlstate, status) in [("22012", 500), ("55P03", 503), ("25P04", 503), ("42501", 503), ("58P01", 503)] {
        disk::refuse_rows_with(&cluster, sqlstate).await;
        assert_eq!(add_entropy(&table).await.status, status, "{sqlstate}");
        disk::free(&cluster).await;
        until_ready_is(200, &server).await;
    }
    until_saved(&table).await;
}
