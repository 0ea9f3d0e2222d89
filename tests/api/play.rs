//! Commands in a game, with manual dice so that each position is known.

use crate::kit::*;

/// White is to roll.
async fn from_position(players: &[Client; 2], board: Value, settings: Value) -> Table {
    let start = json!({ "board": board, "turn": "white" });
    let usual = json!({ "variant": "backgammon", "length": 5, "dice_source": "manual", "start": start });
    Table::start(&players[0], &players[1], merged(usual, settings)).await
}

fn race() -> Value {
    board(15, &[(8, 15)], &[(17, 15)])
}

#[tokio::test]
async fn pass_and_play_with_manual_dice_follows_a_real_board() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let view = asa.create(json!({ "variant": "backgammon", "opponent": "me", "dice_source": "manual" })).await;
    assert_has(&view, json!({ "status": "playing", "game": { "phase": "opening" }, "you": "white" }));
    let table = Table::of(&view, &asa, &asa);

    assert_invalid(table.send("white", "roll", json!({})).await, "dice");
    let tie = table.send("white", "roll", json!({ "dice": [2, 2] })).await.expect(200);
    assert_eq!(tie["game"]["phase"], "opening");
    let opened = table.send("white", "roll", json!({ "dice": [1, 3] })).await.expect(200);
    assert_has(&opened, json!({ "you": "black", "waiting_for": "black", "game": { "phase": "move" } }));
    assert_has(&opened["events"][0], json!({ "type": "opening_rolled", "dice": [1, 3], "draw": null }));

    let steps = json!({ "steps": [{ "from": 17, "to": 20 }, { "from": 19, "to": 20, "die": 1 }] });
    let moved = table.send("black", "move", steps).await.expect(200);
    let event = json!({ "type": "moved", "game": 1, "side": "black", "notation": "8/5 6/5" });
    assert_has(&moved["events"][0], merged(event, json!({ "board": moved["game"]["board"] })));
    assert_has(&moved, json!({ "you": "white", "game": { "phase": "roll", "dice": null, "black_pips": 163 } }));

    let automated = table.send("white", "automation", json!({ "auto_forced": true })).await.expect(200);
    assert_has(&automated, json!({ "white": { "auto_forced": true }, "black": { "auto_forced": false } }));
    world.database.assert_verifies();
}

#[tokio::test]
async fn the_order_of_icelandic_steps_decides_where_the_last_checker_goes() {
    let world = World::new().await;
    let players = world.players(["Ása", "Маша"]).await;
    let chase = async || {
        from_position(&players, board(6, &[(6, 1), (9, 1)], &[(4, 1), (8, 1)]), json!({ "variant": "icelandic" })).await
    };
    for (notation, capture, corner) in [("9/8* 6/24", 0, 1), ("6/24 9/8*", 1, 6)] {
        let view = chase().await.throw_and_play("white", [6, 1], notation).await.expect(200);
        assert_eq!(view["game"]["board"], board(6, &[(8, 1), (24, 1)], &[(corner, 1)]));
        assert_eq!(
            view["events"][0]["steps"][capture],
            json!({ "from": 9, "to": 8, "die": 1, "hit": true, "hit_to": 0, "displaced_from": 4, "displaced_to": corner })
        );
    }
    let passed = chase().await.send("white", "roll", json!({ "dice": [3, 2] })).await.expect(200);
    assert_eq!((added(&passed), text(&passed["waiting_for"])), (vec!["rolled", "passed"], "black"));
}

#[tokio::test]
async fn a_refused_play_says_why_and_changes_nothing() {
    let world = World::new().await;
    let players = world.players(["Ása", "Маша"]).await;
    let contact = board(15, &[(13, 2), (6, 13)], &[(8, 2), (19, 13)]);
    let on_the_bar = merged(board(15, &[(13, 14)], &[(17, 15)]), json!({ "white_bar": 1, "white_off": 0 }));
    let heads = board(15, &[(24, 11), (23, 1), (22, 1), (21, 1), (20, 1)], &[(12, 15)]);
    for (variant, board, dice, notation, reason) in [
        ("backgammon", &contact, [5, 2], "20/15 13/11", "no_checker"),
        ("backgammon", &contact, [5, 2], "13/12 6/1", "wrong_distance"),
        ("backgammon", &contact, [5, 2], "13/8 13/11", "blocked"),
        ("backgammon", &contact, [5, 2], "13/11", "dice_unused"),
        ("backgammon", &contact, [6, 2], "6/off 13/11", "not_all_home"),
        ("backgammon", &on_the_bar, [5, 2], "13/8 13/11", "must_enter"),
        ("backgammon", &board(15, &[(24, 1)], &[(17, 15)]), [5, 2], "24/22", "higher_die"),
        ("long_nardy", &heads, [6, 1], "24/18 24/23", "head_rule"),
        ("long_nardy", &heads, [5, 2], "24/19 19/17", "six_in_a_row"),
    ] {
        let table = from_position(&players, board.clone(), json!({ "variant": variant })).await;
        let problem = table.throw_and_play("white", dice, notation).await.expect_problem(422, "illegal_play");
        assert_eq!(problem["reason"], reason, "{notation}");
        assert_eq!(table.events().await.last().unwrap()["type"], "rolled");
    }
    let two_blots = board(15, &[(13, 2)], &[(11, 1), (8, 1), (19, 13)]);
    let table = from_position(&players, two_blots, json!({})).await;
    table.throw_and_play("white", [5, 2], "13/6").await.expect_problem(422, "ambiguous_play");
    let view = table.send("white", "move", json!({ "notation": "13-11*-6" })).await.expect(200);
    assert_has(&view["events"][0]["steps"][0], json!({ "hit": true, "hit_to": 25 }));
}

#[tokio::test]
async fn the_cube_is_offered_taken_and_dropped() {
    let world = World::new().await;
    let table = from_position(&world.players(["Ása", "Маша"]).await, race(), json!({})).await;
    let doubled = table.act("white", "double").await;
    assert_has(&doubled, json!({ "waiting_for": "black", "game": { "phase": "double", "turn": "white" } }));
    let taken = table.act("black", "take").await;
    assert_has(&taken, json!({ "waiting_for": "white", "game": { "cube_value": 2, "cube_owner": "black" } }));
    table.send("white", "double", json!({})).await.expect_problem(409, "cube_unavailable");
    table.throw_and_play("white", [2, 1], "8/5").await.expect(200);

    table.act("black", "double").await;
    let dropped = table.act("white", "drop").await;
    assert_eq!(added(&dropped), ["dropped", "game_ended", "game_started"]);
    let result = json!({ "winner": "black", "points_won": 2, "white_score": 0, "black_score": 2, "reason": "dropped" });
    assert_has(&dropped["events"][1], result.clone());
    assert_has(&dropped["game"], json!({ "number": 2, "phase": "opening", "cube_value": 1, "cube_owner": null }));

    let games = table.white.all(&table.route("games?limit=1")).await;
    assert_has(&games[0], merged(result, json!({ "first_seq": 3, "last_seq": dropped["events"][1]["seq"] })));
    assert_has(&games[1], json!({ "number": 2, "winner": null, "first_seq": dropped["version"] }));
}

#[tokio::test]
async fn a_resignation_is_an_offer_unless_it_cannot_be_bettered() {
    let world = World::new().await;
    let table = from_position(&world.players(["Ása", "Маша"]).await, race(), json!({})).await;
    table.act("white", "double").await;
    table.act("black", "take").await;
    let levels = |levels: &[i32]| json!(Vec::from_iter(levels.iter().map(|n| json!({ "level": n, "points": 2 * n }))));
    assert_eq!(table.view().await["resignation_levels"], levels(&[1, 2, 3]));

    let offered = table.act("white", "resign").await;
    assert_has(
        &offered,
        json!({ "resignation_levels": null, "game": { "phase": "resignation", "resignation_level": 1 } }),
    );
    table.act("black", "decline-resignation").await;
    assert_eq!(table.view().await["resignation_levels"], levels(&[2, 3]));
    assert_invalid(table.send("white", "resign", json!({ "level": 1 })).await, "level");
    table.act("white", "resign").await;
    let accepted = table.act("black", "accept-resignation").await;
    assert_has(&accepted["events"][1], json!({ "level": 2, "points_won": 4, "reason": "resigned" }));

    table.send("white", "roll", json!({ "dice": [6, 1] })).await.expect(200);
    let over = table.act("white", "resign").await;
    assert_eq!(added(&over), ["resignation_offered", "resignation_accepted", "game_ended", "match_ended"]);
    assert_has(&over, json!({ "result": { "winner": "black", "reason": "score" }, "actions": ["rematch"] }));
    table.send("black", "double", json!({})).await.expect_problem(409, "match_over");
}

#[tokio::test]
async fn a_restart_keeps_the_match_and_its_crawford_game() {
    let mut world = World::new().await;
    let start = json!({ "board": race(), "turn": "black", "white_score": 3, "black_score": 2 });
    let table = from_position(&world.players(["Ása", "Маша"]).await, race(), json!({ "start": start })).await;
    table.act("black", "resign").await;
    table.act("white", "accept-resignation").await;
    table.throw_and_play("white", [3, 1], "8/5 6/5").await.expect(200);
    let before = (settled(table.view().await), table.events().await);

    world.restart(async |_| ()).await;
    let table = table.via(&world.server);
    assert_eq!((settled(table.view().await), table.events().await), before);
    assert_has(&before.0, json!({ "white": { "score": 4 }, "black": { "score": 2 }, "game": { "crawford": true } }));
    table.send("black", "double", json!({})).await.expect_problem(409, "cube_unavailable");

    table.throw_and_play("black", [3, 1], "8/5 6/5").await.expect(200);
    table.act("white", "resign").await;
    assert_eq!(table.act("black", "accept-resignation").await["game"]["crawford"], false);
    table.throw_and_play("white", [3, 1], "8/5 6/5").await.expect(200);
    assert!(can(&table.black.read(&table.path).await, "double"));
    table.throw_and_play("black", [3, 1], "8/5 6/5").await.expect(200);
    table.send("white", "double", json!({})).await.expect_problem(409, "cube_unavailable");
}

#[tokio::test]
async fn automation_leaves_only_real_decisions() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, json!({ "length": 9, "auto_roll": true, "auto_forced": true })).await;
    let mut rng = Rng::seed_from_u64(1);
    for _ in 0..5 {
        table.step(&mut rng).await;
        let view = asa.read(&format!("{}?include=plays", table.path)).await;
        assert!(list(&view["plays"]).len() > 1, "{view}");
    }
    assert!(of_type(&table.events().await, "rolled").iter().all(|event| event["automatic"] == true));

    let table = Table::start(&asa, &masha, json!({ "variant": "backgammon" })).await;
    let set = async |on: bool| table.send("white", "automation", json!({ "auto_roll": on })).await;
    assert!(added(&set(false).await.expect(200)).is_empty());
    for on in [true, false, true] {
        assert_eq!(added(&set(on).await.expect(200)), ["automation_changed"]);
    }
    assert!(!can(&table.view().await, "automation"));
    set(false).await.expect_problem(409, "limit_reached");
    table.step(&mut rng).await;
    set(false).await.expect(200);
}
