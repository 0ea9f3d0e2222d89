//! Starting the largest knockout beside a match in play, and taking its first round's results.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::measure::millis_since;
use crate::player::{Table, time_moves_during};
use crate::support::{Server, TestDatabase, eventually};

pub async fn run() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let (organiser, mut table) = (server.player("organiser").await, Table::new(&server, 0).await);
    let terms =
        json!({ "variant": "backgammon", "rated": true, "clock": { "delay_seconds": 86_400, "reserve_seconds": 0 } });
    let knockout = json!({ "name": "Open", "format": "knockout", "visibility": "public", "terms": terms });
    let created = organiser.post("/v1/tournaments", knockout).await;
    let path = created.header("location").unwrap();
    let mut players = Vec::new();
    for number in 0..512 {
        players.push(server.player(&format!("player-{number}")).await);
    }
    let join = format!("{path}/join");
    for player in &players[..511] {
        player.post(&join, json!({})).await.expect(200);
    }
    time_moves_during("on an idle server", &mut table, tokio::time::sleep(Duration::from_secs(3))).await;

    let started = Instant::now();
    let full = time_moves_during("while it starts", &mut table, players[511].post(&join, json!({}))).await.expect(200);
    let pairings = full["pairings"].as_array().unwrap();
    let matches: Vec<&str> = pairings.iter().filter_map(|pairing| pairing["match_id"].as_str()).collect();
    println!("512 players had their {} matches after {:.0} ms", matches.len(), millis_since(started));

    // With equal ratings the seeds are in the order of joining, so the second half are all Black.
    let started = Instant::now();
    let first_round = async {
        for player in &players[256..] {
            let own = player.get("/v1/matches?player=me").await.expect(200);
            player
                .post(&format!("/v1/matches/{}/forfeit", own["items"][0]["id"].as_str().unwrap()), json!({}))
                .await
                .expect(200);
        }
        let made = async || database.number("SELECT count(*) FROM matches WHERE round = 2").await;
        eventually("the second round has started", async || (made().await == 128).then_some(())).await;
    };
    time_moves_during("while results arrive", &mut table, first_round).await;
    println!("256 results, one after another, became 128 matches in {:.0} ms", millis_since(started));
}
