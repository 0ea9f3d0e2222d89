//! Getting back in, by a letter or through the operator.

use super::*;

async fn ask(world: &World, address: &str) {
    let reply = world.server.anonymous().post("/v1/recoveries", json!({ "email": address })).await;
    assert_eq!((reply.status, reply.text.as_str()), (202, ""));
}

async fn redeem(world: &World, code: &str) -> Reply {
    world.sign_in(json!({ "recovery_code": code })).await
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_link_sets_a_password_once_which_shuts_out_every_other_token_and_code() {
    let mail = Peer::mail();
    let world = World::with_peers(&[&mail]).await;
    let stolen = world.server.player("Ása").await;
    world.give_address(&mail, &stolen, "asa@example.org").await;
    stolen.change(json!({ "password": "set by a thief", "email": "thief@example.org" })).await.expect(200);
    let thiefs = mail.letter("thief@example.org", 1).await;
    mail.letter("asa@example.org", 2).await;
    let mut codes = Vec::new();
    for number in [3, 4] {
        ask(&world, "ASA@example.org").await;
        codes.extend(in_links(&mail.letter("asa@example.org", number).await, "code"));
    }
    stolen.read("/v1/me").await;

    let (one, twin) = tokio::join!(redeem(&world, &codes[0]), redeem(&world, &codes[0]));
    let (won, lost) = if one.status == 201 { (one, twin) } else { (twin, one) };
    lost.expect_problem(401, "unauthenticated");
    let asa = stolen.signed_in(&won.expect(201));
    let account = asa.change(json!({ "password": PASSWORD })).await.expect(200);
    assert_has(&account, json!({ "email": "asa@example.org", "unconfirmed_email": null }));
    stolen.get("/v1/me").await.expect(401);
    redeem(&world, &codes[1]).await.expect(401);
    assert_invalid(world.confirm(&thiefs).await, "code");
    assert_invalid(asa.change(json!({ "password": "a second one" })).await, "current_password");
    world.sign_in(json!({ "name": "Ása", "password": PASSWORD })).await.expect(201);
    assert!(codes.iter().all(|code| !world.server.log().contains(code)));
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_link_lasts_an_hour_and_only_while_its_address_is_the_players() {
    let mail = Peer::mail();
    let world = World::with_peers(&[&mail]).await;
    let [asa, child] = world.players(["Ása", "child"]).await;
    let of_an_app = world.external_player("user|1", "outsider").await;
    for player in [&asa, &child, &of_an_app] {
        world.give_address(&mail, player, "home@example.org").await;
    }
    ask(&world, "home@example.org").await;
    let letter = mail.letter("home@example.org", 4).await;
    let codes = in_links(&letter, "code");
    assert!(codes.len() == 2 && !text(&letter["text"]).contains("outsider"), "{letter}");
    world.database.move_back("codes", "expires_at", TimeDelta::minutes(59)).await;
    redeem(&world, &codes[0]).await.expect(201);
    world.database.move_back("codes", "expires_at", TimeDelta::minutes(1)).await;
    redeem(&world, &codes[1]).await.expect(401);

    ask(&world, "home@example.org").await;
    let codes = in_links(&mail.letter("home@example.org", 5).await, "code");
    asa.change(json!({ "email": "" })).await.expect(200);
    let replies = join_all(codes.iter().map(|code| redeem(&world, code))).await;
    let sessions: Vec<_> =
        replies.iter().filter(|reply| reply.status == 201).map(|reply| &reply.json["player"]).collect();
    assert_eq!(each(sessions, "name"), ["child"]);
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn any_address_gets_the_same_answer_and_none_is_flooded() {
    let mail = Peer::mail();
    let world = World::with_peers(&[&mail]).await;
    world.give_address(&mail, &world.server.player("Ása").await, "asa@example.org").await;
    for address in ["asa+other@example.org", "stranger@example.org", "asa@example.org"] {
        for _ in 0..5 {
            ask(&world, address).await;
            world.settle().await;
        }
    }
    assert_eq!(mail.wait_for(4, |_| true).await.len(), 1 + 3);
    world.database.move_back("rations", "whole_at", TimeDelta::hours(1)).await;
    ask(&world, "asa@example.org").await;
    redeem(&world, &in_links(&mail.letter("asa@example.org", 5).await, "code")[0]).await.expect(201);
}

#[tokio::test]
async fn the_operators_link_is_good_once_and_for_a_day() {
    let world = World::new().await;
    world.server.player("Ása").await;
    let new_code = async || {
        let session = world.operator().post("/v1/operator/players/Ása/tokens", json!({})).await.expect(201);
        text(&session["url"]).strip_prefix(&format!("{}/#/recover?code=", world.server.url)).unwrap().to_owned()
    };
    let (first, second) = (new_code().await, new_code().await);
    world.database.move_back("codes", "expires_at", TimeDelta::hours(23)).await;
    let session = redeem(&world, &first).await.expect(201);
    assert_has(&session, json!({ "url": null }));
    redeem(&world, &first).await.expect(401);
    world.database.move_back("codes", "expires_at", TimeDelta::hours(1)).await;
    redeem(&world, &second).await.expect(401);

    let (third, fourth) = (new_code().await, new_code().await);
    let session = redeem(&world, &fourth).await.expect(201);
    world.server.anonymous().signed_in(&session).change(json!({ "password": PASSWORD })).await.expect(200);
    redeem(&world, &third).await.expect(401);
    assert_invalid(world.sign_in(json!({ "recovery_code": third, "name": "Ása" })).await, "recovery_code");
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn the_operators_recovery_removes_the_address_and_the_login_that_a_thief_has_added() {
    let (mail, oidc) = (Peer::mail(), Peer::oidc());
    let world = World::with_peers(&[&mail, &oidc]).await;
    let stolen = world.server.player("Ása").await;
    world.give_address(&mail, &stolen, "thief@example.org").await;
    let login = oidc.ask("sign-in", json!({ "user": "thief" })).await;
    stolen.post("/v1/me/identities", login.clone()).await.expect(201);
    ask(&world, "thief@example.org").await;
    let code = &in_links(&mail.letter("thief@example.org", 2).await, "code")[0];
    ask(&world, "thief@example.org").await;
    let redeemed = redeem(&world, &in_links(&mail.letter("thief@example.org", 3).await, "code")[0]).await.expect(201);

    let session = world.operator().post("/v1/operator/players/Ása/tokens", json!({})).await.expect(201);
    assert!(text(&session["url"]).starts_with("https://club.example/#/recover?code="));
    redeem(&world, code).await.expect(401);
    stolen.signed_in(&redeemed).get("/v1/me").await.expect(401);
    assert_ne!(world.sign_in(login).await.expect(201)["player"]["name"], "Ása");
    assert_has(&stolen.signed_in(&session).read("/v1/me").await, json!({ "email": null }));
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_recovery_by_mail_unties_a_recent_login_and_leaves_an_old_one() {
    let (mail, oidc) = (Peer::mail(), Peer::oidc());
    let world = World::with_peers(&[&mail, &oidc]).await;
    let asa = world.server.player("Ása").await;
    world.give_address(&mail, &asa, "asa@example.org").await;
    for user in ["asa", "thief"] {
        asa.post("/v1/me/identities", oidc.ask("sign-in", json!({ "user": user })).await).await.expect(201);
        world.database.move_back("identities", "created_at", TimeDelta::days(20)).await;
    }
    ask(&world, "asa@example.org").await;
    let session = redeem(&world, &in_links(&mail.letter("asa@example.org", 2).await, "code")[0]).await.expect(201);
    let asa = asa.signed_in(&session);
    asa.change(json!({ "password": PASSWORD })).await.expect(200);
    assert_eq!(each(&asa.all("/v1/me/identities").await, "subject"), ["asa"]);
}
