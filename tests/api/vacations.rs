//! Vacations stop slow clocks, for 30 days in any 365.

use crate::kit::*;

const DAY: u32 = 86_400;

async fn go_away(player: &Client, length: TimeDelta) -> Reply {
    player.send(Method::PUT, "/v1/me/vacation", json!({ "until": chrono::Utc::now() + length })).await
}

#[tokio::test]
async fn with_three_of_five_days_used_a_vacation_that_comes_and_goes_leaves_two() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, timed(clock(5 * DAY, 0))).await;
    world.let_pass(TimeDelta::days(3)).await;
    let deadline = time(&table.view().await["deadline"]);

    let until = go_away(&asa, TimeDelta::days(10)).await.expect(200)["vacation_until"].clone();
    let paused = table.view().await;
    assert_has(&paused, json!({ "white": { "paused_until": until }, "black": { "paused_until": null } }));
    assert_eq!(time(&paused["deadline"]) - deadline, time(&until) - time(&paused["updated_at"]));

    asa.delete("/v1/me/vacation").await.expect(204);
    let resumed = table.view().await;
    let away = time(&resumed["updated_at"]) - time(&paused["updated_at"]);
    assert_eq!(time(&resumed["deadline"]) - deadline, away);
    assert_eq!((time(&resumed["deadline"]) - time(&resumed["server_time"])).num_hours(), 47);
    assert_eq!(each(&table.events().await[3..], "type"), ["clock_paused", "clock_resumed"]);
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_vacation_stops_only_slow_clocks_that_allow_it_in_old_matches_and_new() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let strict = merged(clock(DAY, 0), json!({ "vacations": false }));
    let cases = [(clock(3600, 0), true), (clock(3599, 0), false), (strict, false), (Value::Null, false)];
    let start_all = || join_all(cases.iter().map(|(clock, _)| Table::start(&asa, &masha, timed(clock.clone()))));
    let old = start_all().await;
    go_away(&masha, TimeDelta::days(2)).await.expect(200);
    for (table, (_, stops)) in old.iter().chain(&start_all().await).zip(cases.iter().cycle()) {
        assert_eq!(table.view().await["black"].get("paused_until").is_some(), *stops);
    }
    let moved = old[0].throw_and_play("white", [2, 1], "8/5").await.expect(200);
    assert_eq!(time(&moved["deadline"]) - time(&moved["black"]["paused_until"]), TimeDelta::hours(1));
    world.database.assert_verifies();
}

#[tokio::test]
async fn the_allowance_is_thirty_days_a_year_and_what_is_unused_comes_back() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let days_left = async || (number(&asa.read("/v1/me").await["vacation_seconds_left"]) as f64 / 86_400.0).round();
    let let_days_pass = async |days| {
        for (table, column) in [("vacations", "starts_at"), ("vacations", "ends_at"), ("players", "vacation_until")] {
            world.database.move_back(table, column, TimeDelta::days(days)).await;
        }
    };
    assert_invalid(go_away(&asa, TimeDelta::days(-1)).await, "until");
    go_away(&asa, TimeDelta::days(31)).await.expect_problem(409, "limit_reached");
    go_away(&asa, TimeDelta::days(25)).await.expect(200);
    assert_eq!(days_left().await, 5.0);

    let_days_pass(10).await;
    go_away(&asa, TimeDelta::days(21)).await.expect_problem(409, "limit_reached");
    assert_eq!(days_left().await, 5.0);
    asa.delete("/v1/me/vacation").await.expect(204);
    assert_has(&asa.read("/v1/me").await, json!({ "vacation_until": null }));
    assert_eq!(days_left().await, 20.0);
    let_days_pass(365).await;
    assert_eq!(days_left().await, 30.0);
}
