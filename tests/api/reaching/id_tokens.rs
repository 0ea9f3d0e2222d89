//! Signing in by OpenID Connect, and tying a guest to a login.

use sha2::{Digest, Sha256};

use super::*;

async fn login(oidc: &Peer, user: &str) -> Value {
    oidc.ask("sign-in", json!({ "user": user })).await
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_guest_keeps_their_matches_by_tying_a_login_and_signs_in_elsewhere_after_the_key_has_changed() {
    let oidc = Peer::oidc();
    let world = World::with_peers(&[&oidc]).await;
    let [guest, other] = world.players(["Ása", "other"]).await;
    assert_eq!(guest.read("/v1/server").await["oidc_issuers"], json!([oidc.url()]));
    let played = guest.create(json!({ "opponent": "bot-easy" })).await;
    let old_token = login(&oidc, "asa").await;
    let identity = guest.post("/v1/me/identities", old_token.clone()).await.expect(201);
    assert_has(&identity, json!({ "issuer": oidc.url(), "subject": "asa" }));
    assert_eq!(guest.post("/v1/me/identities", old_token.clone()).await.expect(201), identity);
    other.post("/v1/me/identities", old_token.clone()).await.expect_problem(409, "identity_taken");
    assert_eq!(oidc.seen().len(), 1);

    oidc.ask("rotate", json!({})).await;
    let on_android = oidc.ask("sign-in", json!({ "user": "asa", "client": "android" })).await;
    let tablet = guest.signed_in(&world.sign_in(on_android).await.expect(201));
    assert_eq!(tablet.read(&path_of(&played)).await["you"], played["you"]);
    world.sign_in(old_token).await.expect_problem(401, "unauthenticated");

    let path = format!("/v1/me/identities/{}", text(&identity["id"]));
    other.delete(&path).await.expect_problem(404, "not_found");
    guest.delete(&path).await.expect_problem(403, "forbidden");
    let second = guest.post("/v1/me/identities", login(&oidc, "asa-at-work").await).await.expect(201);
    guest.delete(&path).await.expect(204);
    assert_eq!(guest.all("/v1/me/identities").await, [second]);
    assert_eq!(each(&guest.exported("identity").await, "subject"), ["asa-at-work"]);
    guest.delete("/v1/me").await.expect(204);
    assert_eq!(world.rows("identities").await, 0);
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_new_login_makes_one_player_if_sign_up_allows_and_is_never_joined_by_its_address() {
    let (oidc, mail) = (Peer::oidc(), Peer::mail());
    let world = World::with_peers(&[&oidc, &mail]).await;
    // The provider gives this address to all its users.
    world.give_address(&mail, &world.server.player("Ása").await, "asa@example.org").await;
    let first = login(&oidc, "one").await;
    let sessions = join_all((0..4).map(async |_| world.sign_in(first.clone()).await.expect(201))).await;
    assert!(sessions.iter().all(|session| session["player"] == sessions[0]["player"]));
    assert!(text(&sessions[0]["player"]["name"]).starts_with("player-"));
    let second = login(&oidc, "two").await;
    world.sign_in(merged(second.clone(), json!({ "name": "ása" }))).await.expect_problem(409, "name_taken");
    assert_eq!(world.sign_in(merged(second, json!({ "name": "Björk" }))).await.expect(201)["player"]["name"], "Björk");
    assert_eq!(world.database.number("SELECT count(*) FROM players WHERE NOT bot").await, 3);

    let closed = Server::start(&world.database, &[&oidc.flags[0], "--signup=off"]);
    closed.anonymous().post("/v1/tokens", first).await.expect(201);
    closed.anonymous().post("/v1/tokens", login(&oidc, "three").await).await.expect_problem(403, "forbidden");
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_token_needs_the_right_signature_issuer_audience_time_and_nonce() {
    let oidc = Peer::oidc();
    let world = World::with_peers(&[&oidc]).await;
    let refused = async |body: Value, cause: &str| {
        let problem = world.sign_in(body).await.expect_problem(401, "unauthenticated");
        assert!(text(&problem["detail"]).contains(cause), "{problem} lacks {cause}");
    };
    let now = chrono::Utc::now().timestamp();
    for (forgery, cause) in [
        (json!({ "signer": "stranger" }), "not signed by its issuer"),
        (json!({ "signer": "modulus" }), "public key"),
        (json!({ "signer": "nobody" }), "no ID token"),
        (json!({ "claims": { "iss": format!("{}/", oidc.url()) } }), "issuer"),
        (json!({ "claims": { "aud": ["ios", "other"] } }), "client"),
        (json!({ "claims": { "aud": [] } }), "client"),
        (json!({ "claims": { "exp": now - 120 } }), "expired"),
        (json!({ "claims": { "exp": null } }), "no ID token"),
        (json!({ "claims": { "nbf": now + 600 } }), "not valid yet"),
        (json!({ "claims": { "sub": "" } }), "no ID token"),
    ] {
        refused(oidc.ask("forge", forgery).await, cause).await;
    }
    refused(oidc.ask("sign-in", json!({ "user": "asa", "client": "other" })).await, "client").await;
    let with_nonce = oidc.ask("sign-in", json!({ "user": "asa", "nonce": "n-1" })).await;
    refused(with_nonce.clone(), "nonce").await;
    refused(merged(with_nonce.clone(), json!({ "nonce": "n-2" })), "nonce").await;
    refused(merged(login(&oidc, "asa").await, json!({ "nonce": "n-1" })), "nonce").await;
    assert_eq!(world.rows("identities").await, 0);

    let hashed = oidc.ask("sign-in", json!({ "user": "asa", "nonce": hex::encode(Sha256::digest("n-1")) })).await;
    for token in [with_nonce, hashed] {
        world.sign_in(merged(token, json!({ "nonce": "n-1" }))).await.expect(201);
    }
    world.sign_in(oidc.ask("forge", json!({ "claims": { "aud": ["ios", "android"] } })).await).await.expect(201);
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn false_tokens_share_their_fetches_of_the_keys_and_an_issuer_that_is_away_is_no_refusal() {
    let oidc = Peer::oidc();
    let world = World::with_peers(&[&oidc]).await;
    let (good, forged) = (login(&oidc, "asa").await, oidc.ask("forge", json!({ "signer": "stranger" })).await);
    join_all((0..30).map(async |_| world.sign_in(forged.clone()).await.expect(401))).await;
    assert!(oidc.seen().len() < 10);
    drop(oidc);
    world.sign_in(forged).await.expect_problem(503, "unavailable");
    world.sign_in(good.clone()).await.expect(201);
    world.another_server().anonymous().post("/v1/tokens", good).await.expect_problem(503, "unavailable");
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_sanction_follows_a_login_whether_it_signs_in_or_is_tied_to_a_guest() {
    let oidc = Peer::oidc();
    let world = World::with_peers(&[&oidc]).await;
    let [rude, guest] = world.players(["rude", "guest"]).await;
    let (first, second) = (login(&oidc, "rude").await, login(&oidc, "rude-too").await);
    for token in [&first, &second] {
        rude.post("/v1/me/identities", token.clone()).await.expect(201);
    }
    world.moderate("rude", json!({ "muted_until": "2999-01-01" })).await.expect(200);
    rude.delete(&format!("/v1/me/identities/{}", text(&rude.all("/v1/me/identities").await[0]["id"])))
        .await
        .expect(204);
    world.moderate("rude", json!({ "suspended_until": "2999-01-01" })).await.expect(200);
    rude.delete("/v1/me").await.expect(204);
    world.sign_in(first.clone()).await.expect_problem(403, "suspended");
    guest.post("/v1/me/identities", second).await.expect(201);
    guest.post("/v1/matches", json!({})).await.expect_problem(403, "suspended");

    let bars = world.operator().all("/v1/operator/bars").await;
    assert_eq!(each(&bars, "player_id"), [guest.id().await.as_str(); 2]);
    world.operator().delete(&format!("/v1/operator/bars/{}", text(&bars[0]["id"]))).await.expect(204);
    guest.create(json!({})).await;
    world.sign_in(first).await.expect(201);
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn the_operator_ties_a_guest_to_its_own_login_which_is_then_the_only_way_in() {
    let oidc = Peer::oidc();
    let world = World::with_peers(&[&oidc]).await;
    let [guest, _] = world.players(["Ása", "other"]).await;
    let token = login(&oidc, "asa").await;
    guest.post("/v1/me/identities", token.clone()).await.expect(201);
    assert_eq!(world.moderate("Ása", json!({ "external_id": "user|1" })).await.expect(200)["external_id"], "user|1");
    world.moderate("other", json!({ "external_id": "user|1" })).await.expect_problem(409, "identity_taken");
    assert_eq!(world.external_player("user|1", "unused").await.id().await, guest.id().await);
    world.sign_in(token.clone()).await.expect_problem(401, "unauthenticated");
    guest.post("/v1/me/identities", login(&oidc, "more").await).await.expect_problem(403, "forbidden");

    assert_has(&world.moderate("Ása", json!({ "external_id": "" })).await.expect(200), json!({ "external_id": null }));
    world.sign_in(token).await.expect(201);
}
