//! Creating, joining and cancelling matches, rematches, and the inbox.

use crate::kit::*;

#[tokio::test]
async fn settings_have_their_defaults_and_are_echoed() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let reply = asa.command("/v1", "matches").await;
    assert_eq!(reply.header("location"), Some(path_of(&reply.json).as_str()));
    let view = reply.expect(201);
    assert_has(
        &view,
        json!({
            "version": 1, "variant": "icelandic", "status": "open", "length": 1, "layout": "facing", "use_cube": false,
            "rated": false, "visibility": "private", "dice_source": "server", "you": view["creator"], "game": null,
            "white": { "role": "attacker", "score": 0 }, "black": { "role": "runner" }, "fairness": { "secret": null },
        }),
    );
    assert_eq!(added(&view), ["created"]);
    assert_eq!(time(&view["expires_at"]) - time(&view["created_at"]), TimeDelta::days(14));
    assert_has(&view[other(text(&view["creator"]))], json!({ "player_id": null, "name": null }));

    for (settings, expected) in [
        (json!({ "variant": "icelandic_traditional" }), json!({ "layout": "diagonal" })),
        (
            json!({ "variant": "backgammon" }),
            json!({ "use_cube": true, "layout": "standard", "white": { "role": null } }),
        ),
        (json!({ "variant": "long_nardy", "length": 99 }), json!({ "use_cube": false, "length": 99 })),
        (json!({ "side": "attacker", "layout": null }), json!({ "you": "white", "layout": "facing" })),
        (json!({ "side": "runner", "auto_roll": true }), json!({ "you": "black", "black": { "auto_roll": true } })),
        (
            json!({ "rated": true, "clock": clock(12, 600) }),
            json!({ "layout": "diagonal", "visibility": "public", "clock": clock(12, 600), "invite_code": null }),
        ),
    ] {
        assert_has(&asa.create(settings).await, expected);
    }
}

#[tokio::test]
async fn joining_takes_the_free_seat_and_starts_the_first_game() {
    let world = World::new().await;
    let [asa, masha, late] = world.players(["Ása", "Маша", "Late"]).await;
    let offer = json!({ "variant": "backgammon", "visibility": "public", "side": "black" });
    let open = path_of(&asa.create(offer.clone()).await);
    assert_eq!(masha.read(&open).await["actions"], json!(["join"]));
    asa.command(&open, "join").await.expect_problem(403, "forbidden");
    asa.command(&open, "roll").await.expect_problem(409, "wrong_phase");

    let view = masha.post(&format!("{open}/join"), json!({ "entropy": "mine", "auto_roll": true })).await.expect(200);
    assert_eq!(added(&view)[..4], ["joined", "entropy_added", "game_started", "opening_rolled"]);
    assert_has(
        &view,
        json!({
            "status": "playing", "you": "white", "white": { "name": "Маша", "auto_roll": true }, "expires_at": null,
            "game": { "number": 1, "phase": "move", "cube_value": 1, "cube_owner": null, "white_pips": 167 },
        }),
    );
    late.command(&open, "join").await.expect_problem(409, "match_not_open");
    late.command(&open, "forfeit").await.expect_problem(403, "not_a_player");
    assert_has(&late.read(&open).await, json!({ "you": null, "actions": [] }));

    let challenge = path_of(&asa.create(merged(offer, json!({ "opponent": "маша" }))).await);
    assert_has(&masha.read(&challenge).await, json!({ "invited": { "name": "Маша" }, "actions": ["join", "cancel"] }));
    late.command(&challenge, "join").await.expect_problem(403, "not_invited");
    late.command(&challenge, "cancel").await.expect_problem(403, "not_a_player");
}

#[tokio::test]
async fn a_match_can_be_withdrawn_declined_abandoned_or_left_to_expire() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let challenge = async || path_of(&asa.create(json!({ "opponent": "Маша" })).await);
    for (player, reason) in [(&asa, "withdrawn"), (&masha, "declined")] {
        let path = challenge().await;
        let view = player.command(&path, "cancel").await.expect(200);
        assert_has(&view, json!({ "status": "cancelled", "actions": [], "result": null }));
        assert_has(&view["events"][0], json!({ "type": "cancelled", "reason": reason }));
        masha.command(&path, "join").await.expect_problem(409, "match_not_open");
    }

    let (ignored, idle) = (challenge().await, Table::start(&asa, &masha, json!({})).await);
    world.let_pass(TimeDelta::days(29)).await;
    let all_but_one_cancelled = async || (world.rows("matches WHERE status = 'cancelled'").await == 3).then_some(());
    eventually("the challenge expires unread", all_but_one_cancelled).await;
    assert_eq!(asa.all(&format!("{ignored}/events")).await[1]["reason"], "expired");
    masha.command(&idle.path, "cancel").await.expect_problem(409, "match_not_open");

    world.let_pass(TimeDelta::days(1)).await;
    assert!(can(&idle.view().await, "cancel"));
    assert_eq!(idle.act("black", "cancel").await["events"][0]["reason"], "abandoned");
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_rematch_swaps_sides_and_starts_when_both_ask() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let settings = json!({ "variant": "long_nardy", "length": 3, "use_cube": true, "clock": clock(600, 60) });
    let table = Table::start(&asa, &masha, settings.clone()).await;
    table.send("black", "automation", json!({ "auto_forced": true })).await.expect(200);
    asa.command(&table.path, "rematch").await.expect_problem(409, "wrong_phase");
    assert_eq!(table.act("white", "forfeit").await["actions"], json!(["rematch"]));

    let offer_for = async |seconds: u32| table.send("white", "rematch", json!({ "expires_in_seconds": seconds })).await;
    assert_invalid(offer_for(9).await, "expires_in_seconds");
    let declined = offer_for(600).await.expect(201);
    assert_eq!(declined["expires_in_seconds"], 600);
    assert_has(&declined, merged(settings, json!({ "status": "open", "you": "black", "invited": { "name": "Маша" } })));
    assert_eq!(table.view().await["rematch_id"], declined["id"]);
    assert_eq!(asa.command(&table.path, "rematch").await.expect(201)["id"], declined["id"]);
    masha.command(&path_of(&declined), "cancel").await.expect(200);

    let both = join_all([&asa, &masha].map(|player| player.command(&table.path, "rematch"))).await;
    let ids: Vec<Value> = both.into_iter().map(|reply| reply.expect(201)["id"].clone()).collect();
    assert_eq!([&ids[0], &ids[1]], [&table.view().await["rematch_id"]; 2]);
    assert_has(
        &asa.read(&path_of(&json!({ "id": ids[0] }))).await,
        json!({
            "status": "playing",
            "white": { "name": "Маша", "auto_forced": true }, "black": { "name": "Ása", "auto_forced": false },
        }),
    );
    world.database.assert_verifies();
}

#[tokio::test]
async fn the_inbox_holds_what_waits_for_the_caller_earliest_deadline_first() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let start = async |turn: &str, clock: Value| {
        let start = json!({ "board": board(15, &[(6, 15)], &[(19, 15)]), "turn": turn });
        Table::start(&asa, &masha, json!({ "variant": "backgammon", "start": start, "clock": clock })).await.id
    };
    let clockless = start("white", Value::Null).await;
    let challenge = masha.create(json!({ "opponent": "Ása" })).await;
    let slow = start("white", clock(86_400, 0)).await;
    let quick = start("white", clock(600, 600)).await;
    let theirs = start("black", clock(600, 0)).await;
    asa.create(json!({})).await;

    assert_eq!(each(&asa.all("/v1/me/inbox?limit=3").await, "id"), [&quick, &slow, text(&challenge["id"]), &clockless]);
    assert_eq!(each(&masha.all("/v1/me/inbox").await, "id"), [&theirs]);
}

#[tokio::test]
async fn a_player_may_have_five_hundred_open_and_live_matches() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let mut last = Value::Null;
    for _ in 0..500 {
        last = asa.create(json!({})).await;
    }
    let theirs = path_of(&masha.create(json!({ "opponent": "Ása" })).await);
    asa.post("/v1/matches", json!({})).await.expect_problem(409, "limit_reached");
    asa.command(&theirs, "join").await.expect_problem(409, "limit_reached");
    asa.command(&path_of(&last), "cancel").await.expect(200);
    asa.command(&theirs, "join").await.expect(200);

    assert_eq!(list(&asa.read("/v1/matches").await["items"]).len(), 50);
    assert_eq!(asa.get("/v1/matches/export?player=me").await.text.lines().count(), 501);
}
