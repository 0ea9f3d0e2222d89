//! A player's imports: claimed, dated, named, searched and counted.

use crate::kit::*;
use crate::support::raw::{Raw, head};
use crate::support::xg::Xg;

const FINAL: [(&str, &str); 4] =
    [("Event", "Íslandsmót 2019"), ("Round", "Final"), ("EventDate", "2019.03.14"), ("EventTime", "19.30")];

#[tokio::test]
async fn a_claimed_import_has_its_files_date_and_event_and_counts_for_its_owner_alone() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let file = match_file("Ann", "Þóra", &FINAL);
    let refusal = asa.upload("/v1/imports?as=Ása", file.clone()).await.expect_problem(422, "invalid_field");
    assert!(["Ann", "Þóra"].iter().all(|name| text(&refusal["detail"]).contains(name)), "{refusal}");

    let view = asa.upload("/v1/imports?as=ÞÓRA", file).await.expect(201);
    let played = "2019-03-14T19:30:00Z";
    let expected = json!({
        "white": { "name": "Ann", "player_id": null }, "black": { "name": "Þóra", "player_id": asa.id().await },
        "you": "black", "actions": [], "rated": false, "event_name": "Íslandsmót 2019", "event_round": "Final",
        "site": "A kitchen table", "created_at": played, "updated_at": played, "finished_at": played,
    });
    assert_has(&view, expected.clone());
    assert!(time(&view["server_time"]) - time(&view["imported_at"]) < TimeDelta::minutes(1));
    for format in ["mat", "json"] {
        let exported = asa.get(&format!("{}/record.{format}", path_of(&view))).await.text;
        let copy = masha.upload("/v1/imports?as=Þóra", exported).await.expect(201);
        assert_has(&copy, without(expected.clone(), &["black"]));
    }

    let found = async |query: &str| asa.all(&format!("/v1/matches?player=me&{query}")).await.len();
    assert_eq!([found("result=won&side=black&until=2019-03-15").await, found("result=lost").await], [1, 0]);
    let stats = async |reader: &Client, query: &str| reader.read(&format!("/v1/players/Ása/stats?{query}")).await;
    assert_has(&stats(&asa, "source=imported").await, json!({ "wins": 1, "games_won": 2, "games_lost": 1 }));
    assert_eq!(stats(&asa, "source=all&by=month").await["periods"][0]["month"], "2019-03");
    assert_eq!(stats(&asa, "").await["matches"], 0);
    assert_eq!(stats(&masha, "source=all").await["matches"], 0);
    assert_eq!(masha.all("/v1/matches?player=Ása").await, [Value::Null; 0]);
    world.database.assert_verifies();
}

#[tokio::test]
async fn an_amendment_moves_the_import_its_statistics_and_its_decisions_and_rewrites_no_event() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = blundered(&asa, &masha, json!({})).await;
    let view = asa.import(asa.get(&table.route("record.json")).await.text).await.expect(201);
    let (path, events) = (path_of(&view), view["events"].clone());
    asa.analysis_of(&path).await;
    let decisions = async || asa.all("/v1/me/decisions?source=imported&until=2002-01-01").await;

    let change = json!({ "side": "white", "played_at": "2001-02-03", "event_name": " Club night ", "site": "Bar" });
    let amended = asa.amend(&view, change).await.expect(200);
    let expected = json!({
        "you": "white", "version": view["version"], "event_name": "Club night", "site": "Bar",
        "created_at": "2001-02-03T00:00:00Z", "finished_at": "2001-02-03T00:00:00Z", "imported_at": view["imported_at"],
    });
    assert_has(&amended, expected.clone());
    let cached = asa.with_header("If-None-Match", &format!("\"{}\"", view["version"]));
    assert_has(&cached.read(&format!("{path}?after=0")).await, merged(expected, json!({ "events": events })));
    assert!(each(&decisions().await, "side").contains(&"white"));
    let stats = asa.read("/v1/players/me/stats?source=imported").await;
    assert_has(&stats, json!({ "losses": 1, "analysis": { "matches": 1 } }));
    let copy = masha.import(asa.get(&format!("{path}/record.json")).await.text).await.expect(201);
    assert_eq!(copy["finished_at"], "2001-02-03T00:00:00Z");
    world.database.assert_verifies();

    let cleared = asa.amend(&view, json!({ "side": "none", "site": "" })).await.expect(200);
    assert_has(&cleared, json!({ "you": null, "site": null, "event_name": "Club night" }));
    assert_eq!(decisions().await, [Value::Null; 0]);
    for (field, value) in [
        ("side", json!("left")),
        ("played_at", json!("2999-01-01")),
        ("played_at", json!("0019-01-01")),
        ("event_name", json!("a\nb")),
        ("site", json!("x".repeat(101))),
        ("rated", json!(true)),
    ] {
        assert_invalid(asa.amend(&view, json!({ "event_round": "kept out", field: value })).await, field);
    }
    assert_has(&asa.read(&path).await, json!({ "event_round": null }));
    masha.amend(&view, json!({ "side": "black" })).await.expect_problem(404, "not_found");
    asa.amend(&table.view().await, json!({ "site": "Bar" })).await.expect_problem(404, "not_found");
}

#[tokio::test]
async fn matches_are_found_by_the_start_of_either_name_and_by_their_event() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let mut ids = Vec::new();
    for (left, right, tags) in [("Марина", "Мария", &FINAL[..]), ("100%_", "Марк", &[]), ("Bob", "Ásgeir", &FINAL[..1])]
    {
        ids.push(asa.import(match_file(left, right, tags)).await.expect(201)["id"].take());
    }
    ids.push(json!(Table::start(&asa, &masha, json!({})).await.id));
    masha.import(match_file("Марина", "Bo", &FINAL)).await.expect(201);

    for (query, expected) in [
        ("player=me&name=МА", &[3, 0, 1][..]),
        ("player=me&name=мар&sort=finished", &[0, 1]),
        ("player=me&name=ма&source=played&sort=updated", &[3]),
        ("player=me&name=ás", &[3, 2]),
        ("player=me&name=100%25_", &[1]),
        ("player=me&name=%25", &[]),
        ("player=Маша&name=ма", &[3]),
        ("event_name=ÍSLANDSMÓT 2019", &[0, 2]),
        ("event_name=Íslandsmót", &[]),
        ("player=me&name=b&event_name=íslandsmót 2019&order=asc", &[2]),
        ("player=me&since=2019-03-14&until=2019-03-15", &[0]),
    ] {
        let found = asa.all(&format!("/v1/matches?limit=1&{query}")).await;
        let expected: Vec<&str> = expected.iter().map(|&index: &usize| text(&ids[index])).collect();
        assert_eq!(each(&found, "id"), expected, "{query}");
        assert_eq!(
            asa.get(&format!("/v1/matches/export?{query}")).await.text.lines().count(),
            expected.len(),
            "{query}"
        );
    }
    for query in ["name=ма", "player=bot-easy&name=ма"] {
        assert_invalid(asa.get(&format!("/v1/matches?{query}")).await, "name");
    }
    assert_eq!(asa.all("/v1/matches?player=me&name=%00&event_name=%00").await, [Value::Null; 0]);
}

#[tokio::test]
async fn a_table_keeps_names_as_text_in_a_form_that_spreadsheets_open() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let file = match_file("=1+2", "Þóра", &[("Event", "@SUM(A1), too")]);
    let view = asa.upload("/v1/imports?as=Þóра", file).await.expect(201);
    let response = asa.request(Method::GET, "/v1/matches/export?format=csv").send().await.unwrap();
    assert_eq!(response.headers()["content-type"], "text/csv; charset=utf-8");
    let bytes = response.bytes().await.unwrap();
    assert!(bytes.starts_with("\u{feff}id,".as_bytes()));
    let rows = rows_of(str::from_utf8(&bytes).unwrap());
    let expected = json!({
        "id": view["id"], "white": "'=1+2", "black": "Þóра", "opponent": "'=1+2", "result": "won", "black_score": "5",
        "event_name": "'@SUM(A1), too",
    });
    assert_eq!(rows.len(), 1);
    assert_has(&rows[0], expected);
    assert_eq!(asa.get("/v1/matches/export?format=csv&rated=true").await.text.lines().count(), 1);
    assert_invalid(asa.get("/v1/matches?format=csv").await, "format");
}

#[tokio::test]
async fn a_file_may_come_in_gzip_or_in_a_named_charset() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let file = match_file("Ян", "Bo", &[]);
    let in_koi8 = encoding_rs::KOI8_R.encode(&file).0.into_owned();
    let packed = asa.with_header("Content-Encoding", "gzip");
    let view = packed.with_header("Content-Type", "text/plain; charset=KOI8-R").import(gzip(in_koi8)).await.expect(201);
    assert_has(&view, json!({ "white": { "name": "Ян" }, "warnings": [] }));
    asa.with_header("Content-Type", "text/plain; charset=binary").import(file.clone()).await.expect(201);

    packed.import(file.clone()).await.expect_problem(400, "malformed_request");
    packed.import(gzip(vec![b' '; 9 << 20])).await.expect_problem(413, "too_large");
    asa.with_header("Content-Encoding", "br").import(file.clone()).await.expect_problem(415, "unsupported_media_type");
    let refusal = asa.import(zip_of([("a.mat", file)])).await.expect_problem(422, "unreadable_match_file");
    assert!(text(&refusal["detail"]).contains("/v1/imports/batch"));
}

#[tokio::test]
async fn matches_are_found_by_any_part_of_a_name_that_the_opponent_is_shown_by() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    masha.send(Method::PATCH, "/v1/me", json!({ "display_name": "Мария (Тверь)" })).await.expect(200);
    let claimed = asa.upload("/v1/imports?as=Ásgeir", match_file("Ásgeir", "Марина", &[])).await.expect(201);
    let unclaimed = asa.import(match_file("Ásgeir", "Bo", &[])).await.expect(201);
    let played = Table::start(&asa, &masha, json!({})).await;
    let ids = [text(&claimed["id"]), text(&unclaimed["id"]), &played.id];

    for (part, expected) in [
        ("АРИ", &[2, 0][..]),
        ("аша", &[2]),
        ("(тВЕРЬ)", &[2]),
        ("asg", &[1]),
        ("\"МАША\"", &[2]),
        ("\"мария (тверь)\"", &[2]),
        ("\"asgeir\"", &[1]),
        ("\"Мари\"", &[]),
        ("ÁS", &[1]),
        ("ари&source=imported&sort=updated", &[0]),
        ("ари&name=маш", &[2]),
        (".*", &[]),
        ("%5C", &[]),
        ("x%00y", &[]),
    ] {
        let found = asa.all(&format!("/v1/matches?limit=1&player=me&opponent_name={part}")).await;
        let expected: Vec<&str> = expected.iter().map(|&index: &usize| ids[index]).collect();
        assert_eq!(each(&found, "id"), expected, "{part}");
    }
    for query in ["opponent_name=ма", "player=bot-easy&opponent_name=ма"] {
        assert_invalid(asa.get(&format!("/v1/matches?{query}")).await, "opponent_name");
    }
}

#[tokio::test]
async fn an_import_with_no_date_comes_last_and_is_in_no_month_streak_or_span_until_it_is_given_one() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let undated = asa.upload("/v1/imports?as=Ann", SHORT_MATCH).await.expect(201);
    let dated = asa.upload("/v1/imports?as=Bo", match_file("Cy", "Bo", &FINAL)).await.expect(201);
    assert_eq!((&undated["undated"], &dated["undated"]), (&json!(true), &Value::Null));
    let decisions = asa.analysis_of(&path_of(&undated)).await["decisions"].take();
    for sort in ["created", "updated", "finished"] {
        let listed = asa.all(&format!("/v1/matches?player=me&limit=1&sort={sort}")).await;
        assert_eq!(each(&listed, "id"), [text(&dated["id"]), text(&undated["id"])]);
    }
    let stats = async |query: &str| asa.read(&format!("/v1/players/me/stats?source=all&by=month&{query}")).await;
    let all = stats("").await;
    assert_has(&all, json!({ "matches": 2, "losses": 1, "current_streak": 1, "longest_loss_streak": 0 }));
    assert_eq!((each(list(&all["periods"]), "month"), &all["analysis"]["matches"]), (vec!["2019-03"], &json!(1)));
    for span in ["since=0000-01-01", "until=2999-01-01"] {
        assert_has(&stats(span).await, json!({ "matches": 1, "analysis": { "matches": 0 } }));
        assert_eq!(asa.all(&format!("/v1/matches?player=me&{span}")).await.len(), 1);
        assert_eq!(asa.all(&format!("/v1/me/decisions?{span}")).await.len(), 0);
    }
    let own = asa.all("/v1/me/decisions?limit=2").await;
    assert_eq!(own.len(), list(&decisions).iter().filter(|decision| decision["side"] == "white").count());
    assert_has(&own[0], json!({ "finished_at": null }));
    let rows = rows_of(&asa.get("/v1/matches/export?format=csv").await.text);
    assert_has(&rows[1], json!({ "created_at": "", "finished_at": "" }));
    for format in ["mat", "json"] {
        let download = asa.get(&format!("{}/record.{format}", path_of(&undated))).await.text;
        assert_eq!(masha.import(download).await.expect(201)["undated"], true);
    }
    world.database.assert_verifies();

    assert_has(
        &asa.amend(&undated, json!({ "played_at": "2020-05-01" })).await.expect(200),
        json!({ "undated": null }),
    );
    let all = stats("since=2000-01-01").await;
    assert_eq!(
        (each(list(&all["periods"]), "month"), &all["current_streak"]),
        (vec!["2019-03", "2020-05"], &json!(-1))
    );
}

#[tokio::test]
async fn a_money_session_or_a_fragment_counts_in_all_but_the_matches_won_and_lost() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let mut decisions = 0;
    for length in ["0 point", "9 point"] {
        let file = match_file("Ann", "Bo", &FINAL).replace("5 point", length).replace(" and the match", "");
        let view = asa.upload("/v1/imports?as=Ann", file).await.expect(201);
        let own = asa.analysis_of(&path_of(&view)).await["white"].take();
        decisions += number(&own["plays"]) + number(&own["cube_decisions"]);
    }
    let expected = json!({
        "matches": 0, "wins": 0, "losses": 0, "without_result": 2, "current_streak": 0, "games": 6, "games_won": 2, "dice": { "rolls": 6 },
        "analysis": { "matches": 2, "decisions": decisions },
    });
    assert_has(&asa.read("/v1/players/me/stats?source=imported").await, expected);
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_resigned_match_is_no_gammon() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for ending in ["Wins 4016 point", "Wins 4 points"] {
        asa.upload("/v1/imports?as=Bo", SHORT_MATCH.replace("Wins 4 points and the match", ending)).await.expect(201);
    }
    let expected = json!({ "wins": 2, "games_won": 4, "gammons_won": 1, "backgammons_won": 0 });
    assert_has(&asa.read("/v1/players/me/stats?source=imported").await, expected);
}

#[tokio::test]
async fn an_xg_file_is_told_by_its_content_and_may_be_twice_as_large_as_any_other() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let events = kotra::formats::mat::read(SHORT_MATCH, tomorrow()).unwrap().events;
    let xg = Xg::of(["Ann", "Bo"], &events);
    let large = xg.file_with(false, &vec![b' '; 15 << 20]);
    let view = asa.upload("/v1/imports?as=bo", large.clone()).await.expect(201);
    let expected = json!({
        "white": { "name": "Ann" }, "you": "black", "result": { "winner": "black" }, "warnings": [],
        "finished_at": "2019-03-14T19:30:00Z",
    });
    assert_has(&view, expected);
    assert_eq!(asa.batch("", large.clone()).await[0]["outcome"], "duplicate");

    let (cut_short, text_file) = (large[..9000].to_vec(), SHORT_MATCH.into());
    let lines = asa.batch("", zip_of([("a.xg", large), ("b.xg", text_file), ("c.xg", cut_short.clone())])).await;
    assert_eq!(each(&lines, "outcome"), ["duplicate", "duplicate", "refused"]);
    let refusal = asa.import(cut_short).await.expect_problem(422, "unreadable_match_file");
    assert!(text(&refusal["detail"]).contains("cut short"));
    asa.import(vec![b' '; 15 << 20]).await.expect_problem(413, "too_large");
    let oversized = head("POST /v1/imports", &asa, "192.0.2.1", &["content-length: 16777217"]);
    assert_eq!(Raw::sending(&world.server, oversized).await.status().await, Some(413));
}
