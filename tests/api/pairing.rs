//! `pair: true`: finding an opponent with one request.

use std::collections::HashMap;

use crate::kit::*;

async fn pair(client: &Client, changes: Value) -> Reply {
    let terms = json!({ "pair": true, "variant": "backgammon", "length": 5, "clock": clock(600, 600) });
    client.post("/v1/matches", merged(terms, changes)).await
}

#[tokio::test]
async fn a_request_joins_the_oldest_offer_with_its_terms_or_else_posts_one() {
    let world = World::new().await;
    let [asa, masha, third, fourth] = world.players(["Ása", "Маша", "Third", "Fourth"]).await;
    let differences = [
        json!({ "length": 7 }),
        json!({ "use_cube": false }),
        json!({ "clock": clock(600, 0) }),
        json!({ "rated": true }),
    ];
    for terms in differences {
        assert_has(&pair(&fourth, terms).await.expect(201), json!({ "status": "open", "visibility": "public" }));
    }
    pair(&fourth, json!({ "pair": false, "visibility": "public", "invite_only": true })).await.expect(201);
    pair(&fourth, json!({ "pair": false, "visibility": "public", "opponent": "Third" })).await.expect(201);
    let oldest = pair(&asa, json!({ "pair": false, "visibility": "public" })).await.expect(201);
    assert_has(&pair(&asa, json!({})).await.expect(200), json!({ "id": oldest["id"], "status": "open" }));
    let later = pair(&masha, json!({ "pair": false, "visibility": "public" })).await.expect(201);

    let joined = pair(&third, json!({ "auto_roll": true })).await.expect(200);

    assert_has(&joined, json!({ "id": oldest["id"], "status": "playing" }));
    assert_has(&joined[text(&joined["you"])], json!({ "name": "Third", "auto_roll": true }));
    assert_eq!(pair(&third, json!({})).await.expect(200)["id"], later["id"]);
    pair(&third, json!({})).await.expect(201);
    world.database.assert_verifies();
}

#[tokio::test]
async fn pair_refuses_whatever_would_choose_the_opponent_or_the_side() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for (field, value) in [
        ("opponent", json!("bot-easy")),
        ("start", timed(json!({}))["start"].take()),
        ("invite_only", json!(true)),
        ("visibility", json!("private")),
        ("side", json!("white")),
        ("length", json!(0)),
    ] {
        assert_invalid(pair(&asa, json!({ field: value })).await, field);
    }
}

#[tokio::test]
async fn a_keyed_repeat_gets_the_same_match_whether_it_posted_joined_or_found_its_own() {
    let world = World::new().await;
    let (second, [asa, masha, third]) = (world.another_server(), world.players(["Ása", "Маша", "Third"]).await);
    let askers = [(&asa, "post", 201), (&asa, "own", 200), (&masha, "join", 200)];
    let mut answers = Vec::new();
    for (player, key, status) in askers {
        let twins =
            [player.with_header("idempotency-key", key), player.via(&second).with_header("idempotency-key", key)];
        let replies = join_all(twins.iter().map(|twin| pair(twin, json!({})))).await;
        answers.extend(replies.into_iter().map(|reply| (twins[0].clone(), status, reply.expect(status))));
    }
    pair(&third, json!({})).await.expect(201);

    for (asker, status, first) in answers {
        let repeat = pair(&asker, json!({})).await;
        assert_eq!(repeat.header("idempotency-replayed"), Some("true"));
        assert_eq!(without(repeat.expect(status), &["server_time"]), without(first, &["server_time"]));
        asker.post("/v1/matches", json!({})).await.expect_problem(422, "idempotency_key_reused");
    }
    assert_eq!(world.rows("matches").await, 2);
}

#[tokio::test]
async fn a_block_or_a_range_on_either_side_keeps_two_players_apart() {
    let world = World::new().await;
    let [asa, blocked, blocker, master, fussy] = world.players(["Ása", "Blocked", "Blocker", "Master", "Fussy"]).await;
    asa.block("Blocked").await;
    blocker.block("Ása").await;
    world.rate(&master, 1800).await;
    pair(&asa, json!({ "max_rating": 1700 })).await.expect(201);
    for (player, range) in
        [(blocked, json!({})), (blocker, json!({})), (master, json!({})), (fussy, json!({ "min_rating": 1501 }))]
    {
        player.command(&path_of(&pair(&player, range).await.expect(201)), "cancel").await.expect(200);
    }
}

#[tokio::test]
async fn two_offers_that_come_to_suit_each_other_are_paired_whether_or_not_anybody_asks_again() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    for asks_again in [false, true] {
        asa.block("Маша").await;
        let offers = [pair(&asa, json!({})).await.expect(201), pair(&masha, json!({})).await.expect(201)];
        if asks_again {
            world.database.execute("DELETE FROM jobs WHERE kind = 'pair'").await;
        }

        asa.delete("/v1/me/blocks/Маша").await.expect(204);

        if asks_again {
            assert_has(
                &pair(&masha, json!({})).await.expect(200),
                json!({ "id": offers[0]["id"], "status": "playing" }),
            );
        }
        eventually("no offer is left", async || (world.rows("matches WHERE status = 'open'").await == 0).then_some(()))
            .await;
        let mut views = join_all(offers.iter().map(async |offer| asa.read(&path_of(offer)).await)).await;
        views.sort_by_key(|view| view["status"] == "playing");
        assert_eq!(each(&views, "status"), ["cancelled", "playing"]);
        assert_eq!(views[0]["replaced_by"], views[1]["id"]);
    }
    eventually("no job is left", async || (world.jobs_but_folds().await == 0).then_some(())).await;
    world.database.assert_verifies();
}

#[tokio::test]
async fn an_offer_that_is_damaged_or_should_have_been_withdrawn_is_never_paired_and_holds_up_no_other() {
    let world = World::new().await;
    let [sick, busy, asa, masha] = world.players(["Sick", "Busy", "Ása", "Маша"]).await;
    let damaged = pair(&sick, json!({})).await.expect(201);
    world.database.execute(&format!("UPDATE matches SET secret = 'short' WHERE id = '{}'", text(&damaged["id"]))).await;
    let missed = pair(&busy, json!({})).await.expect(201);
    let id = busy.id().await;
    let start_elsewhere =
        format!("UPDATE quotas SET live_match_id = '{id}', live_since = now() WHERE player_id = '{id}'");
    world.database.execute(&start_elsewhere).await;
    asa.block("Маша").await;
    for player in [&asa, &masha] {
        pair(player, json!({})).await.expect(201);
    }
    let is_withdrawn = async || (busy.read(&path_of(&missed)).await["status"] == "cancelled").then_some(());
    eventually("the withdrawal is finished", is_withdrawn).await;

    asa.delete("/v1/me/blocks/Маша").await.expect(204);

    let playing = async || asa.all("/v1/matches?status=playing&player=me&opponent=Маша").await.pop();
    eventually("the two are paired", playing).await;
}

#[tokio::test]
async fn of_64_players_who_ask_at_once_on_two_servers_each_gets_one_match_and_a_suitable_opponent() {
    let world = World::new().await;
    let second = world.another_server();
    let players = join_all((0..64).map(async |number| world.server.player(&format!("player-{number}")).await)).await;
    // A quarter are strong. The others block their neighbour, and half of them want nobody strong.
    let (is_strong, is_wary) = (|number: usize| number < 16, |number: usize| number >= 40);
    for (number, player) in players.iter().enumerate() {
        match is_strong(number) {
            true => world.rate(player, 1800).await,
            false => player.block(&format!("player-{}", number ^ 1)).await,
        }
    }
    let ask = async |(number, player): (usize, &Client)| {
        let player = if number % 4 < 2 { player.clone() } else { player.via(&second) };
        let reply = pair(&player, json!({ "max_rating": is_wary(number).then_some(1600) })).await;
        assert!(reply.status == 200 || reply.status == 201, "{}", reply.text);
        (text(&reply.json["id"]).to_owned(), number)
    };

    let mut seated = HashMap::<String, Vec<usize>>::new();
    for (id, number) in join_all(players.iter().enumerate().map(ask)).await {
        seated.entry(id).or_default().push(number);
    }

    let clash = |one: usize, other: usize| (is_strong(one) && is_wary(other)) || (!is_strong(one) && other == one ^ 1);
    let suit = |one, other| !clash(one, other) && !clash(other, one);
    let left: Vec<usize> = seated.values().filter(|seats| seats.len() == 1).map(|seats| seats[0]).collect();
    assert!(
        seated.values().all(|seats| seats.len() == 1 || (seats.len() == 2 && suit(seats[0], seats[1]))),
        "{seated:?}"
    );
    assert!(left.iter().all(|&one| left.iter().all(|&other| one == other || !suit(one, other))), "{left:?}");
    assert_eq!((world.rows("seats").await, world.rows("matches").await), (64, seated.len() as i64));
}

#[tokio::test]
async fn players_who_all_suit_each_other_and_ask_at_once_on_two_servers_all_start() {
    let world = World::new().await;
    let second = world.another_server();
    let sign_up = async |number: usize| [&world.server, &second][number % 2].player(&format!("player-{number}")).await;
    let players = join_all((0..64).map(sign_up)).await;

    let replies = join_all(players.iter().map(|player| pair(player, json!({})))).await;

    let count = |status| replies.iter().filter(|reply| reply.status == status).count();
    assert_eq!((count(200), count(201), world.rows("matches WHERE status = 'playing'").await), (32, 32, 32));
}
