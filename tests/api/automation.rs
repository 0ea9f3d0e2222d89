//! Fewer visits: `roll_next` and `auto_bearoff`.

use crate::kit::*;

/// White is to roll in a long race with a cube.
async fn race(white: &Client, black: &Client) -> Table {
    let start = json!({ "board": board(15, &[(12, 15)], &[(13, 15)]), "turn": "white" });
    Table::start(white, black, json!({ "variant": "backgammon", "length": 5, "start": start, "visibility": "public" }))
        .await
}

/// Rolls if need be, and makes the first legal play.
async fn take_turn(table: &Table, side: &str, roll_next: bool) -> Value {
    if table.view().await["game"]["phase"] == "roll" {
        table.act(side, "roll").await;
    }
    let view = table.player(side).read(&format!("{}?include=plays", table.path)).await;
    table.send(side, "move", json!({ "steps": view["plays"][0]["steps"], "roll_next": roll_next })).await.expect(200)
}

#[tokio::test]
async fn roll_next_has_the_dice_waiting_once_even_after_a_restart_and_a_rebuild() {
    let mut world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = race(&asa, &masha).await;
    take_turn(&table, "white", true).await;
    world.restart(async |_| {}).await;
    world.let_pass(TimeDelta::hours(1)).await;
    let table = table.via(&world.server);

    let answered = take_turn(&table, "black", false).await;

    assert_eq!(added(&answered), ["moved", "rolled"]);
    assert_has(&answered["events"][1], json!({ "side": "white", "automatic": true }));
    assert_eq!(table.view().await["game"]["phase"], "move");
    take_turn(&table, "white", false).await;
    assert_eq!(added(&take_turn(&table, "black", false).await), ["moved"]);
    assert!(can(&table.view().await, "double"));
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_double_cancels_roll_next() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = race(&asa, &masha).await;
    take_turn(&table, "white", true).await;

    table.act("black", "double").await;
    table.act("white", "take").await;

    assert_eq!(added(&take_turn(&table, "black", false).await), ["moved"]);
    assert!(can(&table.view().await, "double"));
}

/// The names of all fields, with each value that does not depend on the dice, the time or the match's id.
fn outline(value: &Value) -> Value {
    let varies = ["board", "steps", "dice", "notation", "fairness"];
    match value {
        Value::Object(fields) => {
            let steady = fields.iter().filter(|(name, _)| !varies.contains(&name.as_str()) && !name.ends_with("pips"));
            steady.map(|(name, field)| (name.clone(), outline(field))).collect()
        }
        Value::Array(items) => items.iter().map(outline).collect(),
        Value::String(text) if text.contains(|character: char| !character.is_lowercase() && character != '_') => {
            json!("")
        }
        other => other.clone(),
    }
}

#[tokio::test]
async fn nothing_shows_roll_next_before_it_acts() {
    let receiver = Receiver::start(&[]);
    let world = World::with_flags(&receiver.flags()).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let mut sights = Vec::new();
    for roll_next in [false, true] {
        let table = race(&asa, &masha).await;
        table.act("white", "roll").await;
        let mut stream = Stream::open(&masha, &table.route("stream")).await;
        stream.next_match().await;

        let mut seen = vec![take_turn(&table, "white", roll_next).await, stream.next_match().await];

        for path in [table.path.clone(), table.route("events"), table.route("record.json")] {
            for reader in [&asa, &masha, &world.server.anonymous()] {
                let reply = reader.get(&path).await;
                seen.extend([json!(reply.header("etag").map(str::as_bytes)), reply.expect(200)]);
            }
        }
        let is_of_the_move = |hook: &Value| hook["data"]["match_id"] == table.id && hook["data"]["version"] == 5;
        let hook = async || receiver.accepted("turn.started").into_iter().find(is_of_the_move);
        seen.extend([eventually("the webhook came", hook).await, table.act("black", "roll").await]);
        sights.push(outline(&json!(seen)));
    }
    assert_eq!(sights[0], sights[1]);
}

#[tokio::test]
async fn whole_matches_with_roll_next_and_auto_bearoff_verify_and_import_again() {
    let world = World::new().await;
    let (asa, mut rng) = (world.server.player("Ása").await, Rng::seed_from_u64(1));
    for (variant, opponent) in [("backgammon", "me"), ("icelandic", "me"), ("long_nardy", "bot-easy")] {
        let terms = json!({ "variant": variant, "opponent": opponent, "auto_bearoff": true });
        let mut view = asa.post("/v1/matches?include=tree", terms).await.expect(201);
        let (path, mut rolls_sent) = (path_of(&view), 0);
        while view["status"] == "playing" {
            view = if view["you"] == view["waiting_for"] {
                let (command, body) = choose(&view, &mut rng);
                let body = if command == "move" { merged(body, json!({ "roll_next": true })) } else { body };
                rolls_sent += usize::from(command == "roll");
                asa.post(&format!("{path}/{command}?include=tree"), body).await.expect(200)
            } else {
                asa.read(&format!("{path}?include=tree&wait=30&after={}", view["version"])).await
            };
        }
        let record = asa.get(&format!("{path}/record.json")).await;
        let rolls = of_type(list(&record.json["events"]), "rolled");
        assert!(rolls.len() > rolls_sent && rolls.iter().any(|roll| roll["automatic"] == true), "{variant}");
        let copy = asa.import(record.text).await.expect(201);
        assert_eq!(asa.read(&format!("{}/record.json", path_of(&copy))).await["events"], record.json["events"]);
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn auto_bearoff_is_taken_wherever_auto_roll_is_and_goes_on_to_a_rematch() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let start = json!({ "board": board(15, &[(6, 5), (2, 5), (1, 5)], &[(19, 5), (23, 5), (24, 5)]), "turn": "white" });
    let terms = json!({ "variant": "backgammon", "dice_source": "manual", "start": start, "side": "white" });
    let offer = asa.create(merged(terms, json!({ "opponent": "Маша", "auto_bearoff": true }))).await;
    let table = Table::of(&offer, &asa, &masha);
    let joined = table.send("black", "join", json!({ "auto_bearoff": true, "auto_forced": true })).await.expect(200);
    assert_has(&joined, json!({ "white": { "auto_bearoff": true }, "black": { "auto_bearoff": true } }));

    let rolled = table.send("white", "roll", json!({ "dice": [2, 1] })).await.expect(200);
    assert_has(&rolled["events"][1], json!({ "type": "moved", "automatic": true, "notation": "2/off 1/off" }));

    let set = async |body| table.send("black", "automation", body).await.expect(200);
    let off = set(json!({ "auto_bearoff": false })).await;
    assert_has(&off["events"][0], json!({ "type": "automation_changed", "auto_bearoff": false, "auto_forced": true }));
    assert_eq!(added(&set(json!({ "auto_bearoff": false })).await), [""; 0]);
    assert_eq!(added(&table.send("black", "roll", json!({ "dice": [2, 1] })).await.expect(200)), ["rolled"]);
    assert_eq!(added(&set(json!({ "auto_bearoff": true })).await), ["automation_changed", "moved"]);

    table.act("black", "forfeit").await;
    asa.command(&table.path, "rematch").await.expect(201);
    let again = masha.command(&table.path, "rematch").await.expect(201);
    assert_has(&again, json!({ "white": { "auto_bearoff": true }, "black": { "auto_bearoff": true } }));
    world.database.assert_verifies();
}
