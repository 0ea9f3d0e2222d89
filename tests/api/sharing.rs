//! What leaves a library: a public import, a picture of a position, a zip of files and a table of plays.

use std::io::{Cursor, Read};
use std::process::Command;

use crate::kit::*;
use crate::support::raw::long_match_file;

#[tokio::test]
async fn a_public_import_is_read_by_anyone_with_its_id_and_is_in_nobody_elses_lists() {
    let world = World::new().await;
    let ([asa, masha], nobody) = (world.players(["Ása", "Маша"]).await, world.server.anonymous());
    let view = asa.upload("/v1/imports?as=Ann", SHORT_MATCH).await.expect(201);
    let path = path_of(&view);
    asa.analysis_of(&path).await;
    for (visibility, status) in [("public", 200), ("private", 404), ("public", 200)] {
        assert_eq!(asa.amend(&view, json!({ "visibility": visibility })).await.expect(200)["visibility"], visibility);
        for rest in ["", "/events", "/games", "/board.svg", "/record.mat", "/record.json", "/analysis"] {
            assert_eq!(nobody.get(&format!("{path}{rest}")).await.status, status, "{rest}");
        }
    }
    for query in ["", "player=Ása", "source=imported", "player=Ása&opponent_name=bo", "sort=finished"] {
        assert_eq!(masha.all(&format!("/v1/matches?{query}")).await, [Value::Null; 0], "{query}");
    }
    assert_has(
        &masha.read("/v1/players/Ása/stats?source=all").await,
        json!({ "games": 0, "analysis": { "matches": 0 } }),
    );
    assert_has(&masha.read(&path).await, json!({ "you": null, "imported_by_you": null, "actions": [] }));
    assert_eq!(view["imported_by_you"], true);
    masha.amend(&view, json!({ "visibility": "private" })).await.expect_problem(404, "not_found");
    assert_invalid(asa.amend(&view, json!({ "visibility": "friends" })).await, "visibility");
    let copy = masha.import(nobody.get(&format!("{path}/record.json")).await.text).await.expect(201);
    assert_eq!(copy["visibility"], "private");
    world.database.assert_verifies();

    asa.delete("/v1/me").await.expect(204);
    eventually("the import to go", async || (nobody.get(&path).await.status == 404).then_some(())).await;
}

#[tokio::test]
async fn a_position_is_drawn_from_an_id_or_a_decisions_key_with_no_token() {
    let world = World::new().await;
    let ([asa, masha], nobody) = (world.players(["Ása", "Маша"]).await, world.server.anonymous());
    let draw =
        async |variant: &str, query: &str| nobody.get(&format!("/v1/variants/{variant}/board.svg?{query}")).await;
    let picture = draw("backgammon", "xgid=XGID=-b----E-C---eE---c-e----B-:1:1:-1:63:2:4:0:7:10").await;
    assert_eq!(picture.header("content-security-policy"), Some("default-src 'none'"));
    for words in ["White 2–4 Black", "Match to 7.", "Black: To play 6-3"] {
        assert!(picture.text.contains(words), "{words}");
    }
    assert!(draw("backgammon", "gnubg_position_id=4HPwATDgc/ABMA&dice=3-1").await.text.contains("White: To play 3-1"));

    for variant in VARIANTS {
        let table = Table::start(&asa, &masha, json!({ "variant": variant, "length": 9 })).await;
        table.until_chosen("black").await;
        table.act("white", "forfeit").await;
        asa.analysis_of(&table.path).await;
        let decision = masha.all("/v1/me/decisions?kind=play").await.remove(0);
        let drawn = draw(variant, &format!("position={}&turn=black", text(&decision["position"]))).await.text;
        let start = json!({ "board": decision["board"], "turn": "black" });
        let same =
            Table::start(&asa, &asa, json!({ "variant": variant, "dice_source": "manual", "start": start })).await;
        let checkers = |picture: &str| picture.split('<').filter(|tag| tag.starts_with("circle")).collect::<String>();
        assert_eq!(checkers(&drawn), checkers(&asa.get(&same.route("board.svg")).await.text), "{variant}");
        assert!(!checkers(&drawn).is_empty() && !drawn.contains("Маша") && !drawn.contains("Money"));
        let as_white = draw(variant, &format!("position={}&turn=white", text(&decision["position"]))).await.text;
        assert!(as_white.contains("White: To roll") && drawn.contains("Black: To roll"));
    }
    draw("backgammon", "position=p0123456789abcdef").await.expect_problem(404, "not_found");
    for (variant, query, field) in [
        ("backgammon", "", "xgid"),
        ("backgammon", "xgid=nothing", "xgid"),
        ("backgammon", "position=nothing", "position"),
        ("backgammon", "gnubg_position_id=4HPwATDgc/ABMA&position=p0123456789abcdef", "xgid"),
        ("icelandic", "gnubg_position_id=4HPwATDgc/ABMA", "gnubg_position_id"),
    ] {
        assert_invalid(draw(variant, query).await, field);
    }
}

#[tokio::test]
async fn a_zip_has_each_match_as_its_own_download_and_is_a_batch_for_another_account() {
    let world = World::new().await;
    let [asa, masha, other] = world.players(["Ása", "Маша", "other"]).await;
    let zip =
        async || asa.request(Method::GET, "/v1/matches/export?format=zip").send().await.unwrap().bytes().await.unwrap();
    assert!(zip::ZipArchive::new(Cursor::new(zip().await)).unwrap().is_empty());
    let icelandic = Table::start(&asa, &masha, json!({})).await;
    icelandic.act("white", "forfeit").await;
    let mut expected = vec![(icelandic.id, "json"), (blundered(&asa, &masha, json!({})).await.id, "json")];
    for file in [SHORT_MATCH.to_owned(), long_match_file()] {
        expected.push((text(&asa.import(file).await.expect(201)["id"]).to_owned(), "mat"));
    }

    let bytes = zip().await;
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes.clone())).unwrap();
    assert_eq!(archive.len(), expected.len());
    for (id, extension) in expected {
        let mut file = String::new();
        archive.by_name(&format!("{id}.{extension}")).unwrap().read_to_string(&mut file).unwrap();
        let alone = asa.get(&format!("/v1/matches/{id}/record.{extension}")).await;
        match serde_json::from_str::<Value>(&file) {
            Ok(record) => assert_eq!(record["events"], alone.json["events"]),
            Err(_) => assert_eq!(file, alone.text),
        }
    }
    assert_eq!(each(&asa.batch("", bytes.clone()).await, "outcome"), ["duplicate"; 4]);
    assert_eq!(each(&other.batch("", bytes).await, "outcome"), ["imported"; 4]);
    assert_invalid(asa.get("/v1/me/decisions?format=zip").await, "format");
}

/// The table of a player whose plays were `13/8` and `24/22 13/10`, latest first.
async fn table_of_plays() -> String {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let file = "1 point match\nGame 1\nAnn : 0     Bo : 0\n1) 32: 24/22 13/10     65: 24/13\n2) 41: 13/8";
    asa.analysis_of(&path_of(&asa.upload("/v1/imports?as=Ann", file).await.expect(201))).await;
    asa.get("/v1/me/decisions?format=csv").await.text
}

#[tokio::test]
async fn a_play_that_looks_like_a_date_is_quoted_with_a_tab() {
    let table = table_of_plays().await;
    assert_eq!(each(&rows_of(&table), "played"), ["13/8\t", "24/22 13/10"]);
    assert!(table.contains(",\"13/8\t\","));
}

#[tokio::test]
#[ignore = "needs LibreOffice, and Python with pandas"]
async fn a_play_stays_a_play_in_libreoffice_and_in_pandas() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("plays.csv"), table_of_plays().await + "13/12\r\n").unwrap();
    let run = |program: &str, arguments: &[&str]| {
        let output =
            Command::new(program).args(arguments).current_dir(&folder).env("HOME", folder.path()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    // Commas, semicolons and tabs part the cells, days come first, and dates are looked for.
    run(
        "soffice",
        &["--headless", "--infilter=CSV:44/59/9,34,76,1,,2057,false,true", "--convert-to", "fods", "plays.csv"],
    );
    let sheet = std::fs::read_to_string(folder.path().join("plays.fods")).unwrap();
    assert!(sheet.contains("<text:p>13/8<") && !sheet.contains("-08-13"));
    assert!(sheet.contains("-12-13"), "the last row, which has no tab, must become a date");
    let script = "import pandas; print(*pandas.read_csv('plays.csv').played[:2].str.strip(), sep='|')";
    assert_eq!(run("python3", &["-c", script]).trim(), "13/8|24/22 13/10");
}
