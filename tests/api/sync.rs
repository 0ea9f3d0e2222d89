//! `POST /v1/me/sync`: all that is news to an app, in one request.

use std::io::Read;

use crate::kit::*;

async fn sync(client: &Client, held: &[&Value], since: &Value) -> Value {
    let matches: Vec<Value> = held.iter().map(|view| json!({ "id": view["id"], "version": view["version"] })).collect();
    client.post("/v1/me/sync?include=tree", json!({ "matches": matches, "since": since })).await.expect(200)
}

fn ids(answer: &Value) -> Vec<&str> {
    each(list(&answer["matches"]), "id")
}

#[tokio::test]
async fn a_cold_start_gives_every_open_and_running_match_with_ratings_and_the_most_urgent_first() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    world.rate(&masha, 1650).await;
    let slow = Table::start(&asa, &masha, timed(clock(7200, 0))).await;
    let theirs = Table::start(&masha, &asa, timed(clock(600, 0))).await;
    let urgent = Table::start(&asa, &masha, timed(clock(3600, 0))).await;
    urgent.send("white", "roll", json!({ "dice": [2, 1] })).await.expect(200);
    let challenge = masha.create(json!({ "opponent": "Ása" })).await;
    Table::start(&asa, &masha, json!({})).await.act("white", "forfeit").await;

    let answer = sync(&asa, &[], &Value::Null).await;

    assert_eq!(ids(&answer), [&urgent.id, &slow.id, text(&challenge["id"]), &theirs.id]);
    let alone = settled(asa.read(&format!("{}?include=tree", urgent.path)).await);
    assert_eq!(settled(answer["matches"][0].clone()), alone);
    assert!(alone["tree"].is_array() && alone["black"]["rating"] == 1650.0);
    assert_eq!(settled(asa.read("/v1/me/inbox?include=tree&limit=1").await["items"][0].take()), alone);
    assert_eq!(asa.all("/v1/me/inbox?include=plays&limit=1").await.len(), 3);
    let held = Vec::from_iter(list(&answer["matches"]));
    assert_has(&sync(&asa, &held, &answer["server_time"]).await, json!({ "matches": [], "gone": [] }));
}

#[tokio::test]
async fn catching_up_gives_only_what_is_news() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let start = async || Table::start(&masha, &asa, timed(clock(3600, 0))).await;
    let (quiet, moved, chatty, over) = (start().await, start().await, start().await, start().await);
    over.act("white", "forfeit").await;
    let mut held = Vec::new();
    for table in [&quiet, &moved, &chatty, &over] {
        held.push(table.view().await);
    }
    let removed = asa.import(asa.get(&over.route("record.json")).await.text).await.expect(201);
    let hidden = masha.create(json!({})).await;
    let since = sync(&asa, &[], &Value::Null).await["server_time"].take();

    moved.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    chatty.say("white", "still there?").await.expect(201);
    let rematch = masha.command(&over.path, "rematch").await.expect(201);
    let unseen = start().await;
    unseen.act("white", "forfeit").await;
    asa.delete(&format!("/v1/imports/{}", text(&removed["id"]))).await.expect(204);
    let answer = sync(&asa, &held.iter().chain([&removed, &hidden]).collect::<Vec<_>>(), &since).await;

    assert_eq!(ids(&answer), [&moved.id, text(&rematch["id"]), &chatty.id, &over.id, &unseen.id]);
    assert_eq!(answer["gone"], json!([removed["id"], hidden["id"]]));
    assert_eq!(added(&answer["matches"][0]), ["rolled", "moved"]);
    assert_has(&answer["matches"][2], json!({ "unread_messages": 1, "events": [] }));
    assert_eq!(answer["matches"][3]["rematch_id"], rematch["id"]);

    chatty.send("black", "messages/read", json!({})).await.expect(204);
    asa.command(&path_of(&rematch), "cancel").await.expect(200);
    let held = list(&answer["matches"]).iter().chain(&held[..1]).collect::<Vec<_>>();
    assert_eq!(ids(&sync(&asa, &held, &answer["server_time"]).await), [text(&rematch["id"])]);
}

#[tokio::test]
async fn an_opponents_new_name_and_their_deletion_are_told_once_whether_or_not_the_match_is_listed() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let (over, running) = (Table::start(&asa, &masha, json!({})).await, Table::start(&asa, &masha, json!({})).await);
    over.act("white", "forfeit").await;
    let (held, mut since) = (running.view().await, sync(&asa, &[], &Value::Null).await["server_time"].take());

    for field in ["name", "display_name"] {
        masha.send(Method::PATCH, "/v1/me", json!({ field: "Maria" })).await.expect(200);
        let mut answer = sync(&asa, &[&held], &since).await;
        assert_eq!(ids(&answer), [&running.id, &over.id]);
        assert!(list(&answer["matches"]).iter().all(|view| view["black"][field] == "Maria"));
        since = answer["server_time"].take();
        assert_eq!(ids(&sync(&asa, &[&held], &since).await), [""; 0]);
    }
    assert_eq!(ids(&sync(&asa, &[&held], &Value::Null).await), [&running.id]);

    masha.delete("/v1/me").await.expect(204);
    let answer = sync(&asa, &[], &since).await;
    assert_eq!(ids(&answer).len(), 2);
    list(&answer["matches"])
        .iter()
        .for_each(|view| assert_has(&view["black"], json!({ "deleted": true, "name": null })));
}

#[tokio::test]
async fn a_message_or_a_void_on_a_finished_match_is_told_though_it_is_not_listed_and_on_a_cold_start() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let (chatty, voided) = (win_rated(&asa, &masha).await, win_rated(&asa, &masha).await);
    win_rated(&asa, &masha).await;
    let since = sync(&asa, &[], &Value::Null).await["server_time"].take();

    chatty.say("black", "well played").await.expect(201);
    world.void(&voided.id).await.expect(200);

    for since in [since, Value::Null] {
        let answer = sync(&asa, &[], &since).await;
        let told = |table: &Table| list(&answer["matches"]).iter().find(|view| view["id"] == table.id).unwrap();
        assert_eq!((ids(&answer).len(), &told(&chatty)["unread_messages"]), (2, &json!(1)));
        assert_eq!(told(&voided)["voided"], true);
        assert_eq!(ids(&sync(&asa, &[], &answer["server_time"]).await), [&chatty.id]);
    }
}

#[tokio::test]
async fn a_match_that_cannot_be_read_has_not_gone_and_bad_lists_are_refused() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let (sick, sound) = (asa.create(json!({})).await, asa.create(json!({})).await);
    world.database.execute(&format!("UPDATE matches SET secret = 'short' WHERE id = '{}'", text(&sick["id"]))).await;

    let answer = sync(&asa, &[&sick], &Value::Null).await;

    assert_eq!((ids(&answer), list(&answer["gone"]).len()), (vec![text(&sound["id"])], 0));
    let held = json!({ "id": sound["id"], "version": 1 });
    assert_invalid(asa.post("/v1/me/sync", json!({ "matches": vec![held; 1001] })).await, "matches");
    assert_invalid(asa.post("/v1/me/sync", json!({ "matches": [{ "id": sound["id"] }] })).await, "matches[0].version");
    assert_invalid(asa.post("/v1/me/sync", json!({ "since": "-9999-01-01T00:00:00Z" })).await, "since");
}

#[tokio::test]
async fn a_private_match_that_is_watched_from_its_tournament_has_not_gone_and_can_be_reported() {
    let world = World::new().await;
    let event = Event::started(&world, 2, json!({})).await;
    let table = event.table(1).await;
    let seen = event.organiser.read(&table.path).await;
    table.act("white", "forfeit").await;

    let answer = sync(&event.organiser, &[&seen], &Value::Null).await;

    assert_eq!((ids(&answer), &answer["gone"]), (vec![&*table.id], &json!([])));
    let report = json!({ "player": table.white.id().await, "match_id": table.id, "text": "threw the match" });
    event.organiser.post("/v1/reports", report).await.expect(201);
}

#[tokio::test]
async fn more_than_500_ended_matches_come_in_parts_with_none_missed() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let id = text(&asa.create(json!({})).await["id"]).to_owned();
    asa.command(&format!("/v1/matches/{id}"), "cancel").await.expect(200);
    for (table, column) in [("matches", "id"), ("seats", "match_id")] {
        let copy = format!(
            "CREATE TEMP TABLE copies AS SELECT t.*, n FROM {table} t, generate_series(1, 501) n;
            UPDATE copies SET {column} = md5(n::text)::uuid, ended_at = ended_at - n / 2 * interval '1 s';
            ALTER TABLE copies DROP n; INSERT INTO {table} SELECT * FROM copies; DROP TABLE copies"
        );
        world.database.execute(&copy).await;
    }

    let first = sync(&asa, &[], &json!("2000-01-01T00:00:00Z")).await;
    let second = sync(&asa, &[], &first["next_since"]).await;

    assert_eq!((ids(&first).len(), second.get("next_since")), (500, None));
    assert_eq!(ids(&first).into_iter().chain(ids(&second)).collect::<std::collections::HashSet<_>>().len(), 502);
}

#[tokio::test]
async fn a_reply_is_compressed_from_a_kilobyte_up() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let view = asa.create(json!({ "variant": "backgammon", "opponent": "me" })).await;
    let zipping = asa.with_header("accept-encoding", "gzip");
    assert_eq!(zipping.get("/v1/me").await.header("content-encoding"), None);

    join_all((0..10).map(|_| asa.create(json!({ "opponent": "me" })))).await;
    for (method, path, sizes) in
        [(Method::GET, path_of(&view), 1000..2000), (Method::POST, "/v1/me/sync".to_owned(), 10_000..20_000)]
    {
        let reply = zipping.request(method, &path).send().await.unwrap();
        assert_eq!(reply.headers()["content-encoding"], "gzip");
        let mut json = String::new();
        flate2::read::GzDecoder::new(&*reply.bytes().await.unwrap()).read_to_string(&mut json).unwrap();
        assert!(sizes.contains(&json.len()) && json.contains(text(&view["id"])), "{json}");
    }
}
