//! Giving, changing and removing an address.

use super::*;

#[tokio::test]
async fn a_server_with_no_settings_offers_web_push_alone_and_keeps_its_key() {
    let mut world = World::new().await;
    let (nobody, asa) = (world.server.anonymous(), world.server.player("Ása").await);
    let offer = nobody.read("/v1/server").await;
    let bare = json!({ "signup": true, "mail": false, "fcm": false, "oidc_issuers": [] });
    assert_has(&offer, merged(bare, json!({ "version": env!("CARGO_PKG_VERSION") })));
    for reply in [
        asa.change(json!({ "email": "asa@example.org" })).await,
        nobody.post("/v1/recoveries", json!({ "email": "asa@example.org" })).await,
        asa.post("/v1/me/devices", json!({ "kind": "fcm", "token": "t" })).await,
        world.sign_in(json!({ "id_token": "a.b.c" })).await,
    ] {
        reply.expect_problem(403, "forbidden");
    }
    world.restart(async |_| ()).await;
    assert_eq!(world.server.anonymous().read("/v1/server").await["web_push_key"], offer["web_push_key"]);
    assert_ne!(World::new().await.server.anonymous().read("/v1/server").await["web_push_key"], offer["web_push_key"]);
}

#[tokio::test]
async fn a_player_chooses_a_language_and_the_notices_that_go_each_way() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let usual = asa.read("/v1/me").await;
    let by_mail = ["challenge.received", "turn.started", "deadline.approaching", "tournament.started"];
    assert_eq!((&usual["language"], &usual["notices"]["mail"]), (&json!("en"), &json!(by_mail)));
    assert_eq!(list(&usual["notices"]["push"]).len(), 10);

    asa.change(json!({ "language": "ru", "notices": { "push": ["turn.started", "turn.started"] } })).await.expect(200);
    let changed = asa.change(json!({ "notices": { "mail": [] } })).await.expect(200);
    assert_has(&changed, json!({ "language": "ru", "notices": { "mail": [], "push": ["turn.started"] } }));
    assert_invalid(asa.change(json!({ "language": "is" })).await, "language");
    assert_invalid(
        asa.change(json!({ "name": "Ásdís", "notices": { "mail": ["report.filed"] } })).await,
        "notices.mail",
    );
    assert_eq!(asa.read("/v1/me").await, changed);
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn an_address_gets_nothing_but_its_link_until_it_is_confirmed_and_the_old_one_is_told_of_a_change() {
    let mail = Peer::mail();
    let world = World::with_peers(&[&mail]).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    assert_invalid(asa.change(json!({ "email": "asa@example.org\r\nBcc: x@example.org" })).await, "email");
    let asked = asa.change(json!({ "email": "asa@Example.org", "password": PASSWORD })).await.expect(200);
    assert_has(&asked, json!({ "email": null, "unconfirmed_email": "asa@example.org" }));
    let first = mail.letter("asa@example.org", 1).await;
    assert_eq!(subject(&first), "Confirm your address for Kotra");
    assert_eq!(first["headers"]["from"], "Klúbburinn <kotra@club.example>");
    masha.create(json!({ "opponent": "Ása" })).await;
    world.server.anonymous().post("/v1/recoveries", json!({ "email": "asa@example.org" })).await.expect(202);
    world.settle().await;
    assert_eq!(mail.seen().len(), 1);

    let code = &in_links(&first, "code")[0];
    world.sign_in(json!({ "recovery_code": code })).await.expect_problem(401, "unauthenticated");
    let hashed = format!("SELECT count(*) FROM codes WHERE hash = sha256('{code}')");
    assert_eq!(world.database.number(&hashed).await, 1);
    world.confirm(&first).await.expect(204);
    assert_invalid(world.confirm(&first).await, "code");

    let change_to = async |address| asa.change(json!({ "email": address, "current_password": PASSWORD })).await;
    assert_invalid(asa.change(json!({ "email": "new@example.org" })).await, "current_password");
    asa.change(json!({ "email": "", "current_password": "a guess" })).await.expect_problem(403, "forbidden");
    change_to("typo@example.org").await.expect(200);
    let mistyped = mail.letter("typo@example.org", 1).await;
    assert_eq!(subject(&mail.letter("asa@example.org", 2).await), "Your address for Kotra is being changed");
    assert_eq!(change_to("new@example.org").await.expect(200)["email"], "asa@example.org");
    assert_invalid(world.confirm(&mistyped).await, "code");
    world.confirm(&mail.letter("new@example.org", 1).await).await.expect(204);
    assert_has(&asa.exported("account").await[0], json!({ "email": "new@example.org", "unconfirmed_email": null }));

    assert_has(&change_to("").await.expect(200), json!({ "email": null }));
    assert_eq!(subject(&mail.letter("new@example.org", 2).await), "Your address for Kotra is being changed");
    let log = world.server.log();
    assert!(!log.contains(code.as_str()) && !log.contains("example.org"), "{log}");
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn no_number_of_accounts_or_servers_floods_a_mailbox_with_confirmations() {
    let mail = Peer::mail();
    let world = World::with_peers(&[&mail]).await;
    let servers = [&world.server, &world.another_server()];
    let ask = async |number: usize| {
        let player = servers[number % 2].player(&format!("pest-{number}")).await;
        player.change(json!({ "email": format!("Victim+{number}@example.org") })).await.expect(200);
    };
    join_all((0..8).map(ask)).await;
    world.settle().await;
    assert_eq!(mail.wait_for(3, |_| true).await.len(), 3);

    world.database.move_back("rations", "whole_at", TimeDelta::hours(6)).await;
    join_all((8..11).map(ask)).await;
    world.settle().await;
    assert_eq!(mail.wait_for(4, |_| true).await.len(), 4);
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_sanction_follows_an_address_to_the_next_account_that_confirms_it() {
    let mail = Peer::mail();
    let world = World::with_peers(&[&mail]).await;
    let [rude, again, third] = world.players(["rude", "again", "third"]).await;
    world.give_address(&mail, &rude, "rude@example.org").await;
    world.moderate("rude", json!({ "muted_until": "2999-01-01" })).await.expect(200);
    rude.change(json!({ "email": "" })).await.expect(200);
    rude.delete("/v1/me").await.expect(204);

    world.give_address(&mail, &again, "rude+2@example.org").await;
    assert!(again.read("/v1/me").await["muted_until"].is_string());
    world.moderate("again", json!({ "suspended_until": "2999-01-01" })).await.expect(200);
    again.delete("/v1/me").await.expect(204);
    world.give_address(&mail, &third, "rude+3@example.org").await;
    third.post("/v1/matches", json!({})).await.expect_problem(403, "suspended");

    let bars = world.operator().all("/v1/operator/bars").await;
    world.operator().delete(&format!("/v1/operator/bars/{}", text(&bars[0]["id"]))).await.expect(204);
    assert_has(&third.read("/v1/me").await, json!({ "suspended_until": null, "muted_until": null }));
}

#[tokio::test]
async fn an_address_and_the_letters_that_wait_for_it_go_with_the_account() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("--smtp-url=smtp://{}", silent.local_addr().unwrap());
    let world = World::with_flags(&[&url, "--mail-from=a@club.example", "--public-url=https://club.example"]).await;
    let asa = world.server.player("Ása").await;
    asa.change(json!({ "email": "asa@example.org" })).await.expect(200);
    eventually("its code is made", async || (world.rows("codes").await == 1).then_some(())).await;
    assert_eq!((world.rows("contacts").await, world.rows("jobs").await), (1, 1));
    asa.delete("/v1/me").await.expect(204);
    assert_eq!([world.rows("contacts").await, world.rows("codes").await, world.rows("jobs").await], [0; 3]);
}
