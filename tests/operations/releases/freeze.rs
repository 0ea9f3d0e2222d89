//! Plays a little of everything, and saves it as tests/releases/<this version>:
//!
//! ```text
//! cargo test --test operations freeze_this_release -- --ignored
//! ```

use std::fs;
use std::process::Command;

use chrono::{TimeDelta, Utc};
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::{Value, json};

use super::{Calendar, DUMP, OPERATOR_KEY, REQUESTS, Request, shelf};
use crate::support::{Client, Reply, Server, TestDatabase, eventually};
use crate::table::{MATCH_FILE, Table, VARIANTS, items, path_of, text};

/// Fields whose values depend on the day that they are asked for, or on chance.
const PASSING: [&str; 9] = [
    // A report keeps its copy of them for 90 days.
    "messages",
    "server_time",
    "actions",
    "resignation_levels",
    "paused_until",
    "vacation_until",
    "vacation_seconds_left",
    "token",
    "token_id",
];

/// Nothing listens there, so letters and pushes are frozen as jobs that wait.
const UNREACHABLE_SERVICES: [&str; 4] = [
    "--push-origins=http://127.0.0.1:1",
    "--smtp-url=smtp://127.0.0.1:1",
    "--mail-from=kotra@club.example",
    "--public-url=https://club.example",
];

pub fn by_post() -> Value {
    json!({ "delay_seconds": 86400, "reserve_seconds": 604800 })
}

/// Ása is in every match. Whoever creates one is White.
pub struct Club {
    pub asa: Client,
    pub masha: Client,
}

impl Club {
    async fn offer(&self, settings: Value) -> Table {
        Table::offer(&self.asa, &self.masha, settings).await
    }

    pub async fn start(&self, settings: Value) -> Table {
        Table::start(&self.asa, &self.masha, settings).await
    }

    async fn play_every_variant(&self) {
        for variant in VARIANTS {
            self.offer(json!({ "variant": variant })).await;
            self.offer(json!({ "variant": variant })).await.send("white", "cancel", json!({})).await;
            self.start(json!({ "variant": variant, "length": 3 })).await.play(3).await;
            let rated = json!({ "variant": variant, "rated": true, "clock": by_post(), "auto_roll": true });
            play_out(self.start(rated).await).await;
        }
    }

    async fn use_the_cube_and_resign(&self) {
        let mut table = self.start(json!({ "variant": "backgammon", "length": 15, "clock": by_post() })).await;
        table.send("white", "entropy", json!({ "value": "salt" })).await;
        table.send("white", "give-time", json!({ "seconds": 60 })).await;
        table.send("black", "automation", json!({ "auto_forced": true })).await;
        table.play(1).await;
        for command in ["double", "take", "resign", "decline-resignation", "resign", "accept-resignation"] {
            table.act(command, json!({})).await;
        }
        for answer in ["drop", "take"] {
            table.play(1).await;
            table.act("double", json!({})).await;
            table.act(answer, json!({})).await;
        }
        table.act("resign", json!({})).await;
    }

    async fn throw_real_dice_against_a_closed_board(&self) {
        let mut points = [0; 24];
        points[18..].fill(-2);
        (points[5], points[12]) = (14, -3);
        let board = json!({ "points": points, "white_bar": 1, "black_bar": 0, "white_off": 0, "black_off": 0 });
        let start = json!({ "board": board, "turn": "white", "black_score": 2 });
        let settings = json!({ "variant": "backgammon", "length": 3, "dice_source": "manual", "start": start });
        self.start(settings).await.play(2).await;
    }

    async fn end_matches_in_other_ways(&self) {
        self.offer(json!({ "opponent": "Маша" })).await.send("black", "cancel", json!({})).await;
        let mut forfeited = self.start(json!({})).await;
        forfeited.act("forfeit", json!({})).await;
        self.masha.post(&format!("{}/rematch", forfeited.path()), json!({})).await.expect(201);
        let late = self.start(json!({ "clock": { "delay_seconds": 1, "reserve_seconds": 0 } })).await.path();
        let has_ended = async || (self.asa.get(&late).await.json["status"] == "finished").then_some(());
        eventually("time runs out", has_ended).await;
        let against_bot = self.asa.post("/v1/matches", json!({ "opponent": "bot-easy", "side": "white" })).await;
        self.asa.post(&format!("{}/forfeit", path_of(&against_bot.expect(201))), json!({})).await.expect(200);
        Reply::to(self.asa.request(Method::POST, "/v1/imports").body(MATCH_FILE)).await.unwrap().expect(201);
    }

    async fn play_from_a_phone(&self) {
        let offer = json!({ "visibility": "public", "expires_in_seconds": 1_000_000, "max_rating": 2500 });
        self.offer(offer).await.send("white", "renew", json!({})).await;
        let mut table = self.start(json!({ "variant": "backgammon", "length": 5 })).await;
        table.send("black", "automation", json!({ "auto_bearoff": true })).await;
        table.act("move", json!({ "steps": table.view["plays"][0]["steps"], "roll_next": true })).await;
    }

    async fn take_vacations(&self) {
        for player in [&self.asa, &self.masha] {
            let until = json!({ "until": Utc::now() + TimeDelta::days(10) });
            player.send(Method::PUT, "/v1/me/vacation", until).await.expect(200);
        }
        self.asa.delete("/v1/me/vacation").await.expect(204);
    }

    /// Sends writes that can be repeated, and returns them.
    async fn write(&self, credentials: Value) -> Vec<Request> {
        let write = |path: &str, body, key: Option<&str>| Request {
            body: Some(body),
            key: key.map(str::to_owned),
            ..read(&self.asa, path.to_owned())
        };
        let create = write("/v1/matches", json!({ "side": "white", "opponent": "me" }), Some("first-key"));
        let path = path_of(&create.send(&self.asa).await.json);
        let command = write(&format!("{path}/entropy"), json!({ "value": "pepper" }), Some("second-key"));
        command.send(&self.asa).await;
        let eventless = write(&format!("{path}/automation"), json!({ "auto_roll": false }), Some("third-key"));
        eventless.send(&self.asa).await;
        vec![create, command, eventless, write("/v1/tokens", credentials, None)]
    }

    async fn reads(&self) -> Vec<Request> {
        let mut paths = Vec::new();
        let list =
            async |source| self.asa.get(&format!("/v1/matches?player=me&sort=created&limit=200&source={source}")).await;
        for view in [list("played").await, list("imported").await].iter().flat_map(|page| items(&page.json["items"])) {
            // Time adds events to some matches, so each is asked for as it stood.
            paths.push(format!("{}?at={}&after=0", path_of(view), view["version"]));
            if view["status"] == "finished" {
                paths.push(format!("{}/games", path_of(view)));
                paths.extend((view["variant"] == "backgammon").then(|| format!("{}/record.mat", path_of(view))));
            }
        }
        paths.extend(VARIANTS.map(|variant| format!("/v1/leaderboards/{variant}")));
        paths.extend(VARIANTS.map(|variant| format!("/v1/players/me/ratings/{variant}")));
        paths.extend(["/v1/me", "/v1/me/blocks", "/v1/players/me/stats", "/v1/players/me/ratings"].map(String::from));
        paths.into_iter().map(|path| read(&self.asa, path)).chain([read(&self.masha, "/v1/me".into())]).collect()
    }
}

pub fn read(player: &Client, path: String) -> Request {
    Request { token: player.token.clone().unwrap(), path, ..Request::default() }
}

/// Hitting ends an Icelandic game sooner and a race later, and a short game keeps the fixture small.
async fn play_out(mut table: Table) {
    let worth = if text(&table.view["variant"]).starts_with("icelandic") { 1 } else { -1 };
    let value =
        |play: &&Value| items(&play["steps"]).iter().filter(|step| step["hit"] == true).map(|_| worth).sum::<i32>();
    while table.view["status"] == "playing" {
        let best = table.view["plays"].as_array().and_then(|plays| plays.iter().max_by_key(value));
        match best {
            _ if table.view["version"].as_u64() > Some(300) => table.act("forfeit", json!({})).await,
            Some(play) => table.act("move", json!({ "steps": play["steps"] })).await,
            None => table.play(1).await,
        }
    }
}

fn drop_passing_fields(value: &mut Value) {
    // An offer shows its maker's present rating, and none once it has lapsed.
    if let (true, Some(Value::Object(maker))) = (value.get("expires_at").is_some(), value.get_mut("white")) {
        maker.remove("rating");
    }
    if let Value::Object(fields) = value {
        fields.retain(|name, _| !PASSING.contains(&name.as_str()));
        fields.values_mut().for_each(drop_passing_fields);
    }
    value.as_array_mut().into_iter().flatten().for_each(drop_passing_fields);
}

/// Plain statements that load into whatever schema is current, on any version of PostgreSQL.
fn dump(database: &TestDatabase, schema: &str) -> String {
    let mut pg_dump = Command::new(kotra::postgres::program("pg_dump").unwrap());
    pg_dump.args(["--no-owner", "--no-privileges", "--rows-per-insert=1000", "--schema", schema, &database.url]);
    let output = pg_dump.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let sql = String::from_utf8(output.stdout).unwrap().replace(&format!("{schema}."), "");
    let left_out = ["--", "\\", "SET ", "SELECT pg_catalog.set_config", "CREATE SCHEMA "];
    let kept = sql.lines().filter(|line| !line.is_empty() && !left_out.iter().any(|start| line.starts_with(start)));
    kept.flat_map(|line| [line, "\n"]).collect()
}

#[tokio::test]
#[ignore = "writes the fixture; run it by name before a release"]
async fn freeze_this_release() {
    let mut database = TestDatabase::new().await;
    assert!(database.run(&["migrate"]).status.success());
    let mut calendar = Calendar::install(&mut database).await;
    calendar.turn_to(-40).await;
    let mut server = Server::start(&database, &[&["--operator-key", OPERATOR_KEY], &UNREACHABLE_SERVICES[..]].concat());
    let credentials = json!({ "name": "Ása", "password": "correct horse battery" });
    let session = server.anonymous().post("/v1/players", credentials.clone()).await.expect(201);
    let club =
        Club { asa: server.anonymous().with_token(text(&session["token"])), masha: server.player("Маша").await };

    // In the forty days that pass, an offer expires, a match goes idle, and a clock is owed the time.
    club.offer(json!({})).await;
    let mut idle = club.start(json!({})).await;
    let mut timed = club.start(json!({ "clock": { "delay_seconds": 600, "reserve_seconds": 600 } })).await;
    calendar.turn_to(0).await;
    idle.send("white", "cancel", json!({})).await;
    timed.play(2).await;

    club.play_every_variant().await;
    assert!(database.run(&["compact"]).status.success());
    club.use_the_cube_and_resign().await;
    club.throw_real_dice_against_a_closed_board().await;
    club.end_matches_in_other_ways().await;
    club.play_from_a_phone().await;
    let of_community = club.run_a_community().await;
    let of_study = club.study().await;
    club.take_vacations().await;
    let leaver = server.player("Bo").await;
    Table::start(&club.asa, &leaver, json!({ "rated": true, "clock": by_post() })).await.play(2).await;
    leaver.delete("/v1/me").await.expect(204);
    server.player("Nuisance").await;
    club.asa.send(Method::PUT, "/v1/me/blocks/Nuisance", json!({})).await.expect(204);

    let (writes, mut lines) = (club.write(credentials).await, String::new());
    for mut request in club.reads().await.into_iter().chain(of_community).chain(of_study).chain(writes) {
        request.answer = super::answer_of(request.send(&server.anonymous()).await);
        drop_passing_fields(&mut request.answer);
        lines += &(serde_json::to_string(&request).unwrap() + "\n");
    }
    assert!(server.stop(Signal::SIGTERM).success());
    database.assert_verifies();
    calendar.remove().await;

    let release = shelf().join(env!("CARGO_PKG_VERSION"));
    fs::create_dir_all(&release).unwrap();
    fs::write(release.join(DUMP), dump(&database, &calendar.schema)).unwrap();
    fs::write(release.join(REQUESTS), lines).unwrap();
}
