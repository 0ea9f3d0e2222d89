//! Suspensions and mutes. `tests/operations/access.rs` tries a suspension on every route.

use crate::kit::*;

async fn rename(client: &Client, field: &str, name: &str) -> Reply {
    client.send(Method::PATCH, "/v1/me", json!({ field: name })).await
}

#[tokio::test]
async fn a_suspended_player_leaves_the_lobby_and_the_leaderboard_on_every_server_until_it_ends_by_itself() {
    let world = World::new().await;
    let (second, [cheat, asa]) = (world.another_server(), world.players(["Cheat", "Ása"]).await);
    win_rated(&cheat, &asa).await;
    let table = Table::start(&cheat, &asa, timed(clock(600, 0))).await.via(&second);
    let (offer, hers) =
        (cheat.create(json!({ "pair": true })).await, asa.create(json!({ "visibility": "public", "length": 3 })).await);
    let (deadline, nobody) = (table.view().await["deadline"].take(), second.anonymous());
    let shown = async || {
        let offers =
            [nobody.all("/v1/matches?status=open").await, nobody.all("/v1/matches?status=open&player=Cheat").await];
        let rank = |ratings: Value| ratings["items"][0]["rank"].as_i64();
        let ranks =
            [rank(nobody.read("/v1/players/Cheat/ratings").await), rank(nobody.read("/v1/players/Ása/ratings").await)];
        (offers.map(|offers| offers.len()), nobody.all("/v1/leaderboards/backgammon").await.len(), ranks)
    };

    let until =
        world.moderate("Cheat", json!({ "suspended_until": tomorrow() })).await.expect(200)["suspended_until"].take();

    table.send("white", "roll", json!({ "dice": [2, 1] })).await.expect_problem(403, "suspended");
    cheat.command(&path_of(&hers), "join").await.expect_problem(403, "suspended");
    assert!(!can(&cheat.read(&path_of(&hers)).await, "join"));
    assert_has(&table.view().await, json!({ "actions": [], "deadline": deadline }));
    assert_eq!(
        (cheat.read("/v1/me").await["suspended_until"].take(), shown().await),
        (until, ([1, 0], 1, [None, Some(1)]))
    );
    asa.command(&path_of(&offer), "join").await.expect_problem(403, "forbidden");
    asa.post("/v1/matches", json!({ "opponent": "Cheat" })).await.expect_problem(403, "forbidden");
    asa.command(&path_of(&asa.create(json!({ "pair": true })).await), "cancel").await.expect(200);

    world.database.move_back("players", "suspended_until", TimeDelta::days(1)).await;

    assert_eq!(shown().await, ([2, 1], 2, [Some(1), Some(2)]));
    assert_has(&cheat.read("/v1/me").await, json!({ "suspended_until": null }));
    table.send("white", "roll", json!({ "dice": [2, 1] })).await.expect(200);
}

#[tokio::test]
async fn deleting_a_suspended_account_keeps_its_external_id_out_until_the_time_is_up() {
    let world = World::new().await;
    let cheat = world.external_player("outside-7", "Cheat").await;
    let sign_in = async || world.operator().post("/v1/operator/tokens", json!({ "external_id": "outside-7" })).await;
    world.moderate("Cheat", json!({ "suspended_until": tomorrow() })).await.expect(200);
    sign_in().await.expect(201);

    cheat.delete("/v1/me").await.expect(204);

    sign_in().await.expect_problem(403, "suspended");
    world.external_player("outside-8", "Cheat").await;
    world.database.move_back("barred_logins", "suspended_until", TimeDelta::days(1)).await;
    assert!(world.operator().all("/v1/operator/bars").await.is_empty());
    sign_in().await.expect(201);
}

#[tokio::test]
async fn a_mute_outlasts_its_account_and_the_operator_can_lift_any_bar() {
    let world = World::new().await;
    let operator = world.operator();
    for (login, name, sanction) in [("outside-7", "Rude", "muted_until"), ("outside-8", "Cheat", "suspended_until")] {
        let player = world.external_player(login, name).await;
        world.moderate(name, json!({ sanction: tomorrow() })).await.expect(200);
        player.delete("/v1/me").await.expect(204);
    }
    world.external_player("outside-7", "Again").await.delete("/v1/me").await.expect(204);
    let back = world.external_player("outside-7", "Back").await;
    assert!(text(&back.read("/v1/me").await["name"]).starts_with("player-"));
    rename(&back, "name", "Rude").await.expect_problem(403, "muted");
    let bars = operator.all("/v1/operator/bars?limit=1").await;
    assert_has(&bars[0], json!({ "muted_until": null }));
    let muted_until = back.read("/v1/me").await["muted_until"].take();
    assert_has(&bars[1], json!({ "player_id": back.id().await, "muted_until": muted_until, "suspended_until": null }));

    for id in each(&bars, "id") {
        operator.delete(&format!("/v1/operator/bars/{id}")).await.expect(204);
        operator.delete(&format!("/v1/operator/bars/{id}")).await.expect_problem(404, "not_found");
    }

    assert_eq!(operator.all("/v1/operator/log").await[0]["action"], "lift_bar");
    rename(&back, "name", "Polite").await.expect(200);
    world.external_player("outside-8", "Reformed").await;
}

#[tokio::test]
async fn the_entropy_of_one_who_is_muted_or_blocked_sways_the_dice_but_says_nothing() {
    let world = World::new().await;
    let [asa, muted, blocked] = world.players(["Ása", "Muted", "Blocked"]).await;
    let tables = [Table::start(&asa, &muted, json!({})).await, Table::start(&asa, &blocked, json!({})).await];
    world.moderate("Muted", json!({ "muted_until": tomorrow() })).await.expect(200);
    asa.block("Blocked").await;
    let offer = asa.create(json!({ "visibility": "public" })).await;
    muted.post(&format!("{}/join", path_of(&offer)), json!({ "entropy": "you_fool" })).await.expect(200);
    for table in &tables {
        assert_invalid(table.send("black", "entropy", json!({ "value": "you fool" })).await, "value");
        table.send("black", "entropy", json!({ "value": "you_fool" })).await.expect(200);
    }

    let hash = hex::encode(<sha2::Sha256 as sha2::Digest>::digest("you_fool"));
    for table in tables.iter().chain([&Table::of(&offer, &asa, &muted)]) {
        assert_eq!(each(of_type(&table.events().await, "entropy_added"), "value"), [&hash]);
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_muted_player_plays_on_but_can_send_no_message_and_change_no_name_until_that_is_lifted() {
    let world = World::new().await;
    let (rude, asa) = (world.external_player("outside-7", "Rude").await, world.server.player("Ása").await);
    let table = Table::start(&rude, &asa, timed(clock(600, 0))).await;

    world
        .moderate("Rude", json!({ "muted_until": tomorrow(), "name": "Polite", "display_name": "P" }))
        .await
        .expect(200);

    for reply in
        [table.say("white", "hi").await, rename(&rude, "name", "Rude").await, rename(&rude, "display_name", "R").await]
    {
        reply.expect_problem(403, "muted");
    }
    let through_the_back_end = json!({ "external_id": "outside-7", "display_name": "R" });
    assert_eq!(
        world.operator().post("/v1/operator/tokens", through_the_back_end).await.expect(201)["player"]["display_name"],
        "P"
    );
    rename(&rude, "name", "Polite").await.expect(200);
    table.say("black", "hi").await.expect(201);
    table.throw_and_play("white", [2, 1], "8/5").await.expect(200);

    let lifted = world.moderate("Polite", json!({ "muted_until": "2000-01-01T00:00:00Z" })).await.expect(200);
    assert_has(&lifted, json!({ "muted_until": null, "display_name": "P" }));
    table.say("white", "sorry").await.expect(201);
}

#[tokio::test]
async fn by_default_an_apps_user_can_neither_set_a_password_nor_sign_in_by_one() {
    let world = World::with_flags(&["--external-passwords", "on"]).await;
    let (user, guest) = (world.external_player("outside-7", "User").await, world.server.player("Guest").await);
    rename(&user, "password", "correct horse").await.expect(200);
    let strict = Server::start(&world.database, &[]);
    let sign_in =
        async |name| strict.anonymous().post("/v1/tokens", json!({ "name": name, "password": "correct horse" })).await;

    sign_in("User").await.expect_problem(401, "unauthenticated");
    let change = json!({ "password": "another one", "current_password": "correct horse" });
    user.via(&strict).send(Method::PATCH, "/v1/me", change).await.expect_problem(403, "forbidden");

    rename(&guest.via(&strict), "password", "correct horse").await.expect(200);
    sign_in("Guest").await.expect(201);
}

#[tokio::test]
async fn a_muted_player_names_no_tournament_and_a_suspended_entrants_matches_are_still_made() {
    let world = World::new().await;
    let event = Event::open(&world, 4, json!({})).await;
    let (id, entrant) = &event.players[0];
    world.moderate(id, json!({ "muted_until": tomorrow() })).await.expect(200);
    let cup = json!({ "name": "Cup", "format": "knockout", "over_the_board": true });
    entrant.post("/v1/tournaments", cup).await.expect_problem(403, "muted");

    world.operator().command(&event.path, "start").await.expect(200);
    let logged = json!({ "action": "start_tournament", "tournament_id": event.id });
    assert_has(&world.operator().all("/v1/operator/log").await[0], logged);
    let semi_final = event.table(1).await;
    world.moderate(&semi_final.white.id().await, json!({ "suspended_until": tomorrow() })).await.expect(200);

    for table in [semi_final, event.table(2).await] {
        table.act("black", "forfeit").await;
    }

    assert_eq!(event.table(3).await.view().await["status"], "playing");
}

#[tokio::test]
async fn a_suspended_player_leaves_tournaments_that_have_not_started_and_their_own_are_cancelled() {
    let world = World::new().await;
    let (mut others, own) = (Event::open(&world, 2, json!({})).await, Event::open(&world, 1, json!({})).await);
    others.admit(own.organiser.clone()).await;

    world.moderate(&own.organiser.id().await, json!({ "suspended_until": tomorrow() })).await.expect(200);

    let view = others.view().await;
    assert_eq!((list(&view["players"]).len(), text(&view["status"])), (2, "open"));
    assert_eq!(own.view().await["status"], "cancelled");
}
