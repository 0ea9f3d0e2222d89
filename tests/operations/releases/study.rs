//! What a frozen release holds of a player's studies: imports with rules of their own, a rollout and a practised card.

use reqwest::Method;
use serde_json::{Value, json};

use super::Request;
use super::freeze::{Club, read};
use crate::support::{Reply, eventually};
use crate::table::{items, path_of, text};

/// Money with the Jacoby rule and no date, an automatic double, and a wasted 3-1.
const SESSION: &str = "(;FF[4]GM[6]MI[length:0][game:0][ws:0][bs:0]PW[Ann]PB[Di]RU[Jacoby]RE[B+2]\
    ;CV[2];W[31fefc];B[double];W[drop])";

impl Club {
    /// Returns the requests that show what it did.
    pub async fn study(&self) -> Vec<Request> {
        self.start(json!({ "variant": "backgammon", "layout": "nackgammon" })).await.play(2).await;
        let upload = self.asa.request(Method::POST, "/v1/imports?as=Ann").body(SESSION);
        let import = Reply::to(upload).await.unwrap().expect(201);
        let share = json!({ "visibility": "public" });
        self.asa.send(Method::PATCH, &format!("/v1/imports/{}", text(&import["id"])), share).await.expect(200);
        let analysis = format!("{}/analysis", path_of(&import));
        self.have_done(&analysis, json!({}), |_| analysis.clone()).await;

        let question = json!({ "xgid": "XGID=-BB--------------------bb-:0:0:1:21:0:0:0:5:10", "trials": 2 });
        let of_rollout = |asked: &Value| format!("/v1/rollouts/{}", text(&asked["id"]));
        // It is kept for only 30 days, so no read of it is frozen.
        self.have_done("/v1/variants/backgammon/rollouts", question, of_rollout).await;

        let cards = self.asa.get("/v1/me/practice?kind=take").await.expect(200);
        let answer = format!("/v1/me/practice/{}/answer", text(&items(&cards["items"])[0]["id"]));
        self.asa.with_header("idempotency-key", "card").post(&answer, json!({ "action": "take" })).await.expect(200);
        [analysis, "/v1/players/me/stats?source=all&by=phase".to_owned()].map(|path| read(&self.asa, path)).into()
    }

    async fn have_done(&self, work: &str, body: Value, place_of: impl Fn(&Value) -> String) {
        let path = place_of(&self.asa.post(work, body).await.expect(202));
        eventually("it is done", async || (self.asa.get(&path).await.json["status"] == "done").then_some(())).await;
    }
}
