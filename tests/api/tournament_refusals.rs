//! What a tournament refuses, and what a repeat does.

use crate::kit::*;

#[tokio::test]
async fn terms_that_cannot_work_are_refused_by_name() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let with = |terms| json!({ "visibility": "public", "terms": merged(json!({ "clock": clock(86_400, 0) }), terms) });
    for (field, changes) in [
        ("name", json!({ "name": " " })),
        ("name", json!({ "name": "Cup\u{202e}" })),
        ("format", json!({ "format": "ladder" })),
        ("description", json!({ "description": "a".repeat(2001) })),
        ("rounds", json!({ "rounds": 3 })),
        ("rounds", json!({ "format": "swiss", "rounds": 0 })),
        ("rounds", json!({ "format": "swiss", "rounds": 21 })),
        ("rounds", json!({ "format": "swiss", "rounds": 4, "max_players": 4 })),
        ("late_entry", json!({ "late_entry": true, "over_the_board": true })),
        ("late_entry", json!({ "late_entry": true, "format": "round_robin" })),
        ("players_report", json!({ "players_report": true })),
        ("max_players", json!({ "max_players": 1 })),
        ("max_players", json!({ "format": "round_robin", "max_players": 33 })),
        ("starts_at", json!({ "starts_at": "2020-01-01T00:00:00Z" })),
        ("starts_at", with(json!({ "rated": true, "clock": clock(12, 60) }))),
        ("terms.clock", json!({ "terms": {} })),
        ("terms.clock.delay_seconds", with(json!({ "clock": clock(0, 0) }))),
        ("terms.lenght", with(json!({ "lenght": 5 }))),
        ("terms.length", with(json!({ "length": 0 }))),
        ("terms.length", with(json!({ "length": 100 }))),
        ("terms.use_cube", with(json!({ "use_cube": true }))),
        ("terms.rated", with(json!({ "rated": true, "layout": "facing" }))),
        ("terms.rated", merged(with(json!({ "rated": true })), json!({ "visibility": "private" }))),
        ("terms.rated", merged(with(json!({ "rated": true })), json!({ "over_the_board": true }))),
    ] {
        let usual = merged(json!({ "name": "Cup", "format": "knockout" }), with(json!({})));
        assert_invalid(asa.post("/v1/tournaments", merged(usual, changes)).await, field);
    }
    assert_eq!(world.rows("tournaments").await, 0);
}

#[tokio::test]
async fn a_refused_command_names_its_cause_and_changes_nothing() {
    let world = World::new().await;
    let (mut cup, stranger) = (Event::open(&world, 1, json!({})).await, world.server.player("stranger").await);
    let too_few = cup.organiser.command(&cup.path, "start").await.expect_problem(409, "wrong_phase");
    assert!(text(&too_few["detail"]).contains("two players"));
    stranger.post(&cup.route("join"), json!({ "invite_code": "guess" })).await.expect_problem(404, "not_found");
    let code = cup.view().await["invite_code"].take();
    let invited = stranger.read(&format!("{}?invite_code={}", cup.path, text(&code))).await;
    assert_has(&invited, json!({ "actions": ["join"], "invite_code": null }));

    cup.join(&stranger).await.expect(200);
    cup.organiser.post(&cup.route("remove"), json!({ "player": "stranger" })).await.expect(200);
    cup.join(&stranger).await.expect_problem(403, "forbidden");
    for name in ["Ása", "Маша"] {
        cup.admit(world.server.player(name).await).await;
    }
    let before = cup.organiser.command(&cup.path, "start").await.expect(200);
    cup.join(&world.server.player("late").await).await.expect_problem(409, "tournament_not_open");
    cup.organiser.command(&cup.path, "start").await.expect_problem(409, "tournament_not_open");
    cup.organiser.command(&cup.path, "withdraw").await.expect_problem(403, "forbidden");
    cup.players[0].1.command(&cup.path, "cancel").await.expect_problem(403, "forbidden");
    assert_invalid(cup.organiser.post(&cup.route("remove"), json!({ "player": "late" })).await, "player");
    for bye_or_final in [1, 3] {
        cup.report(bye_or_final, json!({ "winner": "white" })).await.expect_problem(409, "wrong_phase");
    }
    for missing in [0, 4] {
        cup.report(missing, json!({ "winner": "white" })).await.expect_problem(404, "not_found");
    }
    assert_invalid(
        cup.report(2, json!({ "winner": "white", "white_score": 0, "black_score": 1 })).await,
        "black_score",
    );
    assert_eq!(cup.view().await, before);
}

#[tokio::test]
async fn an_organiser_who_plays_leaves_overruling_to_the_operator_and_cannot_save_a_rating_by_cancelling() {
    let world = World::new().await;
    let terms = json!({ "rated": true, "clock": clock(86_400, 0) });
    let mut league =
        Event::open(&world, 2, json!({ "format": "round_robin", "visibility": "public", "terms": terms })).await;
    league.admit(league.organiser.clone()).await;
    let view = league.organiser.command(&league.path, "start").await.expect(200);
    assert_eq!(view["actions"], json!(["withdraw", "cancel"]));
    let removal = json!({ "player": league.players[0].0 });
    league.organiser.post(&league.route("remove"), removal.clone()).await.expect_problem(403, "forbidden");
    league.report(1, json!({ "winner": "white" })).await.expect_problem(403, "forbidden");

    world.operator().command(&league.path, "join").await.expect_problem(403, "forbidden");
    let operator = world.operator().with_header("Idempotency-Key", "removal");
    operator.post(&league.route("remove"), removal.clone()).await.expect(200);
    assert_eq!(operator.post(&league.route("remove"), removal).await.header("idempotency-replayed"), Some("true"));
    league.organiser.command(&league.path, "cancel").await.expect(200);
    assert_eq!(
        [world.rows("matches WHERE status = 'cancelled'").await, world.rows("matches WHERE status = 'playing'").await],
        [2, 1]
    );
}

#[tokio::test]
async fn a_tournaments_match_is_never_cancelled_for_a_no_show_or_stalled_by_gifts() {
    let world = World::new().await;
    let table = Event::started(&world, 2, json!({ "terms": { "variant": "backgammon", "clock": clock(600, 6000) } }))
        .await
        .table(1)
        .await;
    let present = other(&table.awaited().await);
    world.let_pass(TimeDelta::seconds(700)).await;
    assert!(!can(&table.player(present).read(&table.path).await, "cancel"));
    table.send(present, "cancel", json!({})).await.expect_problem(409, "match_not_open");
    table.send(present, "give-time", json!({ "seconds": 6600 })).await.expect(200);
    table.send(present, "give-time", json!({ "seconds": 1 })).await.expect_problem(409, "limit_reached");
}

#[tokio::test]
async fn a_keyed_repeat_changes_nothing_and_the_last_places_go_to_exactly_as_many() {
    let world = World::new().await;
    let (second, asa) = (world.another_server(), world.server.player("Ása").await);
    let keyed = |key| asa.with_header("Idempotency-Key", key);
    let cup = json!({ "name": "Cup", "format": "knockout", "visibility": "public", "max_players": 4, "over_the_board": true });
    let (here, there) = (keyed("create"), keyed("create").via(&second));
    let (one, other) =
        tokio::join!(here.post("/v1/tournaments", cup.clone()), there.post("/v1/tournaments", cup.clone()));
    assert_eq!((one.status, &one.json), (other.status, &other.json));
    let renamed = merged(cup, json!({ "name": "Plate" }));
    here.post("/v1/tournaments", renamed).await.expect_problem(422, "idempotency_key_reused");

    let path = one.header("location").unwrap();
    keyed("join").command(path, "join").await.expect(200);
    asa.command(path, "withdraw").await.expect(200);
    let late = keyed("join").command(path, "join").await;
    assert_eq!((late.header("idempotency-replayed"), &late.json["players"]), (Some("true"), &json!([])));

    let servers = [&world.server, &second];
    let join = async |number: usize| {
        servers[number % 2].player(&format!("player-{number}")).await.command(path, "join").await.status
    };
    let statuses = join_all((0..10).map(join)).await;
    assert_eq!([200, 409].map(|status| statuses.iter().filter(|&&it| it == status).count()), [4, 6]);
}

#[tokio::test]
async fn limits_refuse_a_player_on_joining_and_never_later() {
    let world = World::new().await;
    let (cup, busy) = (Event::open(&world, 2, json!({})).await, world.server.player("busy").await);
    for player in [&cup.players[0].1, &busy] {
        player.create(json!({})).await;
    }
    let copies = "INSERT INTO seats SELECT (jsonb_populate_record(s, jsonb_build_object('match_id', md5(s.match_id || n::text)))).*
        FROM seats s, generate_series(1, 499) n";
    world.database.execute(copies).await;
    cup.join(&busy).await.expect_problem(409, "limit_reached");
    assert!(cup.organiser.command(&cup.path, "start").await.expect(200)["pairings"][0]["match_id"].is_string());

    let evening = json!({ "name": "Evening", "format": "knockout", "visibility": "public", "over_the_board": true });
    let create = async |organiser: &Client| organiser.post("/v1/tournaments", evening.clone()).await;
    for _ in 0..20 {
        busy.command(create(&busy).await.header("location").unwrap(), "join").await.expect(200);
    }
    create(&busy).await.expect_problem(409, "limit_reached");
    let one_more = create(&cup.organiser).await.header("location").unwrap().to_owned();
    assert_eq!(busy.read(&one_more).await["actions"], json!([]));
    busy.command(&one_more, "join").await.expect_problem(409, "limit_reached");
    busy.delete("/v1/me").await.expect(204);
    assert_eq!(world.rows("tournaments WHERE status = 'cancelled' AND name IS NULL").await, 20);
}
