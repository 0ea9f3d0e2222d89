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

#[tokio::test]
async fn a_live_offer_lasts_ten_minutes_and_is_withdrawn_when_its_player_starts_another_live_match() {
    let world = World::new().await;
    let [asa, masha, _] = world.players(["Ása", "Маша", "Third"]).await;
    let live = json!({ "visibility": "public", "clock": clock(12, 600) });
    let (taken, other) = (asa.create(live.clone()).await, asa.create(live.clone()).await);
    assert_eq!(time(&taken["expires_at"]) - time(&taken["created_at"]), TimeDelta::minutes(10));
    let challenge = masha.create(merged(live.clone(), json!({ "opponent": "Third" }))).await;
    let by_post = asa.create(json!({ "visibility": "public", "clock": clock(3600, 0) })).await;

    masha.command(&path_of(&taken), "join").await.expect(200);

    let is_withdrawn = async |offer: &Value| asa.read(&path_of(offer)).await["status"] == "cancelled";
    let are_withdrawn = async || (is_withdrawn(&other).await && is_withdrawn(&challenge).await).then_some(());
    eventually("both players' live offers are withdrawn", are_withdrawn).await;
    for offer in [by_post, asa.create(live).await] {
        masha.command(&path_of(&offer), "join").await.expect(200);
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn of_one_players_live_offers_that_are_taken_at_once_on_two_servers_one_starts() {
    let world = World::new().await;
    let (second, [asa, masha, third]) = (world.another_server(), world.players(["Ása", "Маша", "Third"]).await);
    let live = json!({ "visibility": "public", "clock": clock(12, 600) });
    for _ in 0..10 {
        let paths = [path_of(&asa.create(live.clone()).await), path_of(&asa.create(live.clone()).await)];
        let third = third.via(&second);
        let replies = tokio::join!(masha.command(&paths[0], "join"), third.command(&paths[1], "join"));
        let (started, late) = if replies.0.status == 200 { replies } else { (replies.1, replies.0) };
        started.expect(200);
        late.expect_problem(409, "match_not_open");
    }
}

async fn lobby(client: &Client, filters: &str) -> Vec<String> {
    let path = format!("/v1/matches?status=open&limit=2&{filters}");
    let mut by_creation = client.all(&format!("{path}&sort=created&order=asc")).await;
    assert_eq!(client.all(&path).await.len(), by_creation.len(), "{filters}");
    by_creation.iter_mut().map(|offer| text(&offer["id"]).to_owned()).collect()
}

async fn offer(client: &Client, terms: Value) -> String {
    let offer = client.create(merged(json!({ "variant": "backgammon", "visibility": "public" }), terms)).await;
    text(&offer["id"]).to_owned()
}

#[tokio::test]
async fn only_a_player_within_an_offers_range_may_join_it() {
    let world = World::new().await;
    let [asa, novice, master] = world.players(["Ása", "Novice", "Master"]).await;
    world.rate(&master, 1800).await;
    assert_invalid(asa.post("/v1/matches", json!({ "min_rating": 1600, "max_rating": 1599 })).await, "min_rating");
    assert_invalid(asa.post("/v1/matches", json!({ "max_rating": 1600, "opponent": "Novice" })).await, "max_rating");

    for (range, refused, admitted) in [("min_rating", &novice, &master), ("max_rating", &master, &novice)] {
        let bound = if range == "min_rating" { 1800.0 } else { 1500.0 };
        let id = offer(&asa, json!({ range: bound })).await;
        let path = format!("/v1/matches/{id}");
        assert_has(&refused.read(&path).await, json!({ range: bound, "actions": [] }));
        assert_eq!((lobby(refused, "joinable=true").await, lobby(admitted, "joinable=true").await), (vec![], vec![id]));
        refused.command(&path, "join").await.expect_problem(403, "forbidden");
        admitted.command(&path, "join").await.expect(200);
    }
}

#[tokio::test]
async fn anyone_may_watch_an_invite_only_match_but_its_seat_needs_the_code() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let created = asa.create(json!({ "rated": true, "clock": clock(60, 60), "invite_only": true })).await;
    let (path, code) = (path_of(&created), text(&created["invite_code"]));

    assert_has(&masha.read(&path).await, json!({ "invite_only": true, "invite_code": null, "actions": [] }));
    assert!(can(&masha.read(&format!("{path}?invite_code={code}")).await, "join"));
    assert_eq!((lobby(&masha, "").await.len(), lobby(&asa, "").await.len()), (0, 1));
    let join = async |body| masha.post(&format!("{path}/join"), body).await;
    for body in [json!({}), json!({ "invite_code": "guess" })] {
        join(body).await.expect_problem(403, "not_invited");
    }
    join(json!({ "invite_code": code })).await.expect(200);
    assert_eq!(world.server.anonymous().all("/v1/matches?status=playing").await.len(), 1);
}

#[tokio::test]
async fn the_lobby_filters_by_length_pace_and_what_the_caller_may_join_even_for_offers_from_before_those_filters() {
    let mut world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let live = offer(&asa, json!({ "length": 5, "clock": clock(3599, 0) })).await;
    let post = offer(&asa, json!({ "length": 5, "clock": clock(3600, 0) })).await;
    let challenge = offer(&asa, json!({ "opponent": "Маша", "visibility": "private" })).await;
    let own = offer(&masha, json!({ "length": 5 })).await;
    let forget = "UPDATE matches SET offer_length = NULL, offer_pace = NULL, offer_terms = NULL";
    world.restart(async |database| database.execute(forget).await).await;
    let masha = masha.via(&world.server);

    for (filters, expected) in [
        ("length=5", vec![&live, &post, &own]),
        ("pace=live", vec![&live]),
        ("pace=post", vec![&post]),
        ("pace=none", vec![&challenge, &own]),
        ("joinable=true", vec![&live, &post, &challenge]),
        ("joinable=true&length=1&player=Ása", vec![&challenge]),
        ("joinable=false&length=4000000000", vec![]),
    ] {
        assert_eq!(Vec::from_iter(&lobby(&masha, filters).await), expected, "{filters}");
    }
    assert_eq!(masha.all("/v1/matches?joinable=true").await.len(), 3);
    assert_invalid(masha.get("/v1/matches?length=5").await, "length");
    assert_invalid(masha.get("/v1/matches?status=open&pace=brisk").await, "pace");
    world.server.anonymous().get("/v1/matches?joinable=true").await.expect_problem(401, "unauthenticated");
    let terms = json!({ "pair": true, "variant": "backgammon", "length": 5, "clock": clock(3600, 0) });
    assert_eq!(masha.post("/v1/matches", terms).await.expect(200)["id"], post);
}

#[tokio::test]
async fn a_block_calls_off_challenges_and_hides_each_ones_offers_from_the_other() {
    let world = World::new().await;
    let [asa, pest, masha] = world.players(["Ása", "Pest", "Маша"]).await;
    let (received, sent) =
        (pest.create(json!({ "opponent": "Ása" })).await, asa.create(json!({ "opponent": "Pest" })).await);
    let running = Table::start(&asa, &pest, json!({ "visibility": "public" })).await;
    let (hers, theirs) = (offer(&asa, json!({})).await, offer(&pest, json!({})).await);

    asa.block("Pest").await;

    for (challenge, reason) in [(received, "declined"), (sent, "withdrawn")] {
        assert_eq!(asa.read(&format!("{}?after=1", path_of(&challenge))).await["events"][0]["reason"], reason);
    }
    assert_eq!((lobby(&asa, "").await, lobby(&pest, "").await), (vec![hers.clone()], vec![theirs.clone()]));
    assert!(lobby(&pest, "player=Ása").await.is_empty());
    assert_eq!(each(&pest.all("/v1/matches?rated=false&sort=created").await, "id")[..2], [&theirs, &running.id]);
    for (player, name, offer) in [(&asa, "Pest", &theirs), (&pest, "Ása", &hers)] {
        player.post("/v1/matches", json!({ "opponent": name })).await.expect_problem(403, "forbidden");
        player.command(&format!("/v1/matches/{offer}"), "join").await.expect_problem(403, "forbidden");
    }
    assert_eq!(lobby(&masha, "").await, [hers, theirs]);
    world.database.assert_verifies();
}
