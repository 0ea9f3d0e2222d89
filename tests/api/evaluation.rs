//! Judging a position by its score and cube.

use crate::kit::*;

const ROUTE: &str = "/v1/variants/backgammon/evaluation";

/// White wins with 26 of 36 rolls, and otherwise loses.
fn last_roll(terms: Value) -> Value {
    merged(json!({ "board": board(15, &[(2, 2)], &[(24, 1)]), "turn": "white" }), terms)
}

#[tokio::test]
async fn the_cube_is_judged_by_the_score_and_only_where_a_double_is_allowed() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let ask = async |terms| asa.post(ROUTE, last_roll(terms)).await.expect(200);

    let money = ask(json!({})).await;
    assert_near(&money["win_probability"], 26.0 / 36.0, 1e-4);
    assert_near(&money["cube"]["no_double"], 16.0 / 36.0, 1e-4);
    assert_near(&money["cube"]["double_take"], 32.0 / 36.0, 1e-4);
    assert_has(
        &money,
        json!({ "plays": null, "cube": { "double_drop": 1.0, "should_double": true, "should_take": true } }),
    );
    assert_eq!(money["equity"], money["cube"]["double_take"]);
    assert_eq!(ask(json!({ "length": 5, "white_score": 3, "black_score": 3 })).await["cube"]["should_take"], false);

    for no_double in [
        json!({ "cube_value": 2, "cube_owner": "black" }),
        json!({ "use_cube": false }),
        json!({ "length": 5, "black_score": 4 }),
        json!({ "length": 1 }),
    ] {
        let evaluation = ask(no_double).await;
        assert_has(&evaluation, json!({ "cube": null }));
        assert_near(&evaluation["equity"], 16.0 / 36.0, 1e-4);
    }
    assert_eq!(ask(json!({ "length": 5, "black_score": 4, "crawford": false })).await["cube"]["should_double"], true);
}

#[tokio::test]
async fn an_id_gives_its_dice_score_and_cube_unless_a_field_overrides_them() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let ask = async |rest: &str, fields| {
        let xgid = format!("XGID=--B---------------------a-:{rest}:10");
        asa.post(ROUTE, merged(json!({ "xgid": xgid }), fields)).await.expect(200)
    };
    let by_fields = async |terms| asa.post(ROUTE, last_roll(terms)).await.expect(200);
    let owned = json!({ "length": 7, "white_score": 1, "black_score": 3, "cube_value": 2, "cube_owner": "white" });
    assert_eq!(ask("1:1:1:00:1:3:0:7", json!({})).await, by_fields(owned.clone()).await);
    assert_eq!(
        ask("1:-1:1:00:1:2:0:7", json!({ "cube_owner": "white", "black_score": 3 })).await,
        by_fields(owned).await
    );
    assert_eq!(ask("1:-1:1:00:1:3:0:7", json!({ "length": 0, "cube_value": 1 })).await, by_fields(json!({})).await);
    assert_eq!(ask("0:0:1:66:0:0:0:0", json!({})).await["plays"][0]["notation"], "2/off(2)");
    assert_eq!(ask("0:0:1:66:0:0:0:0", json!({ "dice": [2, 1] })).await["plays"][0]["notation"], "2/1 2/off");
}

#[tokio::test]
async fn an_id_gives_its_rules_unless_a_field_overrides_them() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let ask = async |id: &str, fields| asa.post(ROUTE, merged(json!({ "xgid": id }), fields)).await.expect(200);
    let gammon = |rules| format!("XGID=-B-----------o------------:0:0:1:00:0:0:{rules}:0:10");
    for (rules, fields, no_double) in [
        (0, json!({}), 2.0),
        (1, json!({}), 1.0),
        (1, json!({ "length": 0 }), 1.0),
        (3, json!({ "jacoby": false }), 2.0),
        (2, json!({ "jacoby": true }), 1.0),
    ] {
        assert_eq!(ask(&gammon(rules), fields).await["cube"]["no_double"], no_double, "{rules}");
    }
    let chances =
        json!({ "win": 1.0, "win_gammon": 1.0, "win_backgammon": 0.0, "lose_gammon": 0.0, "lose_backgammon": 0.0 });
    assert_has(&ask(&gammon(1), json!({ "use_cube": false })).await, json!({ "equity": 2.0, "chances": chances }));

    let behind = |rules| format!("XGID=---B--------------------a-:0:0:1:00:0:0:{rules}:0:10");
    for (rules, fields, should_beaver) in [
        (2, json!({}), json!(true)),
        (1, json!({}), json!(null)),
        (0, json!({ "beavers": true }), json!(true)),
        (2, json!({ "max_cube": 2 }), json!(null)),
    ] {
        assert_eq!(ask(&behind(rules), fields).await["cube"]["should_beaver"], should_beaver, "{rules}");
    }

    let at_its_limit = "XGID=-D----------------------d-:1:1:1:00:0:0:0:0:1";
    assert_has(&ask(at_its_limit, json!({})).await, json!({ "cube": null }));
    let written_as_0 = ask("XGID=-D----------------------d-:1:1:1:00:0:0:0:0:0", json!({})).await;
    assert_eq!(written_as_0, ask("XGID=-D----------------------d-:1:1:1:00:0:0:0:0:10", json!({})).await);
    assert_eq!(ask(at_its_limit, json!({ "max_cube": 4 })).await["cube"]["should_double"], true);
}

#[tokio::test]
async fn each_decision_of_an_import_is_what_an_evaluation_of_its_xgid_says() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let file = "; [Jacoby \"On\"]\n; [CubeLimit \"4\"]\n 0 point match\n Game 1\n Ása : 0                        Bo : 0
  1) 31: 24/23 24/21             Doubles => 2
  2)  Beavers => 4               42: 24/18\n";
    let import = asa.upload("/v1/imports", file).await.expect(201);
    let rules = json!({ "jacoby": true, "beavers": true, "max_cube": 4, "layout": "standard" });
    assert_has(&import, rules.clone());
    let record = asa.get(&format!("{}/record.json", path_of(&import))).await.text;
    assert_has(&world.server.player("Маша").await.import(record).await.expect(201), rules);

    let change = json!({ "side": "white" });
    asa.send(Method::PATCH, &format!("/v1/imports/{}", text(&import["id"])), change).await.expect(200);
    asa.analysis_of(&path_of(&import)).await;
    let found = asa.read("/v1/me/decisions").await;
    let [beaver, play] = list(&found["items"]) else { panic!("{found}") };
    assert_has(play, json!({ "phase": "opening", "length": 0, "white_score": 0, "cube_value": 1, "no_double": null }));

    let plays =
        asa.post(ROUTE, json!({ "xgid": play["xgid"], "played": play["played"] })).await.expect(200)["plays"].take();
    let marked: Vec<_> = list(&plays).iter().filter(|play| play["played"] == true).collect();
    assert_eq!((each(marked.clone(), "notation"), number(&marked[0]["depth"])), (vec!["24/23 24/21"], 2));
    let figure = |value: &Value| value.as_f64().unwrap();
    assert_near(&play["loss"], figure(&plays[0]["equity"]) - figure(&marked[0]["equity"]), 1e-4);
    assert_near(&play["chances"]["lose_gammon"], figure(&marked[0]["chances"]["lose_gammon"]), 1e-4);

    assert_has(beaver, json!({ "kind": "take", "played": "beaver" }));
    let cube = asa.post(ROUTE, json!({ "xgid": beaver["xgid"] })).await.expect(200)["cube"].take();
    for equity in ["no_double", "double_take", "double_drop", "double_beaver"] {
        assert_near(&beaver[equity], figure(&cube[equity]), 1e-4);
    }
    asa.post(ROUTE, json!({ "xgid": play["xgid"], "played": "24/18" })).await.expect_problem(422, "illegal_play");
    world.database.assert_verifies();
}

#[tokio::test]
async fn the_position_of_ones_own_rated_or_tournament_match_is_refused_while_it_stands() {
    let world = World::new().await;
    let [asa, masha, onlooker] = world.players(["Ása", "Маша", "onlooker"]).await;
    let statuses = async |player: &Client, view: &Value| {
        let question = json!({ "board": view["game"]["board"], "turn": view["game"]["turn"] });
        let route = |name| format!("/v1/variants/{}/{name}", text(&view["variant"]));
        let rollout = player.post(&route("rollouts"), merged(question.clone(), json!({ "trials": 1 }))).await;
        [player.post(&route("evaluation"), question).await.status, rollout.status]
    };
    let friendly = Table::start(&asa, &masha, json!({ "variant": "long_nardy" })).await;
    assert_eq!(statuses(&asa, &friendly.view().await).await, [200, 202]);

    let rated = Table::start(&asa, &masha, merged(rated_terms(), json!({ "variant": "backgammon" }))).await;
    let view = rated.play(1, &mut Rng::seed_from_u64(1)).await;
    for (player, expected) in [(&asa, [403, 403]), (&masha, [403, 403]), (&onlooker, [200, 202])] {
        assert_eq!(statuses(player, &view).await, expected);
    }
    let with_colours_swapped =
        json!({ "gnubg_position_id": view["game"]["gnubg_position_id"], "turn": other(text(&view["game"]["turn"])) });
    asa.post(ROUTE, with_colours_swapped).await.expect_problem(403, "forbidden");
    asa.post(ROUTE, last_roll(json!({}))).await.expect(200);
    rated.act("white", "forfeit").await;
    assert_eq!(statuses(&asa, &view).await, [200, 202]);

    let table = Event::started(&world, 2, json!({})).await.table(1).await;
    assert_eq!(statuses(&table.white, &table.view().await).await, [403, 403]);
}

#[tokio::test]
async fn nackgammon_starts_every_game_with_four_back_and_is_never_rated_or_paired_with_the_standard_start() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let terms = json!({ "variant": "backgammon", "layout": "nackgammon", "length": 3 });
    let table = Table::start(&asa, &masha, terms.clone()).await;
    let resigner = table.awaited().await;
    table.send(&resigner, "resign", json!({ "level": 1 })).await.expect(200);
    let second = table.act(other(&resigner), "accept-resignation").await;
    let start = board(15, &[(24, 2), (23, 2), (13, 4), (8, 3), (6, 4)], &[(1, 2), (2, 2), (12, 4), (17, 3), (19, 4)]);
    assert_has(
        &second,
        json!({ "layout": "nackgammon", "game": { "number": 2, "board": { "points": start["points"] } } }),
    );
    table.act("white", "forfeit").await;
    let copy = asa.import(asa.get(&table.route("record.mat")).await.text).await.expect(201);
    assert_has(&copy, json!({ "layout": "nackgammon" }));
    world.database.assert_verifies();

    assert_invalid(asa.post("/v1/matches", merged(rated_terms(), terms)).await, "rated");
    for (variant, layout) in [("icelandic", "nackgammon"), ("long_nardy", "standard"), ("backgammon", "facing")] {
        assert_invalid(asa.post("/v1/matches", json!({ "variant": variant, "layout": layout })).await, "layout");
    }
    let seek = |layout: Option<&str>| json!({ "variant": "backgammon", "layout": layout, "pair": true, "clock": clock(3600, 0) });
    asa.post("/v1/matches", seek(None)).await.expect(201);
    masha.post("/v1/matches", seek(Some("nackgammon"))).await.expect(201);
    assert_eq!(masha.post("/v1/matches", seek(Some("standard"))).await.expect(200)["status"], "playing");
}

#[tokio::test]
async fn with_dice_every_legal_play_is_ranked_in_every_variant() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for variant in VARIANTS {
        let question = json!({ "board": ending(variant), "turn": "white", "dice": [6, 1] });
        let ask =
            async |route| asa.post(&format!("/v1/variants/{variant}/{route}"), question.clone()).await.expect(200);
        let (evaluation, legal) = (ask("evaluation").await, ask("plays").await);
        let equities: Vec<f64> =
            list(&evaluation["plays"]).iter().map(|play| play["equity"].as_f64().unwrap()).collect();
        assert!(equities.len() == list(&legal["plays"]).len() && equities.is_sorted_by(|a, b| a >= b), "{evaluation}");
        if variant.starts_with("icelandic") {
            assert_near(&evaluation["plays"][0]["win_probability"], (equities[0] + 1.0) / 2.0, 1e-4);
        }
    }
}

fn cubeless(question: Value) -> Value {
    merged(question, json!({ "use_cube": false }))
}

#[tokio::test]
async fn with_no_cube_and_a_length_of_0_only_the_board_of_an_id_counts() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let ask = async |rest: &str, length: Option<u32>| {
        let question = json!({ "xgid": format!("XGID=--BB-------a---------n----:{rest}:10"), "length": length });
        asa.post(ROUTE, cubeless(question)).await.expect(200)
    };
    let for_money = ask("0:0:1:21:0:0:0:0", None).await;
    assert!(list(&for_money["plays"]).iter().all(|play| play["equity"] == play["cubeless_equity"]), "{for_money}");
    assert_eq!(ask("1:-1:1:21:0:0:0:0", None).await, for_money);
    assert_eq!(ask("0:0:1:21:4:2:1:5", Some(0)).await, for_money);
    assert_ne!(ask("0:0:1:21:4:2:1:5", None).await, for_money);
}

#[tokio::test]
async fn with_no_cube_every_legal_play_is_ranked_by_its_cubeless_equity() {
    let world = World::new().await;
    let (nobody, asa) = (world.server.anonymous(), world.server.player("Ása").await);
    for variant in VARIANTS {
        let route = |name| format!("/v1/variants/{variant}/{name}");
        let question = json!({ "board": ending(variant), "turn": "white", "dice": [6, 1] });
        nobody.post(&route("evaluation"), cubeless(question.clone())).await.expect_problem(401, "unauthenticated");
        let evaluation = asa.post(&route("evaluation"), cubeless(question.clone())).await.expect(200);
        let (ranked, legal) = (list(&evaluation["plays"]), nobody.post(&route("plays"), question).await.expect(200));
        assert_eq!(ranked.len(), list(&legal["plays"]).len());
        assert!(ranked.iter().map(|play| play["cubeless_equity"].as_f64().unwrap()).rev().is_sorted());
        assert!(ranked.iter().all(|play| (0.0..=1.0).contains(&play["win_probability"].as_f64().unwrap())));
    }
    let now_or_never = json!({ "board": board(15, &[(6, 1), (1, 1)], &[(24, 1)]), "turn": "white", "dice": [6, 1] });
    let evaluation = asa.post(ROUTE, cubeless(now_or_never)).await.expect(200);
    assert_has(&evaluation["plays"][0], json!({ "win_probability": 1.0, "board": { "white_off": 15 } }));
    assert!(evaluation["plays"][1]["win_probability"].as_f64().unwrap() < 0.05, "{evaluation}");
}

/// For the side about to roll: its chance of winning through a roll with a play, and of having to pass the turn.
/// A double with no play is rolled again, so it is left out of both.
async fn next_roll(player: &Client, row: &Value, turn: &str) -> (f64, f64) {
    let (mut wins, mut passes, mut rolls) = (0.0, 0.0, 0.0);
    for (high, low) in (1..=6).flat_map(|high| (1..=high).map(move |low| (high, low))) {
        let question = json!({ "board": row["board"], "turn": turn, "dice": [high, low] });
        let route = format!("/v1/variants/{}/evaluation", text(&row["variant"]));
        let evaluation = player.post(&route, cubeless(question)).await.expect(200);
        let ways = if high == low { 1.0 } else { 2.0 };
        match evaluation["plays"][0]["win_probability"].as_f64() {
            Some(chance) => wins += ways * chance,
            None if high == low => continue,
            None => passes += ways,
        }
        rolls += ways;
    }
    (wins / rolls, passes / rolls)
}

#[tokio::test]
async fn icelandic_endgames_are_judged_exactly() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for line in include_str!("../vectors/icelandic-endgames.jsonl").lines().step_by(19) {
        let row: Value = serde_json::from_str(line).unwrap();
        let turn = text(&row["turn"]);
        let ((wins, passes), (their_wins, their_passes)) =
            (next_roll(&asa, &row, turn).await, next_roll(&asa, &row, other(turn)).await);
        // Each side's chance is `wins + passes * (1 - the other's)`.
        let chance = (wins + passes * (1.0 - their_wins - their_passes)) / (1.0 - passes * their_passes);
        assert!((chance - row["win"].as_f64().unwrap()).abs() < 0.001, "{chance} for {row}");
    }
}

#[tokio::test]
async fn impossible_terms_are_refused_by_name() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for (field, terms) in [
        ("length", json!({ "length": 100 })),
        ("black_score", json!({ "length": 5, "black_score": 5 })),
        ("crawford", json!({ "length": 5, "crawford": true })),
        ("cube_value", json!({ "cube_value": 3 })),
        ("cube_value", json!({ "cube_value": 0 })),
        ("cube_value", json!({ "cube_value": 65_536 })),
        ("cube_value", json!({ "cube_owner": "white" })),
        ("cube_value", json!({ "cube_value": 2, "use_cube": false })),
        ("cube_value", json!({ "length": 5, "white_score": 4, "crawford": true, "cube_value": 2 })),
        ("dice", json!({ "dice": [7, 1] })),
        ("jacoby", json!({ "length": 5, "jacoby": true })),
        ("beavers", json!({ "length": 5, "beavers": true })),
        ("max_cube", json!({ "max_cube": 3 })),
        ("max_cube", json!({ "max_cube": 0 })),
        ("max_cube", json!({ "max_cube": 2, "cube_value": 4 })),
        ("played", json!({ "played": "2/off" })),
        ("played", json!({ "dice": [2, 1], "played": "pass" })),
    ] {
        assert_invalid(asa.post(ROUTE, last_roll(terms)).await, field);
    }
    let chase = json!({ "board": ending("icelandic"), "turn": "white", "use_cube": true });
    assert_invalid(asa.post("/v1/variants/icelandic/evaluation", chase).await, "use_cube");
}

#[tokio::test]
async fn a_match_can_start_with_a_turned_cube_which_lasts_one_game() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let xgid = "XGID=--B---------------------a-:2:-1:1:00:0:0:0:0:10";
    let terms = |start| json!({ "variant": "backgammon", "length": 9, "dice_source": "manual", "start": start });
    let table = Table::start(&asa, &masha, terms(json!({ "xgid": xgid }))).await;
    let turned = json!({ "cube_value": 4, "cube_owner": "black" });
    assert_has(&table.view().await, json!({ "start": turned, "game": turned }));
    table.send("white", "double", json!({})).await.expect_problem(409, "cube_unavailable");
    let next = table.throw_and_play("white", [6, 6], "2/off(2)").await.expect(200);
    assert_has(&next, json!({ "white": { "score": 4 }, "game": { "number": 2, "cube_value": 1, "cube_owner": null } }));

    table.act("black", "forfeit").await;
    let copy = asa.import(asa.get(&table.route("record.json")).await.text).await.expect(201);
    assert_has(&copy, json!({ "start": turned, "warnings": [] }));
    assert!(world.database.run(&["compact"]).status.success());
    assert_has(&asa.read(&format!("{}?at=3", table.path)).await, json!({ "game": turned }));
    world.database.assert_verifies();

    let without_cube = asa.create(merged(terms(json!({ "xgid": xgid })), json!({ "use_cube": false }))).await;
    assert_has(&without_cube, json!({ "start": { "cube_value": null } }));
    assert_invalid(asa.post("/v1/matches", terms(json!({ "xgid": xgid, "cube_value": 6 }))).await, "start.cube_value");
}
