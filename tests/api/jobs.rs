//! The queue of jobs: turns between owners, duplicates, failures, and what a released database left in it.

use crate::kit::*;
use crate::support::TestDatabase;

fn against_bot() -> Value {
    let start = json!({ "board": board(15, &[(8, 1), (6, 2)], &[(7, 1), (19, 2)]), "turn": "black" });
    json!({ "variant": "backgammon", "opponent": "bot-easy", "side": "white", "start": start })
}

/// Keeps every job that is added from falling due, until [`release_jobs`].
async fn hold_jobs(database: &TestDatabase) {
    let hold = "CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS
            $$BEGIN NEW.due_at = NEW.due_at + interval '1 day'; RETURN NEW; END$$;
        CREATE TRIGGER hold BEFORE INSERT ON jobs FOR EACH ROW EXECUTE FUNCTION hold()";
    database.execute(hold).await;
}

async fn release_jobs(database: &TestDatabase) {
    database.execute("DROP TRIGGER hold ON jobs; UPDATE jobs SET due_at = due_at - interval '1 day'").await;
}

#[tokio::test]
async fn one_players_many_bot_turns_do_not_come_before_anothers_single_one() {
    let world = World::new().await;
    if world.database.is_citus().await {
        return eprintln!("skipped: a distributed table takes no trigger");
    }
    let [greedy, modest] = world.players(["Ása", "Маша"]).await;
    hold_jobs(&world.database).await;
    for _ in 0..60 {
        greedy.create(against_bot()).await;
    }
    let view = modest.create(against_bot()).await;
    assert_eq!(world.jobs_but_folds().await, 61);
    release_jobs(&world.database).await;

    let bots_first = format!("{}?after={}&wait=60", path_of(&view), view["version"]);
    let rolled_at = modest.read(&bots_first).await["events"][0]["at"].clone();
    let earlier =
        format!("SELECT count(*) FROM events WHERE seq = {} + 1 AND at < '{}'", view["version"], text(&rolled_at));
    assert!(world.database.number(&earlier).await < 20);
    eventually("every bot has played", async || (world.jobs_but_folds().await == 0).then_some(())).await;
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_job_that_keeps_failing_is_set_aside_holds_up_no_other_and_is_done_once_mended() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let sick = asa.create(merged(against_bot(), json!({ "opponent": "me" }))).await;
    let (id, owner) = (text(&sick["id"]), asa.id().await);
    let add_job = format!(
        "UPDATE matches SET import = '7' WHERE id = '{id}';
        INSERT INTO jobs (subject_id, kind, key, owner_id, due_at, attempts) VALUES ('{id}', 'bot_turn', '{id}', '{owner}', now(), 3)"
    );
    world.database.execute(&add_job).await;

    let sound = asa.create(against_bot()).await;
    assert_eq!(added(&asa.read(&format!("{}?after={}&wait=60", path_of(&sound), sound["version"])).await)[0], "rolled");
    let set_aside = "SELECT count(*) FROM jobs WHERE attempts = 5 AND due_at > now() + interval '50 minutes'";
    eventually("it is set aside", async || (world.database.number(set_aside).await == 1).then_some(())).await;
    assert_eq!(world.metric("kotra_jobs_set_aside_total{kind=\"bot_turn\"}").await, 1.0);
    let log = world.server.log();
    let line: Value = serde_json::from_str(log.lines().find(|line| line.contains("set aside")).unwrap()).unwrap();
    assert_has(&line["span"], json!({ "name": "job", "kind": "bot_turn", "subject_id": id }));

    world.database.execute("UPDATE matches SET import = NULL; UPDATE jobs SET due_at = '2000-01-01Z'").await;
    eventually("no job is left", async || (world.jobs_but_folds().await == 0).then_some(())).await;
}

#[tokio::test]
async fn the_servers_own_trouble_counts_against_no_job() {
    let world = World::new().await;
    if world.database.is_citus().await {
        return eprintln!("skipped: a distributed table takes no trigger");
    }
    let asa = world.server.player("Ása").await;
    hold_jobs(&world.database).await;
    let view = asa.create(against_bot()).await;
    let fill_disk =
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE SQLSTATE '53100'; END$$;
        CREATE TRIGGER full_disk BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION refuse();
        UPDATE jobs SET attempts = 4";
    world.database.execute(fill_disk).await;
    release_jobs(&world.database).await;

    let tries = || world.server.log().matches("a job was held up").count();
    eventually("it has been tried again", async || (tries() >= 2).then_some(())).await;
    assert_eq!(world.database.number("SELECT max(attempts)::bigint FROM jobs").await, 4);
    world.database.execute("DROP TRIGGER full_disk ON events").await;
    assert_eq!(added(&asa.read(&format!("{}?after={}&wait=60", path_of(&view), view["version"])).await)[0], "rolled");
}

#[tokio::test]
async fn what_a_released_database_had_yet_to_do_gets_done() {
    let database = TestDatabase::empty().await;
    database.execute(include_str!("../releases/0.1.0/database.sql")).await;
    let number = async |sql| database.number(sql).await;
    // The player with the most live matches had been deleted, and none of those matches visited.
    let leave_work = "CREATE TABLE gone AS SELECT player_id AS id FROM seats WHERE ended_at IS NULL
            GROUP BY player_id ORDER BY count(*) DESC, player_id LIMIT 1;
        UPDATE players SET name = NULL, name_key = NULL WHERE id = (SELECT id FROM gone);
        INSERT INTO player_jobs SELECT gen_random_uuid(), id, now() FROM gone, generate_series(1, 2);
        INSERT INTO outbox (match_id, id, kind, at, due_at, player_id, deleted_external_id, attempts)
        SELECT '00000000-0000-0000-0000-000000000000', '11111111-1111-4111-8111-111111111111', 'player.deleted',
            '2026-06-17T12:00:00.25Z', now(), id, 'user \"7\"', 3 FROM gone;
        INSERT INTO outbox (match_id, id, kind, at, due_at, player_id, version, phase, deadline)
        SELECT match_id, match_id, 'deadline.approaching', now(), now(), player_id, 9, 'roll', '2026-06-18T00:00:00Z' FROM seats
        WHERE player_id IN (SELECT id FROM players WHERE name IS NOT NULL AND NOT bot) LIMIT 1";
    database.execute(leave_work).await;
    let live = "SELECT count(*) FROM seats WHERE player_id = (SELECT id FROM gone) AND ended_at IS NULL";
    assert!(number(live).await > 0);

    let receiver = Receiver::start(&[]);
    let _server = Server::start(&database, &receiver.flags());
    let deleted = &receiver.wait_for(1, "player.deleted").await[0];
    assert_has(
        deleted,
        json!({ "timestamp": "2026-06-17T12:00:00.250Z", "data": { "external_id": "user \"7\"", "match_id": null } }),
    );
    assert!(receiver.calls().iter().any(|call| call.id == "11111111-1111-4111-8111-111111111111"));
    let warning = json!({ "version": 9, "phase": "roll", "deadline": "2026-06-18T00:00:00Z" });
    assert_has(&receiver.wait_for(1, "deadline.approaching").await[0]["data"], warning);
    eventually("the matches are given up", async || (number(live).await == 0).then_some(())).await;
    database.assert_verifies();
}

#[tokio::test]
async fn a_bot_that_was_awaited_in_a_released_database_takes_its_turn() {
    let database = TestDatabase::empty().await;
    database.execute(include_str!("../releases/0.1.0/database.sql")).await;
    // The frozen database has no bot to move, so one takes over Black in every match being played by two people.
    let seat_bot = "CREATE TABLE taken AS SELECT id, black_id, version FROM matches WHERE status = 'playing'
            AND white_id <> black_id AND black_id NOT IN (SELECT id FROM players WHERE bot);
        UPDATE matches SET black_id = '00000000-0000-4000-8000-000000000001', invited_id = NULL, check_at = NULL
        WHERE id IN (SELECT id FROM taken);
        UPDATE seats SET player_id = '00000000-0000-4000-8000-000000000001' FROM taken
        WHERE match_id = taken.id AND player_id = taken.black_id";
    database.execute(seat_bot).await;

    let _server = Server::start(&database, &[]);
    let moved_on = "SELECT count(*) FROM matches m JOIN taken USING (id) WHERE m.version > taken.version + 1";
    eventually("a bot has played", async || (database.number(moved_on).await > 0).then_some(())).await;
}
