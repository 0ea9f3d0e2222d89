//! Flags, their variables, and CORS.

use reqwest::Method;
use serde_json::json;

use crate::cluster::{assert_says, fails, run, succeeds};
use crate::configured::Configured;
use crate::support::{Client, Reply, Server, TestDatabase};

const APP: &str = "https://app.example.com";

#[test]
fn every_flag_has_a_variable_and_is_in_the_manual() {
    let (help, manual) = (succeeds(&["serve", "--help"]), include_str!("../../docs/reference.md"));
    let flags: Vec<_> = help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next()).collect();
    assert!(flags.contains(&"listen"), "{help}");
    for flag in flags {
        assert_says(&help, &format!("[env: KOTRA_{}", flag.to_uppercase().replace('-', "_")));
        assert!(manual.contains(&format!("| `--{flag}` |")), "docs/reference.md leaves out --{flag}");
    }
}

#[tokio::test]
async fn a_server_can_be_set_up_by_variables_alone_and_an_empty_one_counts_as_unset() {
    let database = TestDatabase::new().await;
    let server = Configured::start(&[
        ("DATABASE_URL", &database.url),
        ("KOTRA_SIGNUP", "off"),
        ("KOTRA_OPERATOR_KEY", "known-only-to-the-operator"),
        ("KOTRA_DATABASE_URL", ""),
        ("KOTRA_DATA_DIR", ""),
        ("KOTRA_WEBHOOK_URL", ""),
        ("KOTRA_CORS_ORIGINS", ""),
        ("KOTRA_TRUSTED_PROXIES", ""),
        ("KOTRA_POLL_SECONDS", ""),
        ("RUST_LOG", ""),
    ])
    .await;
    server.client.post("/v1/players", json!({ "name": "Ása" })).await.expect_problem(403, "forbidden");
    let operator = server.client.with_token("known-only-to-the-operator");
    operator.post("/v1/operator/tokens", json!({ "external_id": "42" })).await.expect(201);
    assert_eq!(database.number("SELECT count(*) FROM players WHERE external_id = '42'").await, 1);
    assert_says(&server.log(), "/v1/operator/tokens");
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    // The URL is checked last, and keeps a setting that is wrongly accepted from starting a server.
    const NO_DATABASE: &str = "--database-url=none";
    for (setting, advice) in [
        ("--cors-origins=app.example.com", "an origin looks like"),
        ("--cors-origins=https://app.example.com/play", "an origin looks like"),
        ("--trusted-proxies=proxy", "give an address, or a network"),
        ("--webhook-url=http://127.0.0.1/", "--webhook-secret"),
        ("--smtp-url=smtp://127.0.0.1", "--mail-from"),
        ("--public-url=club.example", "it must be an address such as"),
        ("--public-url=https://club.example/#/", "it must be an address such as"),
        ("--push-origins=*", "an origin looks like"),
        ("--oidc=https://appleid.apple.com", "an https issuer and a client's id"),
        ("--oidc=http://login.example=app", "an https issuer and a client's id"),
        ("--database-connections=0", "--database-connections"),
    ] {
        assert_says(&run(&[setting, NO_DATABASE], 2), advice);
    }
    let (from, public) = ("--mail-from=kotra@club.example", "--public-url=https://club.example");
    for (settings, advice) in [
        (&["--smtp-url=smtp://127.0.0.1", from][..], "mail needs --public-url"),
        (&["--smtp-url=smtp://127.0.0.1", "--mail-from=Kotra", public], "--mail-from must look like"),
        (&["--smtp-url=http://user:hunter2@mail.example", from, public], "must begin with smtp://"),
        (&["--smtp-url=smtp://user:hunter2#@mail.example", from, public], "with %XX for"),
        (&["--smtp-url=smtp://user:hunter2@mail.example?tls=off", from, public], "password unencrypted"),
        (&["--fcm-credentials=missing.json"], "cannot use --fcm-credentials missing.json: No such file"),
        (&["--fcm-credentials=Cargo.toml"], "it is no service account's key"),
    ] {
        let refusal = fails(&[settings, &[NO_DATABASE]].concat());
        assert_says(&refusal, advice);
        assert!(!refusal.contains("hunter2"), "{refusal}");
    }
    let refusal = fails(&["--webhook-url=http://127.0.0.1/", "--webhook-secret=not base64", NO_DATABASE]);
    assert_says(&refusal, "--webhook-secret must be");
    let (long, short) = ("whsec_MTIzNDU2Nzg5MDEyMzQ1Njc4OTAxMjM0", "whsec_MTIzNDU2Nzg5MDEyMzQ1Njc4OTAxMjM=");
    for (current, old, flag) in [(short, long, "--webhook-secret"), (long, short, "--webhook-old-secret")] {
        let secrets = ["--webhook-secret", current, "--webhook-old-secret", old];
        let refusal = fails(&[&["--webhook-url=http://127.0.0.1/", NO_DATABASE], &secrets[..]].concat());
        assert_says(&refusal, &format!("{flag} has under 24 bytes"));
        assert!(!refusal.contains("MTIz"), "{refusal}");
    }
}

async fn preflight(browser: &Client) -> Reply {
    let request = browser.request(Method::OPTIONS, "/v1/matches").header("access-control-request-method", "POST");
    Reply::to(request.header("access-control-request-headers", "authorization,idempotency-key")).await.unwrap()
}

#[tokio::test]
async fn browsers_may_call_only_from_the_origins_listed() {
    let database = TestDatabase::new().await;
    for (flags, allowed) in [
        (&[][..], false),
        (&["--cors-origins=https://other.example.com,http://app.example.com"], false),
        (&["--cors-origins=https://other.example.com,https://App.example.com/"], true),
        (&["--cors-origins=*"], true),
    ] {
        let server = Server::start(&database, flags);
        let browser = server.anonymous().with_header("origin", APP);
        let (asked, refused) = (preflight(&browser).await, browser.get("/v1/me").await);
        for reply in [&asked, &refused] {
            assert_eq!(reply.header("access-control-allow-origin"), allowed.then_some(APP), "{flags:?}");
            assert_eq!(reply.header("access-control-allow-credentials"), None);
        }
        if allowed {
            assert_says(asked.header("access-control-allow-headers").unwrap(), "idempotency-key");
            let exposed = refused.headers.get_all("access-control-expose-headers");
            let exposed: String = exposed.iter().map(|line| line.to_str().unwrap()).collect();
            assert_says(&exposed, "www-authenticate");
            assert_says(&exposed, "x-request-id");
        }
    }
}
