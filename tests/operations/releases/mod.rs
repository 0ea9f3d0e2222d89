//! Old history always opens: every release's frozen database is tried with today's server.
//!
//! A folder of tests/releases holds `database.sql`, and `requests.jsonl` with what that release
//! answered. [`freeze`] writes both. Once the release is out they never change.

mod community;
mod freeze;
mod study;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use reqwest::Method;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::calendar::Calendar;
use crate::cluster::succeeds;
use crate::support::{Client, Reply, Server, TestDatabase};
use crate::table::{Table, VARIANTS, items, text};

const OPERATOR_KEY: &str = "known-only-to-the-operator";
const DUMP: &str = "database.sql";
const REQUESTS: &str = "requests.jsonl";

/// A request that a release answered: a read, or a write that can be repeated.
#[derive(Default, Serialize, Deserialize)]
struct Request {
    token: String,
    path: String,
    /// It is a POST if it has one.
    body: Option<Value>,
    key: Option<String>,
    /// Without the fields that depend on the day it is asked.
    answer: Value,
}

impl Request {
    async fn send(&self, nobody: &Client) -> Reply {
        let caller = nobody.with_token(&self.token);
        let caller = self.key.iter().fold(caller, |caller, key| caller.with_header("idempotency-key", key));
        let reply = match &self.body {
            Some(body) => caller.post(&self.path, body.clone()).await,
            None => caller.get(&self.path).await,
        };
        assert!(reply.status < 300, "{}: {}", self.path, reply.text);
        reply
    }
}

/// A match file is kept as one string.
fn answer_of(reply: Reply) -> Value {
    if reply.json.is_null() { json!(reply.text) } else { reply.json }
}

fn shelf() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases")
}

fn releases() -> Vec<PathBuf> {
    let folders = shelf().read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let releases: Vec<_> = folders.collect();
    assert!(!releases.is_empty());
    releases
}

fn requests(release: &Path) -> Vec<Request> {
    let lines = fs::read_to_string(release.join(REQUESTS)).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each match of a release, with its events.
fn matches(requests: &[Request]) -> impl Iterator<Item = &Value> {
    requests.iter().filter(|request| request.path.contains("?at=")).map(|request| &request.answer)
}

/// A saved answer, with what the changelog says has changed.
async fn as_announced(server: &Server, request: &Request) -> Value {
    let mut answer = request.answer.clone();
    if let Some(path) = request.path.strip_suffix("/record.mat") {
        let is_undated = server.anonymous().with_token(&request.token).get(path).await.json["undated"] == true;
        let lines = text(&answer).split_inclusive('\n');
        return json!(lines.filter(|line| !(is_undated && line.contains("EventDate"))).collect::<String>());
    }
    if answer["voided"] == true {
        ["white", "black"].into_iter().for_each(|side| answer[side]["rating_change"] = Value::Null);
    }
    answer
}

/// Fails unless all that was `saved` is still said. An object may have gained fields.
fn assert_kept(saved: &Value, today: &Value, place: &str) {
    match (saved, today) {
        (Value::Object(fields), _) => {
            fields.iter().for_each(|(name, saved)| assert_kept(saved, &today[name], &format!("{place} .{name}")));
        }
        (Value::Array(saved), Value::Array(today)) if saved.len() == today.len() => {
            for (index, (saved, today)) in saved.iter().zip(today).enumerate() {
                assert_kept(saved, today, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(saved, today, "{place}"),
    }
}

/// Takes a match further, and to its end. `anyone` is for a seat that is offered to nobody in particular.
async fn play_on(saved: &Value, players: &HashMap<&Value, Client>, anyone: &Client) {
    let player = |side: &str| players.get(&saved[side]["player_id"]).or(players.get(&saved["invited"]["id"]));
    let [white, black] = ["white", "black"].map(|side| player(side).unwrap_or(anyone).clone());
    let path = format!("/v1/matches/{}?include=plays", text(&saved["id"]));
    let mut table = Table { view: white.get(&path).await.expect(200), white, black };
    if saved["status"] == "open" {
        let time = |value| text(value).parse::<chrono::DateTime<chrono::Utc>>().unwrap();
        if time(&saved["expires_at"]) <= time(&table.view["server_time"]) {
            return assert_eq!(items(&table.history().await).last().unwrap()["reason"], "expired");
        }
        table.join().await;
    }
    // A clock gets back all the time since the freeze, as it does after any outage.
    assert_eq!(table.view["status"], "playing", "{path}");
    table.play(6).await;
    assert!(table.view["version"].as_u64() > saved["version"].as_u64());
    if table.view["status"] == "playing" {
        table.act("forfeit", json!({})).await;
    }
}

/// Each is found by a name, known as a duplicate, and can be claimed and dated.
async fn claim_imports(importer: &Client) {
    for import in items(&importer.get("/v1/matches?player=me&source=imported").await.expect(200)["items"]) {
        let (id, name) = (text(&import["id"]), text(&import["white"]["name"]));
        assert!(importer.get(&format!("/v1/matches?player=me&name={name}")).await.text.contains(id));
        let record = importer.get(&format!("/v1/matches/{id}/record.json")).await.text;
        let again = Reply::to(importer.request(Method::POST, "/v1/imports/batch").body(record)).await.unwrap();
        assert_eq!(again.json["outcome"], "duplicate");
        let change = json!({ "side": "white", "played_at": "2011-11-11" });
        importer.send(Method::PATCH, &format!("/v1/imports/{id}"), change).await.expect(200);
        assert!(importer.get("/v1/matches?player=me&side=white&until=2012-01-01").await.text.contains(id));
    }
}

async fn void_rated_matches(server: &Server) {
    let rated = server.anonymous().get("/v1/matches?rated=true&status=finished&limit=200").await.expect(200);
    assert!(!items(&rated["items"]).is_empty());
    for view in items(&rated["items"]) {
        let path = format!("/v1/operator/matches/{}/void", text(&view["id"]));
        let voided =
            server.anonymous().with_token(OPERATOR_KEY).post(&path, json!({ "reason": "a test" })).await.expect(200);
        assert_eq!((&voided["voided"], &voided["finished_at"]), (&json!(true), &view["finished_at"]));
    }
}

async fn assert_answers_as_it_did(server: &Server, requests: &[Request]) {
    for request in requests {
        let reply = request.send(&server.anonymous()).await;
        assert_eq!(reply.header("idempotency-replayed").is_some(), request.key.is_some(), "{}", request.path);
        assert_kept(&as_announced(server, request).await, &answer_of(reply), &request.path);
    }
}

async fn open_every_release(days_from_now: i32) {
    for release in releases() {
        let (mut database, requests) = (TestDatabase::empty().await, requests(&release));
        database.execute(&fs::read_to_string(release.join(DUMP)).unwrap()).await;
        if database.is_citus().await {
            succeeds(&["distribute", "--database-url", &database.url]);
        }
        if days_from_now != 0 {
            Calendar::install(&mut database).await.turn_to(days_from_now).await;
        }
        let server = Server::start(&database, &["--operator-key", OPERATOR_KEY]);
        assert_answers_as_it_did(&server, &requests).await;
        database.assert_verifies();

        if release.ends_with("0.2.0") {
            let misjudged = "SELECT count(*) FROM tournaments WHERE ranks_leavers <> (ended_at IS NOT NULL)";
            assert_eq!(database.number(misjudged).await, 0);
        }

        let has_analyses = database.number("SELECT count(*) FROM analyses").await > 0;
        assert_eq!(database.number("SELECT count(*) FROM cards").await > 0, has_analyses);

        let ended = database.number("SELECT count(*) FROM matches WHERE ended_at IS NOT NULL").await;
        assert!(database.run(&["compact"]).status.success());
        assert!(ended > 0 && database.number("SELECT count(DISTINCT match_id) FROM folds").await >= ended);
        assert_answers_as_it_did(&server, &requests).await;
        database.assert_verifies();

        let accounts = requests.iter().filter(|request| request.path == "/v1/me");
        let players =
            accounts.map(|request| (&request.answer["id"], server.anonymous().with_token(&request.token))).collect();
        let newcomer = server.player("newcomer").await;
        for importer in HashMap::values(&players) {
            claim_imports(importer).await;
        }
        assert!(database.number("SELECT count(*) FROM seats WHERE imported AND side IS NOT NULL").await > 0);
        for saved in matches(&requests).filter(|saved| matches!(text(&saved["status"]), "open" | "playing")) {
            play_on(saved, &players, &newcomer).await;
        }
        void_rated_matches(&server).await;
        assert_eq!(
            database.number("SELECT count(*) FROM ratings WHERE matches <> 0 OR abs(rating - 1500) > 1e-9").await,
            0
        );
        database.assert_verifies();
    }
}

#[tokio::test]
async fn every_released_database_opens_answers_as_it_did_verifies_compacts_and_plays_on() {
    open_every_release(0).await;
}

#[tokio::test]
async fn every_released_database_will_still_open_in_ten_years() {
    open_every_release(3653).await;
}

/// The kinds of event that each release was the first to store. A kind that is not yet released needs only the
/// golden bytes of the store's own tests.
const KINDS_OF_EVENT: [(&str, &str); 3] = [
    (
        "0.1.0",
        "created joined cancelled entropy_added automation_changed time_given time_refunded clock_paused clock_resumed \
    game_started opening_rolled rolled moved passed doubled took dropped resignation_offered resignation_accepted \
    resignation_declined game_ended match_ended",
    ),
    ("0.2.0", "bearoff_changed renewed voided"),
    ("0.3.0", "cube_set"),
];

/// The API shows a refund as time given, and a change of `auto_bearoff` as one of automation.
fn kind_of(event: &Value) -> &str {
    match text(&event["type"]) {
        "time_given" if !event["refund_ms"].is_null() => "time_refunded",
        "automation_changed" if !event["auto_bearoff"].is_null() => "bearoff_changed",
        kind => kind,
    }
}

#[test]
fn each_release_holds_the_kinds_of_event_that_it_added() {
    for release in releases() {
        let listed = KINDS_OF_EVENT.iter().find(|(version, _)| release.ends_with(version));
        let (version, kinds) = listed.unwrap_or_else(|| panic!("add {} to KINDS_OF_EVENT", release.display()));
        let requests = requests(&release);
        let held: BTreeSet<_> = matches(&requests).flat_map(|saved| items(&saved["events"])).map(kind_of).collect();
        for kind in kinds.split_whitespace() {
            assert!(held.contains(kind), "{version} has no {kind}: add it to freeze.rs");
        }
        let known: Vec<_> = KINDS_OF_EVENT.iter().flat_map(|(_, kinds)| kinds.split_whitespace()).collect();
        assert_eq!(held.iter().find(|kind| !known.contains(kind)), None, "add it to KINDS_OF_EVENT");
    }
}

#[test]
fn the_releases_hold_every_variant_in_every_status() {
    let requests: Vec<_> = releases().iter().flat_map(|release| requests(release)).collect();
    for variant in VARIANTS {
        for status in ["open", "playing", "finished", "cancelled"] {
            let is_one = |saved: &Value| saved["variant"] == variant && saved["status"] == status;
            assert!(matches(&requests).any(is_one), "no release has a match of {variant} that is {status}");
        }
    }
}
