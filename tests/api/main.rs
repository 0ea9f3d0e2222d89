//! The HTTP API, through real servers on a real PostgreSQL.

#[path = "../support/mod.rs"]
mod support;

#[tokio::test]
async fn a_guest_can_read_their_account() {
    let database = support::TestDatabase::new().await;
    let server = support::Server::start(&database, &[]);
    assert_eq!(server.player("Ása").await.get("/v1/me").await.expect(200)["name"], "Ása");
    database.assert_verifies();
}
