//! What play by post costs a player in visits, and their app in requests and bytes.

use std::io::Read;

use futures_util::future::join_all;
use kotra::engine::Evaluator;
use kotra::rules::{Side, Variant};
use reqwest::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::measure::median;
use crate::player::Game;
use crate::support::meter::Meter;
use crate::support::{Client, Server, TestDatabase};

const MATCHES: usize = 120;
const AT_ONCE: usize = 4;
const RUNNING: usize = 60;
const ANSWERED: usize = 45;
const FINISHED: u32 = 50_000;

/// The chances of winning from which a player doubles, takes, and keeps the next chance to double.
const DOUBLE_FROM: f32 = 0.7;
const TAKE_FROM: f32 = 0.25;
const NEAR_FROM: f32 = 0.6;

/// What is done for both players. They always have `auto_roll` and `auto_forced`.
#[derive(Clone, Copy)]
struct Habits {
    auto_bearoff: bool,
    roll_next: bool,
}

const ALL_HELP: Habits = Habits { auto_bearoff: true, roll_next: true };

/// A five-point match between two players who make the play that looks best at sight.
struct Table {
    players: [Client; 2],
    habits: Habits,
    view: Value,
}

impl Table {
    async fn start(white: &Client, black: &Client, habits: Habits) -> Table {
        let mut terms = json!({ "auto_roll": true, "auto_forced": true, "auto_bearoff": habits.auto_bearoff });
        let automation = terms.clone();
        (terms["variant"], terms["length"], terms["side"]) = (json!("backgammon"), json!(5), json!("white"));
        (terms["rated"], terms["clock"]) =
            (json!(true), json!({ "delay_seconds": 86_400, "reserve_seconds": 604_800 }));
        let offer = white.post("/v1/matches", terms).await.expect(201);
        let view =
            black.post(&format!("/v1/matches/{}/join", offer["id"].as_str().unwrap()), automation).await.expect(200);
        Table { players: [white.clone(), black.clone()], habits, view }
    }

    fn awaited(&self) -> Option<Side> {
        self.view["waiting_for"].as_str().map(|side| if side == "white" { Side::White } else { Side::Black })
    }

    /// Makes decisions for the side awaited until it is no longer awaited.
    async fn visit(&mut self) {
        let visitor = self.awaited();
        while let Some(side) = self.awaited().filter(|&side| Some(side) == visitor) {
            let (command, body) = self.decide(side);
            let path = format!("/v1/matches/{}/{command}", self.view["id"].as_str().unwrap());
            self.view = self.players[usize::from(side == Side::Black)].post(&path, body).await.expect(200);
        }
    }

    fn decide(&self, side: Side) -> (&'static str, Value) {
        let (game, mut evaluator) =
            (Game::deserialize(&self.view["game"]).unwrap(), Evaluator::new(Variant::Backgammon));
        if self.view["game"]["phase"] == "double" {
            let takes = evaluator.chances(&game.position(!side), side).win() >= TAKE_FROM;
            return (if takes { "take" } else { "drop" }, json!({}));
        }
        let position = game.position(side);
        // With `auto_roll`, a side that is asked to roll may double.
        let Some(dice) = game.dice() else {
            return (
                if evaluator.chances(&position, side).win() >= DOUBLE_FROM { "double" } else { "roll" },
                json!({}),
            );
        };
        let (best, chances) = evaluator.best_at_sight(&position, dice);
        let play = position.plays(dice).into_iter().find(|play| play.board() == best.board()).unwrap();
        let steps: Vec<Value> = play.steps().iter().map(|step| json!({ "from": step.from, "to": step.to })).collect();
        ("move", json!({ "steps": steps, "roll_next": self.habits.roll_next && chances.win() < NEAR_FROM }))
    }
}

pub async fn count_visits() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let (white, black) = (server.player("white").await, server.player("black").await);
    for (name, habits) in [("with", ALL_HELP), ("without", Habits { auto_bearoff: false, roll_next: false })] {
        let play = async |_| {
            let mut matches = Vec::new();
            for _ in 0..MATCHES / AT_ONCE {
                matches.push(phases_met(Table::start(&white, &black, habits).await).await);
            }
            matches
        };
        let matches = join_all((0..AT_ONCE).map(play)).await.concat();
        // Each match gives the visits of two players.
        let mut visits: Vec<f64> = matches.iter().map(|phases| phases.len() as f64 / 2.0).collect();
        let phases = matches.concat();
        let share = |phase: &str| phases.iter().filter(|&met| met == phase).count() as f64 / phases.len() as f64;
        println!(
            "{name} roll_next and auto_bearoff: median {} and mean {:.1} visits a player; waiting with dice {:.3}, \
             for an answer to a double {:.3}, for a roll {:.3}",
            median(&mut visits),
            phases.len() as f64 / 2.0 / MATCHES as f64,
            share("move"),
            share("double"),
            share("roll"),
        );
    }
}

/// The phase in which each visit to a whole match finds it.
async fn phases_met(mut table: Table) -> Vec<Value> {
    let mut phases = Vec::new();
    while table.awaited().is_some() {
        phases.push(table.view["game"]["phase"].clone());
        table.visit().await;
    }
    phases
}

/// The player has answered in all of 60 running matches, and a day later 45 opponents have.
pub async fn weigh_sync() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let player = server.player("player").await;
    let mut tables = Vec::new();
    while tables.len() < RUNNING {
        let opponent = server.player(&format!("opponent-{}", rand::random::<u32>())).await;
        let mut table = Table::start(&player, &opponent, ALL_HELP).await;
        for _ in 0..rand::random_range(0..60) {
            table.visit().await;
        }
        if table.awaited() == Some(Side::White) {
            table.visit().await;
        }
        tables.extend(table.awaited().map(|_| table));
    }
    let mut held = weigh(&player, "cold start", "", &json!({})).await;
    for day in 1..=5 {
        tables.rotate_left(RUNNING - ANSWERED);
        for table in &mut tables[..ANSWERED] {
            table.visit().await;
        }
        weigh(&player, "catching up", "?include=tree", &held).await;
        if day == 5 {
            count_buffers(&database, &player, &held).await;
        }
        for table in tables.iter_mut().filter(|table| table.awaited() == Some(Side::White)) {
            table.visit().await;
        }
        held = what_is_held(&player.post("/v1/me/sync", json!({})).await.expect(200));
    }
}

fn what_is_held(answer: &Value) -> Value {
    let matches = answer["matches"].as_array().unwrap().iter();
    let held: Vec<Value> = matches.map(|view| json!({ "id": view["id"], "version": view["version"] })).collect();
    json!({ "matches": held, "since": answer["server_time"] })
}

/// Prints what one sync takes on the wire, and gives what the app then holds.
async fn weigh(player: &Client, name: &str, query: &str, held: &Value) -> Value {
    let request = player.request(Method::POST, &format!("/v1/me/sync{query}")).header("accept-encoding", "gzip");
    let zipped = request.json(held).send().await.unwrap().bytes().await.unwrap();
    let mut json = String::new();
    flate2::read::GzDecoder::new(&*zipped).read_to_string(&mut json).unwrap();
    let answer: Value = serde_json::from_str(&json).unwrap();
    let matches = answer["matches"].as_array().unwrap();
    println!(
        "{name}: {} bytes sent; {} received, {} unzipped; {} matches, {} with a tree",
        held.to_string().len(),
        zipped.len(),
        json.len(),
        matches.len(),
        matches.iter().filter(|view| view["tree"].is_array()).count(),
    );
    what_is_held(&answer)
}

/// The same request, before and after the player is given many finished matches, as copies of a cancelled one.
async fn count_buffers(database: &TestDatabase, player: &Client, held: &Value) {
    let id = player.post("/v1/matches", json!({})).await.expect(201)["id"].as_str().unwrap().to_owned();
    player.post(&format!("/v1/matches/{id}/cancel"), json!({})).await.expect(200);
    for (first, last) in [(1, FINISHED / 10), (FINISHED / 10 + 1, FINISHED)] {
        for (table, column) in [("matches", "id"), ("seats", "match_id")] {
            let copy = format!(
                "CREATE TEMP TABLE copies AS SELECT t.*, n FROM {table} t, generate_series({first}, {last}) n WHERE {column} = '{id}';
                UPDATE copies SET {column} = md5(n::text)::uuid, status = 'finished', ended_at = ended_at - n * interval '1 hour';
                ALTER TABLE copies DROP n; INSERT INTO {table} SELECT * FROM copies; DROP TABLE copies"
            );
            database.execute(&copy).await;
            database.execute(&format!("VACUUM ANALYZE {table}")).await;
        }
        let mut meter = Meter::start(database);
        for _ in 0..2 {
            meter.take();
            player.via(&meter.server).post("/v1/me/sync?include=tree", held.clone()).await.expect(200);
        }
        println!("catching up with {last} finished matches: {:?}", meter.take());
    }
}
