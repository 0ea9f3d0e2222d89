//! Server-sent events: nothing is missed or repeated, whichever server a client comes back to.

use std::collections::HashMap;

use crate::kit::*;

const WITHOUT_NOTIFICATIONS: [&str; 4] = ["--notify", "off", "--poll-seconds", "1"];

async fn cut_and_resume_a_match_stream(flags: &[&str]) {
    let world = World::with_flags(flags).await;
    let (servers, [asa, masha]) = ([&world.server, &world.another_server()], world.players(["Ása", "Маша"]).await);
    let table = Table::start(&asa, &masha, json!({ "variant": "long_nardy" })).await;
    let (mut rng, mut received) = (Rng::seed_from_u64(8), Vec::<Value>::new());
    for round in 0..8 {
        let (client, last) = (masha.via(servers[round % 2]), received.len().to_string());
        let mut stream = match rng.random() {
            true => Stream::open(&client, &table.route(&format!("stream?after={last}"))).await,
            false => Stream::open(&client.with_header("Last-Event-ID", &last), &table.route("stream?after=0")).await,
        };
        let written = table.via(servers[(round + 1) % 2]).play(rng.random_range(1..6), &mut rng).await;
        let cut = rng.random_range(received.len() + 1..=number(&written["version"]) as usize);
        while received.len() < cut {
            let message = stream.next().await.unwrap();
            if message.kind == "event" {
                assert_eq!(message.id, Some(message.data["seq"].to_string()));
                received.push(message.data);
            }
        }
    }
    let stream = Stream::open(&masha.via(servers[1]), &table.route(&format!("stream?after={}", received.len()))).await;
    table.act("white", "forfeit").await;
    let rest = stream.until_closed().await;
    assert_has(&rest.last().unwrap().data, json!({ "status": "finished", "you": "black" }));
    received.extend(rest.into_iter().filter(|message| message.kind == "event").map(|message| message.data));
    assert_eq!(received, table.events().await);
}

#[tokio::test]
async fn a_match_stream_that_is_cut_and_resumed_gives_exactly_the_log() {
    // Polling is put off, so that only a notification can wake the stream.
    cut_and_resume_a_match_stream(&["--poll-seconds", "3600"]).await;
}

#[tokio::test]
async fn a_match_stream_gives_exactly_the_log_without_notifications() {
    cut_and_resume_a_match_stream(&WITHOUT_NOTIFICATIONS).await;
}

async fn cut_and_reopen_a_players_stream(flags: &[&str]) {
    let world = World::with_flags(flags).await;
    let (servers, [asa, masha]) = ([&world.server, &world.another_server()], world.players(["Ása", "Маша"]).await);
    let (mut rng, mut tables) = (Rng::seed_from_u64(9), Vec::<Table>::new());
    for round in 0..4 {
        let (reader, writer) = (masha.via(servers[round % 2]), servers[(round + 1) % 2]);
        let mut stream = Stream::open(&reader, "/v1/me/stream?include=plays").await;
        for waiting in reader.all("/v1/me/inbox").await {
            let view = stream.next_match().await;
            assert_eq!(view.get("plays").is_some(), can(&view, "move"));
            assert_eq!(settled(without(view, &["plays"])), settled(waiting));
        }

        let mut seen = HashMap::new();
        for table in &tables {
            seen.insert(table.id.clone(), number(&table.view().await["version"]));
        }
        asa.via(writer).create(json!({ "visibility": "public" })).await;
        tables.push(Table::start(&asa.via(writer), &masha.via(writer), json!({ "variant": "long_nardy" })).await);
        let mut latest = HashMap::new();
        for table in &tables {
            let view = table.via(writer).play(rng.random_range(1..5), &mut rng).await;
            latest.insert(table.id.clone(), number(&view["version"]));
        }
        while seen != latest {
            let view = stream.next_match().await;
            let last = seen.entry(text(&view["id"]).to_owned()).or_default();
            let events = list(&view["events"]).iter().map(|event| number(&event["seq"]));
            assert!(events.eq(*last + 1..=number(&view["version"])), "after {last}: {view}");
            assert_eq!(view["you"].as_str().unwrap_or("black"), "black");
            *last = number(&view["version"]);
        }
    }
}

#[tokio::test]
async fn a_players_stream_opens_with_the_inbox_and_then_has_every_change() {
    cut_and_reopen_a_players_stream(&["--poll-seconds", "3600"]).await;
}

#[tokio::test]
async fn a_players_stream_has_every_change_without_notifications() {
    cut_and_reopen_a_players_stream(&WITHOUT_NOTIFICATIONS).await;
}

#[tokio::test]
async fn waiting_streams_hold_no_connection_and_end_when_their_token_is_revoked() {
    let world = World::with_flags(&["--database-connections", "2"]).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, json!({ "variant": "backgammon" })).await;
    let route = table.route("stream?include=tree");
    let mut streams = join_all((0..10).map(|_| Stream::open(&asa, &route))).await;
    for stream in &mut streams {
        assert!(list(&stream.next_match().await["tree"]).len() > 1);
    }
    let moved = table.step(&mut Rng::seed_from_u64(10)).await;
    for stream in &mut streams {
        assert_eq!(stream.next_match().await["version"], moved["version"]);
    }

    asa.delete(&format!("/v1/tokens/{}", text(&asa.all("/v1/tokens").await[0]["id"]))).await.expect(204);
    table.act("black", "forfeit").await;
    for stream in streams {
        assert!(stream.until_closed().await.is_empty());
    }
}
