//! Importing and exporting backgammon match files.

use std::path::PathBuf;

use crate::kit::*;

/// The winner and points of each game that has them.
async fn results(reader: &Client, view: &Value) -> Value {
    let games = reader.all(&format!("{}/games", path_of(view))).await;
    games
        .iter()
        .filter(|game| game.get("winner").is_some())
        .map(|game| json!([game["winner"], game["points_won"]]))
        .collect()
}

#[tokio::test]
async fn an_import_is_private_to_its_importer_who_can_remove_it() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let view = asa.with_header("Content-Type", "application/json").import(SHORT_MATCH).await.expect(201);
    assert_has(
        &view,
        json!({
            "variant": "backgammon", "source": "imported", "status": "finished", "length": 5, "rated": false,
            "white": { "name": "Ann", "score": 1, "player_id": null }, "black": { "name": "Bo", "score": 5 },
            "result": { "winner": "black" }, "warnings": [], "actions": [],
        }),
    );
    assert_eq!(results(&asa, &view).await, json!([["white", 1], ["black", 1], ["black", 4]]));
    asa.command(&path_of(&view), "forfeit").await.expect_problem(409, "match_over");

    let (route, played) = (format!("/v1/imports/{}", text(&view["id"])), asa.create(json!({})).await);
    masha.delete(&route).await.expect_problem(404, "not_found");
    asa.delete(&format!("/v1/imports/{}", text(&played["id"]))).await.expect_problem(404, "not_found");
    asa.delete(&route).await.expect(204);
    asa.get(&path_of(&view)).await.expect_problem(404, "not_found");
    assert_eq!([world.rows("events").await, world.rows("seats").await], [1, 1]);
}

#[tokio::test]
async fn odd_files_are_kept_with_warnings_and_unreadable_ones_store_nothing() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let garbled = asa.import(SHORT_MATCH.replace("  2) 62: 24/18", "; Set Pos=")).await;
    assert_eq!(garbled.expect_problem(422, "unreadable_match_file")["line"], 9);
    for file in [&b""[..], b"Dear Bo,\nthanks for the match.", &[0, 159, 146, 150]] {
        asa.import(file).await.expect_problem(422, "unreadable_match_file");
    }
    asa.import(" ".repeat(1024 * 1024 + 1)).await.expect_problem(413, "too_large");
    assert_eq!(world.rows("matches").await, 0);

    let illegal = asa.import(SHORT_MATCH.replace("21: 13/11 6/5", "21: 13/10 6/5")).await.expect(201);
    assert_eq!(illegal["warnings"][0]["line"], 23);
    let cut_short = asa.import(SHORT_MATCH.split(" Game 3").next().unwrap()).await.expect(201);
    assert_has(&cut_short, json!({ "status": "finished", "result": null }));
    assert_eq!(asa.import(SHORT_MATCH.replace("5 point", "0 point")).await.expect(201)["length"], 0);
    world.database.assert_verifies();
}

#[tokio::test]
async fn an_exported_match_imports_with_the_same_games() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Þórður", "Маша"]).await;
    let table = Table::start(&asa, &masha, json!({ "variant": "backgammon", "length": 4, "use_cube": false })).await;
    let mut rng = Rng::seed_from_u64(15);
    while table.view().await["status"] == "playing" {
        let view = table.play(12, &mut rng).await;
        table.send(text(&view["waiting_for"]), "resign", json!({ "level": 3 })).await.expect(200);
    }
    let view = table.view().await;
    let file = asa.get(&table.route("record.mat")).await;
    assert_eq!(file.header("content-type"), Some("text/plain; charset=utf-8"));

    let copy = masha.import(file.text).await.expect(201);
    assert_has(&copy, json!({ "white": { "name": "Þórður" }, "result": view["result"], "warnings": [] }));
    assert_eq!(results(&masha, &copy).await, results(&asa, &view).await);
    let boards = |events: &[Value]| Vec::from_iter(of_type(events, "moved").into_iter().map(|it| it["board"].clone()));
    assert_eq!(boards(list(&copy["events"])), boards(&table.events().await));

    let start = json!({ "board": board(15, &[(8, 15)], &[(17, 15)]), "turn": "white" });
    let turned = json!({ "xgid": "XGID=-b----E-C---eE---c-e----B-:1:1:1:00:0:0:0:0:10" });
    for (settings, code) in [
        (json!({ "variant": "long_nardy" }), "unsupported_variant"),
        (json!({ "variant": "backgammon", "start": start }), "unsupported_start"),
        (json!({ "variant": "backgammon", "length": 5, "start": turned }), "unsupported_start"),
    ] {
        let route = Table::start(&asa, &masha, settings).await.route("record.mat");
        asa.get(&route).await.expect_problem(422, code);
    }
}

#[tokio::test]
#[ignore = "needs the folder of match files named by KOTRA_MATCH_FILES"]
async fn files_from_other_programs_import_with_the_expected_winners_and_points() {
    let folder = PathBuf::from(std::env::var_os("KOTRA_MATCH_FILES").expect("KOTRA_MATCH_FILES names a folder"));
    let read = |name: &str| std::fs::read(folder.join(name)).unwrap();
    let all: Value = serde_json::from_slice(&read("expected.json")).unwrap();
    assert!(!list(&all).is_empty());
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for expected in list(&all) {
        let file = text(&expected["file"]);
        let text_is_right = expected["note"].as_str().is_some_and(|note| note.contains("the text is right"));
        let result = |game: &Value| {
            let winner = if game["winner"] == "left" { "white" } else { "black" };
            json!([winner, game[if text_is_right { "text_points" } else { "points" }]])
        };
        let games: Value = list(&expected["games"]).iter().map(result).collect();
        let view = asa.import(read(file)).await.expect(201);
        assert_eq!((results(&asa, &view).await, &view["length"]), (games.clone(), &expected["length"]), "{file}");

        for format in ["json", "mat"] {
            let exported = asa.get(&format!("{}/record.{format}", path_of(&view))).await.text;
            assert_eq!(results(&asa, &asa.import(exported).await.expect(201)).await, games, "{file} as {format}");
        }
    }
    world.database.assert_verifies();
}
