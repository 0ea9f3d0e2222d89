//! The operator's webhook. The receiver verifies the signature of every call.

use std::time::Duration;

use crate::kit::*;

#[tokio::test]
async fn each_type_of_webhook_goes_to_the_player_it_concerns() {
    let receiver = Receiver::start(&[]);
    let world = World::with_flags(&receiver.flags()).await;
    let (asa, masha) = (world.external_player("user|1", "Ása").await, world.server.player("Маша").await);
    let to_asa = json!({ "player_id": asa.id().await, "external_id": "user|1", "opponent_name": "Маша" });
    let to_masha = json!({ "player_id": masha.id().await, "external_id": null, "opponent_name": "Ása" });
    let began = time(&asa.read("/v1/me").await["created_at"]);
    let assert_sent = async |count: usize, kind: &str, to: &Value, data: Value| {
        let bodies = receiver.wait_for(count, kind).await;
        let body = bodies.iter().rfind(|body| body["data"]["player_id"] == to["player_id"]).unwrap();
        assert_has(&body["data"], merged(to.clone(), data));
        assert!(time(&body["timestamp"]) >= began);
    };

    let declined = asa.create(json!({ "opponent": "Маша" })).await;
    assert_sent(1, "challenge.received", &to_masha, json!({ "match_id": declined["id"], "version": 1 })).await;
    masha.command(&path_of(&declined), "cancel").await.expect(200);
    assert_sent(2, "match.cancelled", &to_asa, json!({ "match_id": declined["id"], "version": 2 })).await;

    let table = Table::start(&asa, &masha, timed(clock(3600, 1400))).await;
    assert_sent(2, "match.started", &to_masha, json!({ "match_id": table.id })).await;
    assert_sent(1, "turn.started", &to_asa, json!({ "version": 3, "phase": "roll" })).await;
    let moved = table.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    assert_sent(2, "turn.started", &to_masha, json!({ "version": 5, "deadline": moved["deadline"] })).await;

    world.let_pass(TimeDelta::seconds(4000)).await;
    assert_sent(1, "deadline.approaching", &to_masha, json!({ "deadline": table.view().await["deadline"] })).await;
    table.act("black", "forfeit").await;
    assert_sent(2, "match.finished", &to_asa, json!({ "phase": "over", "deadline": null })).await;
    asa.delete("/v1/me").await.expect(204);
    assert_sent(1, "player.deleted", &to_asa, json!({ "match_id": null, "opponent_name": null })).await;

    eventually("no job is left", async || (world.jobs_but_folds().await == 0).then_some(())).await;
    assert_eq!(["turn.started", "deadline.approaching"].map(|kind| receiver.accepted(kind).len()), [2, 1]);
}

#[tokio::test]
async fn a_receiver_that_fails_hangs_and_recovers_gets_every_webhook() {
    let receiver = Receiver::start(&[Answer::Fail, Answer::Hang, Answer::Fail, Answer::Hang, Answer::Fail]);
    let world = World::with_flags(&receiver.flags()).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, timed(clock(3600, 0))).await;
    for side in ["white", "black", "white"] {
        table.throw_and_play(side, [2, 1], "8/5").await.expect(200);
    }
    table.act("white", "forfeit").await;

    for (count, kind) in [(1, "challenge.received"), (2, "match.started"), (4, "turn.started"), (2, "match.finished")] {
        assert_eq!(receiver.wait_for(count, kind).await.len(), count);
    }
    let calls = receiver.calls();
    for refused in &calls[..5] {
        assert!(
            calls
                .iter()
                .any(|call| call.answer == Answer::Accept && (&call.id, &call.body) == (&refused.id, &refused.body))
        );
    }
}

#[tokio::test]
async fn a_notice_waits_as_long_as_the_receiver_asks_but_little_beyond_its_day() {
    let waits = ["7200", "Fri, 01 Jan 2100 00:00:00 GMT", "99999999999999999999999"];
    let receiver = Receiver::start(&waits.map(|wait| Answer::Later(500, wait)));
    let world = World::with_flags(&receiver.flags()).await;
    let [asa, _] = world.players(["Ása", "Маша"]).await;
    for _ in 0..4 {
        asa.create(json!({ "opponent": "Маша" })).await;
    }
    receiver.wait_for(1, "challenge.received").await;
    let due_in = async |from: u32, to: u32| {
        let span = format!("now() + interval '{from} minutes' AND now() + interval '{to} minutes'");
        world.rows(&format!("jobs WHERE due_at BETWEEN {span}")).await
    };
    let are_put_off = async || due_in(115, 150).await == 1 && due_in(23 * 60, 30 * 60).await == 2;
    eventually("three notices are put off", async || are_put_off().await.then_some(())).await;
}

#[tokio::test]
async fn an_overloaded_receiver_is_sent_nothing_until_it_has_rested() {
    let receiver = Receiver::start(&[Answer::Later(429, "4")]);
    let world = World::with_flags(&receiver.flags()).await;
    let [asa, _] = world.players(["Ása", "Маша"]).await;
    asa.create(json!({ "opponent": "Маша" })).await;
    eventually("a webhook fails", async || world.server.log().contains("a webhook failed").then_some(())).await;
    asa.create(json!({ "opponent": "Маша" })).await;

    receiver.wait_for(2, "challenge.received").await;
    let calls = receiver.calls();
    assert!(calls[1].at - calls[0].at >= Duration::from_secs(4), "{calls:?}");
}

#[tokio::test]
async fn while_the_secret_changes_either_one_verifies() {
    // 24 bytes, which is the least.
    const UNKNOWN: &str = "whsec_MTIzNDU2Nzg5MDEyMzQ1Njc4OTAxMjM0";
    let (current, old) = ("--webhook-secret", "--webhook-old-secret");
    for (known_to_receiver, other) in [(current, old), (old, current)] {
        let receiver = Receiver::start(&[]);
        let [url_flag, url, _, secret] = receiver.flags();
        let world = World::with_flags(&[url_flag, url, known_to_receiver, secret, other, UNKNOWN]).await;
        let [asa, _] = world.players(["Ása", "Маша"]).await;
        asa.create(json!({ "opponent": "Маша" })).await;
        receiver.wait_for(1, "challenge.received").await;
        assert_eq!(receiver.calls()[0].signatures, 2);
    }
}

#[tokio::test]
async fn with_no_webhook_nothing_is_queued() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, timed(clock(3600, 0))).await;
    table.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    asa.delete("/v1/me").await.expect(204);
    assert_eq!(world.jobs_but_folds().await, 0);
}

#[tokio::test]
async fn a_notice_says_enough_for_a_push_to_give_the_play_and_the_result() {
    let receiver = Receiver::start(&[]);
    let world = World::with_flags(&receiver.flags()).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, timed(clock(3600, 0))).await;
    table.throw_and_play("white", [2, 1], "8/6 8/7").await.expect(200);
    table.act("black", "forfeit").await;
    masha.command(&path_of(&asa.create(json!({ "opponent": "Маша" })).await), "cancel").await.expect(200);

    let told = async |kind, opponent: &str| {
        let hooks = receiver.wait_for(2, kind).await;
        hooks.into_iter().find(|hook| hook["data"]["opponent_name"] == opponent).unwrap()["data"].take()
    };
    let played = json!({ "variant": "backgammon", "last_play": "8/7 8/6", "result": null });
    assert_has(&told("turn.started", "Ása").await, played);
    assert_has(
        &told("match.finished", "Ása").await,
        json!({ "result": "lost", "reason": "forfeit", "last_play": null }),
    );
    assert_has(&told("match.finished", "Маша").await, json!({ "result": "won", "reason": "forfeit" }));
    assert_has(&told("match.cancelled", "Маша").await, json!({ "reason": "declined", "result": null }));
}
