//! What holds only on Citus. Run with `DATABASE_URL` naming a coordinator, and `-- --ignored`.

mod support;

use serde_json::json;
use support::{Server, TestDatabase};

#[tokio::test]
#[ignore = "needs a Citus cluster"]
async fn a_move_is_saved_on_distributed_tables() {
    let database = TestDatabase::new().await;
    assert!(database.is_citus().await, "DATABASE_URL must name a Citus coordinator");
    let server = Server::start(&database, &[]);
    let player = server.player("Ása").await;
    let created = player.post("/v1/matches", json!({ "opponent": "me" })).await.expect(201);
    let path = format!("/v1/matches/{}/entropy", created["id"].as_str().unwrap());
    player.post(&path, json!({ "value": "salt" })).await.expect(200);
    database.assert_verifies();
}
