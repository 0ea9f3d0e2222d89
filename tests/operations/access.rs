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
    ([200, 200, 200, 200], "health readiness metrics list_bots list_variants list_legal_plays get_leaderboard"),
    ([201, 201, 201, 201], "sign_up sign_in"),
    ([401, 200, 200, 200], "search_players get_player get_stats list_ratings get_rating_history"),
    ([401, 200, 200, 200], "list_matches export_matches list_tournaments"),
    ([401, 401, 200, 200], "get_account change_account list_tokens list_blocks start_vacation"),
    (
        [401, 401, 200, 200],
        "get_inbox stream_my_matches get_hint sync_matches export_account get_evaluation count_my_analyses search_decisions import_batch",
    ),
    ([401, 401, 201, 201], "create_match create_tournament import_match"),
    ([401, 401, 202, 202], "request_my_analyses"),
    ([401, 401, 204, 204], "delete_account end_vacation block_player unblock_player"),
    ([401, 401, 403, 403], "create_operator_token delete_player"),
    ([401, 401, 404, 404], "revoke_token delete_import change_import"),
    ([401, 404, 404, 200], "get_tournament"),
    ([401, 401, 404, 200], "join_tournament withdraw_from_tournament"),
    ([401, 401, 404, 403], "start_tournament cancel_tournament remove_from_tournament report_result"),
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
            "/v1/imports/{id}" => {
                let import = self.table.white.request(Method::POST, "/v1/imports").body(MATCH_FILE);
                Reply::to(import).await.unwrap().expect(201)["id"].take()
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
        "create_operator_token" => json!({ "external_id": "42" }),
        "start_vacation" => json!({ "until": Utc::now() + TimeDelta::days(1) }),
        "list_legal_plays" | "get_hint" | "get_evaluation" => last_roll(),
        "play_move" => json!({ "notation": "1/off" }),
        "create_tournament" => tournament(),
        "remove_from_tournament" => json!({ "player": "regular" }),
        "report_result" => json!({ "winner": "white" }),
        "add_entropy" => json!({ "value": "salt" }),
        "send_message" => json!({ "text": "hello" }),
        "give_time" => json!({ "seconds": 1 }),
        _ => json!({}),
    };
    body.to_string()
}

#[tokio::test]
async fn every_route_gives_a_revoked_token_nobody_a_stranger_and_the_opponent_only_their_due() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &["--operator-key", "known-only-to-the-operator"]);
    server.anonymous().post("/v1/players", json!({ "name": "regular", "password": "correct horse" })).await.expect(201);
    let document = server.anonymous().get("/openapi.json").await.expect(200);
    let members = |value: &Value| value.as_object().unwrap().clone();
    let mut rows: BTreeMap<_, _> =
        EXPECTED.iter().flat_map(|(statuses, names)| names.split(' ').map(move |name| (name, statuses))).collect();

    for (template, operations) in members(&document["paths"]) {
        for (method, operation) in members(&operations) {
            let (name, method) = (text(&operation["operationId"]), method.to_uppercase().parse::<Method>().unwrap());
            let statuses = rows.remove(name).unwrap_or_else(|| panic!("add {name} to EXPECTED"));
            let scene = Scene::new(&server, rows.len()).await;
            let path = scene.fill_in(&template).await;
            for (index, (caller, &status)) in scene.callers.iter().zip(statuses).enumerate() {
                let case = format!("{name} with {}", CALLERS[index]);
                let mut request = caller.request(method.clone(), &path);
                if operation["requestBody"].is_object() {
                    request = request.body(body(name, index));
                }
                let response = request.send().await.unwrap();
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
    }
    assert!(rows.is_empty(), "these are no longer served: {rows:?}");
}
