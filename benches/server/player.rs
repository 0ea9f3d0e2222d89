//! Two players who play backgammon against each other at random, match after match.

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use kotra::rules::{Board, BySide, Dice, Position, Side, Variant};
use rand::seq::IndexedRandom;
use serde::Deserialize;

use crate::connection::Connection;
use crate::measure::{millis_since, quantile};
use crate::support::Server;

const LIVE_MATCH: &str = r#"{"variant":"backgammon","side":"white","visibility":"public",
    "clock":{"delay_seconds":12,"reserve_seconds":600}}"#;

/// The little of a Match that is needed to play on.
#[derive(Deserialize)]
pub struct Seen {
    pub id: String,
    pub version: u32,
    pub waiting_for: Option<String>,
    game: Option<Game>,
}

#[derive(Deserialize)]
pub struct Game {
    dice: Option<[u8; 2]>,
    board: Checkers,
}

#[derive(Deserialize)]
struct Checkers {
    points: [i8; 24],
    white_bar: u8,
    black_bar: u8,
    white_off: u8,
    black_off: u8,
}

pub struct Table {
    connection: Connection,
    pub tokens: BySide<String>,
    pub seen: Option<Seen>,
}

impl Table {
    pub async fn new(server: &Server, number: usize) -> Table {
        let token = async |side| server.player(&format!("{side}-{number}")).await.token.unwrap();
        let tokens = BySide::new(token("white").await, token("black").await);
        Table { connection: Connection::open(server).await, tokens, seen: None }
    }

    pub async fn move_to(&mut self, server: &Server) {
        self.connection = Connection::open(server).await;
    }

    /// Sends the one command that comes next: create, join, roll or move.
    pub async fn command(&mut self) -> &Seen {
        let (side, path, body) = match &self.seen {
            Some(Seen { id, game: None, .. }) => (Side::Black, format!("/v1/matches/{id}/join"), String::new()),
            Some(Seen { id, game: Some(game), waiting_for: Some(side), .. }) => {
                let side = if side == "white" { Side::White } else { Side::Black };
                match game.random_play(side) {
                    Some(play) => (side, format!("/v1/matches/{id}/move"), play),
                    None => (side, format!("/v1/matches/{id}/roll"), String::new()),
                }
            }
            _ => (Side::White, "/v1/matches".to_owned(), LIVE_MATCH.to_owned()),
        };
        let reply = self.connection.call("POST", &path, &self.tokens[side], &body).await;
        self.seen.insert(serde_json::from_slice(reply).unwrap())
    }
}

/// Has a table play a command every 10 ms for as long as `meanwhile` takes, and prints the latencies.
pub async fn time_moves_during<T>(name: &str, table: &mut Table, meanwhile: impl Future<Output = T>) -> T {
    let (is_done, mut latencies) = (Cell::new(false), Vec::new());
    let play = async {
        while !is_done.get() {
            let sent = Instant::now();
            table.command().await;
            latencies.push(millis_since(sent));
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let (outcome, ()) = tokio::join!(meanwhile.inspect(|_| is_done.set(true)), play);
    let [median, high] = [0.5, 0.99].map(|share| quantile(&mut latencies, share));
    println!("{} commands {name}: median {median:.2} ms, p99 {high:.2} ms", latencies.len());
    outcome
}

impl Game {
    pub fn position(&self, side: Side) -> Position {
        let Checkers { points, white_bar, black_bar, white_off, black_off } = self.board;
        let board = Board { points, bar: BySide::new(white_bar, black_bar), off: BySide::new(white_off, black_off) };
        Position::new(Variant::Backgammon, board, side).unwrap()
    }

    pub fn dice(&self) -> Option<Dice> {
        self.dice.and_then(|[first, second]| Dice::new(first, second))
    }

    fn random_play(&self, side: Side) -> Option<String> {
        let dice = self.dice()?;
        let plays = self.position(side).plays(dice);
        let steps = plays.choose(&mut rand::rng())?.steps().iter();
        let steps: Vec<_> = steps.map(|step| format!(r#"{{"from":{},"to":{}}}"#, step.from, step.to)).collect();
        Some(format!(r#"{{"steps":[{}]}}"#, steps.join(",")))
    }
}
