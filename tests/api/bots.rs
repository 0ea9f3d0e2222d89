//! The computer players.

use crate::kit::*;

/// Plays White against a bot until the match is over.
async fn play_against_bot(player: &Client, path: &str, rng: &mut Rng) -> Value {
    let mut view = player.read(&format!("{path}?include=tree")).await;
    while view["status"] == "playing" {
        view = if view["waiting_for"] == "white" {
            let (command, body) = choose(&view, rng);
            player.post(&format!("{path}/{command}?include=tree"), body).await.expect(200)
        } else {
            let later = player.read(&format!("{path}?after={}&wait=60&include=tree", view["version"])).await;
            assert_ne!(later["version"], view["version"], "the bot does not answer");
            later
        };
    }
    view
}

#[tokio::test]
async fn every_bot_plays_every_variant_to_the_end() {
    let world = World::new().await;
    let (asa, mut rng) = (world.server.player("Ása").await, Rng::seed_from_u64(17));
    let bots = world.server.anonymous().all("/v1/bots").await;
    assert_eq!(each(&bots, "name"), ["bot-easy", "bot-medium", "bot-strong"]);
    for (bot, variant) in bots.iter().flat_map(|bot| VARIANTS.map(|variant| (bot, variant))) {
        let settings = json!({
            "variant": variant, "opponent": bot["id"], "side": "white", "auto_roll": true, "auto_forced": true,
            "start": { "board": ending(variant), "turn": "black" },
        });
        let view = asa.create(settings).await;
        assert_has(&view, json!({ "status": "playing", "black": { "name": bot["name"], "bot": true } }));
        assert_eq!(play_against_bot(&asa, &path_of(&view), &mut rng).await["result"]["reason"], "score");
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_bot_takes_a_rematch_at_once_and_throws_its_own_manual_dice() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let path = path_of(&asa.create(json!({ "opponent": "bot-easy", "side": "white", "dice_source": "manual" })).await);
    asa.command(&path, "forfeit").await.expect(200);
    let rematch = asa.command(&path, "rematch").await.expect(201);
    assert_has(&rematch, json!({ "status": "playing", "white": { "name": "bot-easy" } }));
    let later = asa.read(&format!("{}?after={}&wait=60", path_of(&rematch), rematch["version"])).await;
    assert_eq!(added(&later)[0], "opening_rolled");
}

#[tokio::test]
async fn a_bot_drops_a_hopeless_cube_and_will_not_let_a_gammon_go() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for (position, command, answer) in [
        (board(15, &[(1, 2)], &[(19, 14)]), "double", "dropped"),
        (board(15, &[(13, 15)], &[(24, 2)]), "resign", "resignation_declined"),
    ] {
        let start = json!({ "board": position, "turn": "white" });
        let settings = json!({ "variant": "backgammon", "length": 7, "opponent": "bot-strong", "side": "white" });
        let path = path_of(&asa.create(merged(settings, json!({ "start": start }))).await);
        let version = asa.command(&path, command).await.expect(200)["version"].clone();
        assert_eq!(added(&asa.read(&format!("{path}?after={version}&wait=60")).await)[0], answer);
    }
}

#[tokio::test]
async fn a_restart_loses_no_bot_turn() {
    let mut world = World::new().await;
    let asa = world.server.player("Ása").await;
    let start = json!({ "board": board(15, &[(24, 2), (13, 13)], &[(1, 2), (12, 13)]), "turn": "black" });
    let settings = json!({ "variant": "backgammon", "opponent": "bot-medium", "side": "white", "start": start });
    // No job can be claimed while this holds, so the server dies with every turn still to take.
    world.database.execute("ALTER TABLE jobs ADD CONSTRAINT unclaimed CHECK (lease IS NULL)").await;
    let created = join_all((0..3).map(|_| asa.create(settings.clone()))).await;
    assert!(created.iter().all(|view| view["waiting_for"] == "black"));
    let versions: i64 = created.iter().filter_map(|view| view["version"].as_i64()).sum();
    world
        .restart(async |database| {
            assert_eq!(database.number("SELECT count(*) FROM jobs WHERE kind = 'bot_turn'").await, 3);
            assert_eq!(database.number("SELECT sum(version)::bigint FROM matches").await, versions);
            database.execute("ALTER TABLE jobs DROP CONSTRAINT unclaimed").await;
        })
        .await;

    let asa = asa.via(&world.server);
    eventually("every bot has played", async || (asa.all("/v1/me/inbox").await.len() == 3).then_some(())).await;
    world.database.assert_verifies();
}
