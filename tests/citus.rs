//! What holds only on Citus. Run with `DATABASE_URL` naming a coordinator, and `-- --ignored`.

mod support;

use std::collections::BTreeSet;

use serde_json::json;
use sqlx::AssertSqlSafe;
use support::{Server, TestDatabase, fill_in};

/// Citus cannot explain a prepared write, so the values go into the text.
async fn explain(database: &TestDatabase, statement: &str, values: &[&str]) -> Vec<String> {
    let sql = format!("EXPLAIN (COSTS off) {}", fill_in(statement, values));
    let plan: Vec<String> =
        sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(&mut database.connect().await).await.unwrap();
    println!("{}\n", plan.join("\n"));
    plan
}

#[tokio::test]
#[ignore = "needs a Citus cluster"]
async fn both_statements_of_a_move_go_to_one_shard_on_one_worker() {
    let database = TestDatabase::new().await;
    assert!(database.is_citus().await, "DATABASE_URL must name a Citus coordinator");
    let server = Server::start(&database, &[]);
    let created = server.player("Ása").await.post("/v1/matches", json!({ "opponent": "me" })).await.expect(201);
    let id = format!("'{}'::uuid", created["id"].as_str().unwrap());
    let (time, bytes) = ("'2026-01-01Z'::timestamptz", "'x'::bytea");

    let load = explain(&database, kotra::store::LOAD, &[&id, bytes]).await;
    let append = [&id, "8", "9", bytes, time, time, time, "7", "7", bytes];
    let append = explain(&database, kotra::store::APPEND_ONE, &append).await;

    let mut nodes = BTreeSet::new();
    for plan in [load, append] {
        let values = |label| plan.iter().filter_map(move |line| line.trim().strip_prefix(label).map(str::to_owned));
        assert_eq!(values("Task Count: ").collect::<Vec<_>>(), ["1"]);
        nodes.extend(values("Node: "));
    }
    assert_eq!(nodes.len(), 1);
}
