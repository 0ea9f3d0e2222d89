//! The limits on what a player may store, which hold with rate limits off, and `actions` that tell of them.

use crate::kit::*;

const MATCH_FILE: &str = include_str!("../match_files/fixtures/short-match.mat");

async fn offers(player: &Client, path: &str, action: &str) -> bool {
    let id = path.rsplit('/').next().unwrap();
    let listed = player.all("/v1/matches?limit=200").await.into_iter().find(|view| view["id"] == id);
    let view = player.read(path).await;
    // A block hides an offer from lists.
    let listed = listed.map_or(json!([]), |listed| listed["actions"].clone());
    assert_eq!(listed, view["actions"]);
    can(&view, action)
}

/// Seats a player in, or invites them to, matches that exist only as far as the limits can tell.
async fn pretend_live(world: &World, player: &Client, invited: bool, count: u32) {
    let sql = format!(
        "DELETE FROM seats WHERE created_at = '2000-01-01Z';
        INSERT INTO seats (match_id, player_id, created_at, games_won, games_lost, gammons_won, gammons_lost, backgammons_won,
            backgammons_lost, ones, twos, threes, fours, fives, sixes, doubles, counted, invited, imported, public, rated, variant, status)
        SELECT gen_random_uuid(), '{}', '2000-01-01Z', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, false, {invited}, false, false, false,
            'icelandic', 'open' FROM generate_series(1, {count})",
        player.id().await
    );
    world.database.execute(&sql).await;
}

#[tokio::test]
async fn actions_offer_join_and_rematch_only_to_a_caller_who_would_not_be_refused() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, json!({ "visibility": "public" })).await;
    table.act("white", "forfeit").await;
    let offer = path_of(&asa.create(json!({ "visibility": "public" })).await);
    let offered = async || (offers(&masha, &offer, "join").await, offers(&masha, &table.path, "rematch").await);
    let assert_both_refused = async |status, code| {
        assert_eq!(offered().await, (false, false));
        masha.command(&offer, "join").await.expect_problem(status, code);
        masha.command(&table.path, "rematch").await.expect_problem(status, code);
    };
    assert_eq!(offered().await, (true, true));

    asa.send(Method::PUT, "/v1/me/blocks/Маша", json!({})).await.expect(204);
    assert_both_refused(403, "forbidden").await;
    asa.delete("/v1/me/blocks/Маша").await.expect(204);
    pretend_live(&world, &masha, false, 500).await;
    assert_both_refused(409, "limit_reached").await;

    pretend_live(&world, &asa, true, 500).await;
    assert_eq!(offered().await, (true, false));
    masha.command(&table.path, "rematch").await.expect_problem(409, "limit_reached");
    pretend_live(&world, &asa, true, 0).await;

    for _ in 0..20 {
        assert!(offers(&masha, &table.path, "rematch").await);
        let rematch = masha.command(&table.path, "rematch").await.expect(201);
        masha.command(&path_of(&rematch), "cancel").await.expect(200);
    }
    assert_eq!(offered().await, (true, false));
    masha.command(&table.path, "rematch").await.expect_problem(409, "limit_reached");
}

#[tokio::test]
async fn a_vacation_may_be_changed_fifty_times_in_a_year_and_a_request_that_changes_nothing_is_free() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, timed(clock(3600, 0))).await;
    let away = json!({ "until": chrono::Utc::now() + TimeDelta::days(1) });
    let go = async || asa.send(Method::PUT, "/v1/me/vacation", away.clone()).await;
    for _ in 0..25 {
        go().await.expect(200);
        go().await.expect(200);
        asa.delete("/v1/me/vacation").await.expect(204);
        asa.delete("/v1/me/vacation").await.expect(204);
    }
    go().await.expect_problem(409, "limit_reached");
    assert_eq!(of_type(&table.events().await, "clock_paused").len(), 25);

    world.database.move_back("vacation_changes", "at", TimeDelta::days(365)).await;
    go().await.expect(200);
}

#[tokio::test]
async fn imports_have_a_quota_that_removing_one_gives_back() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let events = number(&asa.import(MATCH_FILE).await.expect(201)["version"]);
    for nearly_full in ["imports = 49999".to_owned(), format!("imports = 1, imported_events = 50000000 - {events}")] {
        world.database.execute(&format!("UPDATE quotas SET {nearly_full}")).await;
        let replies = join_all((0..4).map(|_| asa.import(MATCH_FILE))).await;
        let (stored, refused): (Vec<_>, Vec<_>) = replies.into_iter().partition(|reply| reply.status == 201);
        assert_eq!(stored.len(), 1);
        refused.into_iter().for_each(|reply| _ = reply.expect_problem(409, "limit_reached"));

        asa.delete(&format!("/v1/imports/{}", text(&stored[0].json["id"]))).await.expect(204);
        asa.import(MATCH_FILE).await.expect(201);
    }
    masha.import(MATCH_FILE).await.expect(201);
}

#[tokio::test]
async fn a_player_may_create_so_many_matches_a_day_and_block_so_many_players() {
    let world = World::new().await;
    let [asa, masha, _] = world.players(["Ása", "Маша", "Oddur"]).await;
    asa.create(json!({})).await;
    world.database.execute("UPDATE quotas SET matches_created = 19999").await;
    asa.create(json!({})).await;
    asa.post("/v1/matches", json!({})).await.expect_problem(409, "limit_reached");
    Table::start(&masha, &asa, json!({})).await;
    world.database.execute("UPDATE quotas SET day = day - 1").await;
    asa.create(json!({})).await;

    let id = asa.id().await;
    world
        .database
        .execute(&format!("INSERT INTO blocks SELECT '{id}', gen_random_uuid() FROM generate_series(1, 9999)"))
        .await;
    let block = async |name| asa.send(Method::PUT, &format!("/v1/me/blocks/{name}"), json!({})).await;
    block("Маша").await.expect(204);
    block("Маша").await.expect(204);
    block("Oddur").await.expect_problem(409, "limit_reached");
}
