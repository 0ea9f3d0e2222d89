//! What a frozen release holds besides its matches: a library, analyses, messages, tournaments, notices and moderation.

use reqwest::Method;
use serde_json::{Value, json};

use super::freeze::{Club, by_post, read};
use super::{OPERATOR_KEY, Request};
use crate::support::{Client, Reply, eventually};
use crate::table::{MATCH_FILE, items, path_of, text};

impl Club {
    /// Returns the reads that show what it did.
    pub async fn run_a_community(&self) -> Vec<Request> {
        let named = json!({ "display_name": "Мария Т." });
        self.masha.send(Method::PATCH, "/v1/me", named).await.expect(200);
        let mut paths = vec![self.analyse_an_import().await, "/v1/me/decisions".to_owned()];
        paths.extend([self.hold_a_knockout_over_the_board().await, self.begin_a_league().await]);
        paths.extend([self.begin_a_swiss().await, self.quarrel().await, self.ask_for_notices().await]);
        let of_operator = ["/v1/operator/log", "/v1/operator/reports"].map(|path| read(&self.operator(), path.into()));
        paths.into_iter().map(|path| read(&self.asa, path)).chain(of_operator).collect()
    }

    fn operator(&self) -> Client {
        self.asa.with_token(OPERATOR_KEY)
    }

    async fn analyse_an_import(&self) -> String {
        let upload = self.asa.request(Method::POST, "/v1/imports").body(MATCH_FILE.replace("Bo", "Cy"));
        let import = Reply::to(upload).await.unwrap().expect(201);
        let claim = json!({ "side": "black", "event_name": "Íslandsmót", "played_at": "2019-03-14" });
        self.asa.send(Method::PATCH, &format!("/v1/imports/{}", text(&import["id"])), claim).await.expect(200);
        let path = format!("{}/analysis", path_of(&import));
        self.asa.post(&path, json!({})).await.expect(202);
        eventually("it is analysed", async || (self.asa.get(&path).await.json["status"] == "done").then_some(())).await;
        path
    }

    /// It starts as the second player joins.
    async fn hold(&self, mut tournament: Value) -> String {
        (tournament["max_players"], tournament["visibility"]) = (json!(2), json!("public"));
        let path =
            format!("/v1/tournaments/{}", text(&self.asa.post("/v1/tournaments", tournament).await.expect(201)["id"]));
        for player in [&self.asa, &self.masha] {
            player.post(&format!("{path}/join"), json!({})).await.expect(200);
        }
        path
    }

    async fn hold_a_knockout_over_the_board(&self) -> String {
        let terms = json!({ "variant": "backgammon", "length": 5 });
        let path =
            self.hold(json!({ "name": "Cup", "format": "knockout", "over_the_board": true, "terms": terms })).await;
        let result = json!({ "winner": "white", "white_score": 5, "black_score": 3 });
        self.asa.post(&format!("{path}/pairings/1/result"), result).await.expect(200);
        path
    }

    async fn begin_a_league(&self) -> String {
        let path =
            self.hold(json!({ "name": "League", "format": "round_robin", "terms": { "clock": by_post() } })).await;
        let has_begun = async || items(&self.asa.get(&path).await.json["pairings"])[0].get("match_id").map(drop);
        eventually("its match begins", has_begun).await;
        path
    }

    async fn begin_a_swiss(&self) -> String {
        let swiss = json!({
            "name": "Friday", "description": "Doors at 7", "format": "swiss", "rounds": 3,
            "over_the_board": true, "late_entry": true, "players_report": true,
        });
        let created = self.asa.with_header("idempotency-key", "swiss").post("/v1/tournaments", swiss).await.expect(201);
        let path = format!("/v1/tournaments/{}", text(&created["id"]));
        let commands = [
            ("join", json!({})),
            ("entrants", json!({ "name": "Jón Jónsson" })),
            ("entrants", json!({ "name": "Björk" })),
            ("start", json!({})),
            ("entrants", json!({ "name": "Sigga" })),
            ("pairings/1/result", json!({ "winner": "white" })),
            ("remove", json!({ "player": "Björk" })),
        ];
        for (command, body) in commands {
            self.asa.post(&format!("{path}/{command}"), body).await.expect(200);
        }
        path
    }

    async fn ask_for_notices(&self) -> String {
        let wishes = json!({
            "email": "asa@club.example", "current_password": "correct horse battery",
            "language": "ru", "notices": { "push": ["turn.started"] },
        });
        self.asa.send(Method::PATCH, "/v1/me", wishes).await.expect(200);
        // Any point of the curve will do for a browser's key.
        let point = self.asa.get("/v1/server").await.json["web_push_key"].take();
        let device =
            json!({ "kind": "web_push", "endpoint": "http://127.0.0.1:1/a", "p256dh": point, "auth": "A".repeat(22) });
        self.asa.post("/v1/me/devices", device).await.expect(201);
        "/v1/me/devices".to_owned()
    }

    /// A rated match ends in words, a report, a mute and its voiding.
    async fn quarrel(&self) -> String {
        let mut table = self.start(json!({ "rated": true, "clock": by_post() })).await;
        table.play(4).await;
        let messages = format!("{}/messages", table.path());
        self.masha.post(&messages, json!({ "text": "Опять шестёрка?!" })).await.expect(201);
        table.act("forfeit", json!({})).await;
        let report = json!({ "player": "Маша", "match_id": table.view["id"], "text": "Rude" });
        self.asa.post("/v1/reports", report).await.expect(201);
        let mute = json!({ "muted_until": "2099-01-01T00:00:00Z", "reason": "Rude messages" });
        self.operator().send(Method::PATCH, "/v1/operator/players/Маша", mute).await.expect(200);
        let void = format!("/v1/operator/matches/{}/void", text(&table.view["id"]));
        self.operator().post(&void, json!({ "reason": "Given up in anger" })).await.expect(200);
        messages
    }
}
