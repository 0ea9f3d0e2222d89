//! What HTTP's own documents ask of a server, and replies that are sent in parts.

use crate::kit::*;
use crate::support::raw::{Raw, head, long_match_file};

async fn ask(client: &Client, method: Method, path: &str) -> Reply {
    Reply::to(client.request(method, path)).await.unwrap()
}

#[tokio::test]
async fn head_answers_like_get_without_the_body() {
    let world = World::new().await;
    let [asa] = world.players(["Ása"]).await;
    let table = Table::start(&asa, &asa, json!({ "variant": "backgammon" })).await;
    let of_the_match = ["events", "record.json", "record.mat", "board.svg"].map(|route| table.route(route));
    let others = ["/", "/healthz", "/readyz", "/openapi.json", "/docs/", "/v1/me", "/v1/matches/export", "/v1/nothing"];
    for path in of_the_match.iter().map(String::as_str).chain(others).chain([&*table.path]) {
        let (got, headed) = (asa.get(path).await, ask(&asa, Method::HEAD, path).await);
        assert_eq!(headed.status, got.status, "{path}");
        for name in ["content-type", "etag", "cache-control"] {
            assert_eq!(headed.header(name), got.header(name), "{path}");
        }
    }

    // Nothing follows the head, not even of a stream, so the connection serves the next request.
    let mut connection = Raw::open(&world.server).await;
    for path in [&table.route("stream"), "/v1/me"] {
        connection.send(head(&format!("HEAD {path}"), &asa, "192.0.2.1", &[])).await;
        assert_eq!(connection.status().await, Some(200));
    }
    connection.send(head("HEAD /v1/me", &asa, "192.0.2.1", &["connection: close"])).await;
    let rest = connection.rest().await;
    let length = format!("content-length: {}\r\n", asa.get("/v1/me").await.text.len());
    assert!(rest.contains("\r\n\r\nHTTP/1.1 200") && rest.contains(&length) && rest.ends_with("\r\n\r\n"), "{rest}");

    assert_eq!(ask(&asa, Method::PUT, "/healthz").await.header("allow"), Some("GET, HEAD"));
    let refused = ask(&asa, Method::HEAD, &table.route("roll")).await;
    assert_eq!((refused.status, refused.header("allow")), (405, Some("POST")));
}

#[tokio::test]
async fn every_error_can_be_read_by_a_browser_and_no_reply_is_stored() {
    let world = World::with_flags(&["--cors-origins=https://app.example.com"]).await;
    let browser = world.server.player("Ása").await.with_header("origin", "https://app.example.com");
    for (method, path, status) in [
        (Method::GET, "/v1/me", 200),
        (Method::GET, "/v1/nothing", 404),
        (Method::GET, "/v1/matches/not-an-id", 404),
        (Method::PUT, "/v1/matches", 405),
        (Method::GET, "/v1/matches?sort=name", 422),
    ] {
        let reply = ask(&browser, method, path).await;
        assert_eq!((reply.status, reply.json.get("code").is_some()), (status, status != 200), "{path}");
        assert_eq!(reply.header("access-control-allow-origin"), Some("https://app.example.com"), "{path}");
        assert_eq!(reply.header("cache-control"), Some("no-store"), "{path}");
    }
}

#[tokio::test]
async fn if_match_with_a_list_needs_one_of_its_versions() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, json!({})).await;
    let current = format!("\"{}\"", table.view().await["version"]);
    let forfeit = async |lines: &[&str]| {
        let client = lines.iter().fold(asa.clone(), |client, line| client.with_header("If-Match", line));
        client.command(&table.path, "forfeit").await
    };
    for lines in [&["\"1\", \"99\""][..], &["\"another,server's\""], &["\"1\"", "\"99\""]] {
        forfeit(lines).await.expect_problem(412, "stale_version");
    }
    forfeit(&["\"99\", latest"]).await.expect_problem(412, "stale_version");
    for line in ["latest", "", "1, 99"] {
        forfeit(&[line]).await.expect_problem(400, "malformed_request");
    }
    forfeit(&["\"1\"", &format!("\"other\",, {current} , \"99\"")]).await.expect(200);
}

#[tokio::test]
async fn a_body_that_reads_like_requests_is_only_a_body() {
    let world = World::new().await;
    let [asa] = world.players(["Ása"]).await;
    let file = "; downloaded over HTTP/1.1\n\n".repeat(16) + SHORT_MATCH;
    let length = format!("content-length: {}", file.len());
    let mut connection = Raw::open(&world.server).await;
    for _ in 0..2 {
        connection.send(head("POST /v1/imports", &asa, "192.0.2.1", &[&length]) + &file).await;
        assert_eq!(connection.status().await, Some(201));
    }
}

#[tokio::test]
async fn a_finished_matchs_stream_resumed_at_its_end_has_no_content() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, json!({})).await;
    let last = number(&table.act("white", "forfeit").await["version"]);
    let resumed = asa.with_header("Last-Event-ID", &last.to_string()).get(&table.route("stream")).await;
    assert_eq!((resumed.status, &*resumed.text), (204, ""));
    assert_eq!(asa.get(&table.route(&format!("stream?after={last}"))).await.status, 204);
    let rest = Stream::open(&asa, &table.route(&format!("stream?after={}", last - 1))).await.until_closed().await;
    assert_eq!(rest.iter().map(|message| &*message.kind).collect::<Vec<_>>(), ["event", "match"]);
}

#[tokio::test]
async fn a_long_record_is_the_match_and_then_each_of_its_events() {
    let world = World::new().await;
    let [asa] = world.players(["Ása"]).await;
    let import = async |file: &str| path_of(&asa.import(file).await.expect(201));
    let short = include_str!("../match_files/fixtures/short-match.mat");
    let paths = [import(short).await, import(&long_match_file()).await, import(short).await];
    let export = asa.get("/v1/matches/export?sort=created&order=asc").await.text;
    assert_eq!(export.lines().count(), paths.len());
    for (path, line) in paths.iter().zip(export.split_inclusive('\n')) {
        let (mut events, mut page) = (Vec::new(), "events?limit=200".to_owned());
        loop {
            let reply = asa.get(&format!("{path}/{page}")).await;
            events.push(reply.text["{\"items\":[".len()..reply.text.rfind(']').unwrap()].to_owned());
            let Some(cursor) = reply.json["next_cursor"].as_str() else { break };
            page = format!("events?limit=200&cursor={cursor}");
        }
        let (record, ending) =
            (asa.get(&format!("{path}/record.json")).await, format!("}},\"events\":[{}]}}", events.join(",")));
        assert!(record.text.starts_with("{\"format\":1,\"match\":{") && record.text.ends_with(&ending));
        assert!(line.ends_with(&format!("{ending}\n")));
        assert_eq!(path_of(&record.json["match"]), *path);
    }
}

#[tokio::test]
async fn a_history_with_a_hole_never_passes_for_a_whole_record() {
    let world = World::new().await;
    let [asa] = world.players(["Ása"]).await;
    let sound = asa.create(json!({})).await;
    let settings = json!({ "variant": "long_nardy", "length": 99, "use_cube": false, "auto_roll": true });
    let (table, mut rng) = (Table::start(&asa, &asa, settings).await, Rng::seed_from_u64(3));
    while number(&table.play(20, &mut rng).await["version"]) < 1100 {}
    let record = table.route("record.json");

    world.database.execute("DELETE FROM events WHERE seq = 1050").await;
    assert!(Reply::to(asa.request(Method::GET, &record)).await.is_err(), "the record was not broken off");
    let export = asa.read("/v1/matches/export").await;
    assert_eq!(export["match"]["id"], sound["id"]);
    let last = number(&table.view().await["version"]);
    world.database.execute(&format!("DELETE FROM events WHERE seq = {last}")).await;
    asa.get(&record).await.expect_problem(500, "internal_error");
}
