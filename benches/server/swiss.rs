//! Drawing each round of the largest Swiss beside a match in play.

use std::time::{Duration, Instant};

use reqwest::Method;
use serde_json::{Value, json};

use crate::measure::{median, millis_since};
use crate::player::{Table, time_moves_during};
use crate::support::{Server, TestDatabase};

const ROUNDS: usize = 12;

pub async fn run() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let (organiser, mut table) = (server.player("organiser").await, Table::new(&server, 0).await);
    let swiss = json!({ "name": "Open", "format": "swiss", "rounds": ROUNDS, "over_the_board": true });
    let created = organiser.post("/v1/tournaments", swiss).await;
    let path = created.header("location").unwrap();
    let send = async |command: &str, body: Value| {
        let sent = Instant::now();
        // Parsing a reply of this size would hold up the table, which shares the thread.
        let reply = organiser.request(Method::POST, &format!("{path}/{command}")).json(&body).send().await.unwrap();
        reply.error_for_status().unwrap().bytes().await.unwrap();
        millis_since(sent)
    };
    for number in 0..511 {
        send("entrants", json!({ "name": format!("Player {number}") })).await;
    }
    time_moves_during("on an idle server", &mut table, tokio::time::sleep(Duration::from_secs(3))).await;

    let (mut draws, mut reports) = (vec![send("entrants", json!({ "name": "The last" })).await], Vec::new());
    let play = async {
        for number in 1..=256 * (ROUNDS - 1) {
            let winner = if rand::random() { "white" } else { "black" };
            let took = send(&format!("pairings/{number}/result"), json!({ "winner": winner })).await;
            if number % 256 == 0 { &mut draws } else { &mut reports }.push(took);
        }
    };
    time_moves_during("while results arrive", &mut table, play).await;
    println!(
        "the request that draws each round of 512, in ms: {draws:.0?}; any other result: p50 {:.0}",
        median(&mut reports)
    );

    let last = format!("pairings/{}/result", 256 * (ROUNDS - 1));
    let redraw = async {
        for winner in ["white", "black"].repeat(10) {
            send(&last, json!({ "winner": winner })).await;
        }
    };
    time_moves_during("while the last round is drawn again and again", &mut table, redraw).await;
}
