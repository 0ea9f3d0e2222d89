//! Folds and checkpoints, neither of which any route shows.

use std::process::{Child, Stdio};

use sqlx::{AssertSqlSafe, Connection};

use crate::kit::*;
use crate::support::kotra;

/// Requests that must get the same answer for ever.
#[derive(Default)]
struct Questions {
    reads: Vec<(Client, String)>,
    repeats: Vec<(Client, String, Value)>,
    streams: Vec<(Client, String)>,
}

impl Questions {
    /// Sends a command with a new key, and keeps it to be repeated.
    async fn post(&mut self, player: &Client, path: &str, body: Value) -> Value {
        let keyed = player.with_header("Idempotency-Key", &format!("key-{}", self.repeats.len()));
        let reply = keyed.post(path, body.clone()).await;
        assert!(reply.status < 300, "{path}: {}", reply.text);
        self.repeats.push((keyed, path.to_owned(), body));
        reply.json
    }

    /// Adds every way to read a match that is over, with the past at `versions`.
    fn read_everything(&mut self, reader: &Client, path: &str, versions: &[i64]) {
        let whole = ["", "/events", "/games", "/games?limit=2", "/board.svg", "/record.json", "/record.mat"];
        let past = |version: &i64| {
            [format!("?at={version}"), format!("/board.svg?at={version}"), format!("/events?after={version}")]
        };
        let routes = whole.map(str::to_owned).into_iter().chain(versions.iter().flat_map(past));
        self.reads.extend(routes.map(|route| (reader.clone(), format!("{path}{route}"))));
        self.streams.push((reader.clone(), format!("{path}/stream?after=0")));
    }

    /// The status and the lines of each answer.
    async fn answers(&self) -> Vec<(String, Value)> {
        let answer = |reply: Reply| {
            assert!(reply.status < 500, "{}", reply.text);
            let lines = reply.text.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|_| json!(line)));
            timeless(json!([reply.status, lines.collect::<Value>()]))
        };
        let mut answers = Vec::new();
        for (reader, path) in &self.reads {
            answers.push((path.clone(), answer(reader.get(path).await)));
        }
        for (player, path, body) in &self.repeats {
            let reply = player.post(path, body.clone()).await;
            assert_eq!(reply.header("idempotency-replayed"), Some("true"), "{path}: {}", reply.text);
            answers.push((path.clone(), answer(reply)));
        }
        for (reader, path) in &self.streams {
            let messages = Stream::open(reader, path).await.until_closed().await.into_iter();
            let messages = messages.map(|message| timeless(json!([message.id, message.data])));
            answers.push((path.clone(), messages.collect()));
        }
        answers
    }

    async fn assert_answered_as(&self, before: &[(String, Value)]) {
        for ((path, now), (_, before)) in self.answers().await.iter().zip(before) {
            assert_eq!(now, before, "{path}");
        }
    }
}

/// Without the server's time, at any depth.
fn timeless(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(timeless).collect(),
        Value::Object(fields) => {
            let lasting = fields.into_iter().filter(|(name, _)| name != "server_time");
            lasting.map(|(name, field)| (name, timeless(field))).collect()
        }
        other => other,
    }
}

#[track_caller]
fn assert_prints(world: &World, command: &str, code: i32, text: &str) {
    let output = world.database.run(&[command]);
    assert!(output.status.code() == Some(code) && String::from_utf8_lossy(&output.stdout).contains(text), "{output:?}");
}

fn start_compacting(world: &World) -> Child {
    kotra().args(["compact", "--database-url", &world.database.url]).stdout(Stdio::null()).spawn().unwrap()
}

async fn wait_for_rows(world: &World, table: &str, count: i64) {
    eventually(&format!("{table} has {count} rows"), async || (world.rows(table).await == count).then_some(())).await;
}

/// A match in which every command has a key, one of which added no event. It is forfeited if it goes on too long.
async fn play_with_keys(questions: &mut Questions, white: &Client, black: &Client, variant: &str) -> Table {
    let offer = json!({ "variant": variant, "side": "white", "opponent": black.id().await, "clock": clock(600, 60) });
    let table = Table::of(&questions.post(white, "/v1/matches", offer).await, white, black);
    questions.post(black, &table.route("join"), json!({ "auto_roll": true, "entropy": "salt" })).await;
    questions.post(white, &table.route("automation"), json!({ "auto_roll": false })).await;
    let (mut view, mut rng) = (table.view().await, Rng::seed_from_u64(13));
    for _ in 0..30 {
        let Some(side) = view["waiting_for"].as_str() else { return table };
        let player = table.player(side);
        let (command, body) = choose(&player.read(&format!("{}?include=tree", table.path)).await, &mut rng);
        view = questions.post(player, &table.route(command), body).await;
    }
    if view["status"] == "playing" {
        questions.post(white, &table.route("forfeit"), json!({})).await;
    }
    table
}

/// A match of several games that is still being played after 2,100 events, with a key now and then.
async fn play_at_length(questions: &mut Questions, player: &Client) -> Table {
    let table = Table::start(player, player, json!({ "length": 99, "dice_source": "manual" })).await;
    let (roll, no_play) = (table.route("roll"), json!({ "dice": [3, 2] }));
    let mut version = 0;
    while version < 2100 {
        for _ in 0..150 {
            version = number(&player.post(&roll, no_play.clone()).await.expect(200)["version"]);
        }
        questions.post(player, &roll, no_play.clone()).await;
        questions.post(player, &table.route("automation"), json!({})).await;
        questions.post(player, &table.route("resign"), json!({})).await;
    }
    table
}

#[tokio::test]
async fn no_route_can_tell_a_folded_match_from_a_live_one() {
    let (world, mut questions) = (World::new().await, Questions::default());
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let mut tables = Vec::new();
    for variant in VARIANTS {
        tables.push(play_with_keys(&mut questions, &asa, &masha, variant).await);
    }
    let withdrawn = path_of(&questions.post(&asa, "/v1/matches", json!({})).await);
    questions.post(&asa, &format!("{withdrawn}/cancel"), json!({})).await;
    questions.read_everything(&asa, &withdrawn, &[1]);
    tables.iter().for_each(|table| questions.read_everything(&masha, &table.path, &[1, 4, 5]));
    let lists = ["/v1/matches?player=me", "/v1/matches/export?player=me", "/v1/players/me/stats"];
    questions.reads.extend(lists.map(|path| (asa.clone(), path.to_owned())));
    let unfinished = Table::start(&asa, &asa, json!({ "dice_source": "manual" })).await;
    let before = questions.answers().await;
    assert_eq!([world.rows("folds").await, world.rows("empty_commands").await], [0, 4]);

    let mut compact = start_compacting(&world);
    while compact.try_wait().unwrap().is_none() {
        questions.assert_answered_as(&before).await;
    }
    assert!(compact.wait().unwrap().success());
    assert_eq!([world.rows("folds").await, world.rows("empty_commands").await], [5, 0]);
    assert_eq!(world.rows("events").await, number(&unfinished.view().await["version"]));
    questions.assert_answered_as(&before).await;
    world.database.assert_verifies();

    let (creator, ..) = &questions.repeats[0];
    creator.post("/v1/matches", json!({ "length": 2 })).await.expect_problem(422, "idempotency_key_reused");
    for (player, ..) in &questions.repeats[1..4] {
        player.command(&tables[0].path, "forfeit").await.expect_problem(422, "idempotency_key_reused");
    }
    let new_key = asa.with_header("Idempotency-Key", "new");
    new_key.command(&tables[0].path, "forfeit").await.expect_problem(409, "match_over");
    asa.command(&tables[0].path, "rematch").await.expect(201);
    assert_eq!(masha.command(&tables[0].path, "rematch").await.expect(201)["status"], "playing");
}

#[tokio::test]
async fn a_job_folds_each_match_after_it_ends_and_a_rematch_still_repeats() {
    let (world, mut questions) = (World::with_flags(&["--fold-seconds", "0"]).await, Questions::default());
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, json!({ "variant": "backgammon" })).await;
    let end = questions.post(&asa, &table.route("forfeit"), json!({})).await;
    let offer = questions.post(&asa, &table.route("rematch"), json!({})).await;
    let joined = questions.post(&masha, &table.route("rematch"), json!({})).await;
    masha.command(&path_of(&offer), "forfeit").await.expect(200);
    asa.command(&path_of(&asa.create(json!({})).await), "cancel").await.expect(200);

    wait_for_rows(&world, "events", 0).await;
    wait_for_rows(&world, "jobs", 0).await;
    assert_eq!(world.rows("folds").await, 3);
    for ((path, repeat), first) in questions.answers().await.iter().zip([end, offer, joined]) {
        let fields = |view: &Value| json!([view["id"], view["version"], view["status"], view["events"]]);
        assert_eq!(fields(&repeat[1][0]), fields(&first), "{path}");
    }
}

#[tokio::test]
async fn a_long_match_reads_the_same_at_every_stage_of_a_compaction_that_is_killed_and_resumed() {
    let (world, mut questions) = (World::new().await, Questions::default());
    let asa = world.server.player("Ása").await;
    let table = play_at_length(&mut questions, &asa).await;
    table.act("white", "forfeit").await;
    questions.read_everything(&asa, &table.path, &[990, 999, 1000, 1001, 1999, 2000, 2050]);
    wait_for_rows(&world, "checkpoints", 2).await;
    let before = questions.answers().await;

    // As a released database has it.
    world.database.execute("DELETE FROM checkpoints").await;
    questions.assert_answered_as(&before).await;

    // A locked row stops the compaction in the middle of its second fold.
    let mut connection = world.database.connect().await;
    let mut obstacle = connection.begin().await.unwrap();
    let lock = format!("SELECT FROM events WHERE match_id = '{}' AND seq = 1500 FOR UPDATE", table.id);
    sqlx::query(AssertSqlSafe(lock)).execute(&mut *obstacle).await.unwrap();
    let mut compact = start_compacting(&world);
    wait_for_rows(&world, "folds", 1).await;
    questions.assert_answered_as(&before).await;
    compact.kill().unwrap();
    compact.wait().unwrap();
    obstacle.rollback().await.unwrap();
    world.database.assert_verifies();

    assert_prints(&world, "compact", 0, "Matches compacted: 1.");
    assert_eq!([world.rows("events").await, world.rows("folds").await, world.rows("checkpoints").await], [0, 3, 2]);
    questions.assert_answered_as(&before).await;
    assert_prints(&world, "compact", 0, "Matches compacted: 0.");
    world.database.assert_verifies();

    world.database.execute("DELETE FROM folds WHERE first_seq = 2001").await;
    assert_eq!(asa.get(&table.route("record.json")).await.status, 500);
    assert_prints(&world, "rebuild", 1, "event 2001 is missing");
}

#[tokio::test]
async fn reads_of_the_past_start_from_checkpoints_which_are_verified_and_rebuilt() {
    let (world, mut questions) = (World::new().await, Questions::default());
    let asa = world.server.player("Ása").await;
    let table = play_at_length(&mut questions, &asa).await;
    // The three keys of each of the first three games, which end before the first checkpoint.
    questions.repeats.drain(..9);
    questions.reads = ["?at=1000", "?at=2050", "/board.svg?at=1999", "/games"]
        .map(|route| (asa.clone(), format!("{}{route}", table.path)))
        .into();
    wait_for_rows(&world, "checkpoints", 2).await;
    let before = questions.answers().await;

    let first = sqlx::query_as("SELECT state, games FROM checkpoints WHERE seq = 1000");
    let (state, games): (Vec<u8>, Vec<u8>) = first.fetch_one(&mut world.database.connect().await).await.unwrap();
    for tampering in [
        format!("UPDATE checkpoints SET state = '\\x{}'", hex::encode(state)),
        format!("UPDATE checkpoints SET games = '\\x{}'", hex::encode(games)),
        "DELETE FROM checkpoints WHERE seq = 1000".to_owned(),
        "UPDATE checkpoints SET state = 'nonsense', games = 'nonsense'".to_owned(),
    ] {
        world.database.execute(&tampering).await;
        if !tampering.contains("SET games") {
            questions.assert_answered_as(&before).await;
        }
        assert_prints(&world, "verify", 1, "the checkpoints differ");
        assert_prints(&world, "rebuild", 0, "Differences repaired: 1.");
    }

    // Had any of these reads begun at the start, it would now fail.
    world.database.execute("DELETE FROM events WHERE seq = 5").await;
    questions.assert_answered_as(&before).await;
    assert_eq!(asa.get(&format!("{}?at=999", table.path)).await.status, 500);
}

#[tokio::test]
async fn an_import_is_folded_from_the_start_and_removed_whole() {
    let (world, mut questions) = (World::new().await, Questions::default());
    let asa = world.server.player("Ása").await;
    let table = play_at_length(&mut Questions::default(), &asa).await;
    table.act("white", "forfeit").await;
    wait_for_rows(&world, "checkpoints", 2).await;
    let (record, live_events) = (asa.read(&table.route("record.json")).await, world.rows("events").await);

    let import = questions.post(&asa, "/v1/imports", record.clone()).await;
    let rows = async || [world.rows("events").await, world.rows("folds").await, world.rows("checkpoints").await];
    assert_eq!(rows().await, [live_events, 3, 4]);
    assert_eq!(asa.read(&format!("{}/record.json", path_of(&import))).await["events"], record["events"]);
    assert_eq!(asa.read(&format!("{}/games", path_of(&import))).await, asa.read(&table.route("games")).await);
    assert_eq!(questions.answers().await[0].1[1][0], timeless(import.clone()));
    world.database.assert_verifies();

    asa.delete(&format!("/v1/imports/{}", text(&import["id"]))).await.expect(204);
    assert_eq!(rows().await, [live_events, 0, 2]);
}

#[tokio::test]
async fn a_damaged_match_is_left_unfolded_and_tampering_with_a_fold_is_found() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let finished = async || {
        let table = Table::start(&asa, &asa, json!({ "variant": "backgammon" })).await;
        table.play(6, &mut Rng::seed_from_u64(5)).await;
        table.act("white", "forfeit").await;
        table
    };
    let (damaged, sound) = (finished().await, finished().await);
    let events = number(&damaged.view().await["version"]);
    world.database.execute(&format!("DELETE FROM events WHERE match_id = '{}' AND seq = {events}", damaged.id)).await;
    assert_prints(
        &world,
        "compact",
        1,
        &format!("match {}: stored data cannot be read: event {events} is missing", damaged.id),
    );
    assert_eq!([world.rows("events").await, world.rows("folds").await], [events - 1, 1]);

    world.database.execute("UPDATE folds SET last_seq = last_seq + 1").await;
    assert_prints(&world, "verify", 1, &format!("match {}: the fold from event 1 is damaged", sound.id));
    world.database.execute("UPDATE folds SET last_seq = last_seq - 1, body = substr(body, 1, 90)").await;
    assert_prints(&world, "verify", 1, &format!("match {}: the fold from event 1 is damaged", sound.id));
}
