//! `If-Match` and `Idempotency-Key`, and races between two servers.

use crate::kit::*;

fn is_replayed(reply: &Reply) -> bool {
    reply.header("idempotency-replayed") == Some("true")
}

/// The one reply that succeeded, the others all being the same problem.
#[track_caller]
fn only_winner(replies: Vec<Reply>, status: u16, code: &str) -> Value {
    let (mut won, lost): (Vec<_>, Vec<_>) = replies.into_iter().partition(|reply| reply.status == 200);
    lost.into_iter().for_each(|reply| _ = reply.expect_problem(status, code));
    assert_eq!(won.len(), 1);
    won.remove(0).json
}

/// The one answer that all the copies of a request got, of which exactly one was not a replay.
#[track_caller]
fn common_answer(replies: Vec<Reply>, status: u16) -> Value {
    assert_eq!(replies.iter().filter(|reply| !is_replayed(reply)).count(), 1, "{replies:?}");
    let mut answers: Vec<_> =
        replies.into_iter().map(|reply| without(reply.expect(status), &["server_time"])).collect();
    answers.dedup();
    assert_eq!(answers.len(), 1, "{answers:?}");
    answers.remove(0)
}

#[tokio::test]
async fn if_match_fails_only_when_play_has_moved_on() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    for form in ["\"3\"", "W/\"3\"", "3"] {
        let (table, as_of_start) =
            (Table::start(&asa, &masha, timed(clock(600, 0))).await, asa.with_header("If-Match", form));
        table.send("black", "entropy", json!({ "value": "x" })).await.expect(200);
        table.send("black", "automation", json!({ "auto_roll": true })).await.expect(200);
        table.send("black", "give-time", json!({ "seconds": 1 })).await.expect(200);
        asa.with_header("If-Match", "99").command(&table.path, "double").await.expect_problem(412, "stale_version");

        as_of_start.command(&table.path, "double").await.expect(200);
        as_of_start.command(&table.path, "forfeit").await.expect_problem(412, "stale_version");
        // The rules would refuse this too, but the version comes first.
        as_of_start.command(&table.path, "double").await.expect_problem(412, "stale_version");
    }
}

#[tokio::test]
async fn a_repeat_gets_the_first_answer_however_much_has_happened_since() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, timed(clock(600, 0))).await;
    let (keyed, route) = (asa.with_header("Idempotency-Key", "one").with_header("If-Match", "3"), table.route("roll"));
    keyed.command(&table.path, "take").await.expect_problem(409, "wrong_phase");
    let first = keyed.post(&route, json!({ "dice": [2, 1] })).await;
    let idle = async || {
        asa.with_header("Idempotency-Key", "two").post(&table.route("automation"), json!({ "auto_roll": false })).await
    };
    let first_idle = idle().await;

    table.send("white", "automation", json!({ "auto_roll": true })).await.expect(200);
    common_answer(vec![first_idle, idle().await], 200);
    let over = masha.with_header("Idempotency-Key", "one").command(&table.path, "forfeit").await.expect(200);
    assert_has(&over, json!({ "status": "finished", "white": { "auto_roll": true } }));

    common_answer(vec![first, keyed.post(&route, json!({ "dice": [2, 1] })).await], 200);
    let with_plays = keyed.post(&format!("{route}?include=plays"), json!({ "dice": [2, 1] })).await;
    assert!(is_replayed(&with_plays) && !list(&with_plays.json["plays"]).is_empty());
    keyed.post(&route, json!({ "dice": [6, 6] })).await.expect_problem(422, "idempotency_key_reused");
    keyed.command(&table.path, "forfeit").await.expect_problem(422, "idempotency_key_reused");
    assert_eq!(table.view().await["version"], over["version"]);

    let creator = asa.with_header("Idempotency-Key", "three");
    let first = creator.post("/v1/matches", json!({ "opponent": "Маша" })).await;
    masha.command(&path_of(&first.json), "join").await.expect(200);
    common_answer(vec![first, creator.post("/v1/matches", json!({ "opponent": "Маша" })).await], 201);
    creator.post("/v1/matches", json!({ "length": 2 })).await.expect_problem(422, "idempotency_key_reused");
}

#[tokio::test]
async fn the_key_of_a_command_that_changed_nothing_cannot_be_reused() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let (table, keyed) = (Table::start(&asa, &asa, json!({})).await, asa.with_header("Idempotency-Key", "one"));
    keyed.command(&table.path, "automation").await.expect(200);
    keyed.command(&table.path, "forfeit").await.expect_problem(422, "idempotency_key_reused");
}

#[tokio::test]
async fn eight_copies_on_two_servers_apply_once_and_get_the_same_answer() {
    let world = World::new().await;
    let (servers, [asa, masha]) = ([&world.server, &world.another_server()], world.players(["Ása", "Маша"]).await);
    let eight = async |player: &Client, path: &str, body: Value, status| {
        let keyed = player.with_header("Idempotency-Key", &uuid::Uuid::new_v4().to_string());
        let copies = (0..8).map(async |copy| keyed.via(servers[copy % 2]).post(path, body.clone()).await);
        common_answer(join_all(copies).await, status)
    };
    for round in 1..=3 {
        let offer = merged(timed(clock(600, 0)), json!({ "opponent": "Маша", "side": "white" }));
        let table = Table::of(&eight(&asa, "/v1/matches", offer, 201).await, &asa, &masha);
        eight(&masha, &table.route("join"), json!({}), 200).await;
        eight(&asa, &table.route("roll"), json!({ "dice": [2, 1] }), 200).await;
        eight(&asa, &table.route("automation"), json!({}), 200).await;
        eight(&masha, &table.route("give-time"), json!({ "seconds": 5 }), 200).await;
        eight(&asa, &table.route("forfeit"), json!({}), 200).await;
        let expected = ["created", "joined", "game_started", "rolled", "time_given", "match_ended"];
        assert_eq!(each(&table.events().await, "type"), expected);

        eight(&asa, &table.route("rematch"), json!({}), 201).await;
        eight(&masha, &table.route("rematch"), json!({}), 201).await;
        eight(&asa, "/v1/imports", asa.read(&table.route("record.json")).await, 201).await;
        assert_eq!(world.rows("matches").await, 3 * round);
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn of_eight_commands_on_one_version_exactly_one_wins() {
    let world = World::new().await;
    let (servers, [asa, masha]) = ([&world.server, &world.another_server()], world.players(["Ása", "Маша"]).await);
    for _ in 0..5 {
        let table = Table::start(&asa, &masha, timed(clock(600, 0))).await;
        let rolls = (1..=5).map(|die| ("roll", json!({ "dice": [6, die] })));
        let commands = rolls.chain(["double", "resign", "forfeit"].map(|command| (command, json!({}))));
        let send = async |(index, (command, body)): (usize, (&str, Value))| {
            asa.with_header("If-Match", "3").via(servers[index % 2]).post(&table.route(command), body).await
        };
        let winner = only_winner(join_all(commands.enumerate().map(send)).await, 412, "stale_version");
        assert_eq!(table.events().await[3..], *list(&winner["events"]));
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn of_eight_players_racing_for_one_seat_exactly_one_gets_it() {
    let world = World::new().await;
    let (servers, asa) = ([&world.server, &world.another_server()], world.server.player("Ása").await);
    let rivals = join_all((0..8).map(async |index| servers[index % 2].player(&format!("rival{index}")).await)).await;
    for _ in 0..5 {
        let path = path_of(&asa.create(json!({ "visibility": "public", "side": "white" })).await);
        let replies = join_all(rivals.iter().map(|rival| rival.command(&path, "join"))).await;
        let winner = only_winner(replies, 409, "match_not_open");
        assert_has(&asa.read(&path).await, json!({ "black": winner["black"], "version": winner["version"] }));
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_repeated_rematch_gets_its_first_answer_even_if_that_changed_nothing() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, json!({})).await;
    table.act("white", "forfeit").await;
    let ask = async |key| asa.with_header("idempotency-key", key).command(&table.path, "rematch").await.expect(201);
    let (offer, again) = (ask("first").await, ask("second").await);
    assert_eq!((&again["id"], added(&again).len()), (&offer["id"], 0));
    asa.command(&path_of(&offer), "cancel").await.expect(200);
    let counter = masha.command(&table.path, "rematch").await.expect(201);

    assert_has(&ask("second").await, json!({ "id": offer["id"], "status": "open", "events": [] }));
    assert_eq!(masha.read(&path_of(&counter)).await["status"], "open");

    masha.delete("/v1/me").await.expect(204);
    for key in ["first", "second"] {
        assert_eq!(ask(key).await["id"], offer["id"]);
    }
    asa.command(&table.path, "rematch").await.expect_problem(403, "forbidden");
}

#[tokio::test]
async fn a_repeat_does_not_bring_back_what_was_deleted() {
    let world = World::new().await;
    let keyed = |client: &Client| client.with_header("idempotency-key", "a key of thirty-two characters or more");
    let sign_up = async || keyed(&world.server.anonymous()).post("/v1/players", json!({ "name": "Ása" })).await;
    let asa = world.server.anonymous().signed_in(&sign_up().await.expect(201));
    let file = include_str!("../match_files/fixtures/short-match.mat");
    let import = keyed(&asa).import(file).await.expect(201);

    asa.delete(&format!("/v1/imports/{}", text(&import["id"]))).await.expect(204);
    keyed(&asa).import(file).await.expect_problem(404, "not_found");
    assert_eq!(world.rows("matches").await, 0);

    asa.delete("/v1/me").await.expect(204);
    sign_up().await.expect_problem(422, "idempotency_key_reused");
    world.server.anonymous().get("/v1/players/Ása").await.expect_problem(404, "not_found");
}
