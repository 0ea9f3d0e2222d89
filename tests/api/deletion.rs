//! Deleting an account removes the person, and leaves opponents their history.

use crate::kit::*;

/// The tables in which any row holds `needle`, as text in any letter case or as bytes.
async fn tables_holding(world: &World, needle: &str) -> Vec<String> {
    let sql = "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1";
    let tables: Vec<String> = sqlx::query_scalar(sql).fetch_all(&mut world.database.connect().await).await.unwrap();
    let (as_bytes, mut found) = (hex::encode(needle), Vec::new());
    for table in tables {
        if world.rows(&format!("{table} t WHERE t::text ILIKE ANY (ARRAY['%{needle}%', '%{as_bytes}%'])")).await > 0 {
            found.push(table);
        }
    }
    found
}

#[tokio::test]
async fn a_deleted_player_is_in_no_table_and_opponents_keep_their_history() {
    let receiver = Receiver::start(&[]);
    let world = World::with_flags(&receiver.flags()).await;
    let (second, masha) = (world.another_server(), world.server.player("Маша").await);
    let leaver = world.external_player("outside-id-77", "Leaver").await;
    let rated = json!({ "variant": "backgammon", "rated": true, "clock": clock(86_400, 0) });
    let (over, live) = (Table::start(&leaver, &masha, rated.clone()).await, Table::start(&leaver, &masha, rated).await);
    over.lose("black").await;
    let voided = Table::start(&masha, &leaver, json!({})).await;
    let (sent, received) =
        (leaver.create(json!({ "opponent": "Маша" })).await, masha.create(json!({ "opponent": "Leaver" })).await);
    over.say("white", "Leaver's last words").await.expect(201);
    let keyed = leaver.with_header("idempotency-key", "a key");
    keyed.send(Method::PATCH, "/v1/me", json!({ "display_name": "The Leaver" })).await.expect(200);
    keyed.create(json!({ "pair": true })).await;
    Table::start(&leaver, &leaver, json!({})).await;
    leaver.import(leaver.get(&over.route("record.mat")).await.text).await.expect(201);
    leaver
        .send(Method::PUT, "/v1/me/vacation", json!({ "until": chrono::Utc::now() + TimeDelta::days(1) }))
        .await
        .expect(200);
    masha.send(Method::PUT, "/v1/me/blocks/Leaver", json!({})).await.expect(204);
    for (reporter, player) in [(&leaver, "Маша"), (&masha, "Leaver")] {
        let report =
            reporter.post("/v1/reports", json!({ "player": player, "text": "about Leaver" })).await.expect(201);
        let path = format!("/v1/operator/reports/{}/resolve", text(&report["id"]));
        world.operator().post(&path, json!({ "reason": "Leaver was warned" })).await.expect(200);
    }

    world
        .operator()
        .post(&format!("/v1/operator/matches/{}/void", voided.id), json!({ "reason": "Leaver" }))
        .await
        .expect(200);
    world.moderate("Leaver", json!({ "display_name": "A Leaver", "suspended_until": tomorrow() })).await.expect(200);
    let streams =
        [Stream::open(&leaver.via(&second), "/v1/me/stream").await, Stream::open(&leaver, &live.route("stream")).await];
    assert_eq!(
        tables_holding(&world, "Leaver").await,
        ["matches", "messages", "operator_log", "players", "reports", "request_keys", "seats"]
    );

    leaver.with_header("idempotency-key", "another").delete("/v1/me").await.expect(204);
    assert_eq!(receiver.wait_for(1, "player.deleted").await[0]["data"]["external_id"], "outside-id-77");
    eventually("no job is left", async || (world.jobs_but_folds().await == 0).then_some(())).await;
    for needle in ["Leaver", "outside-id-77"] {
        assert_eq!(tables_holding(&world, needle).await, [""; 0]);
    }
    leaver.get("/v1/me").await.expect_problem(401, "unauthenticated");
    for stream in streams {
        stream.until_closed().await;
    }

    let gone = json!({ "deleted": true, "name": null });
    let forfeited = json!({ "white": gone, "result": { "winner": "black", "reason": "forfeit" }, "actions": [] });
    assert_has(&masha.read(&live.path).await, forfeited);
    masha.command(&live.path, "rematch").await.expect_problem(403, "forbidden");
    for challenge in [sent, received] {
        assert_eq!(masha.read(&path_of(&challenge)).await["status"], "cancelled");
    }
    for route in ["events", "games", "board.svg", "record.json", "record.mat"] {
        masha.read(&over.route(route)).await;
    }
    assert_has(&masha.read("/v1/players/me/stats").await, json!({ "wins": 1, "losses": 1 }));
    assert_eq!(each(&masha.all("/v1/leaderboards/backgammon").await, "name"), ["Маша"]);
    assert!(masha.all("/v1/me/blocks").await.is_empty());
    assert_eq!(world.rows("matches WHERE status IN ('open', 'playing')").await, 0);

    assert_eq!(world.rows("request_keys WHERE kind = 'pairing'").await, 0);
    assert_eq!(world.rows("quotas WHERE player_id IN (SELECT id FROM players WHERE name IS NULL)").await, 0);
    world.database.move_back("barred_logins", "suspended_until", TimeDelta::days(1)).await;
    let newcomer = world.external_player("outside-id-77", "Leaver").await;
    assert!(newcomer.all("/v1/matches?player=me").await.is_empty());
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_match_that_ends_or_is_voided_after_its_players_deletion_leaves_them_no_quotas() {
    let world = World::new().await;
    let [leaver, masha] = world.players(["Leaver", "Маша"]).await;
    let (over, _) = (win_rated(&leaver, &masha).await, Table::start(&leaver, &masha, rated_terms()).await);
    let id = leaver.id().await;
    leaver.delete("/v1/me").await.expect(204);
    world.void(&over.id).await.expect(200);
    masha.send(Method::PUT, &format!("/v1/me/blocks/{id}"), json!({})).await.expect_problem(404, "not_found");
    assert_eq!(world.rows(&format!("quotas WHERE player_id = '{id}'")).await, 0);
}
