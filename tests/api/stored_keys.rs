//! The keys of requests that are no command to a match: those that a release stored, and how many are kept.

use crate::kit::*;
use crate::support::TestDatabase;

/// Ása's, in the frozen database.
const TOKEN: &str = "kotra_S7SCHv98T958xoQr_y3sM1bwSfUZS6JAtCKAuWJUYu8";

#[tokio::test]
async fn each_kind_of_key_that_a_released_database_holds_is_still_known() {
    let database = TestDatabase::empty().await;
    database.execute(include_str!("../releases/0.2.0/database.sql")).await;
    database.execute(include_str!("stored_keys.sql")).await;
    let server = Server::start(&database, &[]);
    let asa = server.anonymous().with_token(TOKEN).with_header("idempotency-key", "again");

    let messages = "/v1/matches/8cdcae12-855b-4365-b26e-e9e8d158a022/messages";
    let league = "/v1/tournaments/ad6ee382-c0eb-4492-8a23-9c9c460652a8";
    let withdraw = format!("{league}/withdraw");
    let report = json!({ "player": "Маша", "text": "Again" });
    let pair = json!({ "pair": true, "length": 3 });
    let repeats = [
        (Method::PATCH, "/v1/me", json!({ "display_name": "Ása H." }), json!({ "display_name": "Ása H." })),
        (Method::POST, messages, json!({ "text": "Sorry" }), json!({ "id": "f316047c-90ba-4580-8519-4b5710f09881" })),
        (Method::POST, "/v1/reports", report, json!({ "id": "04c73cdf-9cbd-4ca7-a3b9-31f533f6f399" })),
        (Method::POST, &withdraw, json!({}), json!({ "status": "running" })),
        (Method::POST, "/v1/matches", pair, json!({ "id": "ddd921cf-68f2-4024-9c96-854fd47fadfb" })),
    ];
    for (method, path, body, answer) in repeats {
        let reply = asa.send(method, path, body).await;
        assert_eq!(reply.header("idempotency-replayed"), Some("true"), "{path}: {}", reply.text);
        assert_has(&reply.json, answer);
    }

    let others = [
        (Method::PATCH, "/v1/me", json!({ "display_name": "Other" })),
        (Method::POST, messages, json!({ "text": "Other" })),
        (Method::POST, "/v1/reports", json!({ "player": "Маша", "text": "Other" })),
        (Method::POST, &format!("{league}/cancel"), json!({})),
        (Method::POST, "/v1/matches", json!({ "pair": true, "length": 5 })),
    ];
    for (method, path, body) in others {
        asa.send(method, path, body).await.expect_problem(422, "idempotency_key_reused");
    }
}

#[tokio::test]
async fn a_players_oldest_key_of_a_kind_with_no_quota_is_forgotten_after_a_thousand() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let rename = async |key: &str| {
        let reply = asa.with_header("idempotency-key", key).send(Method::PATCH, "/v1/me", json!({})).await;
        assert_eq!(reply.status, 200, "{}", reply.text);
        reply.header("idempotency-replayed").is_some()
    };
    assert!(!rename("first").await);
    let fill = "INSERT INTO request_keys (kind, id, player_id, answer)
        SELECT kinds.kind, md5(n::text)::uuid, player_id, answer
        FROM request_keys, generate_series(1, 998) n, unnest(ARRAY['account', 'message']) kinds (kind)";
    world.database.execute(fill).await;

    assert!(!rename("the thousandth").await);
    assert!(rename("first").await);
    assert!(!rename("one more").await);
    assert!(!rename("first").await);
    assert_eq!(world.rows("request_keys WHERE kind = 'account'").await, 1000);
    assert_eq!(world.rows("request_keys WHERE kind = 'message'").await, 998);
}
