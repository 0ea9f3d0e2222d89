//! The operator strikes a match out.

use std::collections::HashMap;

use crate::kit::*;

async fn standing(client: &Client, name: &str) -> (f64, i64, i64) {
    let (rating, stats) =
        (client.all(&format!("/v1/players/{name}/ratings")).await, format!("/v1/players/{name}/stats"));
    let leaders = client.all("/v1/leaderboards/backgammon").await;
    let leader = leaders.iter().find(|leader| leader["name"] == name).unwrap();
    assert_has(leader, without(rating[0].clone(), &["variant"]));
    (
        rating[0]["rating"].as_f64().unwrap(),
        number(&rating[0]["matches"]),
        number(&client.read(&stats).await["matches"]),
    )
}

#[tokio::test]
async fn a_rated_match_voided_twice_at_once_on_two_servers_is_reversed_once_even_if_it_is_folded() {
    let world = World::new().await;
    let (second, [cheat, victim]) = (world.another_server(), world.players(["Cheat", "Victim"]).await);
    let win = async |winner: &Client, loser: &Client| {
        let table = Table::start(winner, loser, rated_terms()).await;
        (table.lose("black").await, table)
    };
    let ((ended, foul), (fair, _)) = (win(&cheat, &victim).await, win(&victim, &cheat).await);
    assert!(world.database.run(&["compact"]).status.success());
    let history = foul.events().await;

    let (path, body) = (format!("/v1/operator/matches/{}/void", foul.id), json!({ "reason": "a program" }));
    let operators = [world.operator(), world.operator().via(&second)];
    let replies = join_all(operators.iter().map(|operator| operator.post(&path, body.clone()))).await;

    assert_eq!(replies.iter().flat_map(|reply| added(&reply.json)).collect::<Vec<_>>(), ["voided"]);
    let kept =
        json!({ "voided": true, "status": "finished", "finished_at": ended["finished_at"], "result": ended["result"] });
    for view in replies.into_iter().map(|reply| reply.expect(200)).chain([foul.view().await]) {
        assert_has(&view, kept.clone());
    }
    assert_eq!(foul.events().await[..history.len()], history);
    let gain = fair["white"]["rating_change"].as_f64().unwrap();
    for (name, expected) in [("Victim", 1500.0 + gain), ("Cheat", 1500.0 - gain)] {
        let (rating, rated, counted) = standing(&victim, name).await;
        assert!((rating - expected).abs() < 1e-9 && (rated, counted) == (1, 1), "{name}: {rating} {rated} {counted}");
    }

    win(&victim, &cheat).await;
    let ledger = victim.all("/v1/players/me/ratings/backgammon?limit=1").await;
    assert_eq!(ledger.iter().map(|entry| entry["voided"] == true).collect::<Vec<_>>(), [false, true, false, false]);
    assert_has(&ledger[1], json!({ "match_id": foul.id, "change": 2.0 }));
    let before = standing(&victim, "Victim").await;
    assert!(world.database.run(&["compact"]).status.success());
    world.database.assert_verifies();
    world.database.execute("DELETE FROM ratings; UPDATE seats SET counted = true; UPDATE matches SET state = ''").await;
    assert!(world.database.run(&["rebuild"]).status.success());
    assert_eq!((standing(&victim, "Victim").await, world.rows("events").await), (before, 0));
    let copy = victim.import(victim.get(&foul.route("record.json")).await.text).await.expect(201);
    assert_eq!(copy["voided"], true);
    world.void(text(&copy["id"])).await.expect_problem(403, "forbidden");
    victim.get(&foul.route("record.mat")).await.expect(200);
}

#[tokio::test]
async fn the_victim_is_refunded_after_the_cheat_has_been_deleted() {
    let world = World::new().await;
    let [cheat, victim] = world.players(["Cheat", "Victim"]).await;
    let table = win_rated(&cheat, &victim).await;
    cheat.delete("/v1/me").await.expect(204);

    world.void(&table.id).await.expect(200);

    assert_eq!(standing(&victim, "Victim").await, (1500.0, 0, 0));
    assert_eq!((world.rows("ratings").await, world.rows("rating_changes").await), (1, 2));
    assert_eq!((world.rows("operator_log").await, world.rows("operator_log WHERE reason IS NOT NULL").await), (1, 0));
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_players_rated_wins_are_voided_together_for_a_reason_that_only_the_operator_reads() {
    let world = World::new().await;
    let (operator, [cheat, victim]) = (world.operator(), world.players(["Cheat", "Victim"]).await);
    let (early, lost) = (win_rated(&cheat, &victim).await, win_rated(&victim, &cheat).await);
    let friendly = Table::start(&cheat, &victim, json!({})).await;
    friendly.act("black", "forfeit").await;
    let (late, last) = (win_rated(&cheat, &victim).await, win_rated(&cheat, &victim).await);
    let path = format!("/v1/operator/players/{}/void", cheat.id().await);
    let void = async |since: &Value| operator.post(&path, json!({ "reason": "a program", "since": since })).await;
    let are_voided = async || {
        join_all(
            [&early, &lost, &friendly, &late, &last]
                .map(async |table| victim.read(&table.path).await["voided"] == true),
        )
        .await
    };

    let since = late.view().await["finished_at"].take();
    assert_eq!(
        [void(&since).await.expect(200), void(&since).await.expect(200)],
        [2, 0].map(|n| json!({ "voided": n }))
    );

    assert_eq!(are_voided().await, [false, false, false, true, true]);
    for player in [&cheat, &victim] {
        let exported = player.get("/v1/me/export").await.text;
        assert!(exported.contains("void_match") && !exported.contains("a program"));
    }
    assert_eq!(each(&operator.all("/v1/operator/log").await, "reason"), ["a program"; 2]);
    cheat.delete("/v1/me").await.expect(204);
    assert_eq!(void(&Value::Null).await.expect(200)["voided"], 1);
    assert_eq!(are_voided().await, [true, false, false, true, true]);
    assert_invalid(operator.post(&path, json!({ "reason": " " })).await, "reason");
    operator.post("/v1/operator/players/nobody/void", json!({ "reason": "x" })).await.expect_problem(404, "not_found");
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_voided_match_is_nobodys_win_in_any_list_table_picture_or_file() {
    let world = World::new().await;
    let [cheat, victim] = world.players(["Cheat", "Victim"]).await;
    let (fair, foul) = (win_rated(&cheat, &victim).await, win_rated(&cheat, &victim).await);

    world.void(&foul.id).await.expect(200);

    for (player, result) in [(&cheat, "won"), (&victim, "lost")] {
        assert_eq!(each(&player.all(&format!("/v1/matches?player=me&result={result}")).await, "id"), [&fair.id]);
    }
    assert_has(&foul.view().await, json!({ "white": { "rating_change": null }, "black": { "rating_change": null } }));
    let table = cheat.get("/v1/matches/export?format=csv&player=me").await.text;
    let rows = csv::Reader::from_reader(table.as_bytes()).into_deserialize::<HashMap<String, String>>();
    let told = rows.map(|row| ["voided", "result", "winner"].map(|column| row.as_ref().unwrap()[column].clone()));
    assert_eq!(Vec::from_iter(told), [["true", "", ""], ["false", "won", "white"]]);
    for (table, is_voided) in [(&fair, false), (&foul, true)] {
        assert_eq!(cheat.get(&table.route("board.svg")).await.text.contains("Voided"), is_voided);
        let file = cheat.get(&table.route("record.mat")).await.text;
        assert_eq!(file.contains("[Voided \"Yes\"]"), is_voided);
        assert_eq!(cheat.import(file).await.expect(201)["voided"] == true, is_voided);
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_running_match_is_cancelled_and_its_players_are_told() {
    let receiver = Receiver::start(&[]);
    let world = World::with_flags(&receiver.flags()).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, rated_terms()).await;
    let stream = Stream::open(&masha, &table.route("stream")).await;

    let voided = world.void(&table.id).await.expect(200);

    assert_eq!(added(&voided), ["cancelled", "voided"]);
    assert_has(&stream.until_closed().await.last().unwrap().data, json!({ "status": "cancelled", "voided": true }));
    assert_eq!(receiver.wait_for(2, "match.cancelled").await[0]["data"]["reason"], "overruled");
    assert_eq!(world.rows("ratings").await, 0);
    let withdrawn = asa.command(&path_of(&asa.create(json!({})).await), "cancel").await.expect(200);
    world.void(text(&withdrawn["id"])).await.expect_problem(409, "match_over");
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_voided_match_leaves_the_statistics_of_analysis_too() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, json!({})).await;
    table.play(6, &mut Rng::seed_from_u64(1)).await;
    table.act("black", "forfeit").await;
    asa.command(&table.path, "analysis").await.expect(202);
    eventually("it is analysed", async || {
        (asa.read(&table.route("analysis?wait=30")).await["status"] == "done").then_some(())
    })
    .await;
    let analysed = async || asa.read("/v1/players/me/stats").await["analysis"]["matches"].as_i64().unwrap_or(0);
    assert_eq!(analysed().await, 1);

    world.void(&table.id).await.expect(200);

    assert_eq!(analysed().await, 0);
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_voided_match_of_a_tournament_is_played_again_until_a_later_one_has_started() {
    let world = World::new().await;
    let event = Event::started(&world, 4, json!({})).await;
    let foul = event.table(1).await;
    foul.act("black", "forfeit").await;
    event.once("it has a winner", |view| view["pairings"][0]["winner_id"].is_string()).await;

    world.void(&foul.id).await.expect(200);

    let is_anew = |view: &Value| view["pairings"][0]["match_id"].as_str().is_some_and(|id| id != foul.id);
    assert_has(&event.once("it is made anew", is_anew).await["pairings"][0], json!({ "winner_id": null }));
    let again = event.table(1).await;
    assert_ne!(again.view().await["fairness"]["commitment"], foul.view().await["fairness"]["commitment"]);
    for table in [&again, &event.table(2).await] {
        table.act("white", "forfeit").await;
    }
    event.table(3).await;
    let settled = event.view().await["pairings"].take();
    world.void(&again.id).await.expect(200);
    eventually("no job is left", async || (world.jobs_but_folds().await == 0).then_some(())).await;
    assert_eq!(event.view().await["pairings"], settled);
    world.database.assert_verifies();
}
