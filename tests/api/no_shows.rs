//! Giving up on an opponent who never came.

use crate::kit::*;

#[tokio::test]
async fn a_rated_match_whose_opponent_never_plays_can_be_cancelled_a_minute_past_the_delay() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let terms = json!({ "variant": "backgammon", "rated": true, "clock": clock(600, 6000) });
    let table = Table::start(&asa, &masha, terms).await;
    let absent = table.awaited().await;
    let present = other(&absent);
    world.let_pass(TimeDelta::seconds(600)).await;
    table.send(present, "cancel", json!({})).await.expect_problem(409, "match_not_open");

    world.let_pass(TimeDelta::seconds(60)).await;

    table.send(&absent, "cancel", json!({})).await.expect_problem(409, "match_not_open");
    assert!(can(&table.player(present).read(&table.path).await, "cancel"));
    let cancelled = table.act(present, "cancel").await;
    assert_has(&cancelled["events"][0], json!({ "type": "cancelled", "reason": "no_show", "side": present }));
    assert_eq!(world.rows("rating_changes").await, 0);
    world.database.assert_verifies();
}

#[tokio::test]
async fn only_a_play_or_a_cube_decision_of_ones_own_counts_as_coming() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let start = async || Table::start(&asa, &masha, timed(clock(600, 6000))).await;
    let (rolled, played, doubled, forced) = (start().await, start().await, start().await, start().await);
    rolled.send("white", "roll", json!({ "dice": [2, 1] })).await.expect(200);
    played.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    doubled.act("white", "double").await;
    doubled.act("black", "take").await;
    forced.send("white", "automation", json!({ "auto_forced": true })).await.expect(200);
    forced.send("white", "roll", json!({ "dice": [6, 6] })).await.expect(200);
    for table in [&played, &forced] {
        table.throw_and_play("black", [2, 1], "8/5").await.expect(200);
    }

    world.let_pass(TimeDelta::minutes(12)).await;

    for (table, status) in [(rolled, 200), (played, 409), (doubled, 409), (forced, 200)] {
        table.send("black", "cancel", json!({})).await.expect(status);
    }
    world.database.assert_verifies();
}
