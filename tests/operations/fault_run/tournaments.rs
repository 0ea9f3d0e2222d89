//! A Swiss and a knockout in turn, with each round's results arriving together on both servers.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use reqwest::Method;
use serde_json::{Value, json};

use super::clients::Fleet;
use crate::table::{items, text};

pub const PLAYERS: usize = 8;
/// Each with its number of matches.
const FORMATS: [(&str, usize); 2] = [("swiss", 12), ("knockout", 7)];

/// Gives the number of matches in each that was played by the time the run closes.
pub async fn play(fleet: Arc<Fleet>, seed: u64) -> Vec<usize> {
    let (mut random, mut tokens, mut played) = (StdRng::seed_from_u64(seed), HashMap::new(), Vec::new());
    for number in 0..PLAYERS {
        let session =
            fleet.post(None, "/v1/players", json!({ "name": format!("entrant-{number}") }), &mut random).await;
        tokens.insert(text(&session["player"]["id"]).to_owned(), text(&session["token"]).to_owned());
    }
    let tokens_in_turn: Vec<&String> = tokens.values().collect();
    while played.len() < FORMATS.len() || !fleet.closing.load(Ordering::Relaxed) {
        let (format, matches) = FORMATS[played.len() % FORMATS.len()];
        let cup = json!({
            "name": "Cup", "format": format, "visibility": "public", "max_players": PLAYERS,
            "terms": { "clock": { "delay_seconds": 600, "reserve_seconds": 0 } },
        });
        let created =
            fleet.post(Some(tokens_in_turn[played.len() % PLAYERS]), "/v1/tournaments", cup, &mut random).await;
        let path = format!("/v1/tournaments/{}", text(&created["id"]));
        send_together(&fleet, tokens.values().map(|token| (token, format!("{path}/join"))), &mut random).await;
        play_out(&fleet, &path, matches, &tokens, &mut random).await;
        played.push(matches);
    }
    played
}

async fn play_out(fleet: &Fleet, path: &str, matches: usize, tokens: &HashMap<String, String>, random: &mut StdRng) {
    let mut forfeited = HashSet::new();
    loop {
        let tournament = fleet.insist(random.random_range(0..2), |server| server.request(Method::GET, path)).await;
        let with_match = items(&tournament["pairings"]).iter().filter(|pairing| pairing["match_id"].is_string());
        if tournament["status"] == "finished" {
            assert!(with_match.clone().all(|pairing| pairing["outcome"] == "walkover"), "{tournament}");
            return assert_eq!((with_match.count(), forfeited.len()), (matches, matches), "{tournament}");
        }
        let new: Vec<&Value> = with_match.filter(|pairing| forfeited.insert(pairing["match_id"].clone())).collect();
        let forfeit = |pairing: &&Value| {
            (&tokens[text(&pairing["black_id"])], format!("/v1/matches/{}/forfeit", text(&pairing["match_id"])))
        };
        send_together(fleet, new.iter().map(forfeit), random).await;
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
}

async fn send_together(fleet: &Fleet, commands: impl Iterator<Item = (&String, String)>, random: &mut StdRng) {
    let commands: Vec<_> = commands.map(|command| (command, StdRng::seed_from_u64(random.random()))).collect();
    let send = |((token, path), mut random): ((&String, String), StdRng)| {
        let token = token.clone();
        async move { fleet.post(Some(&token), &path, json!({}), &mut random).await }
    };
    join_all(commands.into_iter().map(send).collect::<Vec<_>>()).await;
}
