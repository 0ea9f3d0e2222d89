//! What the two players of a match say to each other.

use crate::kit::*;

async fn scene(world: &World) -> Table {
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    Table::start(&asa, &masha, merged(timed(clock(600, 600)), json!({ "visibility": "public" }))).await
}

async fn next_chat(stream: &mut Stream) -> Value {
    loop {
        let message = stream.next().await.expect("the stream is open");
        if message.kind == "chat" {
            assert_eq!(message.id, None);
            return message.data;
        }
    }
}

#[tokio::test]
async fn a_message_is_kept_as_it_was_sent_and_is_unread_until_it_is_marked() {
    let world = World::new().await;
    let table = scene(&world).await;
    let version = table.view().await["version"].take();
    let texts = ["<b>'; DROP TABLE messages; --\n\ndata: x", &"🎲".repeat(500), " bæ "];
    let mut sent = Vec::new();
    for text in texts {
        sent.push(table.say("black", text).await.expect(201));
    }

    assert_eq!(table.white.all(&table.route("messages?limit=2")).await, sent);
    assert_eq!((each(&sent, "text"), each(&sent, "side")), (texts.to_vec(), vec!["black"; 3]));
    let cached = table.white.with_header("if-none-match", &format!("\"{version}\""));
    assert_has(&cached.read(&table.path).await, json!({ "version": version, "unread_messages": 3 }));
    assert_has(&table.black.read(&table.path).await, json!({ "unread_messages": null }));
    assert_eq!(table.throw_and_play("white", [2, 1], "8/5").await.expect(200)["unread_messages"], 3);

    table.send("white", "messages/read", json!({ "last_id": sent[1]["id"] })).await.expect(204);
    assert_eq!(table.view().await["unread_messages"], 1);
    assert_invalid(table.send("white", "messages/read", json!({ "last_id": table.id })).await, "last_id");
    table.white.command(&table.path, "messages/read").await.expect(204);
    assert_has(&table.view().await, json!({ "unread_messages": null }));
    for text in ["", " \n", "a\0b", "\u{1b}[2J", &"x".repeat(501)] {
        assert_invalid(table.say("white", text).await, "text");
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn messages_reach_the_two_players_streams_on_any_server_and_no_spectator_record_webhook_or_log() {
    let receiver = Receiver::start(&[]);
    let world = World::with_flags(&receiver.flags()).await;
    let (table, second, stranger) =
        (scene(&world).await, world.another_server(), world.server.player("Stranger").await);
    table.say("white", "before anybody listens").await.expect(201);
    let mut of_match = Stream::open(&table.black.via(&second), &table.route("stream")).await;
    let mut of_players = [
        Stream::open(&table.black.via(&second), "/v1/me/stream").await,
        Stream::open(&table.white, "/v1/me/stream").await,
    ];
    let watching = Stream::open(&stranger, &table.route("stream")).await;

    let during = table.say("white", "a secret word").await.expect(201);
    assert_eq!(next_chat(&mut of_match).await, during);
    table.act("white", "forfeit").await;
    let after = table.say("black", "thanks").await.expect(201);

    for stream in &mut of_players {
        assert_eq!([next_chat(stream).await, next_chat(stream).await], [during.clone(), after.clone()]);
    }
    assert!(watching.until_closed().await.iter().all(|message| message.kind != "chat"));
    stranger.get(&table.route("messages")).await.expect_problem(403, "not_a_player");
    stranger.post(&table.route("messages"), json!({ "text": "hi" })).await.expect_problem(403, "not_a_player");
    let hooks = receiver.wait_for(3, "message.received").await;
    let hook = hooks.iter().find(|hook| hook["data"]["message_id"] == during["id"]).unwrap();
    let told =
        json!({ "player_id": table.black.id().await, "opponent_name": "Ása", "match_id": table.id, "version": null });
    assert_has(&hook["data"], told);
    let mut texts =
        vec![json!(hooks).to_string(), world.server.log(), second.log(), stranger.get(&table.path).await.text];
    for path in
        [table.route("record.json"), table.route("record.mat"), table.route("events"), "/v1/matches/export".into()]
    {
        texts.push(table.black.get(&path).await.text);
    }
    assert_eq!(texts.iter().find(|text| text.contains("secret word") || text.contains("unread")), None);
}

#[tokio::test]
async fn a_message_sent_again_with_its_key_is_said_once() {
    let world = World::new().await;
    let table = scene(&world).await;
    let (keyed, path) = (table.white.with_header("idempotency-key", "once"), table.route("messages"));

    let replies = join_all((0..4).map(|_| keyed.post(&path, json!({ "text": "hello" })))).await;

    assert_eq!(replies.iter().filter(|reply| reply.header("idempotency-replayed").is_none()).count(), 1);
    let said = table.black.all(&path).await;
    assert!(said.len() == 1 && replies.into_iter().all(|reply| reply.expect(201) == said[0]));
    keyed.post(&path, json!({ "text": "other" })).await.expect_problem(422, "idempotency_key_reused");
}

#[tokio::test]
async fn messages_need_two_people_neither_of_whom_blocks_the_other_or_has_left() {
    let world = World::new().await;
    let table = scene(&world).await;
    let say = async |terms| {
        let path = path_of(&table.white.create(terms).await);
        table.white.post(&format!("{path}/messages"), json!({ "text": "hi" })).await
    };
    say(json!({ "opponent": "Маша" })).await.expect_problem(409, "wrong_phase");
    for opponent in ["me", "bot-easy"] {
        say(json!({ "opponent": opponent })).await.expect_problem(403, "forbidden");
    }
    let kept = table.say("white", "mine").await.expect(201);
    table.say("black", "theirs").await.expect(201);

    table.white.block("Маша").await;
    for side in ["white", "black"] {
        table.say(side, "hi").await.expect_problem(403, "forbidden");
    }

    table.black.delete("/v1/me").await.expect(204);
    table.say("white", "hi").await.expect_problem(403, "forbidden");
    assert_eq!(table.white.all(&table.route("messages")).await, [kept]);
    assert_has(&table.view().await, json!({ "unread_messages": null }));
}

#[tokio::test]
async fn messages_have_a_rate_limit_and_caps_that_hold_without_it() {
    let world = World::new().await;
    let table = scene(&world).await;
    let (white, black) = (table.white.id().await, table.black.id().await);
    let fill = format!(
        "INSERT INTO messages (match_id, id, sender_id, recipient_id, at, number, side, text)
            SELECT '{id}', md5(n::text)::uuid, '{white}', '{black}', now(), n, 'white', 'x' FROM generate_series(1, 499) n;
        UPDATE matches SET last_message = 499",
        id = table.id
    );
    world.database.execute(&fill).await;
    table.say("white", "the last").await.expect(201);
    table.say("white", "one more").await.expect_problem(409, "limit_reached");

    let limited = Server::start(&world.database, &["--rate-limit", "on"]);
    let hasty = table.via(&limited);
    let replies = join_all((0..60).map(|_| hasty.say("black", "hi"))).await;
    assert!(replies.iter().filter(|reply| reply.status == 201).count() >= 30);
    assert!(replies.iter().any(|reply| reply.status == 429));

    world.database.execute("UPDATE quotas SET messages_sent = 5000").await;
    table.say("black", "hi").await.expect_problem(409, "limit_reached");
    world.database.execute("UPDATE quotas SET messages_day = messages_day - 1").await;
    table.say("black", "hi").await.expect(201);
}
