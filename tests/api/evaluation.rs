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
async fn with_dice_every_legal_play_is_ranked_in_every_variant() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for variant in VARIANTS {
        let question = json!({ "board": ending(variant), "turn": "white", "dice": [6, 1] });
        let ask =
            async |route| asa.post(&format!("/v1/variants/{variant}/{route}"), question.clone()).await.expect(200);
        let (evaluation, legal, hint) = (ask("evaluation").await, ask("plays").await, ask("hint").await);
        let equities: Vec<f64> =
            list(&evaluation["plays"]).iter().map(|play| play["equity"].as_f64().unwrap()).collect();
        assert!(equities.len() == list(&legal["plays"]).len() && equities.is_sorted_by(|a, b| a >= b), "{evaluation}");
        assert_has(&hint["plays"][0], json!({ "equity": null }));
        if variant.starts_with("icelandic") {
            assert_near(&evaluation["plays"][0]["win_probability"], (equities[0] + 1.0) / 2.0, 1e-4);
        }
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
