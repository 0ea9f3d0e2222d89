//! A long queue of analyses beside a match in play, and the searches, breakdowns and cards of thousands of analysed matches.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::time::sleep;

use crate::files::Files;
use crate::library::import;
use crate::measure::time_read;
use crate::player::{Table, time_moves_during};
use crate::support::files::zip_of;
use crate::support::{Client, Server, TestDatabase};

const REALLY_ANALYSED: i64 = 20;

const KEEP_MODELS: &str = "
    CREATE TABLE models AS SELECT row_number() OVER () - 1 AS number, s.*, a.engine, a.body, a.positions AS keys
        FROM analysed_seats s JOIN analyses a USING (match_id) JOIN players p ON p.id = s.player_id WHERE p.name = 'keen';
    CREATE TABLE model_cards AS SELECT number, c.* FROM cards c JOIN models USING (match_id, player_id)";

/// Gives every import the analysis of one of the models, with positions and cards of its own, and puts a row of another
/// player's beside each of keen's.
const COPY_ANALYSES: &str = "
    DROP TABLE IF EXISTS copies;
    CREATE TABLE copies AS SELECT match_id AS id, ended_at AS at, row_number() OVER () % (SELECT count(*) FROM models) AS number
        FROM seats WHERE imported AND player_id IN (SELECT player_id FROM models);
    TRUNCATE analyses, analysed_seats, cards, mistakes;
    INSERT INTO analyses
    SELECT id, engine, body, ARRAY(SELECT key # hashtextextended(id::text, 0) FROM unnest(keys) key)
    FROM copies JOIN models USING (number);
    INSERT INTO analysed_seats
    SELECT id, player, NULL, at, play_loss, cube_loss, luck, plays, cube_decisions, worst_grade, counted, imported, public,
        variant, positions, marks, sums
    FROM copies JOIN models USING (number), LATERAL (VALUES (player_id), (gen_random_uuid())) AS seat (player) ORDER BY at;
    INSERT INTO cards
    SELECT gen_random_uuid(), player, copies.id, due_at, streak, start, grade, variant, kind, phase
    FROM copies JOIN model_cards USING (number), LATERAL (VALUES (player_id), (copies.id)) AS seat (player) ORDER BY at;
    INSERT INTO mistakes SELECT match_id, id, start + (player_id = match_id)::integer, grade FROM cards";
const TABLES: [&str; 4] = ["analyses", "analysed_seats", "cards", "mistakes"];

pub async fn run() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let (files, keen) = (Files::from_matches(50), server.player("keen").await);
    import(&keen, zip_of((0..1000).map(|number| files.get(number))), 1000).await;
    share_the_server(&server, &keen, files.get(0).1).await;

    database.execute("DELETE FROM jobs").await;
    database.execute(KEEP_MODELS).await;
    for numbers in [1000..5000, 5000..15_000] {
        println!("with {} analysed matches:", numbers.end);
        import(&keen, zip_of(numbers.clone().map(|number| files.get(number))), numbers.len()).await;
        database.execute(COPY_ANALYSES).await;
        for table in TABLES.into_iter().chain(["seats", "matches"]) {
            database.execute(&format!("VACUUM ANALYZE {table}")).await;
        }
        weigh(&database, &keen).await;
        search(&server, &keen).await;
        study(&server, &keen).await;
    }
}

async fn share_the_server(server: &Server, keen: &Client, file: String) {
    let (other, mut table) = (server.player("other").await, Table::new(server, 0).await);
    let line = import(&other, file.into_bytes(), 1).await.json;
    let path = format!("/v1/matches/{}/analysis", line["match_id"].as_str().unwrap());
    time_moves_during("on an idle server", &mut table, sleep(Duration::from_secs(10))).await;

    assert_eq!(keen.post("/v1/me/analyses", json!({})).await.expect(202)["queued"], 1000);
    let started = Instant::now();
    let work = async {
        sleep(Duration::from_secs(3)).await;
        let asked = Instant::now();
        other.post(&path, json!({})).await.expect(202);
        assert_eq!(other.get(&format!("{path}?wait=60")).await.json["status"], "done");
        println!("another player's analysis was done after {:.1} s", asked.elapsed().as_secs_f64());
        while keen.get("/v1/me/analyses").await.json["done"].as_i64() < Some(REALLY_ANALYSED) {
            sleep(Duration::from_secs(1)).await;
        }
    };
    time_moves_during("with 1,000 analyses queued", &mut table, work).await;
    println!("an analysis took {:.1} s", started.elapsed().as_secs_f64() / (REALLY_ANALYSED + 1) as f64);
}

async fn weigh(database: &TestDatabase, keen: &Client) {
    let models = database.number("SELECT count(*) FROM models").await;
    let sql = "SELECT DISTINCT ON (number) id FROM copies";
    let ids: Vec<uuid::Uuid> = sqlx::query_scalar(sql).fetch_all(&mut database.connect().await).await.unwrap();
    let mut decisions = 0;
    for id in ids {
        decisions += keen.get(&format!("/v1/matches/{id}/analysis")).await.json["decisions"].as_array().unwrap().len();
    }
    let a_match = decisions as f64 / models as f64;
    let matches = database.number("SELECT count(*) FROM copies").await as f64;
    println!("{a_match:.0} decisions a match");
    for table in TABLES {
        let bytes = database.number(&format!("SELECT pg_total_relation_size('{table}')")).await as f64;
        println!("{table} takes {:.0} bytes a match, with both seats and indexes", bytes / matches);
    }
}

async fn search(server: &Server, keen: &Client) {
    let position_at = async |turn: u32| -> Value {
        keen.get(&format!("/v1/me/decisions?kind=play&turn_number={turn}")).await.json["items"][0].take()
    };
    let [opening, middle] =
        [position_at(1).await, position_at(20).await].map(|found| found["position"].as_str().unwrap().to_owned());
    for query in [
        "sort=loss&min_loss=0.08".to_owned(),
        "dice=6-3&turn_number=1".to_owned(),
        "dice=6-3&turn_number=1&sort=loss".to_owned(),
        "dice=6-6&turn_number=1".to_owned(),
        "phase=blitz&away=3-5&sort=loss".to_owned(),
        format!("position={middle}"),
        format!("position={opening}"),
        format!("position={opening}&sort=loss"),
        "position=XGID=-o----------------------N-:0:0:1:00:0:0:0:0:10".to_owned(),
    ] {
        let (millis, found) = time_read(server, keen, &format!("/v1/me/decisions?{query}")).await;
        println!("{query:<66}{millis:>6.1} ms for {found} decisions");
    }
}

async fn study(server: &Server, keen: &Client) {
    for by in ["month", "phase", "score", "length", "opponent", "phase&opponent_name=rival-1"] {
        let (millis, matches) = time_read(server, keen, &format!("/v1/players/me/stats?source=all&by={by}")).await;
        println!("statistics by {by:<52}{millis:>6.1} ms for {matches} matches");
    }
    for query in ["", "kind=take", "phase=back_game", "include=tree"] {
        let path = format!("/v1/me/practice?{query}");
        let ((millis, found), due) = (time_read(server, keen, &path).await, keen.get(&path).await.json["due"].take());
        println!("{path:<66}{millis:>6.1} ms for {found} cards of {due}");
    }
}
