//! A player against a bot, which must answer whatever has failed.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use reqwest::Method;
use serde_json::{Value, json};

use super::clients::Fleet;
use crate::table::{VARIANTS, next_command, path_of, text};

/// Then the match is given up, so that new ones keep being made.
const TURNS_A_MATCH: usize = 10;

/// Gives the number of matches played by the time the run closes.
pub async fn play(fleet: Arc<Fleet>, table: usize, seed: u64) -> usize {
    let (mut random, mut matches) = (StdRng::seed_from_u64(seed), 0);
    let session = fleet.post(None, "/v1/players", json!({ "name": format!("human-{table}") }), &mut random).await;
    let token = Some(text(&session["token"]));
    while !fleet.closing.load(Ordering::Relaxed) {
        let variant = VARIANTS.choose(&mut random);
        let settings = json!({ "variant": variant, "opponent": "bot-easy", "side": "white", "visibility": "public" });
        let mut view = fleet.post(token, "/v1/matches?include=plays", settings, &mut random).await;
        let (path, mut turns) = (path_of(&view), 0);
        while view["status"] == "playing" {
            if view["waiting_for"] == "black" {
                view = until_the_bot_is_done(&fleet, view, text(&session["token"])).await;
                fleet.bot_turns[table].fetch_add(1, Ordering::Relaxed);
                turns += 1;
                continue;
            }
            let is_enough = turns >= TURNS_A_MATCH || fleet.closing.load(Ordering::Relaxed);
            let (command, body) = if is_enough { ("forfeit", json!({})) } else { next_command(&view, &mut random) };
            view = fleet.post(token, &format!("{path}/{command}?include=plays"), body, &mut random).await;
        }
        matches += 1;
    }
    matches
}

async fn until_the_bot_is_done(fleet: &Fleet, mut view: Value, token: &str) -> Value {
    while view["waiting_for"] == "black" {
        let next = format!("{}?after={}&wait=1&include=plays", path_of(&view), view["version"]);
        view = fleet.insist(0, |server| server.request(Method::GET, &next).bearer_auth(token)).await;
    }
    view
}
