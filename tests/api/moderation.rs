//! What the operator's key reads and does: reports, players, matches and the log.

use crate::kit::*;

#[tokio::test]
async fn a_report_reaches_the_operator_once_and_is_resolved_once() {
    let receiver = Receiver::start(&[]);
    let world = World::with_flags(&receiver.flags()).await;
    let (operator, [asa, rude]) = (world.operator(), world.players(["Ása", "Rude"]).await);
    let table = Table::start(&asa, &rude, json!({})).await;
    let (keyed, body) = (
        asa.with_header("idempotency-key", "once"),
        json!({ "player": "rude", "match_id": table.id, "text": "<b>rude" }),
    );

    let filed = join_all((0..3).map(|_| keyed.post("/v1/reports", body.clone()))).await;

    let report = operator.all("/v1/operator/reports?status=open").await.remove(0);
    assert!(filed.into_iter().all(|reply| reply.expect(201) == report));
    let ids = json!({ "reporter_id": asa.id().await, "player_id": rude.id().await, "match_id": table.id });
    assert_has(&report, merged(ids, json!({ "status": "open", "text": "<b>rude" })));
    assert_eq!(receiver.wait_for(1, "report.filed").await[0]["data"], json!({ "report_id": report["id"] }));
    keyed
        .post("/v1/reports", merged(body.clone(), json!({ "text": "other" })))
        .await
        .expect_problem(422, "idempotency_key_reused");
    let later = asa.post("/v1/reports", body).await.expect(201);

    for _ in 0..2 {
        let path = format!("/v1/operator/reports/{}", text(&report["id"]));
        assert_eq!(operator.command(&path, "resolve").await.expect(200)["status"], "resolved");
    }
    for (filter, expected) in
        [("status=open", vec![&later]), ("status=resolved", vec![&report]), ("limit=1", vec![&report, &later])]
    {
        assert_eq!(each(&operator.all(&format!("/v1/operator/reports?{filter}")).await, "id"), each(expected, "id"));
    }
    assert_eq!(each(&operator.all("/v1/operator/log").await, "action"), ["resolve_report"]);
    let exported = async |player: &Client| json_lines(&player.get("/v1/me/export").await.text);
    assert_eq!(of_type(&exported(&asa).await, "report").len(), 2);
    assert!(!json!(exported(&rude).await).to_string().contains("report"));
}

#[tokio::test]
async fn a_report_needs_another_person_a_match_that_the_caller_may_see_and_room() {
    let world = World::new().await;
    let [asa, rude] = world.players(["Ása", "Rude"]).await;
    let file =
        async |change| asa.post("/v1/reports", merged(json!({ "player": "Rude", "text": "rude" }), change)).await;
    for (field, value) in [
        ("player", json!("nobody")),
        ("player", json!("me")),
        ("player", json!("bot-easy")),
        ("match_id", rude.create(json!({})).await["id"].take()),
        ("text", json!("a\0b")),
        ("text", json!("x".repeat(2001))),
    ] {
        assert_invalid(file(json!({ field: value })).await, field);
    }
    for _ in 0..50 {
        file(json!({})).await.expect(201);
    }
    file(json!({})).await.expect_problem(409, "limit_reached");
}

#[tokio::test]
async fn the_key_reads_a_private_match_and_its_messages_but_sees_no_secret_and_makes_no_move() {
    let world = World::new().await;
    let (operator, [asa, masha]) = (world.operator(), world.players(["Ása", "Маша"]).await);
    let table = Table::start(&asa, &masha, json!({ "variant": "backgammon", "length": 5 })).await;
    let said = table.say("black", "hello").await.expect(201);
    let side = table.awaited().await;
    let steps = table.player(&side).read(&format!("{}?include=plays", table.path)).await["plays"][0]["steps"].take();
    table.send(&side, "move", json!({ "steps": steps, "roll_next": true })).await.expect(200);

    assert_has(&operator.read(&table.path).await, json!({ "actions": [], "you": null, "unread_messages": null }));
    assert_eq!(operator.all(&table.route("messages")).await, [said]);
    Stream::open(&operator, &table.route("stream")).await.next_match().await;
    let paths = ["events", "games", "board.svg", "record.json", "record.mat"].map(|rest| table.route(rest));
    for path in paths.into_iter().chain([table.path.clone(), "/v1/operator/players/Ása/export".to_owned()]) {
        let reply = operator.get(&path).await;
        assert!(reply.status == 200 && !reply.text.contains("secret") && !reply.text.contains("_next"), "{path}");
    }
    assert_has(&operator.read(&path_of(&asa.create(json!({})).await)).await, json!({ "invite_code": null }));
    for command in ["forfeit", "messages/read", "analysis"] {
        operator.command(&table.path, command).await.expect_problem(401, "unauthenticated");
    }
    assert_eq!(table.view().await["unread_messages"], 1);
}

#[tokio::test]
async fn the_operator_finds_renames_and_recovers_a_player_and_all_of_it_is_logged() {
    let world = World::with_flags(&["--external-passwords", "on"]).await;
    let (operator, user) = (world.operator(), world.external_player("outside-7", "User").await);
    let taken = world.server.player("Taken").await;
    user.send(Method::PATCH, "/v1/me", json!({ "password": "forgotten one" })).await.expect(200);
    let found = operator.all("/v1/operator/players?external_id=outside-7").await;
    assert_eq!(found, [operator.read("/v1/operator/players/user").await]);
    assert_has(&found[0], json!({ "external_id": "outside-7", "has_password": true }));
    assert!(operator.all("/v1/operator/players?external_id=other").await.is_empty());
    world.moderate("User", json!({ "name": "Taken" })).await.expect_problem(409, "name_taken");
    assert_invalid(world.moderate("User", json!({ "reason": " " })).await, "reason");
    world.moderate("bot-easy", json!({ "name": "Robot" })).await.expect_problem(403, "forbidden");
    assert_eq!(world.moderate("User", json!({ "name": "Renamed" })).await.expect(200)["name"], "Renamed");

    let recovered = user.signed_in(&operator.command("/v1/operator/players/Renamed", "tokens").await.expect(201));

    let reset = async || recovered.send(Method::PATCH, "/v1/me", json!({ "password": "a fresh one" })).await;
    reset().await.expect(200);
    assert_invalid(reset().await, "current_password");
    user.get("/v1/me").await.expect_problem(401, "unauthenticated");
    taken.post("/v1/tokens", json!({ "name": "Renamed", "password": "a fresh one" })).await.expect(201);
    operator.delete("/v1/operator/players/Taken").await.expect(204);
    let log = operator.all("/v1/operator/log?limit=1").await;
    assert_eq!(each(&log, "action"), ["delete_player", "recover_account", "change_player", "create_token"]);
    assert_has(&log[2], json!({ "player_id": found[0]["id"], "name": "Renamed", "reason": "a reason" }));
    let exported = json_lines(&operator.get("/v1/operator/players/Renamed/export").await.text);
    assert_eq!(each(of_type(&exported, "operator_action"), "id"), each(&log[1..], "id"));
}

#[tokio::test]
async fn recovering_a_guest_revokes_a_stolen_token_and_only_one_recovery_sets_a_password() {
    let world = World::new().await;
    let stolen = world.server.player("Ása").await;
    let stream = Stream::open(&stolen, "/v1/me/stream").await;
    let set =
        async |client: &Client, password| client.send(Method::PATCH, "/v1/me", json!({ "password": password })).await;
    let sign_in = async |password| stolen.post("/v1/tokens", json!({ "name": "Ása", "password": password })).await;
    set(&stolen, "the thief's own").await.expect(200);
    let recover =
        async || stolen.signed_in(&world.operator().command("/v1/operator/players/Ása", "tokens").await.expect(201));

    let (first, second) = (recover().await, recover().await);

    stolen.get("/v1/me").await.expect_problem(401, "unauthenticated");
    stream.until_closed().await;
    sign_in("the thief's own").await.expect_problem(401, "unauthenticated");
    set(&first, "the first one").await.expect(200);
    set(&second, "the second one").await.expect_problem(401, "unauthenticated");
    sign_in("the first one").await.expect(201);
}

#[tokio::test]
async fn repeating_a_sign_up_undoes_no_revocation_and_no_recovery() {
    let world = World::new().await;
    for name in ["revocable", "recovered"] {
        let thief = world.server.anonymous().with_header("idempotency-key", &name.repeat(4));
        let sign_up = async || thief.post("/v1/players", json!({ "name": name })).await;
        let session = sign_up().await.expect(201);
        let owner = world.server.anonymous().signed_in(&session);
        match name {
            "revocable" => owner.delete(&format!("/v1/tokens/{}", text(&session["token_id"]))).await.expect(204),
            _ => world.operator().command("/v1/operator/players/recovered", "tokens").await.expect(201),
        };
        sign_up().await.expect_problem(422, "idempotency_key_reused");
    }
}

#[tokio::test]
async fn an_open_report_keeps_its_evidence_past_a_deletion_until_it_is_resolved_or_90_days_old() {
    let world = World::new().await;
    let (operator, [asa, rude]) = (world.operator(), world.players(["Ása", "Rude"]).await);
    let (table, other) = (Table::start(&asa, &rude, json!({})).await, Table::start(&asa, &rude, json!({})).await);
    other.say("black", "elsewhere").await.expect(201);
    table.say("white", "hello").await.expect(201);
    table.say("black", "before").await.expect(201);
    for match_id in [Some(&table.id), None] {
        asa.post("/v1/reports", json!({ "player": "Rude", "match_id": match_id, "text": "rude" })).await.expect(201);
    }
    table.say("black", "after").await.expect(201);

    rude.delete("/v1/me").await.expect(204);

    let reports = operator.all("/v1/operator/reports").await;
    assert_eq!(each(&reports, "text"), ["rude"; 2]);
    assert_eq!(each(list(&reports[0]["messages"]), "text"), ["hello", "before", "after"]);
    assert_eq!(each(list(&reports[1]["messages"]), "text"), ["elsewhere", "hello", "before", "after"]);
    assert!(!asa.get("/v1/me/export").await.text.contains("elsewhere"));

    let erased = json!({ "text": null, "messages": null });
    let first = format!("/v1/operator/reports/{}", text(&reports[0]["id"]));
    assert_has(&operator.command(&first, "resolve").await.expect(200), erased.clone());
    world.database.move_back("reports", "created_at", TimeDelta::days(89)).await;
    assert_eq!(operator.all("/v1/operator/reports?status=open").await[0]["messages"], reports[1]["messages"]);
    world.database.move_back("reports", "created_at", TimeDelta::days(1)).await;
    operator.all("/v1/operator/reports").await.iter().for_each(|report| assert_has(report, erased.clone()));
    assert_eq!(world.rows("report_messages").await, 0);
}

#[tokio::test]
async fn the_operator_and_the_organiser_can_rename_a_tournament() {
    let world = World::new().await;
    let cup = Event::started(&world, 2, json!({})).await;
    let rename = async |client: &Client, name| client.send(Method::PATCH, &cup.path, json!({ "name": name })).await;
    rename(&cup.players[0].1, "Mine").await.expect_problem(403, "forbidden");
    assert_invalid(rename(&cup.organiser, " ").await, "name");
    assert_eq!(rename(&cup.organiser, "Rude").await.expect(200)["name"], "Rude");
    world.moderate(&cup.organiser.id().await, json!({ "muted_until": tomorrow() })).await.expect(200);
    cup.table(1).await.act("white", "forfeit").await;
    cup.once("it is over", |view| view["status"] == "finished").await;

    rename(&world.operator(), "Polite").await.expect(200);

    rename(&cup.organiser, "Rude").await.expect_problem(403, "muted");
    assert_eq!(cup.view().await["name"], "Polite");
    let logged = json!({ "action": "change_tournament", "tournament_id": cup.id });
    assert_has(&world.operator().all("/v1/operator/log").await[0], logged);
}

#[tokio::test]
async fn the_operator_starts_a_match_once_whatever_the_players_blocks() {
    let world = World::new().await;
    let (operator, [asa, masha]) = (world.operator(), world.players(["Ása", "Маша"]).await);
    asa.block("Маша").await;
    let terms = merged(rated_terms(), json!({ "white": "Ása", "black": masha.id().await, "auto_bearoff": true }));
    let keyed = operator.with_header("idempotency-key", "once");

    let twins = join_all((0..2).map(|_| keyed.post("/v1/operator/matches", terms.clone()))).await;

    let views: Vec<Value> = twins.into_iter().map(|reply| without(reply.expect(201), &["server_time"])).collect();
    let seats =
        json!({ "white": { "name": "Ása", "rating": 1500.0 }, "black": { "name": "Маша", "auto_bearoff": true } });
    assert_has(&views[0], merged(seats, json!({ "status": "playing", "rated": true })));
    Table::of(&views[0], &asa, &masha).act("white", "forfeit").await;
    assert!(world.database.run(&["compact"]).status.success());
    let late = keyed.post("/v1/operator/matches", terms.clone()).await.expect(201);
    assert_eq!([&views[1], &without(late, &["server_time"])], [&views[0]; 2]);
    assert_eq!(each(&operator.all("/v1/operator/log").await, "match_id"), [text(&views[0]["id"])]);

    for (change, field) in [
        (json!({ "white": "nobody" }), "white"),
        (json!({ "black": "Ása" }), "black"),
        (json!({ "white": "bot-easy" }), "rated"),
    ] {
        assert_invalid(operator.post("/v1/operator/matches", merged(terms.clone(), change)).await, field);
    }
    let with_bot = path_of(
        &operator.post("/v1/operator/matches", json!({ "white": "bot-easy", "black": "Ása" })).await.expect(201),
    );
    eventually("it is her turn", async || (asa.read(&with_bot).await["waiting_for"] == "black").then_some(())).await;
    world.database.assert_verifies();
}
