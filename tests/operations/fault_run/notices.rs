//! Challenges to a player with a browser and an address, each of which must reach both whatever has failed.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use reqwest::Method;
use serde_json::{Value, json};

use super::clients::Fleet;
use crate::support::eventually;
use crate::support::peers::{Peer, in_links};
use crate::table::{path_of, text};

const ADDRESS: &str = "reader@example.org";
/// No more of one player's challenges are mailed.
const FROM_ONE_PLAYER: usize = 10;
const MOST_AWAITED: usize = 30;

pub struct Peers {
    mail: Peer,
    push: Peer,
}

/// What the run has added to the database.
#[derive(Default)]
pub struct Made {
    pub players: usize,
    pub challenges: usize,
}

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

    /// A challenge is declined only once it has been told of, since a stale one never is.
    pub async fn challenge(self, fleet: Arc<Fleet>, reader: String, seed: u64) -> Made {
        let (mut random, mut made) = (StdRng::seed_from_u64(seed), Made::default());
        let (mut challenger, mut awaited) = (String::new(), Vec::new());
        let decline = async |challenge: &Value, random: &mut StdRng| {
            fleet.post(Some(&reader), &format!("{}/cancel", path_of(challenge)), json!({}), random).await;
        };
        while !fleet.closing.load(Ordering::Relaxed) {
            if awaited.len() < MOST_AWAITED {
                if made.challenges == made.players * FROM_ONE_PLAYER {
                    made.players += 1;
                    let name = json!({ "name": format!("challenger-{}", made.players) });
                    challenger = text(&fleet.post(None, "/v1/players", name, &mut random).await["token"]).to_owned();
                }
                awaited.push(
                    fleet.post(Some(&challenger), "/v1/matches", json!({ "opponent": "reader" }), &mut random).await,
                );
                made.challenges += 1;
            }
            for told in awaited.extract_if(.., |challenge| self.have_told_of(challenge)).collect::<Vec<_>>() {
                decline(&told, &mut random).await;
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        for challenge in awaited {
            eventually("no notice is lost", async || self.have_told_of(&challenge).then_some(())).await;
            decline(&challenge, &mut random).await;
        }
        let (letters, pushes) = (self.mail.seen().len() - 1, self.push.seen().len());
        println!("{} challenges were told of in {letters} letters and {pushes} pushes", made.challenges);
        Made { players: made.players + 1, ..made }
    }
}
