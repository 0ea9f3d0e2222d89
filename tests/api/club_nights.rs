//! A Swiss, entrants with no account, latecomers, players' own reports, and changes to a tournament.

use crate::kit::*;

fn evening(changes: Value) -> Value {
    let terms = json!({ "variant": "backgammon", "length": 5 });
    merged(json!({ "format": "swiss", "over_the_board": true, "terms": terms }), changes)
}

fn undecided(view: &Value) -> Vec<&Value> {
    list(&view["pairings"]).iter().filter(|pairing| pairing["outcome"].is_null()).collect()
}

fn named<'a>(view: &'a Value, part: &str, name: &str) -> &'a Value {
    list(&view[part]).iter().find(|item| item["name"] == name).unwrap_or_else(|| panic!("no {name} in {view}"))
}

#[tokio::test]
async fn thirteen_play_a_swiss_of_whom_five_have_no_account_one_comes_late_and_one_goes_home() {
    let world = World::new().await;
    let mut night = Event::open(&world, 7, evening(json!({ "rounds": 4, "late_entry": true }))).await;
    night.admit(night.organiser.clone()).await;
    for name in ["Jón  Jónsson", "=Björk, \"B\"", "Маша", "Örn"] {
        night.enter(name).await.expect(200);
    }
    let mut view = night.organiser.command(&night.path, "start").await.expect(200);
    assert_has(named(&view, "standings", "Jón Jónsson"), json!({ "by_name": true, "withdrawn": false }));
    let late = night.enter("Late").await.expect(200);
    assert_eq!(late["pairings"], view["pairings"]);

    for round in 1..=4 {
        if round == 3 {
            view = night.organiser.post(&night.route("remove"), json!({ "player": "örn" })).await.expect(200);
        }
        if round == 4 {
            night.enter("Too late").await.expect_problem(409, "tournament_not_open");
        }
        for pairing in undecided(&view.clone()) {
            assert_eq!(pairing["round"], round);
            let result = json!({ "winner": "white", "black_score": round });
            view = night.report(number(&pairing["number"]) as usize, result).await.expect(200);
        }
    }
    assert_eq!(view["status"], "finished");
    assert_has(&view["standings"][12], json!({ "name": "Örn", "rank": 13, "withdrawn": true }));
    let late = named(&view, "standings", "Late");
    assert_eq!(number(&late["wins"]) + number(&late["losses"]), 3);

    let table = night.players[0].1.get(&night.route("results.csv")).await.text;
    let rows = rows_of(&table);
    assert_eq!(rows.len(), 6 + 7 + 7 + 6);
    assert_has(
        &rows[0],
        json!({ "number": "1", "round": "1", "winner": "white", "white_score": "5", "outcome": "reported" }),
    );
    assert_eq!(each(&rows, "outcome").iter().filter(|&&outcome| outcome == "bye").count(), 2);
    assert!(table.contains(r#""'=Björk, ""B""""#) && !table.contains(",\"=Björk"), "{table}");
    world.server.anonymous().get(&night.route("results.csv")).await.expect_problem(404, "not_found");
    assert_eq!((world.rows("matches").await, world.rows("players WHERE NOT bot").await), (0, 8));
}

#[tokio::test]
async fn a_refused_entry_or_start_names_its_cause_and_changes_nothing() {
    let world = World::new().await;
    let night = Event::open(&world, 1, evening(json!({ "rounds": 3 }))).await;
    let player = &night.players[0].1;
    player.send(Method::PATCH, "/v1/me", json!({ "display_name": "Ása Ó." })).await.expect(200);
    let before = night.enter("Jón Jónsson").await.expect(200);
    for twice in ["JÓN  jónsson ", "ása ó.", text(&before["players"][0]["name"])] {
        night.enter(twice).await.expect_problem(409, "name_taken");
    }
    for bad in [" ", "two\nlines", "Jón\u{202e}", &"a".repeat(61)] {
        assert_invalid(night.enter(bad).await, "name");
    }
    player.post(&night.route("entrants"), json!({ "name": "Friend" })).await.expect_problem(403, "forbidden");
    let too_many = night.organiser.command(&night.path, "start").await.expect_problem(422, "invalid_field");
    assert_eq!(too_many["detail"], "rounds: must be from 1 to 1 for 2 players");
    assert_eq!(night.view().await, before);
    assert_eq!(before["actions"], json!(["join", "cancel", "remove", "entrants"]));

    let keyed = night.organiser.with_header("Idempotency-Key", "a third");
    for _ in 0..2 {
        keyed.post(&night.route("entrants"), json!({ "name": "Third" })).await.expect(200);
    }
    night.organiser.command(&night.path, "start").await.expect(200);
    night.enter("Late").await.expect_problem(409, "tournament_not_open");
    Event::open(&world, 0, json!({})).await.enter("Jón").await.expect_problem(403, "forbidden");
}

#[tokio::test]
async fn either_player_reports_their_pairing_and_only_the_organiser_changes_that() {
    let world = World::new().await;
    let night = Event::started(&world, 4, evening(json!({ "players_report": true }))).await;
    let view = night.view().await;
    assert_eq!(view["rounds"], 2);
    let [white, black, other] =
        [(0, "white_id"), (0, "black_id"), (1, "white_id")].map(|(at, side)| night.player(&view["pairings"][at][side]));
    let path = night.route("pairings/1/result");
    assert_eq!(white.read(&night.path).await["actions"], json!(["withdraw", "result"]));
    let outside = other.post(&path, json!({ "winner": "white" })).await.expect_problem(403, "forbidden");
    assert!(text(&outside["detail"]).contains("two players of a pairing"));

    white.post(&path, json!({ "winner": "white" })).await.expect(200);
    let reported = black.post(&path, json!({ "winner": "white", "black_score": 3 })).await.expect(200);
    assert_eq!((&reported["actions"], &reported["pairings"][0]["black_score"]), (&json!(["withdraw"]), &json!(3)));
    white.post(&path, json!({ "winner": "white", "black_score": 0 })).await.expect_problem(403, "forbidden");
    assert_eq!(white.post(&path, json!({ "winner": "white" })).await.expect(200)["pairings"], reported["pairings"]);
    black.post(&path, json!({ "winner": "black" })).await.expect_problem(403, "forbidden");
    black.delete(&path).await.expect_problem(403, "forbidden");
    assert_eq!(night.clear(1).await.expect(200)["pairings"], view["pairings"]);

    let unasked = Event::started(&world, 2, evening(json!({}))).await;
    let result = unasked.route("pairings/1/result");
    unasked.players[0].1.post(&result, json!({ "winner": "white" })).await.expect_problem(403, "forbidden");
}

#[tokio::test]
async fn clearing_takes_back_a_round_and_the_end_and_is_refused_by_the_name_of_what_rests_on_it() {
    let receiver = Receiver::start(&[]);
    let world = World::with_flags(&receiver.flags()).await;
    let night = Event::started(&world, 4, evening(json!({}))).await;
    let began = night.view().await;
    for number in 1..=4 {
        night.report(number, json!({ "winner": "white" })).await.expect(200);
    }
    let refusal = night.clear(1).await.expect_problem(409, "wrong_phase");
    assert!(text(&refusal["detail"]).starts_with("pairing 3 "), "{refusal}");
    assert_has(&night.clear(3).await.expect(200), json!({ "status": "running", "ended_at": null, "winner_id": null }));
    for number in [4, 4, 2, 1] {
        night.clear(number).await.expect(200);
    }
    night.clear(3).await.expect_problem(404, "not_found");
    assert_eq!(night.view().await, began);
    eventually("no job is left", async || (world.jobs_but_folds().await == 0).then_some(())).await;
    assert_eq!(receiver.accepted("tournament.started").len(), 5);
}

#[tokio::test]
async fn an_organiser_changes_a_tournament_and_hands_it_over() {
    let world = World::new().await;
    let night = Event::open(&world, 3, evening(json!({ "description": "Soon" }))).await;
    night.enter("Jón").await.expect(200);
    for (field, value) in [
        ("max_players", json!(3)),
        ("rounds", json!(21)),
        ("starts_at", json!("2020-01-01")),
        ("organiser", json!("Jón")),
        ("organiser", json!("nobody")),
    ] {
        assert_invalid(night.edit(json!({ "name": "Lost", field: value })).await, field);
    }
    let changed =
        night.edit(json!({ "description": "", "rounds": 3, "max_players": 9, "starts_at": tomorrow() })).await;
    assert_has(&changed.expect(200), json!({ "name": "Cup", "description": null, "rounds": 3, "max_players": 9 }));
    world.database.move_back("tournaments", "starts_at", TimeDelta::days(1)).await;
    world.database.move_back("jobs", "due_at", TimeDelta::days(1)).await;
    night.once("it starts by itself", |view| view["status"] == "running").await;
    night.edit(json!({ "rounds": 2 })).await.expect_problem(409, "tournament_not_open");

    let (id, heir) = &night.players[1];
    night.edit(json!({ "organiser": id, "name": "Spring", "rounds": 3 })).await.expect(200);
    night.edit(json!({ "name": "Mine" })).await.expect_problem(404, "not_found");
    let view = heir.post(&night.route("remove"), json!({ "player": "Jón" })).await.expect(200);
    assert!(view["name"] == "Spring" && view["invite_code"].is_string(), "{view}");
}

#[tokio::test]
async fn a_deleted_organisers_evening_goes_on_under_its_first_player_and_keeps_its_name() {
    let world = World::new().await;
    let mut night = Event::open(&world, 0, evening(json!({ "description": "Fridays" }))).await;
    night.enter("Jón").await.expect(200);
    night.admit(world.server.player("Ása").await).await;
    night.organiser.command(&night.path, "start").await.expect(200);
    let unstarted = night.organiser.post("/v1/tournaments", evening(json!({ "name": "Next" }))).await;
    night
        .organiser
        .post(&format!("{}/entrants", unstarted.header("location").unwrap()), json!({ "name": "Örn" }))
        .await
        .expect(200);
    night.organiser.delete("/v1/me").await.expect(204);

    let asa = &night.players[0].1;
    let ended = asa.post(&night.route("pairings/1/result"), json!({ "winner": "white" })).await.expect(200);
    assert_has(
        &ended,
        json!({ "status": "finished", "name": "Cup", "description": "Fridays", "organiser": { "name": "Ása" } }),
    );
    asa.delete("/v1/me").await.expect(204);
    assert_has(
        &world.operator().read(&night.path).await,
        json!({ "name": "Cup", "winner_id": ended["players"][0]["id"] }),
    );
    assert_eq!(world.rows("tournament_entrants WHERE name IS NOT NULL").await, 1);
}

#[tokio::test]
async fn a_swiss_by_post_makes_each_rounds_matches_and_takes_a_latecomer_but_not_one_who_was_removed() {
    let world = World::new().await;
    let mut swiss = Event::open(&world, 5, json!({ "format": "swiss", "rounds": 3, "late_entry": true })).await;
    let (removed, unwanted) = swiss.players.pop().unwrap();
    swiss.organiser.post(&swiss.route("remove"), json!({ "player": removed })).await.expect(200);
    swiss.organiser.command(&swiss.path, "start").await.expect(200);
    for refused in [&unwanted, &swiss.organiser] {
        swiss.join(refused).await.expect_problem(403, "forbidden");
    }
    swiss.admit(world.server.player("late").await).await;
    for number in [1, 2, 3, 4, 6, 7] {
        swiss.table(number).await.act("black", "forfeit").await;
    }
    let ended = swiss.once("it ends", |view| view["status"] == "finished").await;
    assert_has(&ended["pairings"][0], json!({ "outcome": "walkover", "white_score": 1, "black_score": 0 }));
    assert_eq!((list(&ended["pairings"]).len(), world.rows("matches").await), (8, 6));

    world.void(text(&ended["pairings"][0]["match_id"])).await.expect(200);
    let struck = swiss.once("it is struck out", |view| view["pairings"][0]["outcome"] == "voided").await;
    assert_has(&struck, json!({ "status": "finished", "ended_at": ended["ended_at"] }));
    world.database.assert_verifies();
}

#[tokio::test]
async fn live_tournaments_that_start_together_take_their_player_in_turn_and_after_a_live_match_of_their_own() {
    let world = World::new().await;
    let (second, [asa, friend]) = (world.another_server(), world.players(["Ása", "friend"]).await);
    let mut cups = Vec::new();
    for _ in 0..4 {
        cups.push(Event::open(&world, 1, json!({ "terms": { "clock": clock(600, 0) } })).await);
        cups.last_mut().unwrap().admit(asa.clone()).await;
    }
    Table::start(&asa, &friend, timed(clock(86_400, 0))).await;
    let start = async |(number, cup): (usize, &Event)| {
        cup.organiser.via([&world.server, &second][number % 2]).command(&cup.path, "start").await.expect(200);
    };
    join_all(cups[..3].iter().enumerate().map(start)).await;
    let playing = async || world.rows("matches WHERE tournament_id IS NOT NULL AND status = 'playing'").await;
    assert_eq!(playing().await, 1);

    for made in 1..=3 {
        let is_made = async || (world.rows("matches WHERE tournament_id IS NOT NULL").await == made).then_some(());
        eventually("the next starts", is_made).await;
        let own = asa.all("/v1/matches?player=me&status=playing&variant=icelandic").await;
        assert_eq!(own.len(), 1);
        asa.command(&path_of(&own[0]), "forfeit").await.expect(200);
    }

    Table::start(&asa, &friend, timed(clock(600, 0))).await;
    start((0, &cups[3])).await;
    assert_eq!(playing().await, 0);
    world.database.move_back("tournament_pairings", "ready_since", TimeDelta::minutes(30)).await;
    cups[3].table(1).await;
}

#[tokio::test]
async fn an_edit_springs_no_rated_start_on_anybody_and_gets_round_no_limit() {
    let world = World::new().await;
    let cup =
        Event::open(&world, 1, json!({ "visibility": "public", "starts_at": tomorrow(), "terms": rated_terms() }))
            .await;
    assert_invalid(cup.edit(json!({ "starts_at": tomorrow() - TimeDelta::hours(1) })).await, "starts_at");
    cup.edit(json!({ "starts_at": tomorrow() + TimeDelta::hours(1) })).await.expect(200);

    let (id, heir) = &cup.players[0];
    for _ in 0..20 {
        heir.post("/v1/tournaments", evening(json!({ "name": "Own" }))).await.expect(201);
    }
    cup.edit(json!({ "organiser": id })).await.expect_problem(409, "limit_reached");
}
