//! Leagues and knockouts, from their creation to their ends.

use crate::kit::*;

fn column<'a>(view: &'a Value, part: &str, field: &str) -> Vec<&'a Value> {
    list(&view[part]).iter().map(|item| &item[field]).collect()
}

fn is_finished(view: &Value) -> bool {
    view["status"] == "finished"
}

#[tokio::test]
async fn every_setting_is_kept_as_it_was_given() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let clock = json!({ "delay_seconds": 7200, "reserve_seconds": 90, "vacations": false });
    let start = tomorrow().format("%Y-%m-%dT%H:%M:%SZ").to_string();
    let rated = json!({ "variant": "long_nardy", "length": 7, "use_cube": true, "clock": clock, "rated": true });
    let facing = json!({ "variant": "icelandic", "length": 3, "use_cube": false, "layout": "facing", "rated": false });
    for settings in [
        json!({ "format": "knockout", "terms": rated, "visibility": "public", "max_players": 9, "starts_at": start }),
        json!({ "format": "round_robin", "terms": facing, "visibility": "private", "over_the_board": true }),
        json!({
            "format": "swiss", "terms": facing, "over_the_board": true, "description": "At seven.\nBring a board.",
            "rounds": 4, "late_entry": true, "players_report": true,
        }),
    ] {
        let settings = merged(json!({ "name": "Cup", "over_the_board": false }), settings);
        let created = asa.post("/v1/tournaments", settings.clone()).await.expect(201);
        let stored = asa.read(&format!("/v1/tournaments/{}", text(&created["id"]))).await;
        assert_eq!(stored["terms"], settings["terms"]);
        assert_has(&stored, settings);
    }
}

#[tokio::test]
async fn a_league_by_post_needs_one_request_from_its_organiser_and_one_from_each_player() {
    let receiver = Receiver::start(&[]);
    let world = World::with_flags(&receiver.flags()).await;
    let league = Event::open(&world, 12, json!({ "format": "round_robin", "max_players": 12 })).await;
    let view = league.view().await;
    assert_has(
        &view,
        json!({ "status": "running", "terms": { "layout": "diagonal" }, "actions": ["cancel", "remove", "result"] }),
    );
    assert!(column(&view, "pairings", "match_id").iter().filter(|id| id.is_string()).count() == 66);

    let (first, outsider) = (league.table(1).await, world.server.player("outsider").await);
    let expected = json!({ "tournament_id": league.id, "round": 1, "status": "playing", "visibility": "private" });
    let fellow = league.player(&view["pairings"][1]["white_id"]);
    for watcher in [&league.organiser, fellow] {
        assert_has(&watcher.read(&first.path).await, expected.clone());
        watcher.command(&first.path, "forfeit").await.expect_problem(403, "not_a_player");
    }
    outsider.get(&first.path).await.expect_problem(404, "not_found");
    let count = async |reader: &Client, query: &str| {
        reader.all(&format!("/v1/matches?tournament={}&{query}", league.id)).await.len()
    };
    assert_eq!([count(fellow, "").await, count(fellow, "player=me").await, count(&outsider, "").await], [66, 11, 0]);

    // Whoever joined earlier wins.
    let place = |id: &Value| league.players.iter().position(|(known, _)| id == known);
    for pairing in list(&view["pairings"]) {
        let loser = [&pairing["white_id"], &pairing["black_id"]].into_iter().max_by_key(|id| place(id)).unwrap();
        league
            .player(loser)
            .command(&format!("/v1/matches/{}", text(&pairing["match_id"])), "forfeit")
            .await
            .expect(200);
    }
    let ended = league.once("it ends", is_finished).await;
    assert_eq!(ended["winner_id"], league.players[0].0);
    for (index, standing) in list(&ended["standings"]).iter().enumerate() {
        assert_has(
            standing,
            json!({ "rank": index + 1, "player_id": league.players[index].0, "wins": 11 - index, "losses": index }),
        );
    }
    assert_eq!(count(&league.players[1].1, "player=me&result=lost&sort=finished").await, 1);
    for kind in ["tournament.started", "tournament.finished"] {
        assert_has(
            &receiver.wait_for(13, kind).await[0]["data"],
            json!({ "tournament_id": league.id, "match_id": null }),
        );
    }
    assert_eq!(receiver.wait_for(1, "match.finished").await[0]["data"]["tournament_id"], league.id);
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_rated_knockout_is_seeded_by_rating_and_each_match_starts_when_its_players_are_known() {
    let world = World::new().await;
    let terms = json!({ "variant": "backgammon", "rated": true, "clock": clock(86_400, 0) });
    let cup = Event::open(&world, 3, json!({ "visibility": "public", "terms": terms })).await;
    let [(weakest, asa), (middle, _), (strongest, masha)] = &cup.players[..] else { panic!("three players") };
    Table::start(asa, masha, terms).await.lose("white").await;
    masha.send(Method::PUT, &format!("/v1/me/blocks/{weakest}"), json!({})).await.expect(204);

    let view = cup.organiser.command(&cup.path, "start").await.expect(200);
    assert_eq!(column(&view, "players", "id"), [strongest.as_str(), middle, weakest]);
    assert_has(
        &view["pairings"][0],
        json!({ "white_id": strongest, "black_id": null, "outcome": "bye", "winner_id": strongest }),
    );
    assert_has(&view["pairings"][2], json!({ "round": 2, "white_id": strongest, "black_id": null, "match_id": null }));
    cup.table(2).await.act("white", "forfeit").await;
    let last = cup.table(3).await;
    assert_has(
        &last.act("white", "forfeit").await,
        json!({ "round": 2, "rated": true, "black": { "player_id": weakest } }),
    );

    let ended = cup.once("it ends", is_finished).await;
    assert_eq!(column(&ended, "standings", "player_id"), [weakest.as_str(), strongest, middle]);
    assert_eq!(
        (column(&ended, "standings", "wins"), &ended["winner_id"]),
        (vec![&json!(2), &json!(0), &json!(0)], &json!(weakest))
    );
    masha.delete(&format!("/v1/me/blocks/{weakest}")).await.expect(204);
    assert_has(&last.white.command(&last.path, "rematch").await.expect(201), json!({ "tournament_id": null }));
}

#[tokio::test]
async fn with_nobody_looking_a_live_league_starts_on_time_and_ends_whoever_leaves() {
    let world = World::new().await;
    let starts_at = chrono::Utc::now() + TimeDelta::days(1);
    let terms = json!({ "format": "round_robin", "starts_at": starts_at, "terms": { "clock": clock(1, 0) } });
    let (league, lonely) = (Event::open(&world, 4, terms.clone()).await, Event::open(&world, 1, terms).await);
    world.database.move_back("tournaments", "starts_at", TimeDelta::days(1)).await;
    world.database.move_back("jobs", "due_at", TimeDelta::days(1)).await;
    eventually("it starts", async || (world.rows("matches").await > 0).then_some(())).await;
    league.players[0].1.delete("/v1/me").await.expect(204);
    league.organiser.delete("/v1/me").await.expect(204);
    eventually("both end", async || (world.rows("tournaments WHERE ended_at IS NULL").await == 0).then_some(())).await;

    assert_eq!(lonely.view().await["status"], "cancelled");
    let ended = league.players[1].1.read(&league.path).await;
    assert_has(&ended, json!({ "status": "finished", "name": "Cup" }));
    assert_eq!(ended["organiser"]["id"], league.players[1].0);
    assert_has(&ended["players"][0], json!({ "left": "withdrawn", "name": null }));
    let overlapping =
        "matches a, matches b WHERE a.id < b.id AND a.created_at < b.ended_at AND b.created_at < a.ended_at
        AND ARRAY[a.white_id, a.black_id] && ARRAY[b.white_id, b.black_id]";
    assert!(world.database.is_citus().await || world.rows(overlapping).await == 0);
    world.database.assert_verifies();
}

#[tokio::test]
async fn withdrawing_forfeits_a_running_match_while_removal_and_overruling_cancel_one_that_is_not_rated() {
    let world = World::new().await;
    let cup =
        Event::started(&world, 8, json!({ "terms": { "variant": "backgammon", "clock": clock(86_400, 0) } })).await;
    let [withdrawn, removed, overruled, last] =
        [cup.table(1).await, cup.table(2).await, cup.table(3).await, cup.table(4).await];
    withdrawn.until_played("white").await;
    for _ in 0..2 {
        withdrawn.white.command(&cup.path, "withdraw").await.expect(200);
    }
    assert_has(&withdrawn.view().await, json!({ "result": { "winner": "black", "reason": "forfeit" } }));
    cup.organiser.post(&cup.route("remove"), json!({ "player": removed.black.id().await })).await.expect(200);
    let view = cup.report(3, json!({ "winner": "black" })).await.expect(200);
    assert_eq!(
        column(&view, "pairings", "outcome")[..4],
        [&json!("played"), &json!("walkover"), &json!("reported"), &Value::Null]
    );
    for table in [&removed, &overruled] {
        assert_has(
            table.events().await.last().unwrap(),
            json!({ "type": "cancelled", "reason": "overruled", "side": null }),
        );
    }

    // One who waits for an opponent loses by walkover once there is one.
    overruled.black.command(&cup.path, "withdraw").await.expect(200);
    last.act("black", "forfeit").await;
    let view = cup.once("the walkover is given", |view| view["pairings"][5]["outcome"] == "walkover").await;
    assert_eq!(view["pairings"][6]["black_id"], last.white.id().await);

    let running = cup.table(5).await;
    assert_eq!(cup.organiser.command(&cup.path, "cancel").await.expect(200)["status"], "cancelled");
    assert_eq!(running.view().await["status"], "cancelled");
    world.database.assert_verifies();
}

#[tokio::test]
async fn over_the_board_results_are_reported_and_corrected_until_a_later_one_depends_on_them() {
    let world = World::new().await;
    let mut cup = Event::open(&world, 3, json!({ "over_the_board": true, "terms": { "length": 7 } })).await;
    cup.admit(cup.organiser.clone()).await;
    cup.organiser.command(&cup.path, "start").await.expect(200);
    cup.report(3, json!({ "winner": "white" })).await.expect_problem(409, "wrong_phase");
    cup.report(1, json!({ "winner": "black" })).await.expect(200);
    cup.report(2, json!({ "winner": "white", "white_score": 8, "black_score": 6 })).await.expect(200);
    let corrected = cup.report(1, json!({ "winner": "white", "black_score": 2 })).await.expect(200);
    assert_has(&corrected["pairings"][0], json!({ "outcome": "reported", "white_score": 7, "black_score": 2 }));
    assert_eq!(corrected["pairings"][2]["white_id"], cup.players[0].0);

    let ended = cup.report(3, json!({ "winner": "white" })).await.expect(200);
    assert_has(&ended, json!({ "status": "finished", "winner_id": cup.players[0].0, "actions": ["result"] }));
    cup.report(1, json!({ "winner": "black" })).await.expect_problem(409, "wrong_phase");
    let ended = cup.report(3, json!({ "winner": "black" })).await.expect(200);
    assert_has(
        &ended["standings"][0],
        json!({ "player_id": ended["winner_id"], "wins": 2, "points_for": 8, "points_against": 6 }),
    );
    assert_eq!(world.rows("matches").await, 0);
    assert!(cup.players[1].1.get("/v1/me/export").await.text.contains(r#"{"type":"tournament","#));
}

#[tokio::test]
async fn results_that_arrive_together_on_two_servers_make_each_next_match_once() {
    let world = World::new().await;
    let (second, cup) = (world.another_server(), Event::started(&world, 16, json!({})).await);
    for round in [1..9, 9..13, 13..15, 15..16] {
        let tables = join_all(round.map(async |number| match cup.table(number).await {
            table if number % 2 == 0 => table.via(&second),
            table => table,
        }));
        join_all(tables.await.iter().map(|table| table.act("black", "forfeit"))).await;
    }
    assert_eq!(cup.once("it ends", is_finished).await["winner_id"], cup.players[0].0);
    assert_eq!(world.rows("matches").await, 15);
}

#[tokio::test]
async fn a_list_has_the_public_tournaments_and_ones_own_newest_first() {
    let world = World::new().await;
    let nardy = json!({ "visibility": "public", "terms": { "variant": "long_nardy", "clock": clock(30, 0) } });
    let (public, mut private) = (Event::started(&world, 2, nardy).await, Event::open(&world, 1, json!({})).await);
    private.admit(public.players[0].1.clone()).await;
    let (in_both, in_private) = (&public.players[0], &private.players[0]);
    for (reader, query, expected) in [
        (&world.server.anonymous(), String::new(), &[&public][..]),
        (&world.operator(), format!("player={}", in_both.0), &[&private, &public]),
        (&in_private.1, String::new(), &[&private, &public]),
        (&in_private.1, "player=me".to_owned(), &[&private]),
        (&in_private.1, "status=running".to_owned(), &[&public]),
        (&in_private.1, "variant=icelandic".to_owned(), &[&private]),
        (&private.organiser, format!("player={}", in_both.0), &[&private, &public]),
        (&public.organiser, format!("player={}", in_both.0), &[&public]),
    ] {
        let found = reader.all(&format!("/v1/tournaments?limit=1&{query}")).await;
        assert_eq!(each(&found, "id"), Vec::from_iter(expected.iter().map(|event| &event.id)), "{query}");
    }
}
