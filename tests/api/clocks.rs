//! Deadlines: the delay and the reserve, losses on time, and time given.

use std::pin::pin;

use sqlx::AssertSqlSafe;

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
    let tables = Table::start_many(6, &asa, &masha, timed(clock(1, 1))).await;

    receiver.wait_for(12, "match.finished").await;
    eventually("no job is left", async || (world.jobs_but_folds().await == 0).then_some(())).await;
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

/// Checks that White's double was either saved or refused as late, and that the match ended accordingly.
async fn assert_one_outcome(table: &Table, double: Reply, in_time: bool) {
    if in_time {
        double.expect(200);
    } else {
        double.expect_problem(409, "match_over");
    }
    let over = async || Some(table.view().await).filter(|view| view["status"] == "finished");
    let (view, events) = (eventually("the match ends", over).await, table.events().await);
    assert_eq!((of_type(&events, "doubled").len(), of_type(&events, "match_ended").len()), (usize::from(in_time), 1));
    assert_has(&view, json!({ "result": { "winner": if in_time { "white" } else { "black" }, "reason": "timeout" } }));
}

/// Locks the match's row until White's double and White's loss on time both wait to write it, and gives the
/// double's answer. `None` if the machine was too slow for them to meet.
async fn race_at_the_row(world: &World, table: &Table) -> Option<Reply> {
    let deadline = time(&table.view().await["deadline"]);
    let mut holder = world.database.connect().await;
    let lock = format!("BEGIN; SELECT FROM matches WHERE id = '{}' FOR UPDATE", table.id);
    sqlx::raw_sql(AssertSqlSafe(lock)).execute(&mut holder).await.unwrap();
    let holder_pid: i32 = sqlx::query_scalar("SELECT pg_backend_pid()").fetch_one(&mut holder).await.unwrap();
    // The first writer waits for the holder, and the others for the first.
    let writers_behind_the_first = format!(
        "SELECT count(*) FROM pg_stat_activity first, pg_stat_activity later
        WHERE {holder_pid} = ANY(pg_blocking_pids(first.pid)) AND first.query_start < '{deadline}'
            AND first.pid = ANY(pg_blocking_pids(later.pid)) AND later.query_start >= '{deadline}'"
    );
    let both_wait = async || (world.database.number(&writers_behind_the_first).await > 0).then_some(());
    // A command that has waited a second stops the clock, and then no loss on time is tried.
    tokio::time::sleep((deadline - TimeDelta::milliseconds(200) - chrono::Utc::now()).to_std().ok()?).await;
    let mut double = pin!(table.send("white", "double", json!({})));
    tokio::select! {
        _given_up = &mut double => return None,
        () = eventually("both wait", both_wait) => drop(holder),
    }
    Some(double.await).filter(|reply| reply.status != 503)
}

#[tokio::test]
async fn a_command_that_races_the_deadline_gets_one_outcome() {
    let world = World::new().await;
    let (_second, [asa, masha]) = (world.another_server(), world.players(["Ása", "Маша"]).await);

    let late = Table::start(&asa, &masha, timed(clock(3600, 0))).await;
    world.let_pass(TimeDelta::hours(2)).await;
    assert_one_outcome(&late, late.send("white", "double", json!({})).await, false).await;

    if world.database.is_citus().await {
        return eprintln!("the race is skipped: its writers wait on a worker, out of sight");
    }
    let race = async || {
        let table = Table::start(&asa, &masha, timed(clock(2, 0))).await;
        Some((race_at_the_row(&world, &table).await?, table))
    };
    // The double was decided in time and is first in the queue, so the loss on time must be decided again.
    let (double, table) = eventually("a command and a timeout meet", race).await;
    assert_one_outcome(&table, double, true).await;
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
