//! What is shown of a player beside their name, and changes of account that are sent twice.

use crate::kit::*;

async fn change(client: &Client, body: Value) -> Reply {
    client.send(Method::PATCH, "/v1/me", body).await
}

#[tokio::test]
async fn a_display_name_is_free_text_that_is_shown_wherever_the_name_is() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let shown = "Ása <Þ> Маша 👩\u{200d}💻";
    assert_eq!(change(&asa, json!({ "display_name": format!(" {shown} ") })).await.expect(200)["display_name"], shown);
    let challenge = masha.create(json!({ "opponent": "Ása" })).await;
    let table = Table::start(&asa, &masha, json!({})).await;

    for player in
        [masha.read("/v1/players/Ása").await, table.view().await["white"].take(), challenge["invited"].clone()]
    {
        assert_has(&player, json!({ "name": "Ása", "display_name": shown }));
    }
    let too_long = "x".repeat(61);
    for text in
        ["a\nb", "a\u{202e}b", "a\u{200f}", "a\u{2028}b", "\u{200b}", "Me", "B0T-strong", "b\u{ad}ot-x", &too_long]
    {
        assert_invalid(change(&asa, json!({ "display_name": text })).await, "display_name");
    }
    assert_has(&change(&asa, json!({ "display_name": "" })).await.expect(200), json!({ "display_name": null }));

    for (given, expected) in [(Some("Jón Jónsson"), "Jón Jónsson"), (None, "Jón Jónsson"), (Some("Nonni"), "Nonni")]
    {
        let body = json!({ "external_id": "7", "display_name": given, "label": "tablet" });
        let session = world.operator().post("/v1/operator/tokens", body).await.expect(201);
        assert_eq!(session["player"]["display_name"], expected);
        assert_eq!(asa.signed_in(&session).read("/v1/me").await["display_name"], expected);
        assert_eq!(asa.signed_in(&session).all("/v1/tokens").await[0]["label"], "tablet");
    }
}

#[tokio::test]
async fn a_seat_shows_the_rating_at_the_start_and_what_the_match_did_to_it() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let rated = json!({ "variant": "backgammon", "rated": true, "clock": clock(3600, 0), "side": "white" });
    let offer = path_of(&asa.create(rated.clone()).await);
    let (first, second) = (Table::start(&asa, &masha, rated.clone()).await, Table::start(&asa, &masha, rated).await);
    let seats = |white: (f64, Option<f64>), black: (f64, Option<f64>)| json!({ "white": { "rating": white.0, "rating_change": white.1 }, "black": { "rating": black.0, "rating_change": black.1 } });

    let ended = first.lose("black").await;

    for view in [ended, first.view().await, asa.all("/v1/matches?status=finished").await.remove(0)] {
        assert_has(&view, seats((1500.0, Some(2.0)), (1500.0, Some(-2.0))));
    }
    assert_has(&second.view().await, seats((1500.0, None), (1500.0, None)));
    assert_has(&masha.read(&offer).await, json!({ "white": { "rating": 1502.0 }, "black": { "rating": null } }));
    assert_has(&masha.command(&offer, "join").await.expect(200), seats((1502.0, None), (1498.0, None)));
    assert_eq!(second.lose("black").await["white"]["rating"], 1500.0);
    assert_has(&masha.read(&offer).await, seats((1502.0, None), (1498.0, None)));
    for (player, rank) in [(&asa, 1), (&masha, 2)] {
        assert_eq!(player.all("/v1/players/me/ratings").await[0]["rank"], rank);
    }
    assert_has(
        &asa.create(json!({ "opponent": "bot-easy", "side": "white" })).await["black"],
        json!({ "rating": null }),
    );
}

#[tokio::test]
async fn a_change_of_password_sent_again_with_its_key_gets_the_first_answer() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    change(&asa, json!({ "password": "the old one" })).await.expect(200);
    let keyed = asa.with_header("idempotency-key", "once");
    let body = json!({ "password": "the new one", "current_password": "the old one" });

    let twins = join_all([change(&keyed, body.clone()), change(&keyed, body.clone())]).await;
    change(&asa, json!({ "name": "Ásdís" })).await.expect(200);
    let repeat = change(&keyed, body.clone()).await;

    assert_eq!(repeat.header("idempotency-replayed"), Some("true"));
    let repeat = repeat.expect(200);
    assert!(twins.into_iter().all(|twin| twin.expect(200) == repeat));
    change(&asa, body).await.expect_problem(403, "forbidden");
    change(&keyed, json!({ "name": "Other" })).await.expect_problem(422, "idempotency_key_reused");
}

#[tokio::test]
async fn a_revocation_or_a_deletion_sent_again_with_its_key_succeeds_though_the_token_has_gone() {
    let world = World::new().await;
    let stranger = world.server.player("Stranger").await.with_header("idempotency-key", "once");
    for is_deletion in [false, true] {
        let player = world.server.player(&format!("leaver-{is_deletion}")).await;
        let token = format!("/v1/tokens/{}", text(&player.all("/v1/tokens").await[0]["id"]));
        let (path, keyed) =
            (if is_deletion { "/v1/me" } else { &token }, player.with_header("idempotency-key", "once"));

        for twin in join_all([keyed.delete(path), keyed.delete(path)]).await {
            twin.expect(204);
        }

        assert_eq!(keyed.delete(path).await.header("idempotency-replayed"), Some("true"));
        player.with_header("idempotency-key", "other").delete(path).await.expect_problem(401, "unauthenticated");
        stranger.delete(&token).await.expect_problem(404, "not_found");
    }
}
