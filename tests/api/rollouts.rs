//! Asking for a rollout, the job that plays it, and how long it is kept.

use chrono::TimeDelta;

use crate::kit::*;

const ROUTE: &str = "/v1/variants/backgammon/rollouts";

/// Too many checkers to be solved, and few enough to be quick.
fn race(fields: Value) -> Value {
    let board = board(15, &[(6, 1), (4, 2), (2, 2), (1, 3)], &[(24, 4), (23, 2), (21, 1)]);
    merged(json!({ "board": board, "turn": "white", "trials": 36 }), fields)
}

/// It outlasts any test.
fn endless() -> Value {
    json!({ "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:0:10", "use_cube": false, "trials": 5184 })
}

fn route_of(rollout: &Value) -> String {
    format!("/v1/rollouts/{}", text(&rollout["id"]))
}

async fn done(player: &Client, route: &str, question: Value) -> Value {
    let asked = player.post(route, question).await.expect(202);
    let rollout = player.read(&format!("{}?wait=60", route_of(&asked))).await;
    assert_eq!(rollout["status"], "done");
    rollout
}

#[tokio::test]
async fn plays_are_ranked_with_their_errors_and_the_same_request_gives_the_same_figures() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let question = race(json!({ "dice": [2, 1], "plays": ["6/3", "2/off 1/off", "1/off 2/0"], "played": "6/4 6/5" }));
    asa.post(ROUTE, question.clone()).await.expect_problem(422, "illegal_play");
    let question = merged(question, json!({ "played": "4/2 4/3" }));
    let rollout = done(&asa, ROUTE, question.clone()).await;
    let plays = list(&rollout["plays"]);
    assert_has(&rollout, json!({ "trials": 36, "progress": null, "cube": null }));
    assert_eq!((plays.len(), text(&plays[0]["notation"])), (3, "2/off 1/off"));
    assert_eq!(each(plays.iter().filter(|play| play["played"] == true), "notation"), ["4/3 4/2"]);
    assert!(
        plays.iter().all(|play| play["standard_error"].is_f64() && play["chances"]["win"] == play["win_probability"])
    );
    assert_eq!(done(&masha, ROUTE, question).await["plays"], rollout["plays"]);
    masha.get(&route_of(&rollout)).await.expect_problem(404, "not_found");

    let by_default = done(&asa, ROUTE, race(json!({ "dice": [2, 1] }))).await;
    assert_eq!((list(&by_default["plays"]).len(), &by_default["plays"][0]), (3, &plays[0]));
}

#[tokio::test]
async fn a_position_is_rolled_out_in_every_variant_and_its_cube_where_it_has_one() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for variant in VARIANTS {
        let (route, question) =
            (format!("/v1/variants/{variant}"), json!({ "board": ending(variant), "turn": "white" }));
        let evaluation = asa.post(&format!("{route}/evaluation"), question.clone()).await.expect(200);
        let rollout = done(&asa, &format!("{route}/rollouts"), merged(question, json!({ "trials": 4 }))).await;
        if variant.starts_with("icelandic") {
            assert_near(&rollout["win_probability"], evaluation["win_probability"].as_f64().unwrap(), 1e-4);
        }
        assert!(rollout["standard_error"].is_f64(), "{rollout}");
        assert_eq!(rollout["cube"]["standard_error"].is_f64(), variant == "backgammon");
    }
    let closed_out = board(15, &[(6, 1)], &[(19, 2), (20, 2), (21, 2), (22, 2), (23, 2), (24, 2)]);
    let closed_out = merged(closed_out, json!({ "white_bar": 1, "white_off": 13 }));
    let pass = done(&asa, ROUTE, json!({ "board": closed_out, "turn": "white", "dice": [6, 1], "played": "" })).await;
    assert_has(&pass, json!({ "plays": [], "trials": 648 }));
}

#[tokio::test]
async fn what_cannot_be_rolled_out_is_refused_by_name() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let six = ["6/3", "6/4 2/1", "2/1 2/off", "4/1", "4/2 4/3", "2/off 1/off"];
    for (field, fields) in [
        ("trials", json!({ "trials": 0 })),
        ("trials", json!({ "trials": 5185 })),
        ("plays", json!({ "plays": ["6/3"] })),
        ("plays", json!({ "dice": [2, 1], "plays": ["resign"] })),
        ("plays", json!({ "dice": [2, 1], "plays": six })),
        ("length", json!({ "length": 100 })),
    ] {
        assert_invalid(asa.post(ROUTE, race(fields)).await, field);
    }
    let without = Server::start(&world.database, &["--analysis", "off"]);
    asa.via(&without).post(ROUTE, race(json!({}))).await.expect_problem(403, "forbidden");
    assert_eq!(world.rows("rollouts").await, 0);
}

#[tokio::test]
async fn a_player_has_three_at_a_time_which_hold_up_nobody_and_go_with_the_account() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let keyed = asa.with_header("idempotency-key", "first");
    let first = keyed.post(ROUTE, endless()).await.expect(202);
    for _ in 0..2 {
        asa.post(ROUTE, endless()).await.expect(202);
    }
    asa.post(ROUTE, endless()).await.expect_problem(409, "limit_reached");
    assert_eq!(keyed.post(ROUTE, endless()).await.expect(202)["id"], first["id"]);
    keyed.post(ROUTE, race(json!({}))).await.expect_problem(422, "idempotency_key_reused");

    masha.analysis_of(&blundered(&asa, &masha, json!({})).await.path).await;
    done(&masha, ROUTE, race(json!({}))).await;
    let running = async || Some(asa.read(&route_of(&first)).await).filter(|it| it["status"] == "running");
    let running = eventually("it has had a turn", running).await;
    assert!(running["progress"].is_f64() && running.get("plays").is_none(), "{running}");

    asa.delete("/v1/me").await.expect(204);
    eventually("its jobs have ended", async || (world.jobs_but_folds().await == 0).then_some(())).await;
    assert_eq!(world.rows("rollouts").await, 1);
}

#[tokio::test]
async fn a_rollout_is_in_its_askers_export_for_30_days_and_a_damaged_one_has_failed() {
    let mut world = World::new().await;
    let asa = world.server.player("Ása").await;
    let rollout = done(&asa, ROUTE, race(json!({ "jacoby": true }))).await;
    let export = json_lines(&asa.get("/v1/me/export").await.text);
    let asked =
        json!({ "type": "rollout", "variant": "backgammon", "turn": "white", "jacoby": true, "cube": rollout["cube"] });
    assert_has(of_type(&export, "rollout")[0], asked);

    world.database.move_back("rollouts", "created_at", TimeDelta::days(29)).await;
    world.database.execute("UPDATE rollouts SET body = substring(body FOR 20)").await;
    assert_has(&asa.read(&route_of(&rollout)).await, json!({ "status": "failed", "cube": null }));
    world.database.move_back("rollouts", "created_at", TimeDelta::days(1)).await;
    asa.get(&route_of(&rollout)).await.expect_problem(404, "not_found");
    world.restart(async |_| {}).await;
    eventually("it is removed", async || (world.rows("rollouts").await == 0).then_some(())).await;
}
