//! Pushes to browsers.

use super::*;

/// Registers a new browser, whose first pushes get `answers`.
async fn subscribe(service: &Peer, player: &Client, answers: Value) -> Value {
    let key = &player.read("/v1/server").await["web_push_key"];
    let subscription = service.ask("subscribe", json!({ "key": key, "answers": answers })).await;
    player.post("/v1/me/devices", subscription.clone()).await.expect(201);
    subscription
}

async fn pushes(service: &Peer, count: usize, to: &Value) -> Vec<Value> {
    service.wait_for(count, |push| push["endpoint"] == to["endpoint"]).await
}

/// The types of all that a browser has been sent since the last call, in the order of their names.
async fn drain(world: &World, service: &Peer, seen: &mut usize) -> Vec<String> {
    world.settle().await;
    let all = service.seen();
    let mut types: Vec<_> = all[*seen..].iter().map(|push| text(&push["payload"]["type"]).to_owned()).collect();
    *seen = all.len();
    types.sort();
    types
}

fn browser_at(endpoint: &str) -> Value {
    let point = "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU";
    json!({ "kind": "web_push", "endpoint": endpoint, "p256dh": point, "auth": "AAAAAAAAAAAAAAAAAAAAAA==" })
}

#[tokio::test]
async fn a_device_is_at_a_browser_makers_service_and_belongs_to_the_token_that_last_registered_it() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let add = async |player: &Client, body: Value| player.post("/v1/me/devices", body).await;
    for endpoint in [&world.server.url, "http://fcm.googleapis.com/a", "https://fcm.googleapis.com.example/a", "a"] {
        assert_invalid(add(&asa, browser_at(endpoint)).await, "endpoint");
    }
    let chrome = browser_at("https://fcm.googleapis.com/fcm/send/a");
    for (field, value) in
        [("p256dh", json!("BAAA")), ("auth", json!("AAAA")), ("auth", Value::Null), ("kind", json!("sms"))]
    {
        assert_invalid(add(&asa, merged(chrome.clone(), json!({ field: value }))).await, field);
    }
    for host in ["updates.push.services.mozilla.com", "web.push.apple.com", "wns2-par02p.notify.windows.com"] {
        add(&masha, browser_at(&format!("https://{host}/a"))).await.expect(201);
    }

    let device = add(&masha, chrome.clone()).await.expect(201);
    let path = format!("/v1/me/devices/{}", text(&device["id"]));
    assert_eq!(add(&asa, chrome.clone()).await.expect(201)["id"], device["id"]);
    assert_eq!(masha.all("/v1/me/devices?limit=2").await.len(), 3);
    masha.delete(&path).await.expect_problem(404, "not_found");
    assert_has(
        &asa.exported("device").await[0],
        json!({ "kind": "web_push", "endpoint": chrome["endpoint"], "auth": null }),
    );
    asa.delete(&path).await.expect(204);

    asa.change(json!({ "password": PASSWORD })).await.expect(200);
    let phone = world.sign_in(json!({ "name": "Ása", "password": PASSWORD })).await.expect(201);
    assert_eq!(add(&asa.signed_in(&phone), chrome).await.expect(201)["token_id"], phone["token_id"]);
    let kept = add(&asa, browser_at("https://fcm.googleapis.com/fcm/send/b")).await.expect(201);
    asa.delete(&format!("/v1/tokens/{}", text(&phone["token_id"]))).await.expect(204);
    assert_eq!(asa.all("/v1/me/devices").await, [kept]);

    for number in 0..20 {
        add(&masha, browser_at(&format!("https://fcm.googleapis.com/{number}"))).await.expect(201);
    }
    assert_eq!(masha.all("/v1/me/devices").await.len(), 20);
    masha.delete("/v1/me").await.expect(204);
    assert_eq!(world.rows("devices").await, 1);
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_push_is_in_the_players_language_has_its_match_as_its_topic_and_expires_at_the_deadline() {
    let (service, webhook) = (Peer::push(), Receiver::start(&[]));
    let world = World::with_flags(&[&webhook.flags()[..], &[&service.flags[0]]].concat()).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, by_post()).await;
    masha.change(json!({ "language": "ru" })).await.expect(200);
    let (phone, laptop) = (subscribe(&service, &masha, json!([])).await, subscribe(&service, &masha, json!([])).await);

    table.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    let (push, topic) = (&pushes(&service, 1, &phone).await[0], table.id.replace('-', ""));
    let payload = json!({
        "type": "turn.started", "title": "Ваш ход", "body": "Ása · Короткие нарды\nПоследний ход: 8/5",
        "url": format!("/#/match/{}", table.id), "tag": topic, "match_id": table.id,
    });
    assert_has(push, json!({ "payload": payload, "topic": topic, "urgency": "normal" }));
    assert!((86_300..=86_400).contains(&number(&push["ttl"])), "{push}");
    assert_eq!(pushes(&service, 1, &laptop).await[0]["payload"], payload);
    webhook.wait_for(2, "turn.started").await;

    table.say("white", "a private word").await.expect(201);
    let push = &pushes(&service, 2, &phone).await[1];
    assert_has(
        &push["payload"],
        json!({ "title": "Вам сообщение", "body": "Ása · Короткие нарды\nВаш ход", "tag": topic }),
    );

    world.settle().await;
    world.let_pass(TimeDelta::hours(20)).await;
    let push = &pushes(&service, 3, &phone).await[2];
    assert_eq!((&push["payload"]["title"], &push["urgency"]), (&json!("Ваше время истекает"), &json!("high")));
    assert!((14_300..=14_400).contains(&number(&push["ttl"])), "{push}");
    world.let_pass(TimeDelta::hours(5)).await;
    assert_eq!(pushes(&service, 4, &phone).await[3]["payload"]["title"], "Вы проиграли матч по времени");
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn nobody_is_pushed_what_they_did_or_declined_or_what_a_blocked_or_muted_player_does() {
    let service = Peer::push();
    let world = World::with_peers(&[&service]).await;
    let ([asa, masha, rude], seen) = (world.players(["Ása", "Маша", "rude"]).await, &mut 0);
    subscribe(&service, &asa, json!([])).await;
    let mut news = async || drain(&world, &service, seen).await;

    let table = Table::start(&asa, &masha, by_post()).await;
    assert_eq!(news().await, ["match.started", "turn.started"]);
    table.act("white", "forfeit").await;
    Table::start(&asa, &asa, by_post()).await;
    asa.create(json!({ "opponent": "bot-easy" })).await;
    assert_eq!(news().await, [""; 0]);

    let table = Table::start(&asa, &rude, by_post()).await;
    table.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    news().await;
    world.moderate("rude", json!({ "muted_until": "2999-01-01" })).await.expect(200);
    rude.create(json!({ "opponent": "Ása" })).await;
    assert_eq!(news().await, [""; 0]);
    rude.block("Ása").await;
    table.throw_and_play("black", [2, 1], "8/5").await.expect(200);
    assert_eq!(news().await, ["turn.started"]);
    asa.block("rude").await;
    table.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    table.throw_and_play("black", [2, 1], "8/5").await.expect(200);
    assert_eq!(news().await, [""; 0]);
    world.let_pass(TimeDelta::hours(20)).await;
    service.wait_for(1, |push| push["payload"]["type"] == "deadline.approaching").await;
    news().await;

    asa.change(json!({ "notices": { "push": ["match.finished"] } })).await.expect(200);
    Table::start(&masha, &asa, by_post()).await.act("white", "forfeit").await;
    assert_eq!(news().await, ["match.finished"]);
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_service_that_calls_a_device_gone_has_it_deleted_and_one_that_asks_for_a_pause_gets_it() {
    let service = Peer::push();
    let world = World::with_peers(&[&service]).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let elsewhere = subscribe(&service, &masha, json!([])).await;
    let answered = async |answer: Value| subscribe(&service, &asa, json!([answer])).await;
    let gone = [answered(json!({ "status": 404 })).await, answered(json!({ "status": 410 })).await];
    let moved = answered(json!({ "status": 307, "location": elsewhere["endpoint"] })).await;
    let (sick, busy) =
        (answered(json!({ "status": 503 })).await, answered(json!({ "status": 429, "retry-after": "4" })).await);

    masha.create(json!({ "opponent": "Ása" })).await;
    let left = "SELECT count(*) + count(rests_until) * 10 FROM devices";
    eventually("two go and one rests", async || (world.database.number(left).await == 14).then_some(())).await;
    masha.create(json!({ "opponent": "Ása" })).await;
    let to_busy = pushes(&service, 3, &busy).await;
    assert!(to_busy[1..].iter().all(|push| number(&push["at"]) - number(&to_busy[0]["at"]) >= 4000), "{to_busy:?}");
    world.settle().await;
    for (device, count) in [(&gone[0], 1), (&gone[1], 1), (&moved, 2), (&elsewhere, 0), (&sick, 3), (&busy, 3)] {
        assert_eq!(pushes(&service, count, device).await.len(), count);
    }
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_push_that_had_to_wait_is_dropped_if_its_turn_is_played_or_its_service_is_no_longer_allowed() {
    let service = Peer::push();
    let mut world = World::with_peers(&[&service]).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, by_post()).await;
    let later = json!({ "status": 500, "retry-after": "3600" });
    let phone = subscribe(&service, &masha, json!([later, later, later])).await;
    table.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    world.settle().await;
    table.throw_and_play("black", [2, 1], "8/5").await.expect(200);
    world.let_letters_wait(TimeDelta::hours(2)).await;
    assert_eq!((pushes(&service, 1, &phone).await.len(), world.jobs_but_folds().await), (1, 0));

    table.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    world.settle().await;
    for side in ["black", "white"] {
        table.throw_and_play(side, [2, 1], "8/5").await.expect(200);
    }
    world.settle().await;
    assert_eq!(world.jobs_but_folds().await, 1);
    world.server = Server::start(&world.database, &["--push-origins=https://push.example"]);
    world.let_letters_wait(TimeDelta::hours(2)).await;
    assert_eq!((pushes(&service, 3, &phone).await.len(), world.jobs_but_folds().await), (3, 0));
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn pushes_go_out_while_the_mail_server_and_another_push_service_hang() {
    let (service, hanging, mail) = (Peer::push(), Peer::push(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let flags = [
        &format!("--push-origins={},{}", service.url(), hanging.url()),
        &format!("--smtp-url=smtp://{}", mail.local_addr().unwrap()),
        "--mail-from=kotra@club.example",
        "--public-url=https://club.example/",
    ];
    let world = World::with_flags(&flags).await;
    let [asa, masha, stuck] = world.players(["Ása", "Маша", "stuck"]).await;
    for number in 0..10 {
        masha.change(json!({ "email": format!("masha-{number}@example.org") })).await.expect(200);
        subscribe(&hanging, &stuck, json!(vec![json!({ "hang": true }); 20])).await;
    }
    for _ in 0..10 {
        masha.create(json!({ "opponent": "stuck" })).await;
    }
    hanging.wait_for(32, |_| true).await;
    let phone = subscribe(&service, &asa, json!([])).await;
    let challenge = masha.create(json!({ "opponent": "Ása" })).await;
    let push = &pushes(&service, 1, &phone).await[0];
    assert_eq!(push["payload"]["url"], format!("https://club.example/#/match/{}", text(&challenge["id"])));
    assert_eq!(push["sub"], "mailto:kotra@club.example");
    assert!(hanging.seen().len() < 100);
    assert!(world.database.number("SELECT count(*) FROM jobs WHERE kind = 'push'").await >= 100);
}

#[tokio::test]
async fn a_move_adds_no_job_for_a_player_who_cannot_be_reached() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    world.database.execute("ALTER TABLE jobs ADD CHECK (kind <> 'notice')").await;
    let table = Table::start(&asa, &masha, by_post()).await;
    table.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    table.say("white", "hello").await.expect(201);
}
