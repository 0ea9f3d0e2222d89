//! Pushes to native apps, through a stand-in that holds each request to Google's discovery document.

use super::*;

async fn register(player: &Client, token: &str) {
    player.post("/v1/me/devices", json!({ "kind": "fcm", "token": token })).await.expect(201);
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_message_replaces_the_last_of_its_match_and_expires_at_the_deadline_on_android_and_ios() {
    let fcm = Peer::fcm();
    let world = World::with_peers(&[&fcm]).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, by_post()).await;
    register(&masha, "phone").await;
    let doubled = table.act("white", "double").await;

    let (message, tag) = (&fcm.wait_for(1, |_| true).await[0], table.id.replace('-', ""));
    assert_eq!(message["notification"], json!({ "title": "You have been doubled", "body": "Ása · Backgammon" }));
    assert_has(&message["data"], json!({ "type": "turn.started", "match_id": table.id }));
    assert_eq!(message["android"]["notification"]["tag"], tag);
    assert!(text(&message["android"]["ttl"]).starts_with("863"), "{message}");
    let expiry = time(&doubled["deadline"]).timestamp().to_string();
    assert_eq!(message["apns"]["headers"], json!({ "apns-collapse-id": tag, "apns-expiration": expiry }));

    table.act("white", "forfeit").await;
    let message = &fcm.wait_for(2, |_| true).await[1];
    assert_eq!((&message["notification"]["title"], &message["grants"]), (&json!("You have won the match"), &json!(1)));
    assert_eq!(masha.exported("device").await[0]["token"], "phone");
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn only_a_token_that_fcm_calls_bad_is_deleted_and_what_may_pass_is_tried_again() {
    let fcm = Peer::fcm();
    let world = World::with_peers(&[&fcm]).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    for token in ["unregistered", "malformed", "bad-message", "other-project", "busy", "revoked-access"] {
        register(&asa, token).await;
    }
    masha.create(json!({ "opponent": "Ása" })).await;
    let delivered = fcm.wait_for(2, |message| message["status"] == 200).await;
    world.settle().await;
    let mut tokens = each(&delivered, "token");
    tokens.sort_unstable();
    assert_eq!((tokens, fcm.seen().len()), (vec!["busy", "revoked-access"], 8));
    assert_eq!(delivered[1]["grants"], 2);
    let to_busy = fcm.wait_for(2, |message| message["token"] == "busy").await;
    assert!(number(&to_busy[1]["at"]) - number(&to_busy[0]["at"]) >= 2000);
    assert_eq!(
        each(&asa.exported("device").await, "token"),
        ["bad-message", "other-project", "busy", "revoked-access"]
    );
}
