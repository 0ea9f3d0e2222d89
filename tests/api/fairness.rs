//! Work is charged to whoever asks for it. These compare the order of answers; `benches/server` times them.

use std::cell::Cell;

use crate::kit::*;
use crate::support::files::{padded_gzip, padded_zip};
use crate::support::raw::{Raw, head};

const BATCH: &str = "/v1/imports/batch";
const MANY: usize = 40;

/// Sends [`MANY`] of `greedy`'s requests at once, and `modest`'s when the first is answered. Gives how many of the
/// former were answered before the latter.
async fn answered_before(greedy: impl AsyncFn(usize), modest: impl AsyncFnOnce()) -> usize {
    let answered = Cell::new(0);
    let flood = join_all((0..MANY).map(async |number| {
        greedy(number).await;
        answered.update(|answered| answered + 1);
    }));
    let bystander = async {
        eventually("the flood has begun", async || (answered.get() > 0).then_some(())).await;
        modest().await;
        answered.get()
    };
    tokio::join!(flood, bystander).1
}

#[tokio::test]
async fn a_sync_and_an_evaluation_do_not_wait_for_all_of_another_players_evaluations() {
    let world = World::new().await;
    let [greedy, modest] = world.players(["Ása", "Маша"]).await;
    let evaluate = async |player: &Client| {
        let opening = json!({ "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:0:10" });
        player.post("/v1/variants/backgammon/evaluation", opening).await
    };
    let sync_and_evaluate = async || {
        modest.post("/v1/me/sync", json!({})).await.expect(200);
        evaluate(&modest).await.expect(200);
    };
    // On a slow machine the last of them wait too long.
    let flood = async |_| assert!(matches!(evaluate(&greedy).await.status, 200 | 503));
    let before = answered_before(flood, sync_and_evaluate).await;
    assert!(before < MANY / 2, "{before}");
}

#[tokio::test]
async fn a_sign_in_does_not_wait_for_all_of_the_guesses_at_another_name() {
    let world = World::new().await;
    let (nobody, login) = (world.server.anonymous(), |name, password| json!({ "name": name, "password": password }));
    for name in ["Ása", "Маша"] {
        nobody.post("/v1/players", login(name, "correct horse")).await.expect(201);
    }
    let guess = async |_| _ = nobody.post("/v1/tokens", login("Ása", "wrong horse")).await.expect(401);
    let sign_in = async || _ = nobody.post("/v1/tokens", login("Маша", "correct horse")).await.expect(201);
    let before = answered_before(guess, sign_in).await;
    assert!(before < MANY / 2, "{before}");
}

#[tokio::test]
async fn an_analysis_does_not_wait_for_another_players_bots() {
    let world = World::new().await;
    let [greedy, modest] = world.players(["Ása", "Маша"]).await;
    let finished = blundered(&modest, &modest, json!({})).await;
    let start = json!({ "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:-1:00:0:0:0:0:10" });
    let settings =
        json!({ "variant": "backgammon", "length": 5, "opponent": "bot-strong", "side": "white", "start": start });
    // None is claimed until all are there.
    world.database.execute("ALTER TABLE jobs ADD CONSTRAINT unclaimed CHECK (lease IS NULL)").await;
    for _ in 0..150 {
        greedy.create(settings.clone()).await;
    }
    modest.command(&finished.path, "analysis").await.expect(202);
    world.database.execute("ALTER TABLE jobs DROP CONSTRAINT unclaimed").await;
    modest.analysis_of(&finished.path).await;
    assert!(world.database.number("SELECT count(*) FROM jobs WHERE kind = 'bot_turn'").await > 0);
}

#[tokio::test]
async fn stalled_uploads_refuse_nobodys_batch() {
    let world = World::new().await;
    let [greedy, modest] = world.players(["Ása", "Маша"]).await;
    let upload = head(&format!("POST {BATCH}"), &greedy, "192.0.2.1", &["content-length: 60000000"]) + "PK";
    let _stalled = join_all((0..20).map(|_| Raw::sending(&world.server, &upload))).await;
    for player in [&greedy, &modest] {
        assert_eq!(player.upload(BATCH, zip_of([("one.mat", SHORT_MATCH)])).await.expect(200)["outcome"], "imported");
    }
}

#[tokio::test]
async fn packed_data_that_is_mostly_empty_blocks_is_refused() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let packing = asa.with_header("Content-Encoding", "gzip");
    for (path, status) in [("/v1/imports", 201), (BATCH, 200)] {
        packing.upload(path, padded_gzip(SHORT_MATCH, 100)).await.expect(status);
        let refusal = packing.upload(path, padded_gzip(SHORT_MATCH, 900_000)).await;
        assert!(text(&refusal.expect_problem(400, "malformed_request")["detail"]).contains("far longer"));
    }
    assert_eq!(asa.upload(BATCH, padded_zip(SHORT_MATCH, 100)).await.expect(200)["outcome"], "duplicate");
    let line = asa.upload(BATCH, padded_zip(SHORT_MATCH, 900_000)).await.expect(200);
    assert!(line["outcome"] == "refused" && text(&line["detail"]).contains("far longer"), "{line}");
}
