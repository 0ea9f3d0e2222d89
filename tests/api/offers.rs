//! How long an offer lasts, and who may take it.

use crate::kit::*;

#[tokio::test]
async fn an_offer_lapses_in_its_own_time_unless_it_is_renewed() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let brief = json!({ "visibility": "public", "expires_in_seconds": 600 });
    let (kept, left) = (asa.create(brief.clone()).await, asa.create(brief).await);
    assert_eq!(time(&kept["expires_at"]) - time(&kept["created_at"]), TimeDelta::seconds(600));
    assert!(can(&kept, "renew"));
    world.let_pass(TimeDelta::seconds(400)).await;

    masha.command(&path_of(&kept), "renew").await.expect_problem(403, "not_a_player");
    let renewed = asa.command(&path_of(&kept), "renew").await.expect(200);

    assert_eq!(added(&renewed), ["renewed"]);
    assert_eq!(time(&renewed["expires_at"]) - time(&renewed["updated_at"]), TimeDelta::seconds(600));
    world.let_pass(TimeDelta::seconds(400)).await;
    assert_eq!(asa.read(&path_of(&left)).await["status"], "cancelled");
    asa.command(&path_of(&left), "renew").await.expect_problem(409, "match_over");
    masha.with_header("if-match", "1").command(&path_of(&kept), "join").await.expect(200);
    asa.command(&path_of(&kept), "renew").await.expect_problem(409, "match_not_open");

    asa.command(&path_of(&kept), "forfeit").await.expect(200);
    asa.import(asa.get(&format!("{}/record.json", path_of(&kept))).await.text).await.expect(201);
    let rematch = asa.command(&path_of(&kept), "rematch").await.expect(201);
    assert_eq!(time(&rematch["expires_at"]) - time(&rematch["created_at"]), TimeDelta::days(14));
    world.database.assert_verifies();
}

#[tokio::test]
async fn an_offer_is_renewed_for_a_day_and_only_if_it_has_a_time_of_its_own() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for seconds in [9, 14 * 86_400 + 1] {
        assert_invalid(asa.post("/v1/matches", json!({ "expires_in_seconds": seconds })).await, "expires_in_seconds");
    }
    let (usual, long) = (asa.create(json!({})).await, asa.create(json!({ "expires_in_seconds": 200_000 })).await);
    asa.command(&path_of(&usual), "renew").await.expect_problem(409, "wrong_phase");

    world.let_pass(TimeDelta::days(1)).await;

    asa.command(&path_of(&long), "renew").await.expect_problem(409, "limit_reached");
}
