//! Who may call what. Every operation in the served OpenAPI document must have a row here.

use std::collections::BTreeMap;

use chrono::{TimeDelta, Utc};
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Client, Reply, Server, TestDatabase};
use crate::table::{MATCH_FILE, Table, last_roll, text};

const CALLERS: [&str; 4] = ["a revoked token of the owner's", "no token", "a stranger", "the opponent"];

/// The status that each of [`CALLERS`] gets. Paths name the owner's things: a private match that
/// waits for the owner to roll, a token, an import, a private tournament that the opponent has joined, and the owner's account.
const EXPECTED: &[([u16; 4], &str)] = &[
    ([200, 200, 200, 200], "health readiness list_bots list_variants get_leaderboard get_position_picture get_server"),
    ([202, 202, 202, 202], "request_recovery"),
    ([204, 204, 204, 204], "stop_mail restore_session"),
    ([303, 303, 303, 303], "open_page_to_stop_mail"),
    ([422, 422, 422, 422], "confirm_email"),
    ([401, 401, 200, 200], "list_devices list_identities"),
    ([401, 401, 403, 403], "add_identity"),
    ([401, 401, 404, 404], "remove_device remove_identity"),
    ([201, 201, 201, 201], "sign_up sign_in"),
    ([401, 200, 200, 200], "search_players get_player get_stats list_ratings get_rating_history"),
    ([401, 200, 200, 200], "list_matches export_matches list_tournaments list_legal_plays"),
    ([401, 401, 200, 200], "get_account change_account list_tokens list_blocks start_vacation list_cards"),
    (
        [401, 401, 200, 200],
        "get_inbox stream_my_matches sync_matches export_account get_evaluation count_my_analyses search_decisions import_batch",
    ),
    ([401, 401, 201, 201], "create_match create_tournament import_match file_report add_device"),
    ([401, 401, 202, 202], "request_my_analyses request_rollout"),
    ([401, 401, 204, 204], "delete_account end_vacation block_player unblock_player keep_session"),
    ([401, 401, 403, 403], "create_operator_token delete_player find_players inspect_player export_player"),
    ([401, 401, 403, 403], "change_player recover_account arrange_match void_match list_operator_log"),
    ([401, 401, 403, 403], "list_reports resolve_report void_wins list_bars lift_bar"),
    ([401, 401, 404, 404], "revoke_token delete_import change_import get_rollout answer_card"),
    ([401, 404, 404, 200], "get_tournament get_tournament_results get_tournament_qr_code"),
    ([401, 401, 404, 403], "add_entrant clear_result"),
    ([401, 401, 404, 200], "join_tournament withdraw_from_tournament"),
    ([401, 401, 404, 403], "change_tournament start_tournament cancel_tournament remove_from_tournament report_result"),
    ([401, 404, 404, 404], "get_analysis"),
    ([401, 404, 404, 200], "get_match list_events list_games stream_match"),
    ([401, 404, 404, 200], "get_board_picture get_record get_match_file"),
    ([401, 401, 404, 200], "forfeit add_entropy set_automation give_time list_messages"),
    ([401, 401, 404, 201], "send_message"),
    ([401, 401, 404, 204], "mark_messages_read"),
    ([401, 401, 404, 409], "roll play_move offer_double take_double drop_double join_match cancel_match"),
    ([401, 401, 404, 409], "resign accept_resignation decline_resignation rematch request_analysis renew_offer"),
];

/// These answer everyone alike, but must leave out the owner's private match.
const LISTS: [&str; 5] = ["list_matches", "export_matches", "get_inbox", "sync_matches", "export_account"];

/// The operations, other than reads and the operator's, that a suspended player is not refused.
const WHILE_SUSPENDED: [&str; 9] = [
    "keep_session",
    "sign_up",
    "sign_in",
    "revoke_token",
    "remove_device",
    "delete_account",
    "sync_matches",
    "list_legal_plays",
    "get_evaluation",
];

/// These come from a letter, or ask for one, and read no token.
const BY_MAIL: [&str; 4] = ["request_recovery", "confirm_email", "stop_mail", "open_page_to_stop_mail"];

const OPERATOR_KEY: &str = "known-only-to-the-operator";
/// Nothing listens there.
const NOWHERE: &str = "http://127.0.0.1:1";

struct Scene {
    table: Table,
    owner: String,
    token_id: String,
    callers: [Client; 4],
}

impl Scene {
    async fn new(server: &Server, number: usize) -> Scene {
        let (nobody, owner) = (server.anonymous(), format!("owner-{number}"));
        // Repeating a sign-up gives a second token with no password to hash.
        let signing_up = nobody.with_header("idempotency-key", &format!("{number:032}"));
        let sign_up = async || signing_up.post("/v1/players", json!({ "name": owner })).await.expect(201);
        let (kept, revoked) = (sign_up().await, sign_up().await);
        let white = nobody.with_token(text(&kept["token"]));
        white.delete(&format!("/v1/tokens/{}", text(&revoked["token_id"]))).await.expect(204);
        let black = server.player(&format!("opponent-{number}")).await;
        let settings = json!({
            "variant": "backgammon", "length": 5, "clock": { "delay_seconds": 600, "reserve_seconds": 600 },
            "dice_source": "manual",
        });
        let table = Table::start(&white, &black, settings).await;
        let stranger = server.player(&format!("stranger-{number}")).await;
        let callers = [nobody.with_token(text(&revoked["token"])), nobody, stranger, black];
        Scene { table, token_id: text(&kept["token_id"]).to_owned(), owner, callers }
    }

    async fn fill_in(&self, template: &str) -> String {
        let id = match template {
            "/v1/tokens/{id}" => json!(self.token_id),
            "/v1/me/devices/{id}" => self.table.white.post("/v1/me/devices", browser(9)).await.expect(201)["id"].take(),
            "/v1/unsubscriptions" => return format!("{template}?key={}", self.token_id),
            "/v1/imports/{id}" => {
                let import = self.table.white.request(Method::POST, "/v1/imports").body(MATCH_FILE);
                Reply::to(import).await.unwrap().expect(201)["id"].take()
            }
            "/v1/rollouts/{id}" => {
                self.table.white.post("/v1/variants/backgammon/rollouts", last_roll()).await.expect(202)["id"].take()
            }
            "/v1/me/practice/{id}/answer" => self.card().await,
            "/v1/variants/{variant}/board.svg" => {
                return "/v1/variants/backgammon/board.svg?gnubg_position_id=4HPwATDgc/ABMA".to_owned();
            }
            _ if template.starts_with("/v1/tournaments/") => {
                let mut created = self.table.white.post("/v1/tournaments", tournament()).await.expect(201);
                let entry = json!({ "invite_code": created["invite_code"] });
                self.table
                    .black
                    .post(&format!("/v1/tournaments/{}/join", text(&created["id"])), entry)
                    .await
                    .expect(200);
                created["id"].take()
            }
            _ => self.table.view["id"].clone(),
        };
        template
            .replace("{id}", text(&id))
            .replace("{number}", "1")
            .replace("{player}", &self.owner)
            .replace("{variant}", "backgammon")
    }

    async fn card(&self) -> Value {
        let (owner, blunder) = (&self.table.white, "1 point match\nGame 1\nAnn : 0     Bo : 0\n1) 61: 24/23 8/2");
        let import = Reply::to(owner.request(Method::POST, "/v1/imports?as=Ann").body(blunder)).await.unwrap();
        let analysis = format!("/v1/matches/{}/analysis", text(&import.json["id"]));
        owner.post(&analysis, json!({})).await.expect(202);
        owner.get(&format!("{analysis}?wait=60")).await.expect(200);
        owner.get("/v1/me/practice").await.expect(200)["items"][0]["id"].take()
    }
}

fn browser(number: usize) -> Value {
    let point = "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU";
    let endpoint = format!("{NOWHERE}/{number}");
    json!({ "kind": "web_push", "endpoint": endpoint, "p256dh": point, "auth": "AAAAAAAAAAAAAAAAAAAAAA" })
}

fn tournament() -> Value {
    json!({ "name": "Cup", "format": "knockout", "over_the_board": true })
}

/// A body with nothing wrong in it, so that only the caller decides the answer.
fn body(operation: &str, caller: usize) -> String {
    let body = match operation {
        "import_match" | "import_batch" => return MATCH_FILE.to_owned(),
        "sign_up" => json!({ "name": format!("newcomer-{caller}") }),
        "sign_in" => json!({ "name": "regular", "password": "correct horse" }),
        "request_recovery" => json!({ "email": "asa@example.org" }),
        "confirm_email" => json!({ "code": "a guess" }),
        "add_identity" => json!({ "id_token": "a.b.c" }),
        "add_device" => browser(caller),
        "create_operator_token" => json!({ "external_id": "42" }),
        "file_report" => json!({ "player": "regular", "text": "rude" }),
        "start_vacation" => json!({ "until": Utc::now() + TimeDelta::days(1) }),
        "list_legal_plays" | "get_evaluation" | "request_rollout" => last_roll(),
        "play_move" => json!({ "notation": "1/off" }),
        "answer_card" => json!({ "notation": "13/7 8/7" }),
        "create_tournament" => tournament(),
        "remove_from_tournament" => json!({ "player": "regular" }),
        "add_entrant" => json!({ "name": "Jón" }),
        "report_result" => json!({ "winner": "white" }),
        "add_entropy" => json!({ "value": "salt" }),
        "send_message" => json!({ "text": "hello" }),
        "give_time" => json!({ "seconds": 1 }),
        _ => json!({}),
    };
    body.to_string()
}

async fn start(database: &TestDatabase) -> Server {
    let mail = ["--smtp-url=smtp://127.0.0.1:1", "--mail-from=kotra@club.example", "--public-url=https://club.example"];
    let server =
        Server::start(database, &[&["--operator-key", OPERATOR_KEY, "--push-origins", NOWHERE], &mail[..]].concat());
    server.anonymous().post("/v1/players", json!({ "name": "regular", "password": "correct horse" })).await.expect(201);
    server
}

/// Each served operation, with its path's template and its method.
async fn operations(server: &Server) -> Vec<(String, Method, Value)> {
    let document = server.anonymous().get("/openapi.json").await.expect(200);
    let members = |value: &Value| value.as_object().unwrap().clone();
    let of_path = |(template, item): (String, Value)| {
        members(&item)
            .into_iter()
            .map(move |(method, operation)| (template.clone(), method.to_uppercase().parse().unwrap(), operation))
    };
    members(&document["paths"]).into_iter().flat_map(of_path).collect()
}

async fn call(caller: &Client, method: &Method, path: &str, operation: &Value, number: usize) -> reqwest::Response {
    let mut request = caller.request(method.clone(), path);
    if operation["requestBody"].is_object() {
        request = request.body(body(text(&operation["operationId"]), number));
    }
    request.send().await.unwrap()
}

#[tokio::test]
async fn a_suspended_player_is_refused_every_write_on_any_server_and_a_wrong_key_opens_nothing() {
    let database = TestDatabase::new().await;
    let (server, second) = (start(&database).await, Server::start(&database, &[]));
    let (operator, wrong_key) =
        (server.anonymous().with_token(OPERATOR_KEY), server.anonymous().with_token("a-wrong-key"));
    let suspend = async |scene: &Scene, number| {
        for name in [&scene.owner, &format!("stranger-{number}")] {
            let change = json!({ "suspended_until": "2999-01-01", "reason": "test" });
            operator.send(Method::PATCH, &format!("/v1/operator/players/{name}"), change).await.expect(200);
        }
    };
    // Only the operations that may go on can change a scene, and so need one of their own.
    let (shared, mut cases) = (Scene::new(&server, 0).await, Vec::new());
    for (number, (template, method, operation)) in (1..).zip(operations(&server).await) {
        let own = if WHILE_SUSPENDED.contains(&text(&operation["operationId"])) {
            Some(Scene::new(&server, number).await)
        } else {
            None
        };
        let path = own.as_ref().unwrap_or(&shared).fill_in(&template).await;
        if let Some(scene) = &own {
            suspend(scene, number).await;
        }
        cases.push((number, method, path, operation, own));
    }
    suspend(&shared, 0).await;

    for (number, method, path, operation, own) in cases {
        let (name, scene) = (text(&operation["operationId"]), own.as_ref().unwrap_or(&shared));
        if operation["security"].is_array() {
            assert_eq!(call(&wrong_key, &method, &path, &operation, number).await.status(), 401, "{name}");
        }
        if operation["tags"][0] == "operator" || BY_MAIL.contains(&name) {
            continue;
        }
        let may_go_on = method == Method::GET || own.is_some();
        for caller in [&scene.table.white, &scene.callers[2]].into_iter().take(if may_go_on { 1 } else { 2 }) {
            let response = call(&caller.via(&second), &method, &path, &operation, number).await;
            if may_go_on {
                assert!(response.status().is_success() || response.status() == 404, "{name}: {}", response.status());
            } else {
                assert_eq!(response.json::<Value>().await.unwrap_or_default()["code"], "suspended", "{name}");
            }
        }
    }
}

#[tokio::test]
async fn every_route_gives_a_revoked_token_nobody_a_stranger_and_the_opponent_only_their_due() {
    let database = TestDatabase::new().await;
    let server = start(&database).await;
    let mut rows: BTreeMap<_, _> =
        EXPECTED.iter().flat_map(|(statuses, names)| names.split(' ').map(move |name| (name, statuses))).collect();

    for (template, method, operation) in operations(&server).await {
        let name = text(&operation["operationId"]);
        let statuses = rows.remove(name).unwrap_or_else(|| panic!("add {name} to EXPECTED"));
        let scene = Scene::new(&server, rows.len()).await;
        let path = scene.fill_in(&template).await;
        for (index, (caller, &status)) in scene.callers.iter().zip(statuses).enumerate() {
            let case = format!("{name} with {}", CALLERS[index]);
            let response = call(caller, &method, &path, &operation, index).await;
            assert_eq!(response.status(), status, "{case}");
            assert!(operation["responses"][status.to_string()].is_object(), "{case}: {status} is not described");
            if CALLERS[index] == "the opponent" && status < 300 {
                continue;
            }
            if status >= 400 || LISTS.contains(&name) {
                assert!(!response.text().await.unwrap().contains(text(&scene.table.view["id"])), "{case}");
            }
            let after = scene.table.white.get(&scene.table.path()).await.expect(200);
            assert_eq!(after["version"], scene.table.view["version"], "{case} changed the match");
        }
    }
    assert!(rows.is_empty(), "these are no longer served: {rows:?}");
}
