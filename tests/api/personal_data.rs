//! `GET /v1/me/export`.

use crate::kit::*;

#[tokio::test]
async fn a_player_gets_all_that_is_stored_about_them_and_no_secret() {
    let world = World::with_flags(&["--external-passwords", "on"]).await;
    let asa = world.external_player("outside-7", "Ása").await;
    let [masha, pest] = world.players(["Маша", "Pest"]).await;
    asa.send(Method::PATCH, "/v1/me", json!({ "password": "correct horse", "display_name": "Ása Þ" }))
        .await
        .expect(200);

    let (over, live) = (Table::start(&asa, &masha, rated_terms()).await, Table::start(&asa, &masha, json!({})).await);
    over.lose("black").await;
    let import = asa.import(asa.get(&over.route("record.json")).await.text).await.expect(201);
    for number in 0..202 {
        live.say(["white", "black"][number % 2], &number.to_string()).await.expect(201);
    }
    Table::start(&masha, &pest, json!({ "visibility": "public" })).await.say("white", "not hers").await.expect(201);
    asa.block("Pest").await;
    masha.block("Ása").await;
    asa.send(Method::PUT, "/v1/me/vacation", json!({ "until": tomorrow() })).await.expect(200);

    let reply = asa.get("/v1/me/export").await;

    assert_eq!(reply.header("content-type"), Some("application/x-ndjson"));
    let lines = json_lines(&reply.text);
    let only = |kind, expected| match of_type(&lines, kind)[..] {
        [line] => assert_has(line, expected),
        ref others => panic!("{} lines of {kind}", others.len()),
    };
    only(
        "account",
        json!({ "name": "Ása", "display_name": "Ása Þ", "external_id": "outside-7", "has_password": true }),
    );
    only("usage", json!({ "imports": 1, "matches_today": 2, "messages_today": 101 }));
    only("token", json!({ "current": true }));
    only("block", json!({ "name": "Pest" }));
    only("rating", json!({ "variant": "backgammon", "rating": 1502.0 }));
    only("rating_change", json!({ "match_id": over.id, "change": 2.0 }));
    only("vacation", json!({ "ends_at": lines[0]["vacation_until"] }));
    only("vacation_change", json!({}));
    assert_eq!(each(of_type(&lines, "message"), "text"), (0..202).map(|number| number.to_string()).collect::<Vec<_>>());
    let records = of_type(&lines, "match");
    let record_of = |id: &str| *records.iter().find(|record| record["match"]["id"] == id).unwrap();
    assert_eq!((records.len(), &record_of(text(&import["id"]))["match"]["source"]), (3, &json!("imported")));
    assert_eq!(list(&record_of(&live.id)["events"]), live.events().await);
    assert_has(&record_of(&live.id)["match"]["fairness"], json!({ "secret": null }));
    assert!(!reply.text.contains("argon2") && !reply.text.contains(asa.token.as_ref().unwrap()));
}
