//! A private match is not found by strangers, on any route.

use crate::kit::*;

const READS: [&str; 9] =
    ["", "?at=1", "?after=0&wait=1", "/events", "/games", "/stream", "/board.svg", "/record.json", "/record.mat"];

#[tokio::test]
async fn a_private_match_is_not_found_by_strangers_on_any_route() {
    let world = World::new().await;
    let [asa, masha, stranger] = world.players(["Ása", "Маша", "Stranger"]).await;
    let settings = json!({ "variant": "backgammon" });
    let (live, over) = (Table::start(&asa, &masha, settings.clone()).await, Table::start(&asa, &masha, settings).await);
    over.act("black", "forfeit").await;
    let imported = asa.import(asa.get(&over.route("record.json")).await.text).await.expect(201);
    let (open, challenge) = (asa.create(json!({})).await, asa.create(json!({ "opponent": "Маша" })).await);
    let unused = stranger.get(&format!("/v1/matches/{}", uuid::Uuid::new_v4())).await.json;

    let spec = stranger.read("/openapi.json").await;
    let posts = spec["paths"].as_object().unwrap().iter().filter(|(_, methods)| methods.get("post").is_some());
    let commands: Vec<&str> = posts.filter_map(|(path, _)| path.strip_prefix("/v1/matches/{id}/")).collect();
    assert!(commands.len() >= 15);

    for path in [live.path, over.path, path_of(&open), path_of(&challenge), path_of(&imported)] {
        for outsider in [&stranger, &world.server.anonymous()] {
            for route in READS {
                let reply = outsider.with_header("If-None-Match", "\"1\"").get(&format!("{path}{route}")).await;
                assert_eq!(reply.expect_problem(404, "not_found"), unused);
            }
        }
        for command in &commands {
            assert_eq!(stranger.command(&path, command).await.expect_problem(404, "not_found"), unused);
        }
    }
    for outsider in [&stranger, &world.server.anonymous()] {
        for query in ["", "player=Ása", "player=Ása&opponent=Маша", "status=open", "source=imported", "sort=finished"]
        {
            assert!(outsider.all(&format!("/v1/matches?{query}")).await.is_empty());
            assert_eq!(outsider.get(&format!("/v1/matches/export?{query}")).await.text, "");
        }
        assert_has(&outsider.read("/v1/players/Ása/stats").await, json!({ "matches": 0 }));
    }
    assert_has(&masha.read("/v1/players/Ása/stats").await, json!({ "matches": 1 }));
    assert_eq!(masha.all("/v1/matches?player=Ása").await.len(), 3);
    assert_eq!(asa.all("/v1/matches").await.len(), 5);
}

#[tokio::test]
async fn an_invite_code_shows_a_match_only_while_it_is_open() {
    let world = World::new().await;
    let [asa, masha, late] = world.players(["Ása", "Маша", "Late"]).await;
    let view = asa.create(json!({})).await;
    let (path, code) = (path_of(&view), text(&view["invite_code"]));
    let join =
        async |player: &Client, code: &str| player.post(&format!("{path}/join"), json!({ "invite_code": code })).await;
    let with_code = format!("{path}?invite_code={code}");

    for wrong in ["", "guess"] {
        join(&masha, wrong).await.expect_problem(404, "not_found");
        masha.get(&format!("{path}?invite_code={wrong}")).await.expect_problem(404, "not_found");
    }
    assert_has(&masha.read(&with_code).await, json!({ "actions": ["join"], "invite_code": null }));
    assert!(!asa.get(&format!("{path}/record.json")).await.text.contains(code));
    let watching = Stream::open(&world.server.anonymous(), &format!("{path}/stream?invite_code={code}")).await;

    join(&masha, code).await.expect(200);
    join(&late, code).await.expect_problem(404, "not_found");
    late.get(&with_code).await.expect_problem(404, "not_found");
    assert_eq!(watching.until_closed().await.last().unwrap().data["status"], "open");
    assert_has(&masha.read(&format!("{path}?at=1")).await, json!({ "invite_code": null }));
}
