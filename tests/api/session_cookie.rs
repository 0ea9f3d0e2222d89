//! The cookie that gives a browser its session back.

use crate::kit::*;

async fn keep(player: &Client, origin: &str) -> String {
    let reply = Reply::to(player.with_header("origin", origin).request(Method::PUT, "/v1/session")).await.unwrap();
    assert_eq!(reply.status, 204);
    reply.header("set-cookie").unwrap().to_owned()
}

#[tokio::test]
async fn it_gives_the_session_back_and_nothing_else_until_its_token_is_revoked() {
    let world = World::with_flags(&["--cors-origins=*"]).await;
    let server = &world.server;
    let asa = server.player("Ása").await;
    assert!(!keep(&asa, "http://kotra.example").await.contains("Secure"));
    let set = keep(&asa, "https://kotra.example").await;
    let (cookie, attributes) = set.split_once("; ").unwrap();
    assert_eq!(attributes, "HttpOnly; SameSite=Strict; Secure; Path=/v1/session; Max-Age=34560000");

    let browser = server.anonymous().with_header("cookie", cookie);
    let session = browser.read("/v1/session").await;
    assert_has(&session, json!({ "token": asa.token, "player": { "name": "Ása" } }));
    browser.get("/v1/me").await.expect(401);
    browser.send(Method::PUT, "/v1/session", json!({})).await.expect(401);
    let from_elsewhere = browser.with_header("origin", "https://other.example").get("/v1/session").await;
    assert_eq!(from_elsewhere.header("access-control-allow-credentials"), None);
    assert_eq!(from_elsewhere.header("cache-control"), Some("no-store"));

    asa.delete(&format!("/v1/tokens/{}", text(&session["token_id"]))).await.expect(204);
    for visitor in [browser, server.anonymous()] {
        visitor.get("/v1/session").await.expect(204);
    }
    asa.send(Method::PUT, "/v1/session", json!({})).await.expect(401);
}
