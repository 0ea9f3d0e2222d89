//! Deadlines: the delay and the reserve, losses on time, and time given.

use std::time::Duration;

use crate::kit::*;

/// The time given back for outages, which a machine that is busy enough can cause at any moment.
async fn refunded(table: &Table) -> TimeDelta {
    table.events().await.iter().filter_map(|event| event["refund_ms"].as_i64()).map(TimeDelta::milliseconds).sum()
}

#[tokio::test]
async fn time_beyond_the_delay_comes_out_of_the_reserve() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, timed(clock(3600, 7200))).await;
    let view = table.view().await;
    assert_eq!(time(&view["delay_ends_at"]) - time(&view["updated_at"]), TimeDelta::hours(1));
    assert_eq!(time(&view["deadline"]) - time(&view["delay_ends_at"]), TimeDelta::hours(2));

    world.let_pass(TimeDelta::minutes(90)).await;
    let rolled = table.send("white", "roll", json!({ "dice": [2, 1] })).await.expect(200);
    let moved = table.send("white", "move", json!({ "notation": "8/5" })).await.expect(200);
    let left = time(&rolled["deadline"]) - time(&moved["updated_at"]);
    assert!(left <= TimeDelta::minutes(90));
    assert_has(
        &moved,
        json!({ "white": { "reserve_ms": left.num_milliseconds() }, "black": { "reserve_ms": 7_200_000 } }),
    );
    assert_eq!(time(&moved["deadline"]) - time(&moved["updated_at"]), TimeDelta::hours(3));

    for _ in 0..3 {
        table.send("white", "give-time", json!({ "seconds": 20 })).await.expect(200);
    }
    table.send("white", "give-time", json!({ "seconds": 20 })).await.expect_problem(409, "limit_reached");
    assert_eq!(time(&table.view().await["deadline"]) - time(&moved["deadline"]), TimeDelta::minutes(1));
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_deadline_passes_unattended_and_ends_the_match_once_on_two_servers() {
    let receiver = Receiver::start(&[]);
    let world = World::with_flags(&receiver.flags()).await;
    let (_second, [asa, masha]) = (world.another_server(), world.players(["Ása", "Маша"]).await);
    let tables = join_all((0..6).map(|_| Table::start(&asa, &masha, timed(clock(1, 1))))).await;

    receiver.wait_for(12, "match.finished").await;
    eventually("no job is left", async || (world.rows("jobs").await == 0).then_some(())).await;
    assert_eq!(receiver.accepted("match.finished").len(), 12);
    for table in tables {
        let (view, events) = (table.view().await, table.events().await);
        assert_has(&view, json!({ "result": { "winner": "black", "reason": "timeout" }, "deadline": null }));
        assert_eq!((of_type(&events, "match_ended").len(), &view["white"]["reserve_ms"]), (1, &json!(0)));
        assert!(time(&view["finished_at"]) - time(&events[2]["at"]) >= TimeDelta::seconds(2));
        table.send("white", "roll", json!({ "dice": [2, 1] })).await.expect_problem(409, "match_over");
    }
    assert!(receiver.accepted("turn.started").is_empty() && receiver.accepted("deadline.approaching").is_empty());
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_command_that_races_the_deadline_gets_one_outcome() {
    let world = World::new().await;
    let (second, [asa, masha]) = (world.another_server(), world.players(["Ása", "Маша"]).await);
    let race = async |millis: u64| {
        let view = asa.create(merged(timed(clock(1, 0)), json!({ "opponent": "Маша", "side": "white" }))).await;
        let table = Table::of(&view, &asa, &masha.via(&second));
        table.act("black", "join").await;
        tokio::time::sleep(Duration::from_millis(millis)).await;
        let (double, _) = tokio::join!(table.send("white", "double", json!({})), table.black.get(&table.path));

        let over =
            eventually("the match ends", async || Some(table.view().await).filter(|it| it["status"] == "finished"));
        let (view, events) = (over.await, table.events().await);
        let in_time = double.status == 200;
        if !in_time {
            double.expect_problem(409, "match_over");
        }
        assert_eq!(of_type(&events, "doubled").len(), usize::from(in_time));
        assert_eq!(view["result"]["winner"], if in_time { "white" } else { "black" });
    };
    join_all((0..8).map(|step| race(930 + 10 * step))).await;
    world.database.assert_verifies();
}

#[tokio::test]
async fn time_in_which_no_server_ran_is_given_back() {
    let mut world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, timed(clock(600, 0))).await;
    world
        .restart(async |database| {
            database.move_back("events", "at", TimeDelta::hours(1)).await;
            database.move_back("installation", "alive_at", TimeDelta::minutes(59)).await;
            assert!(database.run(&["rebuild"]).status.success());
        })
        .await;

    let table = table.via(&world.server);
    let (view, events) = (table.view().await, table.events().await);
    assert_has(&events[3], json!({ "type": "time_given", "automatic": true }));
    assert!(refunded(&table).await >= TimeDelta::minutes(59));
    assert_eq!(time(&view["deadline"]) - time(&events[2]["at"]), TimeDelta::minutes(10) + refunded(&table).await);
    table.act("white", "double").await;
    world.database.assert_verifies();
}
