//! Two players at a match, who know no rules and pick from the plays that the server lists.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::{Client, Server};

pub const VARIANTS: [&str; 4] = ["icelandic", "icelandic_traditional", "backgammon", "long_nardy"];
pub const MATCH_FILE: &str = include_str!("../match_files/fixtures/short-match.mat");

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

#[track_caller]
pub fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not an array"))
}

pub fn path_of(view: &Value) -> String {
    format!("/v1/matches/{}", text(&view["id"]))
}

/// A command that the side awaited may send, for a match that was read with its `plays`.
pub fn next_command(view: &Value, random: &mut StdRng) -> (&'static str, Value) {
    match text(&view["game"]["phase"]) {
        "move" => ("move", json!({ "steps": items(&view["plays"]).choose(random).unwrap()["steps"] })),
        "double" => ("take", json!({})),
        "resignation" => ("accept-resignation", json!({})),
        _ if view["dice_source"] == "manual" => ("roll", json!({ "dice": [random.random_range(1..=6), 3] })),
        _ => ("roll", json!({})),
    }
}

/// A backgammon position with one checker a side, which is quick to judge.
pub fn last_roll() -> Value {
    let mut points = [0; 24];
    (points[0], points[23]) = (1, -1);
    let board = json!({ "points": points, "white_bar": 0, "black_bar": 0, "white_off": 14, "black_off": 14 });
    json!({ "board": board, "turn": "white", "dice": [2, 1] })
}

pub struct Table {
    pub white: Client,
    pub black: Client,
    /// The match as it was last seen.
    pub view: Value,
}

impl Table {
    /// Two new players at a private match of backgammon.
    pub async fn new(server: &Server) -> Table {
        let (white, black) = (server.player("Ása").await, server.player("Маша").await);
        Table::start(&white, &black, json!({ "variant": "backgammon" })).await
    }

    /// White's challenge, which Black has yet to answer.
    pub async fn offer(white: &Client, black: &Client, mut settings: Value) -> Table {
        settings["side"] = json!("white");
        let view = white.post("/v1/matches", settings).await.expect(201);
        Table { white: white.clone(), black: black.clone(), view }
    }

    pub async fn start(white: &Client, black: &Client, settings: Value) -> Table {
        let mut table = Table::offer(white, black, settings).await;
        table.join().await;
        table
    }

    pub async fn join(&mut self) {
        self.send("black", "join", json!({ "invite_code": self.view["invite_code"] })).await;
    }

    pub fn path(&self) -> String {
        path_of(&self.view)
    }

    pub fn seat(&self, side: &str) -> &Client {
        if side == "white" { &self.white } else { &self.black }
    }

    pub async fn send(&mut self, side: &str, command: &str, body: Value) {
        let path = format!("{}/{command}?include=plays", self.path());
        self.view = self.seat(side).post(&path, body).await.expect(200);
    }

    /// Sends a command for the side awaited.
    pub async fn act(&mut self, command: &str, body: Value) {
        let side = self.view["waiting_for"].clone();
        self.send(text(&side), command, body).await;
    }

    /// Sends `commands` commands, or fewer if the match ends.
    pub async fn play(&mut self, commands: usize) {
        let mut random = StdRng::seed_from_u64(1);
        for _ in 0..commands {
            if self.view["status"] != "playing" {
                return;
            }
            let (command, body) = next_command(&self.view, &mut random);
            self.act(command, body).await;
        }
    }

    /// The same players, talking to another server.
    pub fn move_to(&mut self, server: &Server) {
        (self.white, self.black) = (self.white.via(server), self.black.via(server));
    }

    pub async fn history(&self) -> Value {
        self.white.get(&format!("{}/record.json", self.path())).await.expect(200)["events"].take()
    }
}
