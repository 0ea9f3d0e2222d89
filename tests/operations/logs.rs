//! What the log and the metrics tell, and what they must not.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::cluster::{Cluster, assert_says};
use crate::configured::Configured;
use crate::support::{Client, Server, TestDatabase, eventually};
use crate::table::{Table, text};

const OPERATOR_KEY: &str = "known-only-to-the-operator";
const WEBHOOK_SECRET: &str = "c2lnbnMtZXZlcnktd2ViaG9vay1vZi10aGlzLXRlc3Q=";
const PASSWORDS: [&str; 3] = ["first-horse-battery", "second-horse-battery", "wrong-horse-battery"];

fn lines(log: &str) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("this line is not JSON: {line}"));
    log.split_inclusive('\n').filter(|line| line.ends_with('\n')).map(parse).collect()
}

/// Sends each kind of secret, both where it belongs and where it is refused, and returns them.
async fn use_every_secret(nobody: &Client) -> Vec<String> {
    let [first, second, wrong] = PASSWORDS;
    let signup_key = "a-sign-up-key-that-could-get-a-token";
    let signing_up = nobody.with_header("idempotency-key", signup_key);
    let session = signing_up.post("/v1/players", json!({ "name": "Ása", "password": first })).await.expect(201);
    nobody.post("/v1/tokens", json!({ "name": "Ása", "password": wrong })).await.expect(401);
    nobody.post("/v1/tokens", json!({ "name": "Ása", "password": [first] })).await.expect(422);
    let revoked = nobody.post("/v1/tokens", json!({ "name": "Ása", "password": first })).await.expect(201);
    let white = nobody.with_token(text(&session["token"]));
    let change = json!({ "password": second, "current_password": first });
    white.send(reqwest::Method::PATCH, "/v1/me", change).await.expect(200);
    nobody.with_token(text(&revoked["token"])).get("/v1/me").await.expect(401);
    let operator = nobody.with_token(OPERATOR_KEY);
    let external = operator.post("/v1/operator/tokens", json!({ "external_id": "42" })).await.expect(201);

    let black = nobody.with_token(text(&external["token"]));
    let mut table = Table::offer(&white, &black, json!({})).await;
    let invite_code = table.view["invite_code"].clone();
    nobody.get(&format!("{}?invite_code={}", table.path(), text(&invite_code))).await.expect(200);
    nobody.get(&format!("/nowhere?invite_code={}", text(&invite_code))).await.expect(404);
    table.join().await;
    table.play(4).await;
    table.act("forfeit", json!({})).await;

    let issued =
        [&session["token"], &revoked["token"], &external["token"], &invite_code, &table.view["fairness"]["secret"]];
    issued.map(text).into_iter().chain(PASSWORDS).chain([signup_key]).map(str::to_owned).collect()
}

#[tokio::test]
async fn no_secret_reaches_the_log_at_any_level() {
    let (cluster, receiver) = (Cluster::start(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (link, address) = (cluster.proxy(), receiver.local_addr().unwrap());
    // Each delivery fails, so that it is logged.
    std::thread::spawn(move || receiver.incoming().for_each(drop));
    let server = Configured::start(&[
        ("RUST_LOG", "trace"),
        ("KOTRA_DATABASE_URL", &link.url.replace("kotra@", "kotra:database-password@")),
        ("KOTRA_OPERATOR_KEY", OPERATOR_KEY),
        ("KOTRA_WEBHOOK_URL", &format!("http://hooks:receiver-password@{address}/secret-path?key=secret-query")),
        ("KOTRA_WEBHOOK_SECRET", &format!("whsec_{WEBHOOK_SECRET}")),
    ])
    .await;
    let secrets = use_every_secret(&server.client).await;
    eventually("a webhook fails", async || server.log().contains("a webhook failed").then_some(())).await;

    let log = server.log();
    assert!(lines(&log).iter().any(|line| line["level"] == "TRACE"));
    let configured =
        [OPERATOR_KEY, WEBHOOK_SECRET, "database-password", "receiver-password", "secret-path", "secret-query"];
    for secret in secrets.iter().map(String::as_str).chain(configured) {
        assert_eq!(log.lines().find(|line| line.contains(secret)), None, "{secret}");
    }
}

#[tokio::test]
async fn each_request_is_one_line_with_its_id_whatever_a_user_sends() {
    const FORGERY: &str = "x\"}\n{\"level\":\"ERROR\",\"message\":\"forged\"}\n\u{1b}[2J";
    let database = TestDatabase::new().await;
    for format in ["json", "text"] {
        let server = Server::start(&database, &["--log-format", format]);
        let (nobody, encoded) = (server.anonymous(), form_urlencoded::byte_serialize(FORGERY.as_bytes()));
        let replies = [
            nobody.with_header("x-request-id", "from-the-proxy.1").get("/v1/variants").await,
            nobody.with_header("x-request-id", "\" status=200 forged=\"").get("/v1/me").await,
            nobody.get(&format!("/v1/players/{}", encoded.collect::<String>())).await,
            nobody.post("/v1/players", json!({ "name": FORGERY })).await,
            nobody.post("/v1/players", json!({ FORGERY: 1 })).await,
        ];
        let ids = replies.each_ref().map(|reply| reply.header("x-request-id").unwrap());
        assert_eq!(ids[0], "from-the-proxy.1");
        assert!(ids[1].bytes().all(|byte| byte.is_ascii_hexdigit()), "{}", ids[1]);

        let log = server.log();
        let about_requests: Vec<_> = log.lines().filter(|line| !line.contains("background work")).collect();
        assert_eq!(about_requests.len(), replies.len(), "{log}");
        assert!(!log.contains('\u{1b}'), "{log}");
        for ((line, id), reply) in about_requests.into_iter().zip(ids).zip(&replies) {
            assert_says(line, id);
            if format == "json" {
                let line: Value = serde_json::from_str(line).unwrap();
                assert_eq!([&line["request_id"], &line["status"]], [&json!(id), &json!(reply.status)]);
                assert_eq!(line["error"], reply.json["code"]);
            }
        }
    }
}

#[tokio::test]
async fn an_internal_error_is_explained_in_the_log_and_not_to_the_caller() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let player = server.player("Ása").await;
    database.execute("DROP TABLE blocks").await;
    let reply = player.get("/v1/me/blocks").await;
    let line =
        lines(&server.log()).into_iter().find(|line| line["request_id"] == reply.header("x-request-id").unwrap());
    assert_says(text(&line.unwrap()["error"]), "relation \"blocks\" does not exist");
    assert!(!reply.text.contains("blocks"), "{}", reply.text);
    reply.expect_problem(500, "internal_error");
}

#[tokio::test]
async fn metrics_count_requests_by_operation_and_never_by_path() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let table = Table::new(&server).await;
    for path in [&table.path(), "/metrics", "/v1/unheard-of"] {
        server.anonymous().get(path).await.expect(404);
    }
    let metrics = server.metrics().await;
    assert_says(metrics.header("content-type").unwrap(), "application/openmetrics-text");
    for line in [
        "kotra_http_request_seconds_count{route=\"sign_up\",status=\"201\"} 2\n",
        "kotra_http_request_seconds_count{route=\"get_match\",status=\"404\"} 1\n",
        "kotra_http_request_seconds_count{route=\"other\",status=\"404\"} 2\n",
        &format!("kotra_events_appended_total {}\n", table.view["version"]),
        "kotra_open_streams 0\n",
        "# EOF\n",
    ] {
        assert_says(&metrics.text, line);
    }
}
