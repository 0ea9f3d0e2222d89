//! What callers see while a server cannot reach its database, and afterwards.

use std::time::Duration;

use serde_json::json;

use crate::cluster::{Cluster, assert_says};
use crate::proxy::Link;
use crate::support::{Server, eventually};
use crate::table::{Table, items};

#[tokio::test]
async fn while_the_database_is_away_requests_get_503_and_then_the_server_recovers_alone() {
    let cluster = Cluster::start();
    let link = cluster.proxy();
    let server = Server::with_flags(&["--database-url", &link.url]);
    let (mut table, monitor) = (Table::new(&server).await, server.anonymous());
    for fault in [Link::Cut, Link::Stalled] {
        link.set(fault);
        let (path, offer) = (table.path(), table.white.post("/v1/matches", json!({})));
        let (read, write, readiness) = tokio::join!(table.white.get(&path), offer, monitor.get("/readyz"));
        for reply in [read, write, readiness] {
            assert_eq!(reply.header("retry-after"), Some("1"), "{fault:?}: {}", reply.text);
            reply.expect_problem(503, "unavailable");
        }
        monitor.get("/healthz").await.expect(200);
        server.metrics().await.expect(200);

        link.set(Link::Up);
        eventually("it is ready", async || (monitor.get("/readyz").await.status == 200).then_some(())).await;
        // A connection that has been idle for a second is tried before use, so after that no request may fail.
        tokio::time::sleep(Duration::from_secs(1)).await;
        table.play(4).await;
    }
    assert_says(&server.log(), "the database is unavailable");
    assert_says(&cluster.verify().await, "Matches checked: 1.");
}

#[tokio::test]
async fn a_command_that_commits_after_its_503_is_not_applied_again_by_the_retry() {
    let cluster = Cluster::start();
    let link = cluster.proxy();
    let server = Server::with_flags(&["--database-url", &link.url]);
    let table = Table::new(&server).await;
    let (player, path) = (table.white.with_header("idempotency-key", "once"), format!("{}/entropy", table.path()));
    let send = async || player.post(&path, json!({ "value": "salt" })).await;

    // The lock holds the write inside PostgreSQL until the link has gone.
    let mut blocker = cluster.connect().await;
    sqlx::raw_sql("BEGIN; SELECT FROM matches FOR UPDATE").execute(&mut blocker).await.unwrap();
    let cut_once_blocked = async {
        let waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'transactionid'";
        eventually("the write waits", async || (cluster.number(waiting).await > 0).then_some(())).await;
        link.set(Link::Cut);
    };
    tokio::join!(send(), cut_once_blocked).0.expect_problem(503, "unavailable");
    drop(blocker);
    let keyed = "SELECT count(*) FROM events WHERE key_hash IS NOT NULL";
    eventually("the write commits", async || (cluster.number(keyed).await == 1).then_some(())).await;

    link.set(Link::Up);
    let retry = eventually("it is answered", async || Some(send().await).filter(|reply| reply.status != 503)).await;
    assert_eq!((retry.status, retry.header("idempotency-replayed")), (200, Some("true")), "{}", retry.text);
    let history = table.history().await;
    let added: Vec<_> = items(&history).iter().filter(|event| event["type"] == "entropy_added").collect();
    assert_eq!(json!(added), retry.json["events"]);
    assert_eq!(added.len(), 1);
}
