//! The limits on what clients can make a server hold. All run with `--rate-limit off`, which lifts none of them.

use reqwest::Method;
use serde_json::json;

use crate::support::raw::{Raw, allow_many_connections, head, long_match_file};
use crate::support::{Client, Reply, Server, TestDatabase, eventually};
use crate::table::{MATCH_FILE, Table, path_of};

const BEHIND_A_PROXY: &str = "--trusted-proxies=127.0.0.1";
const GREEDY: &str = "192.0.2.1";
const MEBIBYTE: usize = 1 << 20;
/// What one player may hold while nobody else holds anything.
const SHARE: usize = 20 * MEBIBYTE;

fn from(client: &Client, address: &str) -> Client {
    client.with_header("x-forwarded-for", address)
}

async fn import(client: &Client, file: String) -> Reply {
    Reply::to(client.request(Method::POST, "/v1/imports").body(file)).await.unwrap()
}

async fn held_bytes(server: &Server) -> usize {
    let metrics = server.metrics().await.text;
    metrics.lines().find_map(|line| line.strip_prefix("kotra_held_bytes ")).unwrap().parse().unwrap()
}

async fn until_held(server: &Server, is_enough: impl Fn(usize) -> bool) {
    eventually("the bytes held are as expected", async || is_enough(held_bytes(server).await).then_some(())).await;
}

#[tokio::test]
async fn unfinished_uploads_use_up_only_their_players_share_and_never_hold_up_a_move() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[BEHIND_A_PROXY]);
    let mut table = Table::new(&server).await;
    let upload = head("POST /v1/imports", &table.white, GREEDY, &["content-length: 1048576"]);
    let mut unfinished = Vec::new();
    for _ in 0..20 {
        unfinished.push(Raw::sending(&server, upload.clone() + "the first few bytes").await);
    }
    until_held(&server, |bytes| bytes > SHARE - MEBIBYTE).await;

    assert_eq!(Raw::sending(&server, &upload).await.status().await, Some(503));
    let in_chunks = head("POST /v1/imports", &table.white, GREEDY, &["transfer-encoding: chunked"]);
    let chunk = format!("80000\r\n{}\r\n", " ".repeat(0x80000));
    assert_eq!(Raw::sending(&server, in_chunks + &chunk).await.status().await, Some(503));
    let padded = MATCH_FILE.to_owned() + &" ".repeat(MEBIBYTE / 2);
    let refusal = import(&from(&table.white, "192.0.2.2"), padded.clone()).await;
    assert_eq!(refusal.header("retry-after"), Some("1"));
    refusal.expect_problem(503, "unavailable");

    import(&from(&table.black, GREEDY), padded.clone()).await.expect(201);
    (table.white, table.black) = (from(&table.white, GREEDY), from(&table.black, GREEDY));
    table.play(4).await;
    drop(unfinished);
    until_held(&server, |bytes| bytes == 0).await;
    import(&table.white, padded).await.expect(201);
}

#[tokio::test]
async fn replies_that_are_not_taken_count_until_they_are_gone() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[BEHIND_A_PROXY]);
    let (player, neighbour) = (server.player("Ása").await, server.player("Bo").await);
    let long = path_of(&import(&player, long_match_file()).await.expect(201));
    let neighbours = path_of(&import(&neighbour, long_match_file()).await.expect(201));
    for path in [format!("{long}/record.json"), format!("{long}?after=0"), "/v1/matches/export".to_owned()] {
        let (request, mut stalled) = (head(&format!("GET {path}"), &player, GREEDY, &[]), Vec::new());
        loop {
            let mut reader = Raw::sending(&server, &request).await;
            match reader.status().await {
                Some(200) => stalled.push(reader),
                refusal => break assert_eq!(refusal, Some(503), "{path}"),
            }
            assert!(stalled.len() < 300, "{path} was never refused");
        }
        assert!(stalled.len() >= 8 && held_bytes(&server).await <= SHARE, "{path}: {} readers", stalled.len());
        let as_neighbour = head(&format!("GET {}", path.replace(&long, &neighbours)), &neighbour, GREEDY, &[]);
        assert_eq!(Raw::sending(&server, as_neighbour).await.status().await, Some(200), "{path}");
        from(&player, GREEDY).get("/v1/me").await.expect(200);
        drop(stalled);
        until_held(&server, |bytes| bytes == 0).await;
    }
}

#[tokio::test]
async fn a_request_head_may_have_16_kib() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let with_padding = |length| {
        let padding = format!("padding: {}", "x".repeat(length));
        head("GET /healthz", &server.anonymous(), GREEDY, &[&padding, &padding, &padding])
    };
    let mut connection = Raw::open(&server).await;
    for _ in 0..3 {
        connection.send(with_padding(5_000)).await;
        assert_eq!(connection.status().await, Some(200));
    }
    connection.send(with_padding(8_000)).await;
    assert_eq!((connection.status().await, connection.status().await), (Some(431), None));
    let long_path = format!("GET /{} HTTP/1.1\r\n\r\n", "x".repeat(100_000));
    assert_eq!(Raw::sending(&server, long_path).await.status().await, Some(431));
}

#[tokio::test]
async fn pipelined_requests_are_answered_in_order() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let pair = "GET /v1/bots HTTP/1.1\r\nhost: kotra\r\n\r\nGET /nothing HTTP/1.1\r\nhost: kotra\r\n\r\n";
    let mut connection = Raw::open(&server).await;
    for pairs in [8, 300, 8] {
        connection.send(pair.repeat(pairs)).await;
        for expected in [200, 404].repeat(pairs) {
            assert_eq!(connection.status().await, Some(expected));
        }
    }
}

#[tokio::test]
async fn what_follows_a_request_is_left_unread_until_it_is_answered() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let mut table = Table::new(&server).await;
    let wait = format!("GET {}?after={}&wait=60", table.path(), table.view["version"]);
    // If the server read as far as the last line, it would close the connection at once.
    let behind = "GET /healthz HTTP/1.1\r\nhost: kotra\r\n\r\n".repeat(100) + "not a request\r\n\r\n";
    let mut connection = Raw::sending(&server, head(&wait, &table.white, GREEDY, &[]) + &behind).await;
    table.play(1).await;
    for _ in 0..50 {
        assert_eq!(connection.status().await, Some(200));
    }
}

#[tokio::test]
async fn no_body_spoils_a_connection_for_the_request_after_it() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let (nobody, player) = (server.anonymous(), server.player("Ása").await);
    let bodies = ["GET / HTTP/1.1\r\n\r\n".repeat(3), " ".repeat(16_300), " ".repeat(60_000)];
    // With no token the body is never read.
    for (client, body, is_chunked) in itertools::iproduct!([&nobody, &player], bodies, [false, true]) {
        let start = |framing: &str| head("POST /v1/matches", client, GREEDY, &[framing]);
        let request = match is_chunked {
            true => start("transfer-encoding: chunked") + &format!("{:x}\r\n{body}\r\n0\r\n\r\n", body.len()),
            false => start(&format!("content-length: {}", body.len())) + &body,
        };
        let mut connection = Raw::sending(&server, request).await;
        assert!(connection.status().await.is_some());
        connection.send(head("GET /healthz", client, GREEDY, &["connection: close"])).await;
        let rest = connection.rest().await;
        let (first_head, _) = rest.split_once("\r\n\r\n").unwrap();
        assert!(!rest.contains("HTTP/1.1 431"), "{}: {rest}", body.len());
        assert!(first_head.contains("connection: close") || rest.contains("HTTP/1.1 200"), "{}: {rest}", body.len());
    }
}

#[tokio::test]
async fn beyond_1200_connections_the_quietest_makes_way_and_streams_stay() {
    allow_many_connections();
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let mut table = Table::new(&server).await;
    let follow = head(&format!("GET {}/stream", table.path()), &table.white, GREEDY, &["connection: close"]);
    let mut stream = Raw::sending(&server, follow).await;
    assert_eq!(stream.status().await, Some(200));

    let mut quiet = Vec::new();
    for _ in 0..1_400 {
        let mut connection = Raw::sending(&server, "GET /healthz HTTP/1.1\r\nhost: kotra\r\n\r\n").await;
        assert_eq!(connection.status().await, Some(200));
        quiet.push(connection);
    }
    for (index, expected) in [(0, None), (100, None), (400, Some(200)), (1_399, Some(200))] {
        quiet[index].send("GET /healthz HTTP/1.1\r\nhost: kotra\r\n\r\n").await;
        assert_eq!(quiet[index].status().await, expected, "connection {index}");
    }
    table.play(2).await;
    table.white.post(&format!("{}/forfeit", table.path()), json!({})).await.expect(200);
    assert!(stream.rest().await.contains("match_ended"));
}
