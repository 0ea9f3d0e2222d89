//! Challenges to a player with a browser and an address, each of which must reach both whatever has failed.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::StdRng;
use reqwest::Method;
use serde_json::{Value, json};

use super::clients::{Fleet, GIVE_UP_AFTER};
use crate::support::peers::{Peer, in_links};
use crate::table::{path_of, text};

const ADDRESS: &str = "reader@example.org";
/// Keeps every ration whole, or only the first few challenges would be mailed.
/// Citus takes only one such statement at a time.
pub const NO_RATIONS: [&str; 2] = [
    "CREATE FUNCTION keep_whole() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN OLD; END'",
    "CREATE TRIGGER keep_whole BEFORE UPDATE ON rations FOR EACH ROW EXECUTE FUNCTION keep_whole()",
];
/// A player may have no more waiting for one other.
const MOST_AWAITED: usize = 20;

pub struct Peers {
    mail: Peer,
    push: Peer,
}

/// The reader and the challenger.
pub const PLAYERS: usize = 2;

impl Peers {
    pub fn start() -> Peers {
        Peers { mail: Peer::mail(), push: Peer::push() }
    }

    pub fn flags(&self) -> Vec<String> {
        [&self.mail.flags[..], &self.push.flags].concat()
    }

    fn have_told_of(&self, challenge: &Value) -> bool {
        let id = text(&challenge["id"]);
        self.push.has_seen(|push| push["payload"]["match_id"] == id)
            && self.mail.has_seen(|letter| text(&letter["text"]).contains(id))
    }

    /// Gives the reader's token. Call it before the first fault, since a code is good only once.
    pub async fn add_reader(&self, fleet: &Fleet, random: &mut StdRng) -> String {
        let token =
            text(&fleet.post(None, "/v1/players", json!({ "name": "reader" }), random).await["token"]).to_owned();
        let key = &fleet.insist(0, |server| server.request(Method::GET, "/v1/server")).await["web_push_key"];
        fleet
            .post(Some(&token), "/v1/me/devices", self.push.ask("subscribe", json!({ "key": key })).await, random)
            .await;
        let change = json!({ "email": ADDRESS, "notices": { "push": ["challenge.received"] } });
        fleet.insist(0, |server| server.request(Method::PATCH, "/v1/me").bearer_auth(&token).json(&change)).await;
        let code = json!({ "code": in_links(&self.mail.letter(ADDRESS, 1).await, "code")[0] });
        fleet.insist(0, |server| server.request(Method::POST, "/v1/email-confirmations").json(&code)).await;
        token
    }

    /// Gives how many were sent. A challenge is declined only once it has been told of, since a stale one never is.
    pub async fn challenge(self, fleet: Arc<Fleet>, reader: String, seed: u64) -> usize {
        let (mut random, mut sent, mut awaited) = (StdRng::seed_from_u64(seed), 0, Vec::new());
        let session = fleet.post(None, "/v1/players", json!({ "name": "challenger" }), &mut random).await;
        let challenger = text(&session["token"]);
        while !fleet.closing.load(Ordering::Relaxed) {
            if awaited.len() < MOST_AWAITED {
                awaited.push(
                    fleet.post(Some(challenger), "/v1/matches", json!({ "opponent": "reader" }), &mut random).await,
                );
                sent += 1;
            }
            for told in awaited.extract_if(.., |challenge| self.have_told_of(challenge)).collect::<Vec<_>>() {
                decline(&fleet, &reader, &told, &mut random).await;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        let closed_at = Instant::now();
        for challenge in awaited {
            while !self.have_told_of(&challenge) {
                assert!(closed_at.elapsed() < GIVE_UP_AFTER, "a notice of {challenge} is lost");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            decline(&fleet, &reader, &challenge, &mut random).await;
        }
        let (letters, pushes) = (self.mail.seen().len() - 1, self.push.seen().len());
        println!("{sent} challenges were told of in {letters} letters and {pushes} pushes");
        sent
    }
}

async fn decline(fleet: &Fleet, reader: &str, challenge: &Value, random: &mut StdRng) {
    fleet.post(Some(reader), &format!("{}/cancel", path_of(challenge)), json!({}), random).await;
}
