//! Work that one greedy client keeps asking for.

use std::time::Duration;

use futures_util::future::join_all;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use crate::support::files::{SHORT_MATCH, padded_gzip, padded_zip};
use crate::support::raw::{Raw, head};
use crate::support::{Client, Server};

pub const GREEDY_ADDRESS: &str = "127.0.0.1";
pub const VICTIM: &str = "bystander";
pub const PASSWORD: &str = "correct horse";
const NAMES_GUESSED_AT: usize = 30;
/// Black is to play the opening position.
const OPENING: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:-1:00:0:0:0:0:10";
/// With double ones, it has hundreds of plays.
const SCATTERED: &str = "XGID=-AAAAAAAAAAAAAAA--------o-:0:0:1:00:0:0:0:0:10";

#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    EmptyGzip,
    EmptyZip,
    Evaluations,
    Trees,
    Guesses,
    Bots,
    StalledUploads,
    Challenges,
    Lockout,
}

/// Each with its name, and how many requests it keeps in flight.
pub const LOADS: [(Load, &str, usize); 9] = [
    (Load::EmptyGzip, "gzip bodies of 8 MB of empty blocks", 2),
    (Load::EmptyZip, "zips of 8 MB of empty blocks", 2),
    (Load::Evaluations, "evaluations", 115),
    (Load::Trees, "trees with no token", 400),
    (Load::Guesses, "wrong passwords at 30 names", 300),
    (Load::Bots, "matches with a bot to move", 450),
    (Load::StalledUploads, "stalled batches", 5),
    (Load::Challenges, "challenges to the bystander", 500),
    (Load::Lockout, "guesses at the bystander's password from 11 addresses", 110),
];

impl Load {
    /// It never ends.
    pub async fn keep_up(self, server: &Server, in_flight: usize) {
        let greedy = server.player("greedy").await;
        let nobody = server.anonymous();
        let packed = match self {
            Load::EmptyGzip => padded_gzip(SHORT_MATCH, 8_000_000),
            // It holds enough not to be refused before it is unpacked.
            Load::EmptyZip => padded_zip(&" ".repeat(4_100_000), 8_000_000),
            _ => Vec::new(),
        };
        let batch = || greedy.request(Method::POST, "/v1/imports/batch").body(packed.clone());
        let ask_once = async |number: usize| match self {
            Load::EmptyGzip => send(batch().header("content-encoding", "gzip")).await,
            Load::EmptyZip => send(batch()).await,
            Load::Evaluations => {
                post(&greedy, "/v1/variants/backgammon/evaluation", json!({ "xgid": OPENING, "dice": [2, 2] })).await;
            }
            Load::Trees => {
                let question = json!({ "xgid": SCATTERED, "dice": [1, 1] });
                post(&nobody, "/v1/variants/backgammon/plays?include=tree", question).await;
            }
            Load::Guesses => guess(&nobody, &format!("guessed-{}", number % NAMES_GUESSED_AT)).await,
            Load::Bots => leave_a_bot_to_think(&greedy).await,
            Load::StalledUploads => {
                let upload = head("POST /v1/imports/batch", &greedy, GREEDY_ADDRESS, &["content-length: 60000000"]);
                Raw::sending(server, upload + "PK").await.rest().await;
            }
            Load::Challenges => post(&greedy, "/v1/matches", json!({ "opponent": VICTIM })).await,
            Load::Lockout => {
                let address = format!("198.51.100.{}", number % 11);
                guess(&server.anonymous().with_header("x-forwarded-for", &address), VICTIM).await;
            }
        };
        let keep_asking = async |number| loop {
            ask_once(number).await;
        };
        join_all((0..in_flight).map(keep_asking)).await;
    }
}

pub async fn sign_up_those_guessed_at(server: &Server) {
    for number in 0..NAMES_GUESSED_AT {
        let account = json!({ "name": format!("guessed-{number}"), "password": PASSWORD });
        server.anonymous().post("/v1/players", account).await.expect(201);
    }
}

async fn guess(client: &Client, name: &str) {
    post(client, "/v1/tokens", json!({ "name": name, "password": "wrong horse" })).await;
}

async fn leave_a_bot_to_think(greedy: &Client) {
    let settings =
        json!({ "variant": "backgammon", "opponent": "bot-strong", "side": "white", "start": { "xgid": OPENING } });
    let mut view = greedy.post("/v1/matches", settings).await.expect(201);
    let path = format!("/v1/matches/{}", view["id"].as_str().unwrap());
    while view["waiting_for"] == "black" {
        view = greedy.get(&format!("{path}?after={}&wait=60", view["version"])).await.expect(200);
    }
    greedy.post(&format!("{path}/forfeit"), json!({})).await.expect(200);
}

async fn post(client: &Client, path: &str, body: Value) {
    send(client.request(Method::POST, path).json(&body)).await;
}

/// The reply is not parsed, and a refusal is followed by a pause, since this client shares the server's cores.
async fn send(request: RequestBuilder) {
    let reply = request.send().await.unwrap();
    let status = reply.status().as_u16();
    reply.bytes().await.unwrap();
    match status {
        200 | 201 | 400 | 401 => {}
        409 | 429 | 503 => tokio::time::sleep(Duration::from_millis(rand::random_range(1000..4000))).await,
        _ => panic!("the load was answered {status}"),
    }
}
