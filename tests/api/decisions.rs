//! Searching one's own decisions, and the statistics that they add up to.

use crate::kit::*;

/// Random short races, more than one read of the search takes, with `player`'s decisions in the order made.
async fn analysed_races(player: &Client, opponent: &Client) -> Vec<Value> {
    let (mut rng, mut paths) = (Rng::seed_from_u64(9), Vec::new());
    let start = json!({ "board": board(15, &[(6, 1), (4, 1), (2, 1)], &[(19, 1), (21, 1), (23, 1)]), "turn": "white" });
    let settings = json!({ "variant": "backgammon", "length": 5, "start": start });
    for number in 0..70 {
        let (white, black, side) =
            if number % 2 == 0 { (player, opponent, "white") } else { (opponent, player, "black") };
        let table = Table::start(white, black, settings.clone()).await;
        if number % 3 == 0 {
            table.act("white", "double").await;
            table.act("black", "take").await;
        }
        if table.play(3, &mut rng).await["status"] == "playing" {
            table.act("white", "forfeit").await;
        }
        paths.push((table, side));
    }
    player.command("/v1/me", "analyses").await.expect(202);
    let mut own = Vec::new();
    for (table, side) in paths {
        let analysis = player.read(&table.route("analysis?wait=60")).await;
        let of_side = list(&analysis["decisions"]).iter().filter(|decision| decision["side"] == side);
        own.extend(of_side.map(|decision| merged(decision.clone(), json!({ "match_id": table.id }))));
    }
    own
}

type Fits<'a> = &'a dyn Fn(&Value) -> bool;

fn loss(decision: &Value) -> f64 {
    decision["loss"].as_f64().unwrap_or(-1.0)
}

#[tokio::test]
async fn every_filter_and_order_pages_through_exactly_the_decisions_that_fit() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let mut own = analysed_races(&asa, &masha).await;
    own.reverse();
    let search = async |query: &str| asa.all(&format!("/v1/me/decisions?limit=7&{query}")).await;
    let as_analysed = |found: Vec<Value>| -> Vec<Value> {
        found.into_iter().map(|it| without(it, &["variant", "opponent", "finished_at", "board", "xgid"])).collect()
    };
    let first_roll = own.iter().find(|it| it["kind"] == "play" && it["game"] == 1 && it["turn_number"] == 1).unwrap();
    let faces =
        |decision: &Value| decision["dice"].as_array().map(|dice| 1 << number(&dice[0]) | 1 << number(&dice[1]));
    let roll = format!("dice={}-{}&turn_number=1", first_roll["dice"][1], first_roll["dice"][0]);
    let position = format!("position={}", text(&first_roll["position"]));
    let cases: [(&str, Fits); 6] = [
        ("opponent=маша&variant=backgammon&source=played&since=2020-01-01", &|_| true),
        ("kind=take", &|it| it["kind"] == "take"),
        ("min_loss=0.02", &|it| loss(it) >= 0.02),
        ("turn_number=2", &|it| it["turn_number"] == 2),
        (&roll, &|it| it["turn_number"] == 1 && faces(it) == faces(first_roll)),
        (&position, &|it| it["position"] == first_roll["position"]),
    ];
    for (query, fits) in cases {
        let mut expected: Vec<Value> = own.iter().filter(|it| fits(it)).cloned().collect();
        assert!(!expected.is_empty(), "{query}");
        assert_eq!(as_analysed(search(query).await), expected, "{query}");
        expected.sort_by(|a, b| loss(b).total_cmp(&loss(a)));
        assert_eq!(as_analysed(search(&format!("{query}&sort=loss")).await), expected, "{query} by loss");
    }
    for query in ["variant=icelandic", "source=imported", "until=2020-01-01", "opponent=bot-easy"] {
        assert_eq!(search(query).await, [Value::Null; 0], "{query}");
    }

    // The start is symmetrical, so its key is also that of the side that answers a double in it.
    let take = &search("kind=take&turn_number=1").await[0];
    assert!(text(&take["xgid"]).ends_with(":0:0:1:D:0:0:0:5:10"), "{take}");
    assert_eq!(search(&format!("position={}", text(&take["xgid"]))).await, search(&position).await);
    assert_eq!(asa.get("/v1/me/decisions?format=csv&limit=1").await.text.lines().count(), 1 + own.len());
}

#[tokio::test]
async fn a_decision_found_can_be_put_to_the_engine_again() {
    let world = World::new().await;
    let [asa, masha, stranger] = world.players(["Ása", "Маша", "stranger"]).await;
    let table = blundered(&asa, &masha, json!({ "visibility": "public" })).await;
    stranger.analysis_of(&table.path).await;
    assert_eq!(stranger.all("/v1/me/decisions").await, [Value::Null; 0]);

    let worst = &asa.all("/v1/me/decisions?sort=loss&min_loss=0.08&kind=play").await[0];
    let start = table.view().await["start"]["board"].take();
    assert_has(worst, json!({ "match_id": table.id, "opponent": "Маша", "variant": "backgammon", "board": start }));
    let again = asa.post("/v1/variants/backgammon/evaluation", json!({ "xgid": worst["xgid"] })).await.expect(200);
    assert_eq!(again["plays"][0]["notation"], worst["best"]);
    let equity = |index: usize| again["plays"][index]["equity"].as_f64().unwrap();
    assert_near(&worst["loss"], equity(0) - equity(1), 1e-3);

    for (field, query) in [
        ("dice", "dice=7-1"),
        ("position", "position=nowhere"),
        ("min_loss", "min_loss=-1"),
        ("min_loss", "min_loss=NaN"),
        ("turn_number", "turn_number=0"),
        ("sort", "sort=luck"),
        ("since", "since=yesterday"),
        ("cursor", "cursor=e30"),
        ("los", "los=1"),
    ] {
        assert_invalid(asa.get(&format!("/v1/me/decisions?{query}")).await, field);
    }
}

#[tokio::test]
async fn statistics_sum_the_analyses_that_the_caller_may_see_month_by_month() {
    let world = World::new().await;
    let ([asa, masha], mut rng) = (world.players(["Ása", "Маша"]).await, Rng::seed_from_u64(2));
    let mut sides = Vec::new();
    for visibility in ["public", "private"] {
        world.let_pass(TimeDelta::days(40)).await;
        let table = Table::start(&asa, &masha, json!({ "length": 9, "visibility": visibility })).await;
        table.play(12, &mut rng).await;
        table.act("white", "forfeit").await;
        sides.push(asa.analysis_of(&table.path).await["white"].take());
    }
    let uncounted = blundered(&asa, &masha, json!({})).await;
    asa.analysis_of(&uncounted.path).await;

    let sum = |field| sides.iter().map(|side| side[field].as_f64().unwrap()).sum::<f64>();
    let stats = asa.read("/v1/players/me/stats?by=month").await;
    assert_has(
        &stats,
        json!({ "matches": 2, "analysis": { "matches": 2, "decisions": sum("plays") as i64, "cube_pr": null } }),
    );
    assert_near(&stats["analysis"]["luck"], sum("luck"), 1e-3);
    let periods = list(&stats["periods"]);
    assert_eq!(periods.len(), 2);
    for (period, side) in periods.iter().zip(&sides) {
        assert_has(
            period,
            json!({ "matches": 1, "losses": 1, "analysis": { "pr": side["pr"], "luck": side["luck"] } }),
        );
    }
    let latest = asa.read(&format!("/v1/players/me/stats?since={}-01", text(&periods[1]["month"]))).await;
    assert_has(&latest, json!({ "matches": 1, "analysis": periods[1]["analysis"], "periods": null }));
    let seen_by_others = world.server.anonymous().read("/v1/players/Ása/stats?source=all").await;
    assert_has(&seen_by_others, json!({ "matches": 1, "analysis": periods[0]["analysis"] }));
    assert_invalid(asa.get("/v1/players/me/stats?by=week").await, "by");
}
