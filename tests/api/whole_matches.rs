//! Whole matches, played by a client that knows no rule.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use crate::kit::*;

async fn play_a_whole_match(settings: Value) {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table = Table::start(&asa, &masha, settings).await;
    let view = table.play_out(&mut Rng::seed_from_u64(7)).await;
    assert_has(&view, json!({ "status": "finished", "result": { "reason": "score" }, "game": { "phase": "over" } }));
    assert_has(&view, json!({ "actions": ["rematch"], "waiting_for": null, "finished_at": view["updated_at"] }));
    assert!(number(&view[text(&view["result"]["winner"])]["score"]) >= number(&view["length"]));

    let (events, games) = (table.events().await, asa.all(&table.route("games")).await);
    assert!(events.iter().map(|event| number(&event["seq"])).eq(1..=number(&view["version"])));
    assert_eq!(of_type(&events, "game_ended").len(), games.len());
    for side in ["white", "black"] {
        let won = games.iter().filter(|game| game["winner"] == side).map(|game| number(&game["points_won"]));
        assert_eq!(view[side]["score"], won.sum::<i64>());
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn chasing_the_girls_is_played_to_the_last_capture() {
    play_a_whole_match(json!({ "variant": "icelandic" })).await;
}

#[tokio::test]
async fn the_traditional_game_is_played_to_the_last_capture() {
    play_a_whole_match(json!({ "variant": "icelandic_traditional", "auto_roll": true, "auto_forced": true })).await;
}

#[tokio::test]
async fn a_backgammon_match_is_played_out() {
    play_a_whole_match(json!({ "variant": "backgammon", "length": 2, "auto_roll": true, "auto_forced": true })).await;
}

#[tokio::test]
async fn a_long_nardy_match_is_played_out() {
    play_a_whole_match(json!({ "variant": "long_nardy", "auto_roll": true })).await;
}

#[tokio::test]
async fn the_actions_listed_are_exactly_the_commands_that_succeed() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let settings = timed(clock(600, 0));
    let commands = json!({
        "join": {}, "cancel": {}, "roll": { "dice": [2, 1] }, "move": { "notation": "8/5" }, "double": {}, "take": {},
        "drop": {}, "resign": {}, "accept-resignation": {}, "decline-resignation": {}, "forfeit": {}, "rematch": {},
        "entropy": { "value": "x" }, "automation": { "auto_forced": true }, "give-time": { "seconds": 5 },
    });
    for first in ["entropy", "roll", "double", "resign", "forfeit"] {
        let set_up = async || {
            let table = Table::start(&asa, &masha, settings.clone()).await;
            table.send("white", first, commands[first].clone()).await.expect(200);
            table
        };
        let mut table = set_up().await;
        for side in ["white", "black"] {
            let view = table.player(side).read(&table.path).await;
            for (command, body) in commands.as_object().unwrap() {
                let reply = table.send(side, command, body.clone()).await;
                assert_eq!(reply.status < 300, can(&view, command), "{side}'s {command} after {first}: {}", reply.text);
                match reply.status {
                    200 | 201 => table = set_up().await,
                    status => assert_eq!(status, 409),
                }
            }
        }
    }
}

/// Runs the manual's script on a record; `None` if there is no Python.
fn check_dice(record: &Value) -> Option<Output> {
    let mut command = Command::new("python3");
    command.arg("scripts/check_dice.py").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut python = match command.spawn() {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return None,
        started => started.unwrap(),
    };
    python.stdin.take().unwrap().write_all(record.to_string().as_bytes()).unwrap();
    Some(python.wait_with_output().unwrap())
}

#[tokio::test]
async fn the_manuals_script_recomputes_the_dice_of_a_record() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let (table, mut rng) =
        (Table::start(&asa, &masha, json!({ "variant": "long_nardy" })).await, Rng::seed_from_u64(2));
    for side in ["black", "white"] {
        table.play(6, &mut rng).await;
        table.send(side, "entropy", json!({ "value": format!("{side}_1-A") })).await.expect(200);
    }
    table.play(6, &mut rng).await;
    assert_has(&asa.read(&table.route("record.json")).await["match"], json!({ "fairness": { "secret": null } }));
    table.act("white", "forfeit").await;

    let record = asa.read(&table.route("record.json")).await;
    let Some(output) = check_dice(&record) else { return eprintln!("skipped: python3 is not installed") };
    let draws = list(&record["events"]).iter().filter(|event| event.get("draw").is_some()).count();
    assert_eq!(String::from_utf8_lossy(&output.stdout), format!("{draws} draws checked\n"), "{output:?}");

    for kind in ["opening_rolled", "rolled", "moved"] {
        let mut altered = record.clone();
        let event = altered["events"].as_array_mut().unwrap().iter_mut().find(|event| event["type"] == kind).unwrap();
        event["dice"][0] = json!(number(&event["dice"][0]) % 6 + 1);
        assert!(!check_dice(&altered).unwrap().status.success(), "{kind}");
    }
}
