//! Statistics, ratings and leaderboards.

use crate::kit::*;

fn rated(length: u32) -> Value {
    json!({ "variant": "backgammon", "length": length, "rated": true, "clock": clock(3600, 0) })
}

#[track_caller]
fn assert_near(actual: &Value, expected: f64) {
    assert!((actual.as_f64().unwrap() - expected).abs() < 1e-6, "{actual} is not {expected}");
}

#[tokio::test]
async fn statistics_add_up_ordinary_matches_only() {
    let world = World::new().await;
    let [asa, masha, third] = world.players(["Ása", "Маша", "Third"]).await;
    let (mut rng, mut rolls) = (Rng::seed_from_u64(12), Vec::new());
    for (opponent, variant, loser, level) in [
        (&masha, "backgammon", "black", 3),
        (&masha, "long_nardy", "black", 2),
        (&third, "backgammon", "black", 1),
        (&masha, "backgammon", "white", 1),
    ] {
        let table = Table::start(&asa, opponent, json!({ "variant": variant })).await;
        table.play(8, &mut rng).await;
        while table.awaited().await != loser {
            table.step(&mut rng).await;
        }
        table.send(loser, "resign", json!({ "level": level })).await.expect(200);
        rolls.extend(table.events().await.into_iter().filter(|it| it["type"] == "rolled" && it["side"] == "white"));
        asa.import(asa.get(&table.route("record.json")).await.text).await.expect(201);
    }
    let start = json!({ "board": board(6, &[(1, 1)], &[(12, 1)]), "turn": "white" });
    for (opponent, settings) in
        [(&asa, json!({})), (&masha, json!({ "dice_source": "manual" })), (&masha, json!({ "start": start }))]
    {
        Table::start(&asa, opponent, settings).await.act("white", "forfeit").await;
    }
    Table::start(&asa, &masha, json!({})).await;

    let stats = asa.read("/v1/players/me/stats").await;
    let doubles = rolls.iter().filter(|roll| roll["dice"][0] == roll["dice"][1]).count();
    assert_has(
        &stats,
        json!({
            "matches": 4, "wins": 3, "losses": 1, "games": 4, "gammons_won": 2, "backgammons_won": 1, "gammons_lost": 0,
            "current_streak": -1, "longest_win_streak": 3, "dice": { "rolls": rolls.len(), "doubles": doubles },
        }),
    );
    for (face, shown) in (1..=6).zip(list(&stats["dice"]["faces"])) {
        let count = rolls.iter().flat_map(|roll| list(&roll["dice"])).filter(|die| **die == face).count();
        assert_has(shown, json!({ "face": face, "count": count }));
        assert_near(&shown["expected"], rolls.len() as f64 / 3.0);
    }
    assert_has(&asa.read("/v1/players/me/stats?opponent=Маша").await, json!({ "wins": 2, "losses": 1 }));
    assert_has(
        &asa.read("/v1/players/Маша/stats?variant=long_nardy").await,
        json!({ "matches": 1, "gammons_lost": 1 }),
    );
}

#[tokio::test]
async fn ratings_follow_the_fibs_formula_in_each_variant() {
    let world = World::new().await;
    let ([asa, masha, third], nobody) = (world.players(["Ása", "Маша", "Third"]).await, world.server.anonymous());
    let mut ids = Vec::new();
    for (winner, loser, settings) in
        [(&asa, &masha, rated(9)), (&third, &asa, rated(4)), (&masha, &asa, json!({ "variant": "backgammon" }))]
    {
        ids.push(Table::start(winner, loser, settings).await.lose("black").await["id"].clone());
    }
    let upset = 8.0 / (1.0 + 10_f64.powf(-6.0 * 2.0 / 2000.0));

    let history = nobody.all("/v1/players/Ása/ratings/backgammon?limit=1").await;
    assert_eq!(each(&history, "match_id"), [text(&ids[1]), text(&ids[0])]);
    assert_near(&history[1]["rating"], 1506.0);
    assert_near(&history[0]["change"], -upset);
    let current = json!([{ "variant": "backgammon", "rating": history[0]["rating"], "matches": 2, "rank": 2 }]);
    assert_eq!(nobody.read("/v1/players/Ása/ratings").await["items"], current);

    let leaders = nobody.all("/v1/leaderboards/backgammon?limit=1").await;
    assert_eq!(each(&leaders, "name"), ["Third", "Ása", "Маша"]);
    assert_has(&leaders[2], json!({ "rank": 3, "rating": 1494.0 }));
    assert!(nobody.all("/v1/leaderboards/icelandic").await.is_empty());
}

#[tokio::test]
async fn rated_matches_of_one_player_that_end_at_once_all_count() {
    let world = World::new().await;
    let (servers, players) = ([&world.server, &world.another_server()], world.players(["Ása", "Маша", "Third"]).await);
    let pairs = [(0, 1), (1, 0), (0, 2), (2, 0), (0, 1), (2, 0), (1, 2), (2, 1)];
    let tables = join_all(pairs.map(|(white, black)| Table::start(&players[white], &players[black], rated(5)))).await;
    join_all(tables.iter().map(|table| table.until_played("black"))).await;
    join_all((0..8).map(async |index| tables[index].via(servers[index % 2]).act("black", "forfeit").await)).await;

    let history = players[0].all("/v1/players/me/ratings/backgammon").await;
    assert_eq!(history.len(), 6);
    let mut rating = 1500.0;
    for entry in history.iter().rev() {
        rating += entry["change"].as_f64().unwrap();
        assert_near(&entry["rating"], rating);
    }
    let leaders = players[0].all("/v1/leaderboards/backgammon").await;
    assert_near(&json!(leaders.iter().map(|leader| leader["rating"].as_f64().unwrap()).sum::<f64>()), 4500.0);
    world.database.assert_verifies();
}
