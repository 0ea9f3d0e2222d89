//! Signing up and in, names, tokens, the operator's tokens, and blocks.

use crate::kit::*;

fn login(name: &str, password: &str) -> Value {
    json!({ "name": name, "password": password })
}

#[tokio::test]
async fn each_device_has_a_token_that_can_be_revoked() {
    let world = World::new().await;
    let nobody = world.server.anonymous();
    let first = nobody.post("/v1/players", login("Þórður", "a long secret")).await.expect(201);
    assert_has(&first, json!({ "player": { "name": "Þórður", "bot": false } }));
    let body = merged(login("ÞÓRÐUR", "a long secret"), json!({ "label": "tablet" }));
    let second = nobody.post("/v1/tokens", body).await.expect(201);
    assert_eq!(second["player"], first["player"]);
    for wrong in [login("Þórður", "another secret"), login("nobody", "a long secret"), login("bot-easy", "")] {
        nobody.post("/v1/tokens", wrong).await.expect_problem(401, "unauthenticated");
    }

    let (phone, tablet) = (nobody.signed_in(&first), nobody.signed_in(&second));
    let tokens = phone.all("/v1/tokens?limit=1").await;
    assert_eq!(each(&tokens, "id"), each([&first, &second], "token_id"));
    assert_has(&tokens[1], json!({ "label": "tablet", "current": false, "token": null }));

    let route = format!("/v1/tokens/{}", text(&second["token_id"]));
    world.server.player("Stranger").await.delete(&route).await.expect_problem(404, "not_found");
    tablet.read("/v1/me").await;
    phone.delete(&route).await.expect(204);
    tablet.get("/v1/me").await.expect_problem(401, "unauthenticated");
    tablet.get("/v1/matches").await.expect_problem(401, "unauthenticated");

    assert_eq!(world.rows("players WHERE password_hash LIKE '$argon2%'").await, 1);
    let in_the_clear = format!("tokens WHERE position('{}'::bytea IN hash) > 0", text(&first["token"]));
    assert_eq!(world.rows(&in_the_clear).await, 0);
}

#[tokio::test]
async fn changing_a_password_needs_the_old_one_and_revokes_other_tokens() {
    let world = World::new().await;
    let (nobody, guest) = (world.server.anonymous(), world.server.player("Ása").await);
    let change = async |body| guest.send(Method::PATCH, "/v1/me", body).await;
    nobody.post("/v1/tokens", login("Ása", "")).await.expect_problem(401, "unauthenticated");
    assert_invalid(change(json!({ "password": "short" })).await, "password");
    assert_eq!(change(json!({ "password": "first secret" })).await.expect(200)["has_password"], true);
    let tablet = nobody.signed_in(&nobody.post("/v1/tokens", login("Ása", "first secret")).await.expect(201));

    assert_invalid(change(json!({ "password": "second secret" })).await, "current_password");
    change(json!({ "password": "second secret", "current_password": "a guess" }))
        .await
        .expect_problem(403, "forbidden");
    tablet.read("/v1/me").await;
    change(json!({ "password": "second secret", "current_password": "first secret" })).await.expect(200);

    tablet.get("/v1/me").await.expect_problem(401, "unauthenticated");
    guest.read("/v1/me").await;
    nobody.post("/v1/tokens", login("Ása", "first secret")).await.expect_problem(401, "unauthenticated");
    nobody.post("/v1/tokens", login("Ása", "second secret")).await.expect(201);
}

#[tokio::test]
async fn names_are_compared_after_normalising_and_case_folding() {
    let world = World::new().await;
    let [asa, masha, ..] = world.players(["Ása", "Маша", "Марк", "m_x"]).await;
    let nobody = world.server.anonymous();
    for taken in ["ÁSA", "a\u{301}sa", "мАША"] {
        nobody.post("/v1/players", json!({ "name": taken })).await.expect_problem(409, "name_taken");
    }
    for bad in ["", "a", &"x".repeat(31), "a b", "a\0b", "-ab", "<b>", "Me", "BOT-new"] {
        assert_invalid(nobody.post("/v1/players", json!({ "name": bad })).await, "name");
    }
    for reference in ["me", "МАША", &masha.id().await] {
        assert_has(&masha.read(&format!("/v1/players/{reference}")).await, json!({ "name": "Маша" }));
    }
    nobody.get("/v1/players/me").await.expect_problem(401, "unauthenticated");
    assert_eq!(each(&nobody.all("/v1/players?name=МА&limit=1").await, "name"), ["Марк", "Маша"]);
    for wildcard in ["%25", "_", "%00"] {
        assert!(nobody.all(&format!("/v1/players?name={wildcard}")).await.is_empty());
    }

    let table = Table::start(&asa, &masha, json!({})).await;
    asa.send(Method::PATCH, "/v1/me", json!({ "name": "маша" })).await.expect_problem(409, "name_taken");
    asa.send(Method::PATCH, "/v1/me", json!({ "name": "Ásdís" })).await.expect(200);
    assert_eq!(table.view().await["white"]["name"], "Ásdís");
    world.server.player("Ása").await;
}

#[tokio::test]
async fn a_repeated_sign_up_gives_the_same_player_for_an_hour() {
    let world = World::new().await;
    let nobody = world.server.anonymous();
    let keyed = nobody.with_header("Idempotency-Key", &"k".repeat(32));
    let sign_up = async |name: &str| keyed.post("/v1/players", json!({ "name": name })).await;

    let replies = join_all(["Ása"; 4].map(sign_up)).await;
    assert_eq!(replies.iter().filter(|reply| reply.header("idempotency-replayed") == Some("true")).count(), 3);
    let id = replies[0].json["player"]["id"].clone();
    for reply in replies {
        assert_eq!(nobody.signed_in(&reply.expect(201)).id().await, id);
    }
    sign_up("Other").await.expect_problem(422, "idempotency_key_reused");
    let guessable = nobody.with_header("Idempotency-Key", "short");
    assert_invalid(guessable.post("/v1/players", json!({ "name": "Other" })).await, "Idempotency-Key");

    world.database.move_back("players", "created_at", TimeDelta::minutes(61)).await;
    sign_up("Ása").await.expect_problem(409, "name_taken");
}

#[tokio::test]
async fn the_operator_gets_tokens_for_its_own_users_while_sign_up_is_off() {
    let world = World::with_flags(&["--signup", "off"]).await;
    let (nobody, operator, route) = (world.server.anonymous(), world.operator(), "/v1/operator/tokens");
    nobody.post("/v1/players", json!({ "name": "Ása" })).await.expect_problem(403, "forbidden");

    let sessions = join_all((0..4).map(|_| world.external_player("user|1", "Ása"))).await;
    let asa = &sessions[0];
    for session in &sessions {
        assert_eq!(session.id().await, asa.id().await);
    }
    let unnamed = operator.post(route, json!({ "external_id": "user|2" })).await.expect(201);
    assert_eq!(nobody.signed_in(&unnamed).read("/v1/me").await["external_id"], "user|2");
    assert_has(&nobody.read("/v1/players/Ása").await, json!({ "external_id": null }));
    operator.post(route, json!({ "external_id": "user|3", "name": "ása" })).await.expect_problem(409, "name_taken");
    assert_invalid(operator.post(route, json!({ "external_id": "a\0" })).await, "external_id");

    let body = json!({ "external_id": "user|1" });
    nobody.post(route, body.clone()).await.expect_problem(401, "unauthenticated");
    nobody.with_token("a guess").post(route, body.clone()).await.expect_problem(401, "unauthenticated");
    asa.post(route, body).await.expect_problem(403, "forbidden");
    asa.delete("/v1/operator/players/Ása").await.expect_problem(403, "forbidden");
    operator.delete("/v1/operator/players/bot-easy").await.expect_problem(403, "forbidden");
    operator.delete("/v1/operator/players/Ása").await.expect(204);
    asa.get("/v1/me").await.expect_problem(401, "unauthenticated");
}

#[tokio::test]
async fn a_blocked_player_can_neither_challenge_nor_join() {
    let world = World::new().await;
    let [asa, pest] = world.players(["Ása", "Pest"]).await;
    let earlier = Table::start(&asa, &pest, json!({})).await;
    earlier.act("white", "forfeit").await;
    let open = path_of(&asa.create(json!({ "visibility": "public" })).await);
    for _ in 0..2 {
        asa.send(Method::PUT, "/v1/me/blocks/pest", json!({})).await.expect(204);
    }
    assert_eq!(each(&asa.all("/v1/me/blocks").await, "name"), ["Pest"]);
    assert!(pest.all("/v1/me/blocks").await.is_empty());
    assert_invalid(asa.send(Method::PUT, "/v1/me/blocks/me", json!({})).await, "player");

    pest.post("/v1/matches", json!({ "opponent": "Ása" })).await.expect_problem(403, "forbidden");
    pest.command(&open, "join").await.expect_problem(403, "forbidden");
    pest.command(&earlier.path, "rematch").await.expect_problem(403, "forbidden");

    asa.delete("/v1/me/blocks/Pest").await.expect(204);
    pest.command(&open, "join").await.expect(200);
}
