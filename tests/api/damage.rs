//! One match's bad row hurts only that match, and a fault that is no match's own is never hidden.

use crate::kit::*;

const UNREADABLE: &str = "kotra_unreadable_matches_total";

/// Two public matches that wait for Ása, and an offer of hers.
async fn scene(world: &World) -> (Table, Table, Value) {
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let terms = merged(timed(clock(3600, 0)), json!({ "visibility": "public" }));
    let (sick, sound) = (Table::start(&asa, &masha, terms.clone()).await, Table::start(&asa, &masha, terms).await);
    (sick, sound, asa.create(json!({ "visibility": "public" })).await)
}

async fn listed(player: &Client, path: &str) -> Vec<String> {
    let reply = player.get(path).await;
    assert_eq!(reply.status, 200, "{path}: {}", reply.text);
    let line = |line| serde_json::from_str::<Value>(line).unwrap()["match"].clone();
    let matches = reply.json["items"].as_array().cloned().unwrap_or_else(|| reply.text.lines().map(line).collect());
    each(&matches, "id").into_iter().map(str::to_owned).collect()
}

const LISTS: [&str; 4] = ["/v1/matches", "/v1/matches?player=me", "/v1/matches/export", "/v1/me/inbox"];

#[tokio::test]
async fn a_damaged_snapshot_is_replayed_and_the_next_command_mends_it() {
    let world = World::new().await;
    let (sick, _, offer) = scene(&world).await;
    let before = settled(sick.view().await);
    let stale = format!("CREATE TABLE stale AS SELECT state FROM matches WHERE id = '{}'", sick.id);
    world.database.execute(&format!("{stale}; UPDATE matches SET state = '\\xff'")).await;

    assert_eq!(settled(sick.view().await), before);
    assert_eq!(listed(&sick.white, "/v1/matches?status=open").await, [text(&offer["id"])]);
    for list in LISTS {
        assert!(listed(&sick.white, list).await.contains(&sick.id), "{list}");
    }
    assert!(world.metric(UNREADABLE).await > 0.0);
    assert!(world.server.log().contains(&sick.id));

    let rolled = sick.send("white", "roll", json!({ "dice": [2, 1] })).await.expect(200);
    let damaged = format!("SELECT count(*) FROM matches WHERE id = '{}' AND state = '\\xff'", sick.id);
    assert_eq!(world.database.number(&damaged).await, 0);
    // A sound snapshot of an earlier version is damage too.
    world
        .database
        .execute(&format!("UPDATE matches SET state = (SELECT state FROM stale) WHERE id = '{}'", sick.id))
        .await;
    assert_eq!(sick.view().await["version"], rolled["version"]);
}

#[tokio::test]
async fn a_match_that_cannot_be_read_at_all_fails_alone_and_does_not_stop_a_deletion() {
    for (damage, status) in [
        (
            "UPDATE matches SET state = '\\xff' WHERE id = $id; UPDATE events SET body = '\\xff' WHERE match_id = $id",
            500,
        ),
        ("UPDATE matches SET secret = 'short' WHERE id = $id", 500),
        ("UPDATE matches SET import = '7' WHERE id = $id", 500),
        ("UPDATE matches SET tournament_id = id WHERE id = $id", 500),
        ("UPDATE matches SET state = '\\x0700' WHERE id = $id", 503),
    ] {
        let world = World::new().await;
        let (sick, sound, _) = scene(&world).await;
        world.database.execute(&damage.replace("$id", &format!("'{}'", sick.id))).await;

        for reply in [sick.white.get(&sick.path).await, sick.send("white", "forfeit", json!({})).await] {
            assert_eq!(reply.status, status, "{damage}");
            assert_eq!(reply.text.contains("newer version"), status == 503, "{}", reply.text);
        }
        for list in LISTS {
            let ids = listed(&sick.white, list).await;
            assert!(ids.contains(&sound.id) && !ids.contains(&sick.id), "{damage}: {list}");
        }
        let mut stream = Stream::open(&sick.white, "/v1/me/stream").await;
        assert_eq!(stream.next_match().await["id"], sound.id);
        assert!(world.metric(UNREADABLE).await > 0.0);

        sick.white.delete("/v1/me").await.expect(204);
        assert_eq!(listed(&sound.black, "/v1/matches?status=finished").await, std::slice::from_ref(&sound.id));
        let unfinished = "SELECT count(*) FROM jobs WHERE kind = 'follow_account'";
        assert_eq!(world.database.number(unfinished).await, 0);
    }
}

#[tokio::test]
async fn damage_to_a_seat_stops_no_list_and_is_rebuilt() {
    let world = World::new().await;
    let (sick, sound, _) = scene(&world).await;
    for damage in ["variant = 'chess'", "side = 'red'", "white_key = '', black_key = '', fingerprint = 'short'"] {
        world.database.execute(&format!("UPDATE seats SET {damage} WHERE match_id = '{}'", sick.id)).await;
        for list in LISTS {
            assert!(listed(&sick.white, list).await.contains(&sound.id), "{damage}: {list}");
        }
        let said = String::from_utf8(world.database.run(&["rebuild"]).stdout).unwrap();
        assert!(said.contains(&format!("match {}: the seats differ", sick.id)), "{damage}: {said}");
        world.database.assert_verifies();
    }
}

#[tokio::test]
async fn a_column_of_the_wrong_type_fails_a_list_loudly_and_is_not_taken_for_damage() {
    let mut world = World::new().await;
    let (table, _, _) = scene(&world).await;
    world.restart(async |database| database.execute("ALTER TABLE matches ALTER white_unread TYPE bigint").await).await;

    let asa = table.white.via(&world.server);
    for path in ["/v1/matches", "/v1/matches?player=me", "/v1/me/inbox", &table.path] {
        asa.get(path).await.expect_problem(500, "internal_error");
    }
    let export = async { asa.request(Method::GET, "/v1/matches/export").send().await?.text().await };
    assert!(export.await.is_err(), "the export ended as if it were whole");
    assert!(world.server.log().contains("white_unread"), "{}", world.server.log());
    assert_eq!(world.metric(UNREADABLE).await, 0.0);
    assert!(!world.database.run(&["verify"]).status.success());
}

#[tokio::test]
async fn a_history_that_has_lost_its_last_event_is_never_passed_off_as_whole() {
    let world = World::new().await;
    let (sick, sound, _) = scene(&world).await;
    let last = number(&sick.view().await["version"]);
    world.database.execute(&format!("DELETE FROM events WHERE match_id = '{}' AND seq = {last}", sick.id)).await;

    for route in ["record.json", "record.mat", "events", "games", "stream"] {
        sick.white.get(&sick.route(route)).await.expect_problem(500, "internal_error");
    }
    let exported = listed(&sick.white, "/v1/matches/export").await;
    assert!(exported.contains(&sound.id) && !exported.contains(&sick.id));
    for command in ["verify", "rebuild"] {
        let said = String::from_utf8(world.database.run(&[command]).stdout).unwrap();
        assert!(said.contains(&format!("match {}: event {last} is missing", sick.id)), "{said}");
    }
    assert_eq!(sick.view().await["version"], last);
    assert_eq!(sick.act("white", "forfeit").await["status"], "finished");
}

#[tokio::test]
async fn a_timer_that_cannot_be_handled_holds_up_no_other() {
    let world = World::new().await;
    let (sick, sound, _) = scene(&world).await;
    world
        .database
        .execute(&format!("UPDATE matches SET secret = 'short', check_at = '2000-01-01Z' WHERE id = '{}'", sick.id))
        .await;
    let locked = Table::start(&sound.white, &sound.black, timed(clock(1, 0))).await;
    let _lock = world.lock_match(&locked.id).await;
    let brief = Table::start(&sound.white, &sound.black, timed(clock(1, 0))).await;

    let ended = format!("SELECT count(*) FROM matches WHERE id = '{}' AND status = 'finished'", brief.id);
    eventually("the match ends unattended", async || (world.database.number(&ended).await == 1).then_some(())).await;
    let put_off = format!("SELECT count(*) FROM matches WHERE id = '{}' AND check_at > now()", sick.id);
    assert_eq!(world.database.number(&put_off).await, 1);
}

#[tokio::test]
async fn a_damaged_analysis_reads_as_failed_is_made_again_and_does_not_stop_a_void() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = blundered(&asa, &masha, json!({})).await;
    let (sound, damage) = (asa.analysis_of(&table.path).await, "UPDATE analyses SET body = '\\x01ff'");
    world.database.execute(damage).await;
    assert_eq!(asa.read(&table.route("analysis")).await["status"], "failed");
    assert_eq!(asa.analysis_of(&table.path).await["decisions"], sound["decisions"]);

    world.database.execute(damage).await;
    assert_eq!(world.void(&table.id).await.expect(200)["voided"], true);
    world.database.assert_verifies();
}
