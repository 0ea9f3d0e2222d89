//! Letters, pushes and ID tokens, against the programs in `tests/peers`.

mod addresses;
mod fcm;
mod id_tokens;
mod letters;
mod recovery;
mod web_push;

use crate::kit::*;
use crate::support::peers::{Peer, in_links};

const PASSWORD: &str = "correct horse";

impl World {
    async fn with_peers(peers: &[&Peer]) -> World {
        World::with_flags(&peers.iter().flat_map(|peer| &peer.flags).map(String::as_str).collect::<Vec<_>>()).await
    }

    /// Until every letter and push that is due has been sent or dropped.
    async fn settle(&self) {
        let sql =
            "SELECT count(*) FROM jobs WHERE kind IN ('notice', 'mail', 'push') AND due_at < now() + interval '1 min'";
        eventually("the notices are sent", async || (self.database.number(sql).await == 0).then_some(())).await;
    }

    /// As if the letters had waited that much longer.
    async fn let_letters_wait(&self, time: TimeDelta) {
        self.settle().await;
        self.database.move_back("contacts", "turn_letter_at", time).await;
        self.database.move_back("jobs", "due_at", time).await;
        self.settle().await;
    }

    async fn confirm(&self, letter: &Value) -> Reply {
        self.server.anonymous().post("/v1/email-confirmations", json!({ "code": in_links(letter, "code")[0] })).await
    }

    async fn give_address(&self, mail: &Peer, player: &Client, address: &str) {
        let earlier = letters_to(mail, address).len();
        player.change(json!({ "email": address })).await.expect(200);
        self.confirm(&mail.letter(address, earlier + 1).await).await.expect(204);
    }

    async fn sign_in(&self, body: Value) -> Reply {
        self.server.anonymous().post("/v1/tokens", body).await
    }
}

impl Client {
    async fn change(&self, change: Value) -> Reply {
        self.send(Method::PATCH, "/v1/me", change).await
    }

    async fn exported(&self, kind: &str) -> Vec<Value> {
        of_type(&json_lines(&self.get("/v1/me/export").await.text), kind).into_iter().cloned().collect()
    }
}

fn letters_to(mail: &Peer, address: &str) -> Vec<Value> {
    mail.seen().into_iter().filter(|letter| letter["recipients"] == json!([address])).collect()
}

fn subject(letter: &Value) -> &str {
    text(&letter["headers"]["subject"])
}

/// A day for each move, with White to roll.
fn by_post() -> Value {
    timed(clock(86_400, 0))
}
