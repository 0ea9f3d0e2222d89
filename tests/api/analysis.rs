//! Asking for a match's analysis, and the job that makes it.

use crate::kit::*;

/// Holds up every analysis of the match, since its job cannot save.
async fn queued_behind_a_lock(world: &World, asker: &Client, table: &Table) -> sqlx::PgConnection {
    let lock = world.lock_match(&table.id).await;
    assert_eq!(asker.command(&table.path, "analysis").await.expect(202)["status"], "queued");
    lock
}

#[tokio::test]
async fn an_analysis_names_each_error_with_its_loss_and_each_roll_with_its_luck() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = blundered(&asa, &masha, json!({})).await;
    asa.get(&table.route("analysis")).await.expect_problem(404, "not_found");
    let analysis = asa.analysis_of(&table.path).await;
    assert_eq!(masha.command(&table.path, "analysis").await.expect(200), analysis);

    let decisions = list(&analysis["decisions"]);
    let blunder = decisions.iter().find(|it| it["side"] == "white" && it["kind"] == "play").unwrap();
    let moved = of_type(&table.events().await, "moved")[0]["seq"].clone();
    let expected = json!({
        "seq": moved, "game": 1, "turn_number": 1, "dice": [1, 2], "played": "2/off", "best": "2/off 1/off",
        "judgement": "blunder", "luck": 0.0, "board": null,
    });
    assert_has(blunder, expected);
    // Black bears off 4 and 1 with 29 rolls of 36.
    assert_near(&blunder["win_probability"], 7.0 / 36.0, 1e-4);
    let missed = decisions.iter().find(|it| it["side"] == "black" && it["kind"] == "double").unwrap();
    assert_has(
        missed,
        json!({ "turn_number": 2, "played": "no_double", "best": "double", "luck": null, "dice": null }),
    );

    for side in ["white", "black"] {
        let own = decisions.iter().filter(|it| it["side"] == side);
        let sum = |field| own.clone().filter_map(|it| it[field].as_f64()).sum::<f64>();
        let counted = own.clone().filter(|it| it.get("loss").is_some()).count();
        let totals = &analysis[side];
        assert_eq!(number(&totals["plays"]) + number(&totals["cube_decisions"]), counted as i64);
        assert_near(&totals["pr"], 500.0 * sum("loss") / counted as f64, 0.01);
        assert_near(&totals["luck"], sum("luck"), 1e-3);
    }
    assert_has(&analysis["white"], json!({ "plays": 1, "blunders": 1, "mistakes": 0 }));
    assert_eq!(world.jobs_but_folds().await, 0);
    world.database.assert_verifies();
}

#[tokio::test]
async fn every_variant_is_analysed_alike_played_folded_and_imported() {
    let world = World::new().await;
    let ([asa, masha], mut rng) = (world.players(["Ása", "Маша"]).await, Rng::seed_from_u64(4));
    for variant in VARIANTS {
        let start = json!({ "board": ending(variant), "turn": "white" });
        let table = Table::start(&asa, &masha, json!({ "variant": variant, "start": start })).await;
        table.play_out(&mut rng).await;
        let analysis = asa.analysis_of(&table.path).await;
        let rolls = list(&analysis["decisions"]).iter().filter(|it| it.get("luck").is_some()).count();
        assert_eq!(rolls, of_type(&table.events().await, "rolled").len(), "{variant}");
        let copy = masha.import(asa.get(&table.route("record.json")).await.text).await.expect(201);
        assert_eq!(masha.analysis_of(&path_of(&copy)).await, analysis, "{variant}");
        masha.delete(&format!("/v1/imports/{}", text(&copy["id"]))).await.expect(204);
    }
    assert_eq!([world.rows("analyses").await, world.rows("analysed_seats").await], [4, 8]);
}

#[tokio::test]
async fn only_a_finished_match_that_one_may_see_is_analysed() {
    let world = World::with_flags(&["--analysis", "requested"]).await;
    let [asa, masha, stranger] = world.players(["Ása", "Маша", "stranger"]).await;
    let (live, open) = (Table::start(&asa, &masha, json!({})).await, path_of(&asa.create(json!({})).await));
    for path in [&live.path, &open] {
        asa.command(path, "analysis").await.expect_problem(409, "match_not_over");
    }
    asa.command(&open, "cancel").await.expect(200);
    asa.command(&open, "analysis").await.expect_problem(409, "match_not_over");
    assert_eq!(asa.command("/v1/me", "analyses").await.expect(202), json!({ "queued": 0 }));

    let private = blundered(&asa, &masha, json!({})).await;
    asa.analysis_of(&private.path).await;
    stranger.command(&private.path, "analysis").await.expect_problem(404, "not_found");
    stranger.get(&private.route("analysis")).await.expect_problem(404, "not_found");

    let (public, nobody) = (blundered(&asa, &masha, json!({ "visibility": "public" })).await, world.server.anonymous());
    nobody.command(&public.path, "analysis").await.expect_problem(401, "unauthenticated");
    assert_eq!(stranger.analysis_of(&public.path).await, nobody.read(&public.route("analysis")).await);
    assert_invalid(nobody.get(&public.route("analysis?wait=61")).await, "wait");
}

#[tokio::test]
async fn a_server_analyses_every_match_between_people_or_none_as_it_is_told() {
    let world = World::with_flags(&["--analysis", "all"]).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let (between_people, alone) = (blundered(&asa, &masha, json!({})).await, blundered(&asa, &asa, json!({})).await);
    let with_bot = path_of(&asa.create(json!({ "opponent": "bot-easy" })).await);
    asa.command(&with_bot, "forfeit").await.expect(200);
    assert_eq!(asa.read(&between_people.route("analysis?wait=60")).await["status"], "done");
    for path in [&alone.path, &with_bot] {
        asa.get(&format!("{path}/analysis")).await.expect_problem(404, "not_found");
    }

    let without = Server::start(&world.database, &["--analysis", "off"]);
    let asa = asa.via(&without);
    asa.command(&alone.path, "analysis").await.expect_problem(403, "forbidden");
    asa.command("/v1/me", "analyses").await.expect_problem(403, "forbidden");
    assert_eq!(asa.read(&between_people.route("analysis")).await["status"], "done");
}

#[tokio::test]
async fn a_request_outlives_its_server_and_a_draft_goes_on_from_where_it_stopped() {
    let mut world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let (model, table) = (blundered(&asa, &masha, json!({})).await, blundered(&asa, &masha, json!({})).await);
    let expected = asa.analysis_of(&model.path).await;

    // A draft that says all is done, as only one that is really resumed can show.
    let lock = queued_behind_a_lock(&world, &asa, &table).await;
    let draft = format!(
        "INSERT INTO analysis_drafts SELECT '{}', engine, 4, 4, overlay(body PLACING '\\x63'::bytea FROM 13) FROM analyses",
        table.id
    );
    let meanwhile = async move |database: &crate::support::TestDatabase| {
        drop(lock);
        database.execute(&draft).await;
    };
    world.restart(meanwhile).await;
    let resumed = asa.via(&world.server).read(&table.route("analysis?wait=60")).await;
    assert_eq!((&resumed["white"]["plays"], &resumed["decisions"]), (&json!(0x63), &expected["decisions"]));
    assert_eq!(world.rows("analysis_drafts").await, 0);
}

#[tokio::test]
async fn an_older_engines_analysis_is_served_until_asking_again_has_renewed_it() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = blundered(&asa, &masha, json!({})).await;
    let current = asa.analysis_of(&table.path).await;
    world.database.execute("UPDATE analyses SET engine = 0").await;
    let older = merged(current.clone(), json!({ "engine": "kotra-0" }));
    assert_eq!(asa.read(&table.route("analysis")).await, older);

    let lock = queued_behind_a_lock(&world, &asa, &table).await;
    assert_eq!(asa.read(&table.route("analysis?wait=1")).await, merged(older, json!({ "status": "queued" })));
    drop(lock);
    assert_eq!(asa.read(&table.route("analysis?wait=60")).await, current);
    world.database.assert_verifies();
}

#[tokio::test]
async fn asking_for_all_renews_older_analyses_and_leaves_out_imports_with_no_seat() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = blundered(&asa, &masha, json!({})).await;
    let current = asa.analysis_of(&table.path).await;
    let import = asa.import(include_str!("../match_files/fixtures/short-match.mat")).await.expect(201);
    let queued = async || asa.command("/v1/me", "analyses").await.expect(202)["queued"].take();
    assert_eq!(queued().await, 0);

    world.database.execute("UPDATE analyses SET engine = 2").await;
    assert_eq!(queued().await, 1);
    assert_eq!(asa.read(&table.route("analysis?wait=60")).await, current);
    let claim = json!({ "side": "white" });
    asa.send(Method::PATCH, &format!("/v1/imports/{}", text(&import["id"])), claim).await.expect(200);
    assert_eq!(queued().await, 1);
}

#[tokio::test]
async fn a_damaged_history_fails_and_a_damaged_analysis_is_removed_by_rebuild() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = blundered(&asa, &masha, json!({})).await;
    world.database.execute("UPDATE events SET seq = 1004 WHERE seq = 4").await;
    asa.command(&table.path, "analysis").await.expect(202);
    assert_eq!(asa.read(&table.route("analysis?wait=60")).await, json!({ "status": "failed" }));
    world.database.execute("UPDATE events SET seq = 4 WHERE seq = 1004").await;
    let analysis = asa.analysis_of(&table.path).await;

    for damage in ["DELETE FROM analysed_seats", "UPDATE analyses SET body = substring(body FOR 90)"] {
        world.database.execute(damage).await;
        assert!(!world.database.run(&["verify"]).status.success(), "{damage}");
        assert!(world.database.run(&["rebuild"]).status.success());
        world.database.assert_verifies();
        assert_eq!(asa.analysis_of(&table.path).await, analysis);
    }
}

#[tokio::test]
async fn single_requests_go_before_a_bulk_and_a_spectator_may_queue_twenty() {
    let world = World::new().await;
    let [asa, masha, spectator] = world.players(["Ása", "Маша", "spectator"]).await;
    let mut tables = Vec::new();
    for _ in 0..23 {
        tables.push(blundered(&asa, &masha, json!({ "visibility": "public" })).await);
    }
    // Each of the server's places for an analysis is soon taken by a job that cannot save.
    let mut lock = world.database.connect().await;
    let locks: String =
        tables.iter().map(|table| format!("SELECT FROM matches WHERE id = '{}' FOR UPDATE;", table.id)).collect();
    sqlx::raw_sql(sqlx::AssertSqlSafe(format!("BEGIN; {locks}"))).execute(&mut lock).await.unwrap();
    for table in tables[..20].iter().chain(&tables[..1]) {
        spectator.command(&table.path, "analysis").await.expect(202);
    }
    spectator.command(&tables[20].path, "analysis").await.expect_problem(409, "limit_reached");
    spectator.delete("/v1/me").await.expect(204);
    assert_eq!(world.jobs_but_folds().await, 0);

    assert_eq!(asa.command("/v1/me", "analyses?variant=long_nardy").await.expect(202)["queued"], 0);
    assert_invalid(asa.command("/v1/me", "analyses?player=Маша").await, "player");
    for _ in 0..2 {
        assert_eq!(asa.command("/v1/me", "analyses?result=lost").await.expect(202)["queued"], 23);
    }
    assert_eq!(asa.read("/v1/me/analyses").await, json!({ "queued": 23, "done": 0 }));
    let sql = "SELECT subject_id FROM jobs WHERE kind = 'analysis' AND lease IS NULL ORDER BY in_bulk, due_at";
    let waiting =
        async || sqlx::query_scalar::<_, uuid::Uuid>(sql).fetch_all(&mut world.database.connect().await).await;
    let last = waiting().await.unwrap().pop().unwrap();
    asa.command(&format!("/v1/matches/{last}"), "analysis").await.expect(202);
    let after = waiting().await.unwrap();
    assert!(after[0] == last || !after.contains(&last), "it is neither next nor begun");

    drop(lock);
    let all_done = json!({ "queued": 0, "done": 23 });
    eventually("all are done", async || (asa.read("/v1/me/analyses").await == all_done).then_some(())).await;
    assert_eq!(masha.command("/v1/me", "analyses").await.expect(202)["queued"], 0);
}
