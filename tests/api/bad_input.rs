//! Bad input gets a problem document that names the cause, and changes nothing.

use crate::kit::*;

async fn send_raw(client: &Client, path: &str, content_type: &str, body: impl Into<Vec<u8>>) -> Reply {
    Reply::to(client.request(Method::POST, path).header("content-type", content_type).body(body.into())).await.unwrap()
}

#[tokio::test]
async fn a_request_that_cannot_be_read_is_a_problem_document() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let (nested, oversized) = ("[".repeat(10_000), format!("{{\"opponent\":\"{}\"}}", "x".repeat(70_000)));
    let json = "application/json";
    let mut refusals = vec![
        (send_raw(&asa, "/v1/matches", json, oversized).await, 413, "too_large"),
        (send_raw(&asa, "/v1/matches", "text/plain", "{}").await, 415, "unsupported_media_type"),
        (asa.delete("/v1/matches").await, 405, "method_not_allowed"),
        (world.server.anonymous().post("/v1/matches", json!({})).await, 401, "unauthenticated"),
        (
            world.server.anonymous().with_header("Authorization", "Basic eA==").get("/v1/me").await,
            401,
            "unauthenticated",
        ),
    ];
    for body in [&b"{"[..], b"[]", b"7", b"{} {}", b"{\"opponent\":\"\xff\"}", b"{\"length\":1e999}", nested.as_bytes()]
    {
        refusals.push((send_raw(&asa, "/v1/matches", json, body).await, 400, "malformed_request"));
    }
    let unused = format!("/v1/matches/{}", uuid::Uuid::new_v4());
    for path in ["/v2", "/v1/matches/7", &unused, "/v1/players/%00", "/v1/players/%ff", "/v1/leaderboards/chess"] {
        refusals.push((asa.get(path).await, 404, "not_found"));
    }
    for (reply, status, code) in refusals {
        let problem = reply.expect_problem(status, code);
        assert_eq!(problem["status"], status);
        assert!(["type", "title", "detail"].iter().all(|field| !text(&problem[field]).is_empty()));
    }
    assert_eq!(world.rows("matches").await, 0);
    send_raw(&asa, "/v1/matches", "text/plain", "").await.expect(201);
    send_raw(&asa, "/v1/matches", "application/json; charset=utf-8", "{}").await.expect(201);
}

#[tokio::test]
async fn impossible_settings_are_refused_by_name() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let rated = |change| merged(json!({ "rated": true, "clock": clock(12, 600) }), change);
    let start = |change| merged(json!({ "board": board(6, &[(1, 1)], &[(12, 1)]), "turn": "white" }), change);
    for (field, settings) in [
        ("colour", json!({ "colour": "white" })),
        ("variant", json!({ "variant": "chess" })),
        ("variant", json!({ "variant": 1 })),
        ("length", json!({ "length": 0 })),
        ("length", json!({ "length": 100 })),
        ("length", json!({ "length": -1 })),
        ("length", json!({ "length": 1.5 })),
        ("length", json!({ "length": "3" })),
        ("use_cube", json!({ "use_cube": true })),
        ("layout", json!({ "variant": "backgammon", "layout": "facing" })),
        ("side", json!({ "variant": "long_nardy", "side": "runner" })),
        ("opponent", json!({ "opponent": "no\0body" })),
        ("visibility", json!({ "visibility": "secret" })),
        ("clock", json!({ "clock": 12 })),
        ("clock.delay_seconds", json!({ "clock": clock(0, 600) })),
        ("clock.reserve_seconds", json!({ "clock": clock(12, u32::MAX) })),
        ("clock.reserve_seconds", json!({ "clock": { "delay_seconds": 12 } })),
        ("clock.increment", json!({ "clock": merged(clock(12, 600), json!({ "increment": 1 })) })),
        ("rated", rated(json!({ "clock": null }))),
        ("rated", rated(json!({ "opponent": "me" }))),
        ("rated", rated(json!({ "opponent": "bot-easy" }))),
        ("rated", rated(json!({ "visibility": "private" }))),
        ("rated", rated(json!({ "dice_source": "manual" }))),
        ("rated", rated(json!({ "layout": "facing" }))),
        ("rated", rated(json!({ "start": start(json!({})) }))),
        ("start.turn", json!({ "start": start(json!({ "turn": null })) })),
        ("start.board", json!({ "start": start(json!({ "xgid": "also" })) })),
        ("start.white_score", json!({ "start": start(json!({ "white_score": u32::MAX })) })),
        ("start.crawford", json!({ "length": 5, "start": start(json!({ "crawford": true })) })),
        ("start.xgid", json!({ "variant": "backgammon", "start": { "xgid": "XGID=þ" } })),
        ("start.gnubg_position_id", json!({ "start": { "gnubg_position_id": "4HPwATDgc/ABMA", "turn": "white" } })),
    ] {
        println!("{settings}");
        assert_invalid(asa.post("/v1/matches", settings).await, field);
    }
    assert_eq!(world.rows("matches").await, 0);
}

#[tokio::test]
async fn an_impossible_board_is_refused_wherever_one_is_taken() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let race = || board(15, &[(6, 15)], &[(18, 15)]);
    let prime = [(24, 10), (23, 1), (22, 1), (21, 1), (20, 1), (19, 1)];
    for (variant, board) in [
        ("backgammon", merged(race(), json!({ "points": [1, -1] }))),
        ("backgammon", merged(race(), json!({ "white_off": 255, "white_bar": 1 }))),
        ("backgammon", merged(race(), json!({ "points": vec![-128; 24] }))),
        ("backgammon", board(15, &[], &[(19, 15)])),
        ("long_nardy", merged(board(15, &[(6, 14)], &[(18, 15)]), json!({ "white_off": 0, "white_bar": 1 }))),
        ("long_nardy", board(15, &prime, &[(12, 15)])),
        ("icelandic", race()),
        ("icelandic", board(6, &[(3, 2)], &[(12, 1)])),
        ("icelandic", board(6, &[(3, 1)], &[(12, 1)])),
    ] {
        println!("{variant} {board}");
        let start = json!({ "board": board, "turn": "white" });
        assert_invalid(asa.post("/v1/matches", json!({ "variant": variant, "start": start })).await, "start.board");
        for route in ["plays", "evaluation"] {
            let question = merged(start.clone(), json!({ "dice": [6, 1] }));
            assert_invalid(asa.post(&format!("/v1/variants/{variant}/{route}"), question).await, "board");
        }
    }
}

#[tokio::test]
async fn a_bad_command_or_query_leaves_the_match_as_it_was() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, merged(timed(clock(600, 0)), json!({ "dice_source": "server" }))).await;
    assert_invalid(table.send("white", "roll", json!({ "dice": [6, 6] })).await, "dice");
    table.send("white", "move", json!({ "notation": "8/5" })).await.expect_problem(409, "wrong_phase");
    table.send("black", "roll", json!({})).await.expect_problem(409, "not_your_turn");
    let before = settled(table.act("white", "roll").await);

    for (command, field, body) in [
        ("roll", "dice", json!({ "dice": [0, 7] })),
        ("roll", "dice", json!({ "dice": [1, 2, 3] })),
        ("move", "steps", json!({})),
        ("move", "steps", json!({ "steps": [] })),
        ("move", "steps", json!({ "steps": [{ "from": 8, "to": 5 }], "notation": "8/5" })),
        ("move", "steps", json!({ "steps": [{ "from": 26, "to": 5 }] })),
        ("move", "steps[0].to", json!({ "steps": [{ "from": 8 }] })),
        ("move", "steps[0].from", json!({ "steps": [{ "from": -1, "to": 5 }] })),
        ("move", "notation", json!({ "notation": "8/\0þ" })),
        ("move", "notation", json!({ "notation": "8/5(4000000000)" })),
        ("resign", "level", json!({ "level": 4 })),
        ("entropy", "value", json!({ "value": "a:b" })),
        ("entropy", "value", json!({ "value": "x".repeat(65) })),
        ("automation", "auto_roll", json!({ "auto_roll": "yes" })),
        ("give-time", "seconds", json!({ "seconds": 0 })),
        ("give-time", "seconds", json!({ "seconds": u32::MAX })),
        ("forfeit", "really", json!({ "really": false })),
        ("forfeit?include=everything", "include", json!({})),
    ] {
        println!("{command} {body}");
        assert_invalid(table.send("white", command, body).await, field);
    }
    for steps in [vec![json!({ "from": 8, "to": 7 }); 1000], vec![json!({ "from": 0, "to": 25 })]] {
        table.send("white", "move", json!({ "steps": steps })).await.expect_problem(422, "illegal_play");
    }
    asa.with_header("If-Match", "latest")
        .command(&table.path, "forfeit")
        .await
        .expect_problem(400, "malformed_request");
    let long_key = asa.with_header("Idempotency-Key", &"k".repeat(256));
    assert_invalid(long_key.command(&table.path, "forfeit").await, "Idempotency-Key");

    for (query, field) in [
        ("?at=0", "at"),
        ("?at=999", "at"),
        ("?after=-1", "after"),
        ("?after=0&wait=61", "wait"),
        ("/events?limit=0", "limit"),
        ("/events?limit=201", "limit"),
        ("/events?cursor=%00", "cursor"),
        ("/board.svg?at=last", "at"),
    ] {
        assert_invalid(asa.get(&format!("{}{query}", table.path)).await, field);
    }
    for query in ["status=lost", "result=won", "since=yesterday", "sort=name", "rated=1", "playre=me", "cursor=e30"] {
        assert_invalid(asa.get(&format!("/v1/matches?{query}")).await, query.split_once('=').unwrap().0);
    }
    assert_eq!(settled(table.view().await), before);
}
